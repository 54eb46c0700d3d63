import shlex
import sys

import pytest

from scythe_rules import records
from scythe_rules.cli import main


@pytest.fixture
def selfplay(capfd):
    def run(arguments):
        with pytest.raises(SystemExit) as stop:
            main(["selfplay", "--seed", "0", *shlex.split(arguments)])
        return stop.value.code, *capfd.readouterr()

    return run


def names(text):
    return [each.split()[1] for each in dict(records.loads(text)[0].headers)["names"].split(",")]


def test_random_games_are_played_to_the_end(selfplay):
    status, out, errors = selfplay("--players 2 --games 2 --seed 1")
    assert (status, errors, names(out)) == (0, "", ["random"] * 2)
    assert [(v.verdict, v.finished) for v in records.validate(out)] == [("legal", True)] * 2


@pytest.mark.parametrize(
    ("arguments", "seats"),
    [
        ("", ["random"] * 4),
        ("--bots greedy --players 3", ["greedy"] * 3),
        ("--bots greedy,random", ["greedy", "random"]),
        ("--bots random greedy mcts:1 --players 3", ["random", "greedy", "mcts:1"]),
        ("--bots random --bots greedy", ["random", "greedy"]),
    ],
)
def test_one_bot_for_all_or_one_for_each(selfplay, arguments, seats):
    status, out, errors = selfplay(f"{arguments} --max-turns 2")
    assert (status, names(out)) == (0, seats)
    assert errors == "game 1: stopped unfinished after 2 turns\n"


def test_options_reach_the_record(selfplay):
    out = selfplay("--options bribes,base-cards --max-turns 1")[1]
    assert records.validate(out)[0].state.options == ("base-cards", "bribes")


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("--players 'Saxony Militant, Nordic Industrial' --bots greedy,random", "Saxony greedy"),
        ("--players 'Nordic Industrial, Saxony Automa'", "Nordic Industrial, Saxony Automa\n"),
        ("--players 'Nordic Industrial, Saxony' --automa autometta", ", Saxony Autometta\n"),
        ("--automa ultimaszyna", " Ultimaszyna\n"),
        ("--players 2 --modules war-track --modules rivals", "modules: war-track, rivals\n"),
    ],
)
def test_the_lineup_reaches_the_record(selfplay, arguments, line):
    status, out, _ = selfplay(f"{arguments} --max-turns 2")
    assert (status, records.validate(out)[0].verdict) == (0, "legal")
    assert line in out


def test_jobs_and_talkative_bots_do_not_change_the_output(selfplay):
    arguments = "--games 5 --max-turns 6 --bots random,tests.bots.samples:chatty"
    alone, shared = selfplay(arguments), selfplay(f"{arguments} --jobs 2")
    assert alone[:2] == shared[:2]
    assert "thinking" not in alone[1]
    assert "thinking" in alone[2]


def test_a_forfeit_is_reported(selfplay):
    status, out, errors = selfplay("--games 2 --bots tests.bots.samples:text")
    assert (status, len(records.loads(out))) == (1, 2)
    assert errors.count("returned str, not a Move") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--players 8", "--players"),
        ("--players 'Nordic Industrial, Saxony'", "expected a player mat"),
        ("--players 3 --automa automa", "with no other player"),
        ("--bots greedy,random --automa automa", "with no other player"),
        ("--modules war-track,peace-track", "cannot be played together"),
        ("--games 0", "--games"),
        ("--max-turns 0", "--max-turns"),
        ("--jobs 0", "--jobs"),
        ("--options fast", "unknown option 'fast': choose from banned-pairs"),
        ("--bots gredy", "did you mean greedy?"),
        ("--bots greedy,random --players 3", "--bots names 2 for 3 players"),
        ("--bots " + "random," * 8, "setup.players"),
        ("greedy", "name the bots after one --bots"),
        ("--jobs 2 --scheduler tcp://127.0.0.1:0", "not both"),
    ],
)
def test_mistakes(selfplay, arguments, message):
    status, out, errors = selfplay(arguments)
    assert (status, out) == (2, "")
    assert message in errors


def test_without_dask_it_gives_the_install_command(selfplay, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, errors = selfplay("--scheduler tcp://127.0.0.1:0")
    assert status == 2
    assert "pip install distributed" in errors
