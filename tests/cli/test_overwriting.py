"""No command writes over a file of another kind, under any name, unless it is forced to."""

import io
import sys
from pathlib import Path

import pytest

from scythe_rules.cli import main

RECORD = "players: Rusviet Mechanical\n1. Rusviet: produce C6 D7\n"
TABLE = "players: Rusviet Mechanical\nround,faction,actions\n1,Rusviet,produce\n"
WRITERS = ["show", "show --text", "show game.scythe --text", "replay game.scythe"]
NAMES = {
    "its own": lambda path: path.name,
    "a new suffix": lambda path: path.rename("out.svg").name,
    "a symlink": lambda path: Path("out.html").symlink_to(path) or "out.html",
    "a hard link": lambda path: Path("out.html").hardlink_to(path) or "out.html",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("game.scythe").write_text(RECORD)
    Path("record.csv").write_text(TABLE)

    def run(arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO("gain\n"))
        with pytest.raises(SystemExit) as stop:
            main(arguments.split())
        return stop.value.code, capsys.readouterr().err

    return run


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("writer", WRITERS)
def test_a_record_is_written_over_only_by_force(run, writer, name):
    output = NAMES[name](Path("record.csv"))
    status, errors = run(f"{writer} -o {output}")
    assert (status, Path(output).read_text()) == (2, TABLE)
    assert errors.startswith(f"scythe-rules: {output}: this is no ")
    assert "--force" in errors
    assert run(f"{writer} -o {output} --force") == (0, "")
    assert Path(output).read_text("utf-8") != TABLE


@pytest.mark.parametrize("second", WRITERS)
@pytest.mark.parametrize("first", WRITERS)
def test_a_command_replaces_an_empty_file_and_its_own_kind(run, first, second):
    Path("out").touch()
    assert run(f"{first} -o out")[0] == 0
    same_kind = first.split()[-1] == second.split()[-1]
    assert run(f"{second} -o out")[0] == (0 if same_kind else 2)


def test_a_picture_that_an_editor_has_saved_is_still_a_picture(run):
    Path("out.svg").write_text('<?xml version="1.0"?>\n<!-- Edited -->\n<svg\n/>')
    assert run("show -o out.svg") == (0, "")


def test_a_read_only_file_is_left_alone(run):
    Path("out.svg").write_text("<svg/>")
    Path("out.svg").chmod(0o444)
    assert "read-only" in run("show -o out.svg")[1]
    assert Path("out.svg").read_text() == "<svg/>"


@pytest.mark.parametrize("name", ["its own", "a symlink"])
@pytest.mark.parametrize("writer", ["play --record", "play", "format --in-place"])
def test_notation_is_not_written_over_a_spreadsheet(run, writer, name):
    status, errors = run(f"{writer} {NAMES[name](Path('record.csv'))}")
    assert (status, Path("record.csv").read_text()) == (2, TABLE)
    assert "spreadsheet" in errors


def test_play_goes_on_in_a_spreadsheet_by_force(run):
    assert run("play --record record.csv --force") == (0, "")
    assert Path("record.csv").read_text() == f"{TABLE}2. Rusviet: gain\n"


@pytest.mark.parametrize("target", ["record.csv", "not-there-yet"])
def test_the_arena_follows_no_link(run, target):
    Path("saved").mkdir()
    Path("saved/game-1.scythe").symlink_to(Path(target).absolute())
    assert run("arena random random --games 1 --max-turns 1 --save saved")[0] == 2
    assert (Path("record.csv").read_text(), Path("not-there-yet").exists()) == (TABLE, False)
