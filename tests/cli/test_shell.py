"""What a shell and an operating system expect of the command."""

import sys

import pytest

from scythe_rules.cli import main
from scythe_rules.cli.workers import pool


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("val", "plain,validate"),
        ("show --fo", "plain,--force"),
        ("score --lang f", "plain,fr"),
        ("validate one.scythe ga", "file,ga"),
        ("replay game.scythe -o ga", "file,ga"),
    ],
)
def test_completion(typed, offered, monkeypatch, capsys):
    monkeypatch.setenv("_SCYTHE_RULES_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"scythe-rules {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    with pytest.raises(SystemExit) as stop:
        main([])
    assert (stop.value.code, *capsys.readouterr()) == (0, f"{offered}\n", "")


def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    with pool(2):
        pass  # So that all that a pool imports is there before the platform changes.
    monkeypatch.setattr(sys, "platform", "win32")
    with pool(64) as executor:
        assert executor._max_workers == 61
