"""`scythe_rules.testing` gives what it promises."""

import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import Phase, find, given, settings

import scythe_rules as sr
from scythe_rules.model.ruleset import MODULES
from scythe_rules.testing import random_setup, random_walk, setups, states

QUICK_FIND = settings(phases=[Phase.generate, Phase.shrink])


@given(setups() | setups(modules=None))
def test_every_setup_starts_a_valid_game(setup):
    state = setup.new_game()
    sr.check_invariants(state)
    assert not state.is_over


@given(states(stage="late", players=3, options=["bribes"], chance="unknown", max_moves=5))
def test_arguments_are_kept(state):
    assert (len(state.players), state.options, state.table.chance) == (3, ("bribes",), "unknown")
    assert all(len(player.stars) >= 3 for player in state.players)
    assert state.turn <= 3


@given(setups(players=iter([("rusviet", "industrial")]), options=iter(["banned-pairs"])))
def test_players_and_options_may_be_any_iterables(setup):
    assert (setup.players, setup.options) == ((("rusviet", "industrial"),), ("banned-pairs",))


def test_a_failure_shrinks_to_a_small_game():
    state = find(
        states(), lambda state: len(state.players) > 1, random=Random(0), settings=QUICK_FIND
    )
    assert len(state.players) == 2
    assert all(player.section is None for player in state.players)


def test_the_setups_cover_every_kind_of_game(effort):
    seen = Counter()
    for seed in range(400 * effort):
        setup = random_setup(Random(seed))
        state = setup.new_game()
        seen.update([*setup.players, *setup.options, setup.chance, len(setup.players)])
        seen["empty deck"] += not state.deck
        for player in state.players:
            seen.update([*player.abilities, *player.stars])
            seen["armed trap"] += any(trap.armed for trap in player.traps)
            seen["unknown trap"] += any(not trap.penalty for trap in player.traps)
    wanted = [*((faction, mat) for faction in sr.Faction for mat in sr.Mat), *range(1, 8)]
    wanted += [*sr.Option, *sr.Chance, *sr.Star, *list(sr.Ability)[:20]]
    assert [k for k in (*wanted, "empty deck", "armed trap", "unknown trap") if not seen[k]] == []


def test_the_setups_cover_every_module(effort):
    seen = Counter()
    for seed in range(200 * effort):
        state = random_setup(Random(seed), modules=None).new_game()
        assert not state.is_over
        seen.update([*state.modules, state.bonus])
        seen["influence on the board"] += bool(sr.queries.influence(state))
        for player in state.players:
            seen.update([player.faction, player.mat, *player.slots, *player.stars])
            seen["star on a base"] += bool(sr.queries.rivals(state, player.faction))
            seen["off the board"] += player.character == "off-board"
    wanted = [*list(MODULES)[2:], *sr.Faction.every(), *sr.Mat.every(), *sr.Star.every()]
    wanted += [*sr.Tile.every(), *list(sr.Ability)[:20], "leap", "horrify", "death-ray"]
    wanted += ["fanatical", "influence on the board", "star on a base", "off the board"]
    assert [each for each in wanted if not seen[each]] == []


@settings(max_examples=10)
@given(states(modules=iter(["fenris", "vesna", "rivals"]), max_moves=0))
def test_a_module_seats_its_faction(state):
    assert {"fenris", "vesna"} <= {player.faction for player in state.players}
    assert "rivals" in state.modules


@settings(max_examples=10)
@given(setups(players=[("nordic", "militant"), ("saxony", "autometta")], modules=None))
def test_only_modules_that_go_with_the_players_are_drawn(setup):
    assert set(setup.modules) <= {"automa", "long-reach", "slots", "more-tiles"}
    assert setup.new_game().player("saxony").mat == "autometta"


def test_a_seed_fixes_the_setup_and_the_walk():
    def game(seed):
        rng = Random(seed)
        setup = random_setup(rng, stage="mid")
        return setup, list(islice(random_walk(setup.new_game(), rng), 50))

    assert game(1) == game(1) != game(2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stage": "final"}, "unknown stage 'final': choose from start, early, mid, late"),
        ({"players": 8}, "one to seven players, not 8"),
        ({"players": [("rusviet", "industrial")]}, "banned pair"),
        ({"chance": "dice"}, "unknown chance 'dice'"),
        ({"options": ["cheat"]}, "unknown option 'cheat'"),
        ({"modules": ["chess"]}, "unknown module 'chess'"),
        ({"modules": ["war-track", "peace-track"]}, "cannot be played together"),
        ({"modules": ["automa"], "players": 3}, "the Automa plays against one player"),
        ({"modules": None, "players": 8}, "one to seven players, not 8"),
        ({"max_moves": -1}, "max_moves must be a whole number, 0 or more, not -1"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(arguments, message):
    with pytest.raises(ValueError, match=message):
        states(**arguments)


def test_only_the_strategies_need_hypothesis():
    program = """
import random, sys
sys.modules["hypothesis"] = None
from scythe_rules import testing
print(repr(testing.random_setup(random.Random(0)).new_game()))
testing.states()
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.startswith("<State of")
    assert "extra 'testing'" in run.stderr
    assert "pip install" in run.stderr
