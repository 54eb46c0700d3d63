import pytest

from scythe_rules.cli import main


@pytest.fixture
def command_line(tmp_path, monkeypatch, capsys):
    """Runs a command line in `tmp_path`, for its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        with pytest.raises(SystemExit) as stop:
            main(arguments.split())
        return stop.value.code, *capsys.readouterr()

    return run
