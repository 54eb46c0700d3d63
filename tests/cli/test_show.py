import sys
from pathlib import Path

import pytest

from scythe_rules import records
from scythe_rules.cli import main
from scythe_rules.render import board_svg, board_text
from tests.render.samples import ILLEGAL, OPENING, marks, texts


@pytest.fixture
def show(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("game.scythe").write_text(OPENING)
    Path("bad.scythe").write_text(ILLEGAL)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["show", *arguments])
        return stop.value.code, *capsys.readouterr()

    return run


def test_without_a_file_it_draws_the_map(show):
    assert show("-o", "map.svg") == (0, "", "")
    assert Path("map.svg").read_text("utf-8") == board_svg()
    assert show() == show("-o", "-") == (0, board_svg(), "")
    assert show("--text") == (0, board_text() + "\n", "")


def test_it_draws_where_the_record_stops(show):
    status, svg, errors = show("game.scythe")
    assert (status, errors) == (0, "")
    assert "5 turns played, Rusviet to act" in texts(svg)


def test_a_turn_is_marked_and_told(show):
    svg = show("game.scythe", "--turn", "4")[1]
    assert marks(svg, "step") == ["Rusviet base to D7", "D7 to D6"]
    assert marks(svg, "marked") == ["D7", "D6", "C6"]
    assert texts(svg)[3].startswith("Rusviet moves its character from the Rusviet base to D7; ")
    assert "0 turns played, Nordic to act" in texts(show("game.scythe", "--turn", "0")[1])


def test_a_secret_that_the_last_turn_names_does_not_show(show):
    pictures = set()
    for penalty in ("power", "coins"):
        turn = f"Togawa: move character home-F7 trap {penalty}"
        Path("trap.scythe").write_text(f"players: Togawa Industrial\n{turn}\n")
        pictures.add(show("trap.scythe")[1])
    (svg,) = pictures
    assert "lays a Trap on F7" in svg


def test_a_fault_is_marked_with_what_was_allowed(show):
    status, svg, errors = show("bad.scythe")
    assert status == 0
    assert errors.startswith("bad.scythe: Illegal at line 10: ")
    assert (marks(svg, "refused step"), marks(svg, "allowed")) == (["C6 to B6"], ["D6", "D7"])
    assert any(text.endswith("[move.river]") for text in texts(svg))
    assert marks(show("bad.scythe", "--turn", "5")[1], "refused") == []


def test_marks_of_ones_own(show):
    svg = show("game.scythe", "--mark", "rusviet-base-c6-B6", "--mark", "nordic")[1]
    assert marks(svg, "step") == ["Rusviet base to C6", "C6 to B6"]
    assert marks(svg, "marked") == ["Nordic base"]


def test_the_reach_of_a_unit(show):
    assert marks(show("game.scythe", "--reach", "C6")[1], "allowed") == ["D6", "D7"]


def test_a_terminal_gets_text(show, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert show("game.scythe") == (0, board_text(records.validate(OPENING)[0].state) + "\n", "")


def test_french(show):
    _, svg, errors = show("bad.scythe", "--lang", "fr")
    assert errors.startswith("bad.scythe: Illégal à la ligne 10 : ")
    assert any(text.startswith("Aucun pas ne traverse") for text in texts(svg))
    assert "pas de tour 9" in show("game.scythe", "--lang", "fr", "--turn", "9")[2]
    for lang in ("fr", "fr", "en"):
        assert show("--text", "--lang", lang, "-o", "map.txt")[0] == 0
        assert Path("map.txt").read_text("utf-8") == board_text(lang=lang) + "\n"


def test_one_game_of_several(show):
    Path("two.scythe").write_text(OPENING + "players: Saxony Militant\n")
    assert "Saxony Militant" in texts(show("two.scythe", "--game", "2")[1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("game.scythe --turn 6", "no turn 6: it goes from 0, the setup, to 5, the last turn"),
        ("game.scythe --turn -1", "no turn -1"),
        ("game.scythe --turn last", "not a valid integer"),
        ("bad.scythe --turn 7", "to 6, the fault"),
        ("--turn 0", "need a FILE"),
        ("--mark C6-Z9", "is no territory"),
        ("--mark C6 --text", "need a picture"),
        ("game.scythe --reach D4", "no unit stands on D4"),
        ("missing.scythe", "missing.scythe"),
        ("game.scythe -o nowhere/board.svg", "nowhere/board.svg"),
        ("game.scythe -o board.png", "try board.svg"),
        ("game.scythe -o game.scythe", "never written over"),
        ("-o game.scythe", "never written over"),
    ],
)
def test_a_refusal_is_clear_and_leaves_the_files_alone(show, arguments, message):
    Path("old.svg").write_text("old")
    status, output, errors = show("-o", "old.svg", *arguments.split())
    assert (status, output) == (2, "")
    assert message in errors
    files = {path.name: path.read_text() for path in Path().iterdir()}
    assert files == {"old.svg": "old", "game.scythe": OPENING, "bad.scythe": ILLEGAL}


def test_the_record_is_safe_under_any_name(show, monkeypatch):
    Path("game.txt").write_text(OPENING)
    Path("link.svg").symlink_to("game.txt")
    assert show("game.txt", "-o", "./game.txt")[0] == show("game.txt", "-o", "link.svg")[0] == 2
    with Path("game.txt").open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert "never written over" in show("-", "-o", "game.txt")[2]
    assert Path("game.txt").read_text() == OPENING
