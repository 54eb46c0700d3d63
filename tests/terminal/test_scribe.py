from contextlib import suppress
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.matches.notebook import Notebook
from scythe_rules.terminal.saving import RecordFile
from scythe_rules.terminal.scribe import Scribe
from tests.terminal.desk import Desk

PLAYERS = "players: Nordic Industrial, Rusviet Patriotic"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.scythe"


def write_down(path, *typed):
    desk = Desk(typed)
    file = RecordFile(path, desk)
    with suppress(EOFError):
        Scribe(Notebook.open(file.load() or [PLAYERS]), file, desk, Random(1)).run()
    return desk.text, path.read_text().splitlines()


def test_turns_are_written_in_clean_notation(path):
    typed = ["produce # safe", "Red: gain", "# tea"]
    _, lines = write_down(path, *typed, "check Nordic: coins 4", "7) bolster power")
    assert lines == [
        PLAYERS,
        "1. Nordic: produce A4 A5  # safe",
        "1. Rusviet: gain",
        "# tea",
        "check Nordic: coins 4",
        "2. Nordic: bolster power",
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("move worker C6-B6", "move.river\n    move worker C6-B6\n    ^^^^^^^^^^^^^^^^^\n"),
        ("Nordic: gain", "turn.order"),
        ("trade oil oil", "several readings"),
        ("bolstre power", 'did you mean "bolster"'),
        ("check Nordic: coins 9", "record.check"),
        ("result: Nordic 1, Rusviet 0", "record.result"),
        ("position Nordic: coins 9", "before the first turn"),
        ("unfinished-turn: trade", "a whole turn"),
        (PLAYERS, "a new file"),
        ("---", "no action"),
        ("gain " * 3000, "limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refused_line_can_be_typed_again(path, typed, message):
    shown, lines = write_down(path, "gain", typed, "gain")
    assert message in shown
    assert lines == [PLAYERS, "1. Nordic: gain", "1. Rusviet: gain"]


def test_a_late_bonus_tile_goes_above_the_turns_and_can_be_taken_back(path):
    _, lines = write_down(path, "gain", "bonus: in-a-row")
    assert lines == [PLAYERS, "bonus: in-a-row", "1. Nordic: gain"]
    shown, again = write_down(path, "factory: 1 2 3", "undo")
    assert "Taken back.\n  factory: 1 2 3" in shown
    assert again == lines


def test_resuming_keeps_the_text_and_undo_reaches_into_it(path):
    head = ["Friday's game", PLAYERS, "event: Club night", "", "T1 Blue: produce"]
    path.write_text("\r\n".join([*head, "T1 Red: gain # slow"]), encoding="utf-16")
    _, lines = write_down(path, "undo", "bolster power")
    assert lines == [*head, "# slow", "1. Rusviet: bolster power"]


def test_the_example_game_can_be_typed_in(path, pytestconfig):
    text = (pytestconfig.rootpath / "examples/game.scythe").read_text()
    lines = [line for line in text.splitlines() if line and not line.startswith("result")]
    path.write_text("\n".join(lines[:-3]))
    shown, _ = write_down(path, *(x.partition(": ")[2] for x in lines[-3:]), "gain", "board", "mat")
    assert "has placed a sixth star.\nPlace" in shown
    assert "end.sixth-star" in shown
    assert sr.records.validate(path.read_text())[0].state == sr.records.validate(text)[0].state


def test_a_turn_that_the_record_stops_in_is_finished_by_questions(path):
    path.write_text(f"{PLAYERS}\nunfinished-turn: trade\n")
    assert write_down(path, "oil oil", "A4")[1] == [PLAYERS, "1. Nordic: trade 2 oil at A4"]


def test_undo_never_leaves_a_record_that_cannot_be_read(path):
    rows = [PLAYERS, "round,faction,actions", '1,Nordic,"gain', 'Nordic declines coins"']
    path.write_text("\n".join(rows))
    shown, lines = write_down(path, "undo")
    assert "Not done" in shown
    assert lines == rows


def test_several_readings_are_numbered(path):
    shown, lines = write_down(path, "trade oil oil # dear", "9", "2")
    assert "   2  trade 2 oil at A5\n" in shown
    assert lines == [PLAYERS, "1. Nordic: trade 2 oil at A5  # dear"]


@pytest.mark.parametrize(
    ("position", "typed", "written"),
    [
        (
            "position Nordic: character C1\nposition Rusviet: character D1",
            ["move character C1-D1 # war", "2", "0", "1", "0"],
            "1. Nordic: move character C1-D1; combat D1 2 vs 1",
        ),
        (
            "position Nordic: character D1",
            ["move character D1-D2", "1", "1"],
            "; encounter 1 option 1",
        ),
        (
            "position Nordic: character D1",
            ["move character D1-D2", "encounter 55 (pay 2 coins, 3 wood)", "end turn"],
            "; encounter 55 (pay 2 coins, 3 wood)",
        ),
    ],
)
def test_a_combat_or_an_encounter_that_is_left_out_is_asked_for(path, position, typed, written):
    path.write_text(f"{PLAYERS}\n{position}\n")
    assert write_down(path, *typed)[1][-1].endswith(written)


def test_a_refused_turn_may_stand_and_is_corrected(path):
    typed = ["?", "move worker C6-B6", "?", "correct Rusviet: workers B6 D7", "gain", "produce B6"]
    shown, lines = write_down(path, *typed)
    assert "or ? to let the turn stand" in shown
    assert lines[1:] == [
        *("1. Nordic: ?", "1. Rusviet: ?  # move worker C6-B6", "correct Rusviet: workers B6 D7"),
        *("2. Nordic: gain", "2. Rusviet: produce B6"),
    ]
    assert write_down(path, *["undo"] * 4)[1][1:] == ["1. Nordic: ?", "# move worker C6-B6"]


def test_a_slip_that_would_explain_a_refusal_is_offered(path):
    shown, _ = write_down(path, "move worker A4-B4 with 1 oil")
    assert "\n    correct board: A4 1 oil\n" in shown


def test_a_turn_that_an_expansion_may_explain_is_not_judged_but_may_stand(path):
    path.write_text(f"{PLAYERS}\nmodules: wind-gambit\n")
    shown, lines = write_down(path, "move worker A4-C4", "?", "gain")
    assert "illegal" not in shown
    assert lines[2:] == ["1. Nordic: ?  # move worker A4-C4", "1. Rusviet: gain"]
