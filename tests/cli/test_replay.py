import os
import subprocess
import sys
from pathlib import Path

import pytest

from scythe_rules import records
from scythe_rules.cli import main
from scythe_rules.render import replay_html
from tests.render.samples import ILLEGAL, OPENING


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(record, *arguments):
        Path("game.txt").write_text(record)
        with pytest.raises(SystemExit) as stop:
            main(["replay", "game.txt", *arguments])
        assert Path("game.txt").read_text() == record
        return stop.value.code, *capsys.readouterr()

    return run


def test_it_writes_the_page(replay):
    assert replay(OPENING, "-o", "game.html") == (0, "", "")
    assert Path("game.html").read_text("utf-8") == replay_html(records.loads(OPENING)[0])


def test_french(replay):
    french = replay_html(records.loads(OPENING)[0], lang="fr")
    assert replay(OPENING, "--lang", "fr") == (0, french, "")
    assert "Mise en place" in french


def test_a_fault_is_reported_and_the_page_is_written(replay):
    status, _, errors = replay(ILLEGAL, "-o", "game.html")
    assert status == 0
    assert errors.startswith("game.txt: Illegal at line 10: ")
    assert "move.river" in Path("game.html").read_text("utf-8")


def test_a_pipe_gets_utf_8_whatever_the_locale():
    done = subprocess.run(
        [sys.executable, "-m", "scythe_rules", "replay", "-"],
        input=OPENING.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii", "PYTHONHASHSEED": "7"},
        check=True,
    )
    assert done.stdout.decode() == replay_html(records.loads(OPENING)[0])


def test_a_terminal_is_not_flooded(replay, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, output, errors = replay(OPENING)
    assert (status, output) == (2, "")
    assert "-o game.html" in errors


@pytest.mark.parametrize(
    ("record", "output", "message"),
    [
        (OPENING, "game.txt", "never written over"),
        (OPENING, "", "the name is empty"),
        ("", "game.html", "game.txt"),
        ("players: Nobody\n", "game.html", "line 1"),
    ],
)
def test_a_refusal_writes_nothing(replay, record, output, message):
    status, _, errors = replay(record, "-o", output)
    assert status == 2
    assert message in errors
    assert [path.name for path in Path().iterdir()] == ["game.txt"]
