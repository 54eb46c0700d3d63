"""A person's name is opaque text."""

import re
from unicodedata import normalize

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import scythe_rules as sr
from tests.records.games import clean, judge

WORDS = (
    "Anna Olga Red white Blue Black Gunter Nordic Polonia Militant Industrial Mill gain time oil "
    "home A4 7 1 25 20 T1 Round Player players note bonus result check board a the and vs Jo#1234 "
    "7thsam Léo 李 O'Neil J.-P. @kim_7 *** [GER] 🎲 resigns wrote"
)
names = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8
)
SEATS = [
    "players: Saxony Industrial ({0}), Crimea Agricultural ({1})",
    "players: Saxony Industrial, Crimea Agricultural\nnames: Saxony {0}, Crimea {1}",
    "players: Saxony Industrial, Crimea Agricultural\nnames: {0}, {1}",
]
GAMES = [
    "bids: {0} 20, {1} 1\n1. {0}: gain\n1. {1}: gain\nended: time\nwinner: {1}",
    "{0}: gain\n{1}: gain\ncheck {0}: coins 5\nadjust {1}: -5\nended: {0} resigns",
    "[20:31] {0}: gain\n[20:32] {1}: Crimea: gain\nended: time\nresult: {1} 11, {0} 9",
    "{0}: gain\nforfeit: {1}",
    "{0}: gain\n{0}: bolster power",
    "{0}: gain\n{1}: bolster powr",
]


def outcome(text):
    verdict = judge(text)
    scores = verdict.state and sr.score(verdict.state)
    return verdict.verdict, verdict.line, verdict.message, scores


@settings(max_examples=settings().max_examples * 3)
@given(names, names, st.sampled_from(SEATS), st.sampled_from(GAMES))
@example("1", "***", SEATS[0], GAMES[0])
@example("Anna", "Ben", SEATS[0], GAMES[0])
@example("Kim White", "Jo Smith", SEATS[2], GAMES[1])
@example("Jo#1234", "Kim#0042", SEATS[0], GAMES[0])
def test_renaming_changes_no_verdict_total_or_winner(first, second, seats, game):
    assume(first != second)
    # Lists, comments and the rows of tables need these marks.
    assume(not any(re.search(r"^[-#]|[,;|:]|#(?!\d)", each) for each in (first, second)))
    text = f"{seats}\n{game}"
    assert outcome(text.format(first, second)) == outcome(text.format("Jo", "Kim"))
    if not judge(text.format(first, second)).is_refused:
        assert [*judge(clean(text.format(first, second))).names.values()] == [
            normalize("NFC", each) for each in (first, second)
        ]


def test_a_name_stands_for_its_faction_within_a_turn_too():
    head = "players: Saxony Industrial (Anna), Polania Patriotic (Ben)\noptions: bribes\n"
    assert clean(f"{head}Anna: bolster cards; Anna draws 3; Anna pays Ben 1").endswith(
        "Saxony: bolster cards; Saxony draws 3; Saxony pays Polania 1\n"
    )


def test_a_slip_after_a_name_gets_its_own_message_and_place():
    verdict = judge("players: Nordic Industrial (Ana)\nAna: trade 2 metl")
    assert verdict.message == 'unknown word "metl": did you mean "metal"?'
    assert verdict.source[slice(*verdict.span)] == "metl"


@pytest.mark.parametrize("line", ["Jo: gain", "names: Kim, Jo"])
def test_a_name_that_two_bear_stands_for_neither(line):
    text = f"players: Nordic Industrial (Jo), Saxony Patriotic (Jo)\n{line}"
    assert judge(text).verdict == "unverified"
