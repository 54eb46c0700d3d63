"""A module from outside the package needs no edit inside it."""

import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

from scythe_rules import extending
from scythe_rules.cli import main

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def test_the_toy_module_plays_and_moves_nothing_that_was_promised():
    # A registration lasts as long as its process.
    command = [sys.executable, "-m", "pytest", "-q", HERE / "games.py", ROOT / "tests/promises"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout


def run(*arguments, **more):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=HERE, capture_output=True, encoding="utf-8", **more)


NUMBERS = """
import {imports}
import random, scythe_rules as sr
from scythe_rules import encoding, testing

for factions, modules in {games}:
    state = sr.new_game(zip(factions, sr.Mat), seed=4, modules=modules)
    print([each.faction for each in sr.new_game(7, seed=4, modules=state.modules).players])
    print(state.modules, encoding.actions(state))
    print([(x, field.start) for x, field in encoding.layout(state).items()])
    for _, (move, now) in zip(range(300), testing.random_walk(state, random.Random(0))):
        print(move, encoding.to_action(move, now), sr.key(now))
"""


def test_numbers_keys_and_deals_follow_from_the_game_and_not_from_the_imports():
    def told(imports, *games):
        return run("-c", NUMBERS.format(imports=imports, games=games), check=True).stdout

    alone, both = (["rangers", "nordic"], []), (["rangers", "wolves"], ["rivals"])
    first = told("toy, other", alone, both)
    assert all(word in first for word in ("\ncamp ", "\nhowl "))
    assert told("other, toy", alone, both) == first
    assert first.startswith(told("toy", alone))


# A worker that is spawned inherits nothing.
SPAWNING = """
import multiprocessing, scythe_rules.cli
multiprocessing.set_start_method("spawn")
scythe_rules.cli.main()
"""


def test_the_commands_and_their_workers_load_a_plugin():
    pairs = ("--players", "rangers industrial, nordic patriotic", "--games", "1", "--seed", "1")
    record = run("-m", "scythe_rules", "--plugin", "toy", "selfplay", *pairs, check=True).stdout
    assert "; camp " in record
    judged = run("-c", SPAWNING, "validate", "-", "--jobs", "2", "--plugin", "toy", input=record)
    assert (judged.returncode, judged.stderr) == (0, "")
    assert "game 1 is legal, finished" in judged.stdout


@pytest.mark.parametrize(
    ("name", "words"),
    [("toy.py", "write toy"), ("absent", "cannot import absent"), ("json", "registers no module")],
)
def test_a_plugin_that_is_none(name, words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["validate", "--plugin", name, "-"])
    assert words in capsys.readouterr().err


REFUSED = """
from scythe_rules import extending as ex

events = [{"kinds": (type(name, (ex.Event,), {}),)} for name in ("Moved", "Sang")]
for fields in ({"name": "rivals"}, {"requires": ("y",)}, *events):
    try:
        ex.register(ex.Module(**{"name": "x"} | fields))
    except ValueError as error:
        print(str(error).partition(":")[0])
"""


def test_a_module_that_would_break_later_is_refused_at_once():
    assert run("-c", REFUSED).stdout.splitlines() == [
        "there is a module called 'rivals' already",
        "unknown module 'y'",
        "there is a class called Moved already",
        "x lacks the English messages event-sang",
    ]


def test_the_manual_lists_every_trait():
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    assert set(attrs.fields_dict(extending.Traits)) - named == set()


def test_the_recipes_of_the_manual_are_the_toy_module():
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    recipes = "".join(re.findall(r"^```py\n(.*?)^```$", page, re.MULTILINE | re.DOTALL))
    assert recipes.split() == (HERE / "toy.py").read_text("utf-8").split('"""')[-1].split()
