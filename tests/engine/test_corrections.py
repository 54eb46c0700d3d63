"""Positions between turns: taking one from a state, passing a turn, and correcting facts."""

from functools import cache
from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, Stock, records
from scythe_rules.testing import random_setup
from tests.modules import game
from tests.properties.samples import play, steps


@cache
def games(chance):
    """For each of some generated games with any modules, its states between turns."""
    found = []
    for seed in range(30):
        rng = Random(seed)
        start = random_setup(rng, stage="mid", chance=chance, modules=None).new_game()
        turns = {now.turn: now for then, _, now in steps(start, rng, 60) if now.turn > then.turn}
        found.append([state for state in turns.values() if state.phase in ("section", "automa")])
    return found


def but_for_what_was_seen(state):
    return attrs.evolve(state, cards=attrs.evolve(state.cards, glimpses=(), ledger=None))


def correct(state, **factions):
    players = {name: PlayerPosition(**facts) for name, facts in factions.items()}
    return sr.correct(state, Position(players=players))


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
def test_a_correction_without_facts_changes_nothing(chance):
    states = [state for each in games(chance) for state in each]
    assert {"vesna", "fenris", "rivals", "automa"} <= {x for each in states for x in each.modules}
    for state in states:
        assert sr.correct(state, Position()) == state


def test_the_position_of_a_state_sets_up_that_state_with_every_module():
    for state in (state for each in games("explicit") for state in each):
        again = sr.new_game(
            [(each.faction, each.mat) for each in state.players],
            chance="explicit",
            options=state.options,
            modules=state.modules,
            bids=state.bids,
            position=Position.from_state(state),
        )
        assert again == but_for_what_was_seen(state)


def test_a_factory_card_that_vesna_has_used_stays_out_of_the_game():
    state = game(vesna={"factory_cards": [3, 7, 9]}, saxony={})
    state = play(state, "skip factory 7", "end turn")
    position = attrs.evolve(Position.from_state(state), factory_offer=None)
    again = sr.new_game(
        [(each.faction, each.mat) for each in state.players], chance="explicit", position=position
    )
    assert sr.parse_move("deal factory 8") in sr.legal_moves(again)
    assert sr.parse_move("deal factory 7") not in sr.legal_moves(again)


def test_passing_turns_and_correcting_reaches_the_true_state():
    pairs = [pair for each in games("explicit") for pair in zip(each, each[2:], strict=False)]
    assert len(pairs) > 100
    for then, now in pairs:
        passed = sr.pass_turn(sr.pass_turn(then))
        assert (passed.turn, passed.on_turn) == (now.turn, now.on_turn)
        assert records.from_json(records.to_json(passed)) == passed
        corrected = sr.correct(passed, Position.from_state(now))
        assert but_for_what_was_seen(corrected) == but_for_what_was_seen(now)


def test_any_section_may_follow_a_passed_turn_and_nothing_else_changes():
    state = game(nordic={"section": "trade"})
    passed = sr.pass_turn(state)
    assert sr.parse_move("trade") in set(sr.legal_moves(passed)) - set(sr.legal_moves(state))
    assert passed.players == (attrs.evolve(state.players[0], section=None),)


def test_only_the_facts_that_are_given_change_even_to_the_usual_value():
    state = game(
        saxony={"character": "F1", "abilities": ["speed"], "structures": {"mill": "F1"}},
        board={"resources": {"F1": Stock(oil=1)}},
    )
    facts = PlayerPosition(character="home", coins=0, structures={"mine": "F2"})
    after = sr.correct(state, Position(players={"saxony": facts}, resources={"F2": Stock(food=2)}))
    changed = {"character": sr.Space("saxony-base"), "coins": 0, "mine": sr.Space("F2")}
    assert after.players == (attrs.evolve(state.players[0], **changed),)
    assert after.resources == {"F1": Stock(oil=1), "F2": Stock(food=2)}
    assert correct(after, saxony={"mechs": (), "abilities": ()}).players[0].mechs == ()


def test_a_star_that_a_correction_earns_is_placed_and_may_end_the_game_for_good():
    state = game(saxony={"stars": ["combat"] * 5}, nordic={})
    over = correct(state, saxony={"power": 16, "popularity": 18})
    assert (over.ending, len(over.player("saxony").stars)) == ("sixth-star", 6)
    assert correct(over, nordic={"coins": 30}).player("nordic").coins == 30
    for ruling in (sr.pass_turn, lambda x: correct(x, saxony={"stars": (), "power": 1})):
        with pytest.raises(sr.ScytheError, match=r"end\.sixth-star"):
            ruling(over)
    resigned = correct(sr.resign(state, "saxony"), saxony={"coins": 99})
    assert (resigned.ending, sr.score(resigned)[0].faction) == ("resignation", "nordic")


def test_a_factory_card_comes_from_the_offer_and_a_wrong_one_goes_back():
    state = game(saxony={}, nordic={}, board={"factory_offer": [3, 7, 9]})
    state = correct(state, saxony={"factory_card": 7})
    assert state.factory_offer == (3, 9)
    assert correct(state, saxony={"factory_card": 9}).factory_offer == (3, 7)
    unknown = game(chance="unknown", saxony={}, nordic={})
    assert correct(unknown, saxony={"factory_card": 7}).factory_offer == (0, 0)
    # A card that came from no offer leaves no room there for the wrong one.
    assert correct(state, saxony={"factory_card": 1}).factory_offer == (3, 9)


def test_a_hand_may_hold_discarded_cards_since_a_reshuffle_may_have_been_missed():
    state = game(saxony={"hand": [2]}, board={"discards": [5, 5, 5, 5, 5, 3]})
    assert correct(state, saxony={"hand": [5, 5, 5]}).discards == (3, 5, 5, 5)


def test_what_cannot_be_corrected_is_refused():
    state = game(saxony={}, fenris={})
    with pytest.raises(sr.IllegalSetup, match=r"setup\.position"):
        correct(state, saxony={"structures": {"mill": "F1", "mine": "F1"}})
    with pytest.raises(ValueError, match="base is settled"):
        correct(state, fenris={"base": "nordic"})
    with pytest.raises(ValueError, match="not in this game"):
        correct(state, crimea={"coins": 1})
    with pytest.raises(TypeError, match="must be a Position"):
        sr.correct(state, {"saxony": {"coins": 1}})
    for ruling in (sr.pass_turn, correct):
        with pytest.raises(ValueError, match="between two turns"):
            ruling(play(state, "move"))


@pytest.mark.parametrize(
    ("facts", "says"),
    [
        (lambda: {"players": {"nordic": {"coins": 3}}}, "each player must be a PlayerPosition"),
        (lambda: {"players": {"nordic": sr.PlayerPosition(traps=["C3"])}}, "must be a Trap"),
        (lambda: {"players": {"nordic": sr.PlayerPosition(structures=["mill"])}}, "'structures'"),
        (lambda: {"resources": {"A4": 2}}, "a stock must be a list"),
        (lambda: {"resources": {"off-board": sr.Stock(1)}}, "off-board is not on the board"),
    ],
)
def test_a_position_of_the_wrong_shape_is_named(facts, says):
    pairs = [("nordic", "industrial")]
    with pytest.raises((TypeError, ValueError), match=says):
        sr.correct(sr.new_game(pairs, seed=1), sr.Position(**facts()))
    with pytest.raises((TypeError, ValueError), match=says):
        sr.new_game(pairs, position=sr.Position(**facts()))
