"""Objectives that are more than met, or that only seem to be."""

import pytest

import scythe_rules as sr
from tests.rules import game, play, stocked, texts

FOUR = {"monument": "C3", "mill": "D5", "mine": "E4", "armory": "F5"}
BUILDER = {"structures": FOUR, "stars": ["structures"], "popularity": 7}
PAIR = {"character": "C3", "mechs": ["C3"], "abilities": ["speed"]}
HOUSED = {"workers": ["A1", "B5"], "structures": {"mill": "A1", "mine": "D5"}}


@pytest.mark.parametrize(
    ("card", "nordic", "rivals", "met"),
    [
        (1, HOUSED, ["F1", "G1"], True),
        (1, {**HOUSED, "character": "A1", "structures": {"mill": "A1"}}, ["F1", "G1"], False),
        (1, HOUSED, ["D5", "G1"], False),
        (16, {**PAIR, "workers": ["C3", "A4"]}, ["F1", "G1"], True),
        (16, PAIR, ["F1", "G1"], False),
        (20, BUILDER, ["F1", "G1"], True),
        (27, BUILDER, ["F1", "G1"], True),
    ],
)
def test_an_objective_is_on_offer_exactly_when_met(card, nordic, rivals, met):
    state = game(
        nordic={**nordic, "objectives": [card, 12]},
        saxony={"workers": rivals},
        board=stocked(C3=(5,)),
    )
    assert (f"objective {card}" in texts(sr.legal_moves(play(state, "skip move")))) == met
