"""The catalogue: each move has one text, one number and one object."""

import copy
import pickle
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scythe_rules import Verb, parse_move
from scythe_rules.model.moves import CATALOGUE, move_of

# Numbers are promised to last. New moves go at the end, and leave these two as they are.
PROMISED = 3055
DIGEST = "f8236c11cf4dcab3e5440bc6dfd8a790dab8afa5d7ab1a47f8cd0b590e216690"


def test_numbers_never_change():
    listing = "\n".join(f"{move.number} {move}" for move in CATALOGUE[:PROMISED])
    assert sha256(listing.encode()).hexdigest() == DIGEST


def test_a_number_is_a_place_in_the_catalogue():
    assert [move.number for move in CATALOGUE] == list(range(len(CATALOGUE)))
    assert {move.verb for move in CATALOGUE} == set(Verb.every()) - {Verb.STATED}


def test_texts_are_unique_and_short():
    texts = {str(move).lower() for move in CATALOGUE}
    assert len(texts) == len(CATALOGUE)
    assert all(text.isascii() and len(text) <= 40 for text in texts)


def test_texts_round_trip_in_any_case_and_spacing():
    for move in CATALOGUE:
        assert parse_move(str(move)) is move
        assert parse_move(f" {move}\n".upper().replace(" ", " \t")) is move


def test_a_move_exists_only_once():
    assert all(
        a is b for a, b in zip(pickle.loads(pickle.dumps(CATALOGUE)), CATALOGUE, strict=True)
    )
    assert all(move_of(move.verb, *move.args) is move for move in CATALOGUE)
    assert copy.deepcopy(CATALOGUE[7]) is CATALOGUE[7]


def test_a_move_that_no_game_allows_has_no_number():
    move = move_of(Verb.DIAL, 8)
    assert (move.number, repr(move)) == (-1, "<Move dial 8>")


def test_a_misspelt_move_gets_a_hint():
    with pytest.raises(ValueError, match=r"'bolstr' is not a move: did you mean 'bolster'\?"):
        parse_move("bolstr")


def test_only_text_is_parsed():
    with pytest.raises(TypeError, match="the text of a move, not int"):
        parse_move(3)


@given(st.lists(st.integers(0, 0x10FFFF).map(chr)).map("".join))
def test_other_text_is_refused_in_a_short_printable_message(text):
    with pytest.raises(ValueError, match="is not a move") as refusal:
        parse_move(f"#{text}")
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 1000
