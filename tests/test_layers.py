"""What import-linter cannot see: what `import scythe_rules` loads, and private fields."""

import ast
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import scythe_rules as sr


def test_importing_the_library_loads_only_the_engine():
    code = "import sys, scythe_rules; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    heavy = (
        "numpy",
        "pettingzoo",
        "pyspiel",
        "distributed",
        "hypothesis",
        "click",
        "cattrs",
        "tqdm",
    )
    assert "scythe_rules.engine.play" in loaded
    assert not {*heavy, "scythe_rules.records", "scythe_rules.render"} & set(loaded)


def private_fields():
    fields = {*attrs.fields_dict(sr.State), "rules"} - {"players", "phase", "turn", "discards"}
    hidden = (name for kind in (sr.Player, sr.components.Board) for name in dir(kind))
    return fields, {name for name in hidden if name[0] == "_" != name[1]}


@pytest.mark.parametrize("folder", ["terminal", "render", "bots"])
def test_the_apps_read_no_private_field(folder):
    of_state, of_others = private_fields()
    paths = list((Path(__file__).parents[1] / "src/scythe_rules" / folder).glob("*.py"))
    reads = [
        (ast.unparse(node.value), node.attr)
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
    ]
    assert any(name == "players" for _, name in reads)
    # Moves, decisions and the Automa's summary have public fields of the same names.
    shared = {"cards", "deck"}
    assert not [
        f"{owner}.{name}"
        for owner, name in reads
        if (name in of_state and (name not in shared or owner.endswith("state")))
        or (name in of_others and owner != "self")
    ]
