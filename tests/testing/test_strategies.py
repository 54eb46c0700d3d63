"""`scythe_rules.testing` gives what it promises."""

import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import Phase, find, given, settings

import scythe_rules as sr
from scythe_rules.testing import random_setup, random_walk, setups, states

QUICK_FIND = settings(phases=[Phase.generate, Phase.shrink])


@given(setups())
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
