"""Whole turns for a search: which cargoes and payments they keep, and where they stop."""

import scythe_rules as sr
from tests.modules import game
from tests.rules import play, stocked, texts

CARRIER = {"character": "C3", "abilities": ["disarm"], "workers": ["C3", "C3"]}


def test_a_mech_takes_the_resources_before_it_decides_on_the_workers():
    state = play(game(saxony=CARRIER, board=stocked(C3=(1,))), "move; pick mech at C3")
    assert texts(sr.distinct_moves(state)) == ["load oil"]
    moves = texts(sr.distinct_moves(play(state, "load oil")))
    assert {"load worker", "step to B4"} <= {*moves}


def test_a_seeded_turn_goes_on_through_a_payment_of_resources():
    state = play(game(chance="seeded", saxony=CARRIER, board=stocked(C3=(3,))), "skip bolster")
    upgrades = [turn for turn in sr.turns(state) if str(turn.moves[0]) == "upgrade"]
    assert {turn.state.turn for turn in upgrades} == {1}
