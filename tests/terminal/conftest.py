import io
import sys

import pytest

from scythe_rules.cli import main


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            main(["play", *arguments])
        return stop.value.code, "".join(capsys.readouterr())

    return run
