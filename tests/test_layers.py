"""What import-linter cannot see: what `import scythe_rules` loads, and private fields."""

import ast
import pickle
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import attrs
import pytest

import scythe_rules as sr

SOURCE = Path(__file__).parents[1] / "src/scythe_rules"


def test_importing_the_library_loads_only_the_engine():
    code = "import random, sys, scythe_rules as sr; sr.playout(sr.new_game(2), random.Random(1))"
    code += "; print(*sys.modules)"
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
    unused = ("modules.optional", "modules.automa", "model.base_events")
    assert not {"transitions", *(f"scythe_rules.{name}" for name in unused)} & set(loaded)


@pytest.mark.parametrize(
    "question",
    [
        "sr.parse_move('star from nordic').number",
        "__import__('scythe_rules.modules.rivals') and sr.parse_move('horrify 1').number",
        "sr.Faction.VESNA, sr.Verb('rivals'), sr.components.ability('leap').rule",
        "sr.key(sr.new_game([('fenris', 'militant'), ('vesna', 'patriotic')], seed=1))",
        "sr.key(pickle.loads({state}))",
        "pickle.loads({move}).number",
    ],
)
def test_a_module_is_there_for_whoever_asks_first(question):
    state = sr.new_game(2, modules=["rivals"], seed=1)
    code = question.format(state=pickle.dumps(state), move=pickle.dumps(sr.legal_moves(state)[0]))
    fresh = [sys.executable, "-c", f"import pickle, scythe_rules as sr; print(({code}))"]
    assert subprocess.check_output(fresh, text=True).strip() == str(eval(code))


def private_fields():
    fields = {*attrs.fields_dict(sr.State), "rules"} - {"players", "phase", "turn", "discards"}
    hidden = (name for kind in (sr.Player, sr.components.Board) for name in dir(kind))
    return fields, {name for name in hidden if name[0] == "_" != name[1]}


@pytest.mark.parametrize("folder", ["terminal", "table", "render", "bots"])
def test_the_apps_read_no_private_field(folder):
    of_state, of_others = private_fields()
    paths = list((SOURCE / folder).glob("*.py"))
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


def imports_of(path):
    """Its imports within the package: lazy ones too, and those that a package's face forwards."""
    package = path.relative_to(SOURCE.parent).parent.as_posix().replace("/", ".")
    tree = ast.parse(path.read_text("utf-8"))
    forwards = "__getattr__" in path.read_text("utf-8")
    typed = [
        x for x in tree.body if isinstance(x, ast.If) and ast.unparse(x.test) == "TYPE_CHECKING"
    ]
    unrun = set() if forwards else {node for block in typed for node in block.body}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level and node not in unrun:
            name = resolve_name("." * node.level + (node.module or ""), package)
            yield from (file_of(f"{name}.{x.name}") or file_of(name) for x in node.names)


@cache
def file_of(name):
    stem = SOURCE.parent.joinpath(*name.split("."))
    return next(filter(Path.exists, (stem.with_suffix(".py"), stem / "__init__.py")), None)


def test_no_imports_go_in_a_circle():
    # Whoever imports any file runs the root first, so what the root offers on use is left out.
    graph = {x: {*imports_of(x)} for x in SOURCE.rglob("*.py") if x != SOURCE / "__init__.py"}
    assert SOURCE / "documents/__init__.py" in graph[SOURCE / "records/__init__.py"]
    assert SOURCE / "modules/optional.py" in graph[SOURCE / "modules/__init__.py"]
    TopologicalSorter(graph).prepare()


def test_few_files_below_the_modules_or_in_the_records_mention_one():
    named = re.compile(
        "automa(?!t)|fenris|vesna|rivals|invaders|(war|peace)[- ]track|triumph", re.I
    )
    folders = ("model", "rules", "engine", "notation", "records", "documents")
    paths = [path for folder in folders for path in (SOURCE / folder).rglob("*.py")]
    found = [path.relative_to(SOURCE) for path in paths if named.search(path.read_text("utf-8"))]
    assert 0 < len(found) <= 12, found
