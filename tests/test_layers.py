"""The layers of docs/architecture.md, and what `import scythe_rules` loads."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import scythe_rules as sr

PACKAGE = Path(sr.__file__).parent
LAYERS = [
    ("components", "extras", "storage"),
    ("state", "moves", "machine", "errors", "draft", "languages", "files", "parallel"),
    ("rules",),
    ("records",),
    ("bots",),
    ("render",),
    ("terminal",),
    ("cli", "__main__"),
    ("encoding", "pettingzoo", "openspiel", "testing", "__init__"),
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}


def imports(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}".split(".")[1] for alias in node.names)


def test_a_layer_imports_only_from_those_before_it():
    backwards = {
        (importer, imported)
        for path in PACKAGE.rglob("*.py")
        for importer in [path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for imported in imports(path)
        if RANK.get(imported, 0) > RANK[importer]
    }
    assert backwards == {("state", "render"), ("rules", "render")}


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
    assert "scythe_rules.rules.engine" in loaded
    assert not {*heavy, "scythe_rules.records", "scythe_rules.render"} & set(loaded)
