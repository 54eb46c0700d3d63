from pathlib import Path

import pytest

import scythe_rules as sr
from tests.terminal.desk import Scripted, position, sit

PAIRS = "Nordic Industrial, Rusviet Patriotic"
NEW = ("a.scythe", "--players", PAIRS)


def saved():
    (verdict,) = sr.records.validate(Path("a.scythe").read_text(encoding="utf-8"))
    assert verdict.verdict == "legal"
    return verdict.state


def totals():
    return [(each.faction, each.total) for each in sr.score(saved())]


@pytest.mark.parametrize("mode", [[], ["--record"]])
def test_bids_and_an_adjustment_come_off_a_game_that_is_called(play, mode):
    typed = b"adjust rusviet -2\ntime\nadjust Nordic: +1\n"
    shown = play(*NEW, *mode, "--bids", "Rusviet 3, nordique 0", typed=typed)[1]
    assert "The game is over: time has been called." in shown
    assert totals() == [("nordic", 8 + 1), ("rusviet", 10 - 3 - 2)]
    assert ("result: Nordic 9, Rusviet 5" in Path("a.scythe").read_text()) == (not mode)


@pytest.mark.parametrize("line", ["resign", "abandon nordique", "ended: Nordic resigns # tired"])
def test_resigning_in_the_middle_of_a_turn_is_undone_after_resuming(play, line):
    shown = play(*NEW, "--bids", "Rusviet 9", typed=f"trade\n{line}\n\n".encode())[1]
    assert "Nordic resigned, and so is last.\nRusviet wins." in shown
    assert saved().ending == "resignation"
    play("a.scythe", typed=b"undo\noil oil\n")
    assert (saved().phase, saved().ending) == ("place", None)


def test_a_correction_and_a_passed_turn_are_rulings_too(tmp_path):
    typed = ["correct Nordic: hand 4", "correct Nordic: coins 9", "Nordic: ?"]
    sitting, desk = sit(tmp_path, position(), typed, rusviet=Scripted("move", "take 1 coins"))
    assert "this game knows every card" in desk.words
    assert (sitting.state.player("nordic").coins, sitting.state.turn) == (9, 2)
    assert sr.records.validate(sitting.file.path.read_text())[0].verdict == "unverified"


def test_an_adjustment_within_a_turn_is_kept_or_undone_alone(play):
    play(*NEW, typed=b"trade\nadjust nordic 5\nadjust nordic 1\nundo\n")
    play("a.scythe", typed=b"popularity\n")
    assert (saved().turn, {x.faction: x.adjustment for x in sr.score(saved())}["nordic"]) == (2, 5)


def test_a_late_adjustment_renews_the_result(play):
    play(*NEW, typed=b"time\n\n")
    assert "Nordic wins." in play("a.scythe", typed=b"adjust nordic 3\n\n")[1]
    assert Path("a.scythe").read_text().splitlines()[-3:] == [
        "# result: Rusviet 10, Nordic 8",
        "adjust Nordic: +3",
        "result: Nordic 11, Rusviet 10",
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (b"adjust\n", "Name the player and the change"),
        (b"adjust albion 2\n", '"albion" is none of: Nordic, Rusviet'),
        (b"ended: Albion resigns\n", "Not done, since Albion"),
        (b"time\ntime\nundo\n", "Not done, since"),
    ],
)
def test_a_ruling_that_cannot_be_made_changes_nothing(play, typed, message):
    assert message in play(*NEW, typed=typed)[1]
    assert totals() == [("rusviet", 10), ("nordic", 8)]
    assert not saved().is_over
