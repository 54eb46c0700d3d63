import random

import attrs
import pytest

import scythe_rules as sr
from benchmarks.repairs import KINDS, is_mended, planted
from scythe_rules import records
from scythe_rules.notation import limits
from scythe_rules.testing import random_setup

HEAD = ["players: Nordic Industrial, Rusviet Patriotic", "Nordic: gain", "Rusviet: gain"]


def repair_of(lines, lang="en"):
    return records.repair(records.loads("\n".join(lines))[0], lang)


@pytest.mark.parametrize(
    ("rest", "line", "text"),
    [
        (["check Nordic: coins 6"], 4, "correct Nordic: coins 6"),
        (["check Rusviet: power 1"], 4, "correct Rusviet: power 1"),
        (
            ["Nordic: produce", "Rusviet: move worker C6-D7 with 1 oil"],
            5,
            "correct board: C6 1 oil",
        ),
        (
            ["Nordic: bolster power", "Rusviet: move worker D6-C6"],
            5,
            "correct Rusviet: workers D6 D7",
        ),
    ],
)
def test_the_line_to_add(rest, line, text):
    found = repair_of(HEAD + rest)
    assert (found.line, found.text, found.mends) == (line, text, True)
    assert is_mended(HEAD + rest, found)
    assert f"ligne {line}" in repair_of(HEAD + rest, "fr").message


def test_a_slip_at_the_end_of_a_track_is_mended_before_its_star():
    lines = [HEAD[0], "position Nordic: power 14", "Nordic: bolster power", "Rusviet: gain"]
    found = repair_of([*lines, "check Nordic: power 15, stars none"])
    assert (found.line, found.text) == (3, "correct Nordic: power 13")


def test_a_slip_that_explains_only_the_first_fault_says_so():
    found = repair_of([*HEAD, "check Nordic: coins 6", "Nordic: produce", "Nordic: gain"])
    assert (found.text, found.mends) == ("correct Nordic: coins 6", False)
    assert "not line 6" in found.message


@pytest.mark.parametrize(
    "rest", ["", "Nordic: gain", "check Nordic: coins 9", "Nordic: trade oil oil"]
)
def test_nothing_is_suggested_without_a_fault_that_a_small_slip_explains(rest):
    assert repair_of([*HEAD, rest]) is None


def test_the_search_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "REPAIR_TURNS", 3)
    assert repair_of([*HEAD, "check Rusviet: power 1"]) is None


@pytest.mark.parametrize("kind", ["coins", "resource"])
def test_a_slip_in_a_whole_game_is_mended(kind):
    rng = random.Random(KINDS.index(kind))
    records_ = filter(None, iter(lambda: planted(kind, rng), 0))
    lines = next(x for x in records_ if records.validate("\n".join(x))[0].verdict == "illegal")
    assert is_mended(lines, repair_of(lines))


def facts_of(state):
    """No line tells the decks, or which objectives were put away."""
    position = sr.Position.from_state(state)
    players = [attrs.evolve(x, completed=(), shelved=()) for x in position.players.values()]
    return players, position.resources, position.encounters, position.to_act, sr.score(state)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 9, 11])
def test_a_position_as_a_record_is_the_same_position(seed):
    rng = random.Random(seed)
    state = random_setup(rng, chance="seeded", modules=None).new_game()
    while not state.is_over and (state.turn < 30 or state.phase != "section"):
        state = sr.apply(state, rng.choice(sr.sensible_moves(state)))
    (verdict,) = records.validate(records.dumps(records.position_of(state)))
    assert verdict.verdict == "legal", verdict.message
    assert facts_of(verdict.state) == facts_of(state)
