"""A module from outside the package needs no edit inside it."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def test_the_toy_module_plays_and_moves_nothing_that_was_promised():
    # A registration lasts as long as its process.
    command = [sys.executable, "-m", "pytest", "-q", HERE / "games.py", ROOT / "tests/promises"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout


def test_the_recipes_of_the_manual_are_the_toy_module():
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    recipes = "".join(re.findall(r"^```py\n(.*?)^```$", page, re.MULTILINE | re.DOTALL))
    assert recipes.split() == (HERE / "toy.py").read_text("utf-8").split('"""')[-1].split()
