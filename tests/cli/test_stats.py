import csv
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.optional import need

ROOT = Path(__file__).parents[2]
HEAD = "player,coins,popularity,stars,territories,resources,bonus,bid\n"
COMMAND = [sys.executable, "-m", "scythe_rules", "stats"]


@pytest.fixture
def run(tmp_path, command_line):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    return command_line


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ("event.csv", 0),
        ("folder", 0),
        ("event.csv opening.scythe", 1),
        ("event.csv mistake.scythe", 1),
        ("event.csv mistake.scythe missing", 2),
        ("event.csv faulty.csv", 2),
        ("event.csv --csv", 2),
    ],
)
def test_the_exit_status(run, files, status):
    Path("folder").mkdir()
    for name in ("game.scythe", "sheet.csv"):
        shutil.copy(name, "folder")
    Path("faulty.csv").write_text(f"{HEAD}Al,1,1,7,1,1,0")
    assert run(f"stats --json {files}")[0] == status


@pytest.mark.parametrize("command", ["validate", "stats", "format"])
def test_a_draft_that_a_killed_game_left_behind_is_no_game(run, command):
    Path("folder/.scythe-x1y2").mkdir(parents=True)
    shutil.copy("game.scythe", "folder")
    Path("folder/.scythe-x1y2/game.scythe").write_text("players: Nordic Indus")
    assert run(f"{command} folder")[0] == 0


def test_json_has_the_same_names_in_every_language(run):
    english, french = (json.loads(run(f"stats --json --lang {x} league")[1]) for x in ("en", "fr"))
    assert (french["games"], french["factions"]) == (2, english["factions"])
    assert [english["factions"]["saxony"][key] for key in ("games", "wins")] == [2, 1]
    assert [english["mats"]["militant"][key] for key in ("games", "wins")] == [1, 1]
    assert "inachevée" in french["left_out"]["unfinished"][0]["message"]
    assert "Saxonie Agricole" in run("stats --lang fr league")[1]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+Jo", "-Jo", "@Jo", "-5")),
        ("Jo;=1+1", "Jo;'=1+1"),
        ("Jo-Ann, Jr", "Jo-Ann, Jr"),
        ("Jo\x1b[2J", "Jo\N{REPLACEMENT CHARACTER}[2J"),
    ],
)
def test_in_a_csv_a_name_stays_text_and_a_total_a_number(run, name, cell):
    Path("a.csv").write_text(f'{HEAD}"{name}",1,0,0,0,0,0,9\nKim,1,0,0,0,0,0,0')
    status, out, errors = run("stats --csv a.csv")
    rows = [(x["player"], x["total"], x["win"]) for x in csv.DictReader(io.StringIO(out))]
    assert (status, errors, rows) == (0, "", [("Kim", "1", "1"), (cell, "-8", "0")])
    assert "\x1b" not in run("stats a.csv")[1]


def test_a_csv_names_what_it_leaves_out_beside_it(run):
    status, out, errors = run("stats --csv league")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert (status, [row["game"] for row in rows]) == (1, list("111222"))
    assert {row["player"] for row in rows} == {"Jo", "Kim", "Lou"}
    assert "league/round-3.scythe:2" in errors


def test_the_encoding_can_be_given(run):
    Path("a.csv").write_bytes(f"{HEAD}Łucja,1,1,1,1,1,0\nAl,0,1,1,1,1,0".encode("cp1250"))
    assert "\nŁucja " in run("stats a.csv --encoding cp1250")[1]


def test_a_workbook_gives_what_its_csv_gives(run):
    need("python_calamine")
    book = ROOT / "tests" / "records" / "sheets" / "event"
    assert run(f"stats {book}.xlsx")[1].replace(".xlsx", ".csv") == run(f"stats {book}.csv")[1]


def test_a_pipe_and_more_processes_change_nothing(run):
    piped = subprocess.run(
        [*COMMAND, "--jobs", "2", "league", "-"],
        input=Path("event.csv").read_text(),
        capture_output=True,
        text=True,
    )
    status, out, _ = run("stats league event.csv")
    assert (piped.returncode, piped.stdout) == (status, out.replace("event.csv", "-"))
    assert piped.stderr == ""


def test_a_terminal_shows_the_progress(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "%|" in run("stats league")[2]


def test_validate_gives_the_scores_of_a_finished_game(run):
    lines = run("validate --json game.scythe opening.scythe mistake.scythe")[1].splitlines()
    finished, *others = map(json.loads, lines)
    assert [each["total"] for each in finished["scores"]] == [75, 66, 42, 40]
    assert (finished["ending"], finished["scores"][0]["faction"]) == ("sixth-star", "saxony")
    assert [(each["ending"], each["scores"]) for each in others] == [(None, None)] * 2


def test_validate_names_the_tie_break_after_the_bids(run):
    Path("a").write_text(
        "players: Saxony Industrial, Nordic Agricultural\nbids: Nordic 3\n"
        "Saxony: gain\nNordic: gain\nended: time"
    )
    scores = json.loads(run("validate --json a")[1])["scores"]
    assert [(x["faction"], x["total"], x["bid"], x["tie_break"]) for x in scores] == [
        ("nordic", 9, 3, "power"),
        ("saxony", 9, 0, None),
    ]


def test_validate_checks_a_sheet(run):
    status, out, _ = run("validate results.csv")
    assert (status, out.count("figures agree"), "results.csv:4: game Round 1" in out) == (
        1,
        1,
        True,
    )


def test_validate_gives_the_repair_and_format_the_position(run):
    Path("a").write_text("players: Nordic Industrial\ngain\ncheck: coins 6")
    assert json.loads(run("validate --json a")[1])["repair"]["text"] == "correct Nordic: coins 6"
    status, out, errors = run("format --position a")
    assert (status, "record.check" in errors) == (1, True)
    assert out.splitlines()[-1] == "position Nordic: coins 5, last move"
