import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.records.games import judge, text_of

TWO = "players: Nordic Industrial, Saxony Agricultural\n"


def faults(text):
    first = judge(text, keep_going=True)
    return [(each.line, each.rule) for each in (first, *first.further)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["Nordic: move character home-B5", "Saxony: trade 2 oil at A1", "Nordic: gain"],
            [(2, "move.adjacent"), (3, "trade.place"), (4, "turn.section")],
        ),
        (
            [
                "Nordic: move worker A4-C3",
                "Saxony: gain",
                "Nordic: produce C3",
                "check Nordic: workers A5 C3",
            ],
            [(2, "move.adjacent")],
        ),
        (
            [
                "Nordic: gain",
                "check Nordic: coins 9, power 9",
                "check board: A4 1 oil",
                "result: Nordic 1",
            ],
            [(3, "record.check"), (3, "record.check"), (4, "record.check"), (5, "record.result")],
        ),
        (
            [
                "Nordic: gain; build mill at A4",
                "Saxony: move worker F1-E1",
                "check Nordic: mill A4, coins 6",
            ],
            [(2, "turn.cost"), (3, "move.river")],
        ),
        (
            [
                "Nordic: gain",
                "Saxony: gain",
                "Nordic: gain",
                "Saxony: produce",
                "check Nordic: coins 7",
            ],
            [(4, "turn.section"), (6, "record.check")],
        ),
        (["Nordic: gian", "Saxony: gain", "Nordic: prodce"], [(2, None), (4, None)]),
        (
            ["Saxony: gain", "Nordic: gain", "Nordic: produce", "Saxony: produce"],
            [(2, "turn.order")],
        ),
        (
            ["Nordic: gain", "Albion: gain", "Saxony: trade 3 oil"],
            [(3, "turn.order"), (4, "trade.gain")],
        ),
        (["gain", "Saxony: gain", "Nordic: trade 3 oil"], [(2, None), (4, "trade.gain")]),
        (
            ["position Nordic: power 99", "Nordic: gain", "Saxony: gian"],
            [(2, "setup.position"), (4, None)],
        ),
    ],
)
def test_one_pass_shows_the_independent_mistakes(lines, expected):
    text = TWO + "\n".join(lines)
    assert faults(text) == expected
    assert judge(text).further == ()


@given(st.integers(0, 2**32))
def test_one_mistake_is_never_reported_as_several(seed):
    """A turn is spoilt while all that it did still shows in the later, true lines."""
    rng = Random(seed)
    lines = text_of(seed, 200).splitlines()
    index = rng.choice([n for n, line in enumerate(lines) if re.match(r"[0-9]+\. ", line)])
    spoil = rng.choice([": objective 99; ", ": qqq ", None])
    lines[index] = (
        lines[index].replace(": ", spoil, 1) if spoil else f"{lines[index]}; take factory 99"
    )
    assert [line for line, _ in faults("\n".join(lines))] == [index + 1]


def test_the_automa_has_no_section_to_go_on_from():
    text = "players: Polania Industrial, Nordic Automa\nPolania: gain\nNordic: build mill at A4\n"
    assert faults(text) == [(3, "automa.turn")]
