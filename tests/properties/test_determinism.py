"""A seed fixes a game, whichever way and wherever it is played."""

import copy
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules.testing import random_setup, states

from . import laws
from .samples import duel, play, steps


def transcript():
    """A digest of every move list of some games, and their last states."""
    digest, ends = sha256(), []
    for seed in range(12):
        rng = Random(seed)
        for _, _, state in steps(random_setup(rng).new_game(), rng, 150):
            digest.update(repr((sr.legal_moves(state), sr.sensible_moves(state))).encode())
        digest.update(repr((attrs.astuple(state), sr.score(state))).encode())
        ends.append(state)
    return digest.hexdigest(), ends


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_same_seed_gives_the_same_game_in_another_process(hash_seed):
    program = (
        "import pickle, sys; from tests.properties.test_determinism import transcript;"
        "sys.stdout.buffer.write(pickle.dumps(transcript()))"
    )
    output = subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        check=True,
    ).stdout
    (theirs, their_ends), (ours, our_ends) = pickle.loads(output), transcript()
    assert theirs == ours
    assert set(their_ends) == set(our_ends)


def test_the_global_generator_is_left_alone():
    before = random.getstate()
    sr.playout(sr.new_game(4), Random(0), max_turns=50)
    assert random.getstate() == before


def test_the_same_position_by_two_routes_is_one_state():
    start = play(duel("nordic"), "move")
    first, second = ("pick worker at A4", "step to B4"), ("pick worker at A5", "step to A6")
    one, other = play(start, *first, *second), play(start, *second, *first)
    assert one is not other
    assert len({one, other}) == 1


@given(states())
def test_a_state_is_frozen_and_its_own_copy(state):
    assert copy.copy(state) is copy.deepcopy(state) is state
    for value, field in ((state, "turn"), (state.players[state.active], "coins")):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, field, 1)


@given(states() | states(modules=None), st.integers(0, 99), st.integers(0, 8), st.booleans())
def test_a_playout_is_the_game_that_apply_would_play(state, seed, turns, sensibly):
    listed = sr.sensible_moves if sensibly else sr.legal_moves
    frozen = pickle.dumps(state)
    end = sr.playout(state, Random(seed), max_turns=turns, moves=listed)
    assert pickle.dumps(state) == frozen
    laws.no_draft_leaks(end)
    laws.derived_data_is_current(end)

    rng, last_turn = Random(seed), state.turn + turns
    while state.turn < last_turn and not state.is_over:
        if state.to_act is None and state.table.chance == "explicit":
            (move,) = rng.choices(*zip(*sr.chance_outcomes(state), strict=True))
        else:
            moves = listed(state)
            move = moves[int(rng.random() * len(moves))]
        state = sr.apply(state, move)
    assert end == state


def chi_squared(counts, odds):
    total = sum(counts.values())
    return sum((counts[key] - total * p) ** 2 / (total * p) for key, p in odds.items())


def test_seeded_draws_are_fair():
    """The bounds are those that a fair deal passes 999 times in 1,000."""
    seats = [("saxony", "industrial"), ("nordic", "militant")]
    games = [sr.new_game(seats, seed=seed) for seed in range(1000)]
    cards = Counter(card for game in games for card in game.players[0].hand)
    assert chi_squared(cards, {value: n / 42 for value, n in laws.COMBAT_DECK.items()}) < 16.3
    tiles = Counter(game.bonus for game in games)
    assert chi_squared(tiles, dict.fromkeys(sr.Tile, 1 / 6)) < 20.5
    objectives = Counter(card for game in games for card in game.players[1].objectives)
    assert chi_squared(objectives, dict.fromkeys(range(1, 28), 1 / 27)) < 54.1
    offers = Counter(card for game in games for card in game.factory_offer)
    assert chi_squared(offers, dict.fromkeys(range(1, 19), 1 / 18)) < 40.8
