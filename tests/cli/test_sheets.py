"""`score` on sheets, and workbooks in every command. LibreOffice 7.4 saved the sample workbooks."""

import io
import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from scythe_rules import records
from scythe_rules.notation import limits
from tests.optional import need

HEAD = "player,coins,popularity,stars,territories,resources,bonus"


@pytest.fixture
def run(tmp_path, command_line):
    shutil.copytree(Path(__file__).parents[1] / "records" / "sheets", tmp_path, dirs_exist_ok=True)
    return command_line


@pytest.mark.parametrize(
    ("name", "totals", "remark"),
    [
        ("notes", "Saxony 82, Nordic 71", "passed over: notes"),
        ("french", "Saxonie 77", ""),
        ("wrong-total", "Nordic 60, Saxony 50", "Saxony a total of 58, which is wrong"),
        ("factory", "Saxony 61, Nordic 60", "one of the 5 territories of Saxony"),
        ("two-games", "Jo 74, Kim 66, Kim 71, Jo 64", ""),
        ("bid", "Albion 66, Rusviet 54", ""),
    ],
)
def test_sheets_as_people_keep_them(run, name, totals, remark):
    status, out, errors = run(f"score --sheet sheet-{name}.csv")
    rows = [line.split() for line in out.splitlines() if line.startswith("  ")]
    assert (errors, ", ".join(" ".join(row[1:3]) for row in rows)) == ("", totals)
    assert status == (name == "wrong-total")
    assert remark in out
    assert run(f"score sheet-{name}.csv")[1] == out
    assert run(f"score sheet-{name}.csv --lang fr")[0] == status
    status, out, errors = run(f"score --sheet --json sheet-{name}.csv")
    scores = [each for line in out.splitlines() for each in records.from_json(line)]
    assert ", ".join(f"{each.faction} {each.total}" for each in scores) == totals
    assert (remark in errors, bool(errors)) == (True, bool(remark))


def test_only_one_of_several_games_is_labelled(run):
    lines = run("score --json sheet-two-games.csv")[1].splitlines()
    assert [json.loads(line)["game"] for line in lines] == ["1", "2"]
    (alone,) = run("score --json sheet-two-games.csv --game 2")[1].splitlines()
    assert alone == records.to_json(records.from_json(lines[1]))
    assert "no game 3" in run("score sheet-two-games.csv --game 3")[2]


def test_totals_alone_show_no_counts_and_an_unknown_column_needs_a_flag(run):
    Path("a.csv").write_text("Player,Score,Handicap\nJo,70,15\nKim,60,0")
    assert [run(f"score a.csv {x}")[0] for x in ("", "--trust", "--column Handicap=x")] == [3, 0, 2]
    status, out, _ = run("score a.csv --column Handicap=penalty")
    assert (status, " ".join(out.split()[:8])) == (0, "Place Player Total Adjustment 1 Kim 60 0")
    document = json.loads(run("score a.csv --json --column Handicap=bid")[1])
    jo = {"faction": "Jo", "place": 2, "total": 55, "bid": 15, "adjustment": 0, "resigned": False}
    assert (document["kind"], document["data"][1]) == ("totals", jo)
    assert run("stats a.csv")[0] == 3
    assert run("stats a.csv --csv --trust")[1].splitlines()[1].endswith(",1,1,70,0,0,,,,,,,,,0,,,")


def test_the_encoding_can_be_given(run):
    Path("a.csv").write_bytes(f"{HEAD}\nŁucja,1,1,1,1,1,0".encode("cp1250"))
    assert "Łucja" in run("score --sheet a.csv --encoding cp1250")[1]
    for command in ("score", "stats"):
        assert "read as windows-1252: name any other" in "".join(run(f"{command} polish.csv")[1:])
    assert "stray-byte.scythe:3: " in run("validate stray-byte.scythe")[1]


@pytest.mark.parametrize("command", ["validate", "format"])
def test_an_encoding_that_was_assumed_is_named_in_one_line(run, command):
    Path("a").write_bytes("players: Nordic Industrial\nevent: Zoé\ngain".encode("cp1252"))
    (said,) = run(f"{command} a")[2].splitlines()
    assert said.startswith("a: This file is not Unicode, and was read as windows-1252")
    assert run(f"{command} a --encoding cp1252")[2] == ""


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("score --sheet event", ':6: the column "bid" needs a whole number, not "#DIV/0!"'),
        ("validate record", ":6: game 1 is illegal: move.river"),
    ],
)
def test_a_workbook_gives_what_its_csv_gives(run, command, says, suffix):
    need("python_calamine")
    expected = repr(run(f"{command}.csv"))
    assert repr(run(f"{command}.{suffix}")).replace(f".{suffix}", ".csv") == expected
    assert says in expected


def test_a_workbook_comes_by_any_way_that_a_csv_does(run, monkeypatch):
    need("python_calamine")
    book = Path("record.ods").read_bytes()
    assert list(records.read("record.xlsx")) == records.loads(book)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(book)))
    assert "move.river" in run("validate - --encoding cp1250")[1]


def changed(sample, part, old, new):
    """A sample workbook with something put before the first `old` in one of its parts."""
    name = f"changed{Path(sample).suffix}"
    with ZipFile(sample) as source, ZipFile(name, "w", ZIP_DEFLATED) as copy:
        for each in source.namelist():
            data = source.read(each)
            assert each != part or old.encode() in data
            copy.writestr(each, data.replace(old.encode(), f"{new}{old}".encode(), each == part))
    return name


def tab(name, *lines):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(map(cell.format, line.split(","))) for line in lines)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    return f'<table:table table:name="{name}">{body}</table:table>'


def test_every_tab_is_read(run):
    need("python_calamine")
    tabs = tab("Rules", "Be kind") + tab("Empty") + tab("Final", HEAD, "Al,1,1,1,1,1,0")
    status, out, errors = run(f"score {changed('event.ods', 'content.xml', '<table:table ', tabs)}")
    titles = [part.splitlines()[0] for part in out.split("\n\n")]
    assert (status, titles) == (2, ["Final", "event, game 1", "event, game 2"])
    assert "Line 1 (Rules) is no player's row, and is passed over: Be kind" in out
    assert "changed.ods[event]:6: " in errors


@pytest.mark.parametrize("command", ["format --in-place", "play --record"])
def test_a_workbook_is_not_replaced_by_text(run, command):
    need("python_calamine")
    legal = tab("Game", "players: Saxony Militant")
    with ZipFile("record.ods") as source, ZipFile("game.scythe", "w") as copy:
        for each in ("mimetype", "META-INF/manifest.xml"):
            copy.writestr(each, source.read(each))
        copy.writestr("content.xml", legal)
    before = Path("game.scythe").read_bytes()
    assert run("validate game.scythe")[0] == 0
    status, _, errors = run(f"{command} game.scythe")
    assert (status, Path("game.scythe").read_bytes()) == (2, before)
    assert "a spreadsheet is not replaced" in errors


SHEET_XML = ("event.xlsx", "xl/worksheets/sheet1.xml", "</sheetData>")


def test_a_formula_that_was_never_worked_out_is_no_empty_cell(run):
    need("python_calamine")
    name = changed(*SHEET_XML, '<row r="3"><c r="L3"><f>10*2</f><v /></c></row>')
    assert 'the column "bid" needs a whole number, not "=10*2"' in run(f"score {name}")[2]


REPEATED = (
    tab("Huge", "x" * 1000)
    .replace("table-row>", 'table-row table:number-rows-repeated="50000">', 1)
    .replace("table-cell ", 'table-cell table:number-columns-repeated="1000" ', 1)
)
HUGE = {
    "unpacked": (*SHEET_XML, " " * 2_000_000),
    "the last cell": (*SHEET_XML, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "a far cell": (*SHEET_XML, '<row r="1048576"><c r="BZ1048576"><v>1</v></c></row>'),
    "repeated cells": ("event.ods", "content.xml", "<table:table ", REPEATED),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize("how", HUGE)
def test_a_small_workbook_that_unpacks_huge_is_refused(run, how, monkeypatch):
    need("python_calamine")
    monkeypatch.setattr(limits, "WORKBOOK_SIZE", 10**6)
    monkeypatch.setattr(limits, "WORKBOOK_MEMORY", 10**8)
    name = changed(*HUGE[how])
    assert Path(name).stat().st_size < 20_000
    status, _, errors = run(f"score --sheet {name}")
    assert status == 2
    assert "larger than the limit of 1 MB unpacked, or 100 MB in memory" in errors


def test_a_frozen_app_is_not_started_again(run, monkeypatch):
    need("python_calamine")
    expected = run("score event.xlsx")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", None)
    assert run("score event.xlsx") == expected


def test_calamine_may_lie_on_a_path_that_the_program_added(run, monkeypatch):
    need("python_calamine")
    expected = run("score event.xlsx")
    venv.create("bare", symlinks=os.name != "nt")
    monkeypatch.setattr(
        sys, "executable", shutil.which("python", path=f"bare/bin{os.pathsep}bare/Scripts")
    )
    assert run("score event.xlsx") == expected


def test_a_damaged_workbook_and_a_missing_extra_are_named(run, monkeypatch):
    need("python_calamine")
    Path("cut.xlsx").write_bytes(Path("event.xlsx").read_bytes()[:3000])
    assert "nor an .xlsx or .ods workbook that can be read" in run("validate cut.xlsx")[1]
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "pip install python_calamine" in run("score event.xlsx")[2]
