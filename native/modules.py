"""What is compiled, and how its source is read."""

from __future__ import annotations

import ast
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = "scythe_rules"
SOURCES = Path(__file__).parent.parent / "src"

#: The modules that profiles of playouts and training show. Each adds to the build time.
_HOT = {
    "components": "spaces",
    "model": "draft stages",
    "rules": "bottom_actions control development ending gains payment pieces production stars "
    "top_actions tracks turn",
    "rules.cards": "combat_cards conditions factory objectives piles",
    "rules.fighting": "combat",
    "rules.moving": "cargo links snares steps",
    "modules": "factions",
    "modules.invaders": "tokens traps",
    "engine": "chance key play playout sensible views",
    "encoding": "batch encoder episodes",
}
HOT = tuple(f"{PACKAGE}.{folder}.{name}" for folder, x in _HOT.items() for name in x.split())
STORAGE = f"{PACKAGE}.support.storage"


def path_of(module: str, suffix: str = ".py") -> Path:
    return Path(*module.split(".")).with_suffix(suffix)


@cache
def _file_of(module: str) -> Path:
    folder = SOURCES / path_of(module, "")
    return folder / "__init__.py" if folder.is_dir() else folder.with_suffix(".py")


@cache
def tree_of(module: str) -> ast.Module:
    """Empty if there is no such module."""
    path = _file_of(module)
    return ast.parse(path.read_text("utf-8") if path.exists() else "")


def source_of(module: str, node: ast.ImportFrom) -> str:
    """The module that a relative import names."""
    package = module if _file_of(module).stem == "__init__" else module.rpartition(".")[0]
    return resolve_name("." * node.level + (node.module or ""), package)


@cache
def classes_of(module: str) -> list[ast.ClassDef]:
    """Each other name of `storage._Bare` counts as a class of its own."""
    found = []
    for node in tree_of(module).body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Name("_Bare")):
                found += ast.parse(f"class {name}: ...").body
            case ast.ClassDef(name) if name != "_Bare":
                found.append(node)
    return [node for node in found if isinstance(node, ast.ClassDef)]


@cache
def public_names() -> frozenset[str]:
    for node in tree_of(PACKAGE).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return frozenset(ast.literal_eval(node.value))
    raise LookupError(f"{PACKAGE} has no __all__")
