import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from scythe_rules import records
from scythe_rules.cli import main

ROOT = Path(__file__).parents[2]
SAMPLES = "tests.bots.samples"


@pytest.fixture
def arena(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        with pytest.raises(SystemExit) as stop:
            main(["arena", "--seed", "0", *shlex.split(arguments)])
        return stop.value.code, *capfd.readouterr()

    return run


def saved(folder="saved"):
    return {path.name: path.read_text("utf-8") for path in sorted(Path(folder).iterdir())}


def test_the_table_has_bots_factions_and_mats(arena):
    status, out, errors = arena("greedy random --games 2")
    assert (status, errors) == (0, "")
    lines = [line.split() for line in out.splitlines()]
    assert [line[0] for line in lines if line[1:2] == ["games"]] == ["bot", "faction", "mat"]
    assert lines[5][:7] == ["greedy", "2", "2", "100.0%", "34.2%", "-", "100.0%"]


def test_a_bot_from_the_current_folder_forfeits_in_json(arena):
    Path("my_module.py").write_text("class MyBot:\n    def choose(self, seen):\n        1 / 0\n")
    status, out, _ = arena("greedy random my_module:MyBot --games 3 --json")
    report = json.loads(out)
    assert (status, report["version"], report["games"]) == (0, 1, 3)
    assert report["bots"]["my_module:MyBot"]["wins"] == 0
    for table in ("bots", "factions", "mats"):
        assert sum(row["wins"] for row in report[table].values()) == pytest.approx(3)
    reason = "raised ZeroDivisionError: division by zero (my_module.py, line 3)"
    assert [(each["game"], each["reason"]) for each in report["forfeits"]] == [
        (game, reason) for game in (1, 2, 3)
    ]


def test_pairs_and_modules_reach_the_standings_and_the_records(arena):
    lineup = "--players 'Vesna Industrial, Saxe Patriotique' --modules war-track,rivals"
    status, out, _ = arena(f"greedy random {lineup} --games 2 --max-turns 2 --json --save saved")
    assert (status, sorted(json.loads(out)["factions"])) == (0, ["saxony", "vesna"])
    for text in saved().values():
        assert {"war-track", "rivals"} <= set(records.validate(text)[0].state.modules)


@pytest.mark.parametrize(
    ("lineup", "levels"),
    [
        ("--automa autometta,Ultimaszyna", ["autometta", "ultimaszyna"]),
        ("--players 'Nordic Industrial, Saxony Automa'", ["automa"]),
        ("--players Saxony --automa automa --automa autometta -j 2", ["automa", "autometta"]),
    ],
)
def test_one_bot_has_a_row_for_each_level_of_the_automa(arena, lineup, levels):
    status, out, _ = arena(f"greedy {lineup} --games 2 --max-turns 4 --json")
    assert status == 0
    assert set(json.loads(out)["bots"]) == {*levels, *(f"greedy vs {x}" for x in levels)}


def test_jobs_change_neither_the_standings_nor_the_records(arena):
    arguments = f"greedy {SAMPLES}:chatty random --games 10 --max-turns 6 --json"
    alone, shared = arena(f"{arguments} --save one"), arena(f"{arguments} --save a/b --jobs 2")
    assert alone[:2] == shared[:2]
    assert json.loads(alone[1])["stopped"] == 10
    assert saved("one") == saved("a/b")
    assert list(saved("one")) == [f"game-{number:02}.scythe" for number in range(1, 11)]


def test_an_interrupted_run_keeps_its_records_and_prints_its_standings(arena):
    status, out, errors = arena(f"random {SAMPLES}:interrupts --max-turns 6 --save saved --json")
    assert (status, errors, json.loads(out)["games"]) == (130, "scythe-rules: interrupted\n", 2)
    assert [records.validate(text)[0].verdict for text in saved().values()] == ["legal"] * 2


@pytest.mark.skipif(not shutil.rmtree.avoids_symlink_attacks, reason="opens no folder")
def test_ctrl_c_waits_until_a_game_is_saved_and_counted(arena, monkeypatch):
    """`rmtree`, interrupted just after it has closed the draft's folder, closes it again."""
    close = os.close

    def interrupted(descriptor):
        close(descriptor)
        if Path("saved/game-1.scythe").exists():
            monkeypatch.setattr(os, "close", close)
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, "close", interrupted)
    status, out, errors = arena("random random --games 2 --max-turns 1 --save saved --json")
    assert (status, errors) == (130, "scythe-rules: interrupted\n")
    assert (json.loads(out)["games"], list(saved())) == (1, ["game-1.scythe"])


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_ends_busy_workers_quietly(tmp_path):
    """Game 1 never ends, and game 2 is saved all the same."""
    arguments = f"{SAMPLES}:hangs_as_first_player random --max-turns 2 --jobs 2 --save".split()
    with subprocess.Popen(
        [sys.executable, "-m", "scythe_rules", "arena", *arguments, tmp_path],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            while process.poll() is None and not (tmp_path / "game-002.scythe").exists():
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            # The pipes close only once every worker has gone.
            _, errors = process.communicate(timeout=120)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, "scythe-rules: interrupted\n")


def test_a_worker_that_dies_is_a_plain_error(arena):
    status, _, errors = arena(f"random {SAMPLES}:dies --jobs 2")
    assert (status, errors) == (2, "Error: a worker process died before its work was done\n")


def test_the_progress_bar_is_for_terminals(arena, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, errors = arena("random random --games 3 --max-turns 1")
    assert "0/3" in errors
    assert "0/3" not in out


def test_an_earlier_run_is_never_overwritten(arena):
    arena("random random --games 1 --max-turns 1 --save saved")
    before = saved()
    status, _, errors = arena("greedy random --games 1 --save saved")
    assert (status, saved()) == (2, before)
    assert "is from an earlier run" in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Missing argument"),
        ("greedy", "name 2 to 7 bots"),
        ("random " * 8, "name 2 to 7 bots"),
        ("greedy nobody:Bot", "cannot import nobody"),
        ("greedy broken:Bot", "cannot import broken: SyntaxError"),
        ("greedy random --save broken.py", "is a file"),
        ("greedy --automa hard", 'no level "hard": choose from autometta'),
        ("greedy --automa ,", 'no level ","'),
        ("greedy --automa automa --modules rivals", "not covered"),
        ("greedy random --options wind-gambit", "not covered"),
        ("greedy random --modules wartrack", "unknown module 'wartrack'"),
        ("greedy random --players 'Nordik Industrial'", 'did you mean "nordic"?'),
        ("greedy random --players 'Nordic Industrial'", "bots: 2, players: 1"),
    ],
)
def test_mistakes(arena, arguments, message):
    Path("broken.py").write_text("def")
    status, out, errors = arena(arguments)
    assert (status, out) == (2, "")
    assert message in errors
