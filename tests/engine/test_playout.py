"""`playout`, and the moves of a state that `apply` did not make."""

from random import Random

import attrs
import pytest

import scythe_rules as sr
from tests.rules import game, play, texts

PLAIN = game("seeded", nordic={}, saxony={})


@pytest.mark.parametrize("turns", [0, 1, 3])
def test_a_playout_stops_after_so_many_more_turns(turns):
    state = play(PLAIN, "skip move; end turn; skip move; end turn")
    end = sr.playout(state, Random(1), max_turns=turns)
    assert (end.turn, end.phase) == (2 + turns, sr.Phase.SECTION)


def test_a_playout_may_choose_any_move():
    ends = [sr.playout(PLAIN, Random(seed), max_turns=1) for seed in range(40)]
    assert {end.players[0].section for end in ends} == {"move", "bolster", "trade", "produce"}


def test_a_rebuilt_state_offers_the_first_gain_of_its_agenda():
    state = play(game(nordic={"structures": {"monument": "A4"}}), "bolster")
    offered = texts(sr.legal_moves(attrs.evolve(state)))
    assert offered == ["take 1 power", "take 2 power", "take 1 cards", "pass"]
