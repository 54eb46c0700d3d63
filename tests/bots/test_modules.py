"""The built-in bots in games with modules, and against the Automa."""

import random
from itertools import islice

import pytest

import scythe_rules as sr
from scythe_rules import bots, queries, records, testing

LEVELS = ["autometta", "automa", "automaszyna", "ultimaszyna"]
PAIR = [("nordic", "industrial"), ("rusviet", "patriotic")]
LINEUPS = [
    {"modules": ["war-track"]},
    {"modules": ["peace-track"]},
    {"modules": ["triumph-tiles"]},
    {"modules": ["rivals"]},
    {"modules": ["more-tiles"]},
    {"players": [("fenris", "industrial"), PAIR[1]]},
    {"players": [("vesna", "industrial"), PAIR[1]]},
    *({"automa": level} for level in LEVELS),
    {"automa": "automa", "modules": ["long-reach"]},
]


def played(state, bot, turns):
    limit = state.turn + turns
    while not state.is_over and state.turn < limit:
        state = sr.apply(state, bot.choose(sr.observe(state, state.to_act)))
    return state


@pytest.mark.parametrize("lineup", LINEUPS, ids=str)
def test_greedy_finishes_and_its_record_is_legal(lineup, effort):
    seats = ["greedy"] * (1 if "automa" in lineup else 2)
    for outcome in bots.selfplay(seats, games=effort**2, seed=1, max_turns=200, **lineup):
        assert (outcome.finished, outcome.forfeit) == (True, None)
        (verdict,) = records.validate(outcome.record)
        assert (verdict.verdict, verdict.finished) == ("legal", True), verdict.message
        assert set(lineup.get("modules", ())) <= set(verdict.state.modules)


@pytest.mark.parametrize("lineup", LINEUPS, ids=str)
def test_mcts_plays(lineup):
    seats = ["mcts:2"] * (1 if "automa" in lineup else 2)
    (outcome,) = bots.selfplay(seats, seed=1, max_turns=4, **lineup)
    assert (outcome.turns, outcome.forfeit) == (4, None)


def test_greedy_finishes_with_the_abilities_of_other_factions():
    slots = {
        "nordic": ["leap", "death-ray", "rally", "ronin"],
        "rusviet": ["wayfare", "shinobi", "artillery", "horrify"],
    }
    players = {faction: sr.PlayerPosition(slots=each) for faction, each in slots.items()}
    start = sr.new_game(PAIR, seed=1, position=sr.Position(players=players))
    end = played(start, bots.GreedyBot(), 200)
    assert end.is_over
    assert all(player.abilities for player in end.players)


def test_bots_go_on_from_any_position_with_any_modules(effort):
    for seed in range(6 * effort**2):
        rng = random.Random(seed)
        start = testing.random_setup(rng, modules=None, chance="seeded").new_game()
        walk = [start, *(state for _, state in islice(testing.random_walk(start, rng), 60))]
        for state in [each for each in walk if each.to_act]:
            seen = sr.observe(state, state.to_act)
            bot = bots.MCTSBot(budget=2) if rng.random() < 0.05 else bots.GreedyBot()
            assert bot.choose(seen) in seen.legal_moves


@pytest.mark.parametrize(("modules", "attacks"), [([], True), (["peace-track"], False)])
def test_greedy_takes_a_risk_only_where_a_combat_is_a_star(modules, attacks):
    players = {
        "nordic": sr.PlayerPosition(character="B4", power=4),
        "rusviet": sr.PlayerPosition(character="C5", power=1),
    }
    start = sr.new_game(PAIR, seed=1, modules=modules, position=sr.Position(players=players))
    end = played(start, bots.GreedyBot(), 1)
    assert (end.player("nordic").power < 4) is attacks


def test_a_card_from_the_factory_is_not_one_that_vesna_starts_with():
    players = {"nordic": sr.PlayerPosition(factory_card=1)}
    pairs = [("vesna", "militant"), *PAIR]
    state = sr.new_game(pairs, seed=1, position=sr.Position(players=players))
    assert [queries.past_factory(state, faction) for faction, _ in pairs] == [False, True, False]
    used = sr.Position(players={"vesna": sr.PlayerPosition(facts={"past-factory": [1]})})
    assert queries.past_factory(sr.new_game(pairs, seed=1, position=used), "vesna")
