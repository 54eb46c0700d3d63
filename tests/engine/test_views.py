import pickle
import random
from collections import Counter

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Phase, Verb, records
from scythe_rules.engine.guessing import determinize
from scythe_rules.engine.views import observe
from tests import secretive_games as sample
from tests.properties.samples import by_phase, duel
from tests.properties.samples import play as play_moves


def views(chance, every=1):
    """Each state as its decider sees it, and as somebody else does."""
    for number, state in enumerate(sample.states(chance)):
        if number % every == 0 or state.combat:
            other = state.players[number % len(state.players)].faction
            for faction in dict.fromkeys((state.to_act or other, other)):
                yield number, state, observe(state, faction)


def test_a_secret_changes_the_observations_of_those_who_know_it_and_no_others():
    for secret, knows, faction, state, twin in sample.secrets():
        first, second = observe(state, faction), observe(twin, faction)
        assert (first != second) == knows, secret
        if not knows:
            assert hash(first) == hash(second)


def test_the_sample_holds_every_kind_of_secret_from_both_sides():
    both = ["hand", "objective", "shelved", "trap", "glimpse", "factory"]
    both += ["attack dial", "attack cards", "defence dial"]
    expected = {(secret, knows) for secret in both for knows in (True, False)}
    expected |= {("seed", False), ("shown trap", True)}
    assert {case[:2] for case in sample.secrets()} == expected


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
def test_an_observation_has_the_moves_of_its_player_and_all_public_facts(chance):
    for _, state, seen in views(chance, every=2):
        mine = seen.faction is state.to_act
        assert seen.legal_moves == (tuple(sr.legal_moves(state)) if mine else ())
        assert seen.sensible_moves == (tuple(sr.sensible_moves(state)) if mine else ())
        view = seen.state
        assert (view._moves, view.table.seed, view.cards.ledger) == ((), None, None)
        assert view.table.chance is sr.Chance.UNKNOWN
        assert view.player(seen.faction) == state.player(seen.faction)
        assert view.deck == (0,) * len(state.deck)
        assert view.discards == state.discards
        assert [len(p.hand) for p in view.players] == [len(p.hand) for p in state.players]
        assert sr.score(view) == sr.score(state)
        assert observe(view, seen.faction).state == view


def test_a_pickle_holds_no_move_of_another_player():
    state = next(s for s in sample.states() if s.phase is Phase.FACTORY)
    other = next(p.faction for p in state.players if p.faction is not state.to_act)
    assert b"take-factory" in pickle.dumps(observe(state, state.to_act))
    data = pickle.dumps(observe(state, other))
    assert b"take-factory" not in data
    assert pickle.loads(data) == observe(state, other)


@pytest.mark.parametrize("chance", ["seeded", "explicit"])
def test_a_determinized_state_is_sound_and_gives_the_same_observation(chance):
    for seed, _, seen in views(chance, every=2):
        dealt = determinize(seen, seed)
        assert observe(dealt, seen.faction) == seen
        sr.check_invariants(dealt)
        assert dealt == determinize(seen, seed)


def test_unknown_cards_are_all_dealt_and_the_game_goes_on():
    phases = set()
    for seed, state, seen in views("unknown", every=4):
        dealt = determinize(seen, seed)
        sr.check_invariants(dealt)
        held = [card for p in dealt.players for card in p.hand + p.objectives]
        held += [card for _, card in dealt.cards.shelved]
        assert all((*held, *dealt.deck, *dealt.discards, *dealt.factory_offer, dealt.bonus))
        sr.check_invariants(sr.playout(dealt, random.Random(seed), max_turns=2))
        phases.add(state.phase)
    assert {Phase.CARDS, Phase.DRAW} <= phases


def test_a_trap_that_has_just_sprung_is_left_to_chance():
    state = sr.new_game(sample.PAIRS, chance="unknown", position=sample.CROWDED)
    state = sample.with_player(state, 2, traps=(sr.Trap(sr.Space.F4, None),))
    for text in ("move", "pick mech at E4", "step to F4"):
        state = sr.apply(state, sr.parse_move(text))
    dealt = determinize(observe(state, "crimea"), 1)
    assert [odds for _, odds in sr.chance_outcomes(dealt)] == [0.25] * 4
    assert sr.apply(dealt, sr.parse_move("sprung coins")).player("crimea").coins == 15


def test_a_dealt_commitment_is_one_that_the_attacker_could_have_made():
    defending = [
        state
        for state in sample.states()
        if state.phase in (Phase.DIAL, Phase.CARDS) and state.actor != state.active
    ]
    commitments = set()
    for seed, state in enumerate(defending * 3):
        dealt = determinize(observe(state, state.to_act), seed)
        fight = dealt.combat
        blank = attrs.evolve(fight, attack_dial=None, attack_cards=None, defence_dial=None)
        before = attrs.evolve(dealt, phase=Phase.DIAL, actor=dealt.active, combat=blank)
        before = sr.apply(before, sr.parse_move(f"dial {fight.attack_dial}"))
        assert fight.attack_cards in [move.args for move in sr.legal_moves(before)]
        commitments.add((fight.attack_dial, fight.attack_cards))
    assert len(commitments) > 10


def test_hidden_cards_are_dealt_evenly():
    state = sr.new_game([("nordic", "industrial"), ("polania", "patriotic")], seed=1)
    seen = observe(state, "nordic")
    deals = [determinize(seen, seed) for seed in range(1000)]
    drawn = Counter(card for dealt in deals for card in dealt.player("polania").hand)
    unseen = Counter(state.deck + state.player("polania").hand)
    for value, count in unseen.items():
        assert drawn[value] / drawn.total() == pytest.approx(count / unseen.total(), abs=0.03)
    assert len({card for dealt in deals for card in dealt.player("polania").objectives}) == 25
    assert len({card for dealt in deals for card in dealt.factory_offer}) == 18
    assert len({dealt.table.seed for dealt in deals}) == 1000


def test_what_an_opponent_may_do_next_does_not_show_in_the_phases():
    """The same public move leads to the same view, whatever the secrets behind it."""
    revealing = {Verb.STEP, Verb.PLAY}
    compared = Counter()
    for seed, state, seen in views("explicit", every=3):
        if state.to_act in (None, seen.faction):
            continue
        dealt = determinize(seen, seed)
        dealt = attrs.evolve(dealt, table=state.table)
        for move in sorted(set(sr.legal_moves(state)) & set(sr.legal_moves(dealt)), key=str)[:4]:
            after, twin = (observe(sr.apply(s, move), seen.faction) for s in (state, dealt))
            assert after == twin or move.verb in revealing, move
            compared[state.phase] += 1
    assert {Phase.SECTION, Phase.BOTTOM, Phase.END, Phase.DIAL, Phase.CARDS} <= set(compared)


def test_every_secret_choice_looks_the_same_to_the_others():
    checked = set()
    for state in sample.states():
        moves = [m for m in sr.legal_moves(state) if m.verb in (Verb.DIAL, Verb.TRAP, Verb.PLAY)]
        if len(moves) < 2 or (state.phase is Phase.CARDS and state.actor != state.active):
            continue
        for player in state.players:
            if player.faction is not state.to_act:
                assert len({observe(sr.apply(state, m), player.faction) for m in moves}) == 1
        checked.add(moves[0].verb)
    assert len(checked) == 3


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
def test_a_view_offers_its_player_just_the_real_moves(chance):
    verbs = set()
    for state in (*sample.states(chance), *by_phase(chance, 1)["pay"]):
        # What a hand of unknown cards could be rests on what others hold, which a view hides.
        if state.to_act and 0 not in state.player(state.to_act).hand:
            seen = observe(state, state.to_act).state
            assert sr.legal_moves(seen) == sr.legal_moves(state)
            assert sr.legal_moves(observe(seen, state.to_act).state) == sr.legal_moves(state)
            verbs.update(move.verb for move in sr.legal_moves(state))
    assert {"trap", "pay-card", "play"} <= verbs


@pytest.mark.parametrize("seed", range(20))
def test_looking_ahead_within_a_playout_leaves_the_game_alone(seed):
    kept = []

    def curiously(state):
        kept.append((state, records.to_json(state)))
        return [move for move in sr.legal_moves(state) if sr.apply(state, move)]

    start = sr.new_game(3, seed=seed)
    plain = sr.playout(start, random.Random(seed), max_turns=9)
    assert sr.playout(start, random.Random(seed), max_turns=9, moves=curiously) == plain
    assert all(records.to_json(state) == then for state, then in kept)


def test_observing_within_a_playout_leaves_the_game_alone():
    def fairly(state):
        return observe(state, state.to_act).legal_moves

    start = sr.new_game(3, seed=2)
    plain = sr.playout(start, random.Random(1), max_turns=20)
    assert sr.playout(start, random.Random(1), max_turns=20, moves=fairly) == plain


def test_wrong_arguments_are_named():
    state = sr.new_game(sample.PAIRS, seed=1)
    with pytest.raises(ValueError, match="albion is not in this game"):
        observe(state, "albion")
    with pytest.raises(TypeError, match="expected a State"):
        observe("nordic", state)
    with pytest.raises(TypeError, match="expected an Observation from observe, not State"):
        determinize(state, 1)
    with pytest.raises(TypeError, match="seed must be a whole number, not Random"):
        determinize(observe(state, "nordic"), random.Random())


def test_a_guess_at_a_trap_that_has_just_sprung_is_sound_and_tells_it_once():
    trap = {"traps": [sr.Trap("C3", None), sr.Trap("D5", None)]}
    state = duel("saxony", "togawa", character="B4", theirs=trap, chance="unknown")
    before, step = play_moves(state, "move", "pick character at B4"), sr.parse_move("step to C3")
    guess = determinize(observe(sr.apply(before, step), "saxony"), 1)
    assert guess.phase == "spring"
    assert sr.records.from_json(sr.records.to_json(guess)) == guess
    named = sr.legal_moves(guess)[0]
    told = [*sr.events(before, step), *sr.events(guess, named)]
    sprung = [each for each in told if isinstance(each, sr.event_types.TrapSprung)]
    assert [each.penalty for each in sprung] == [named.args[0]]
