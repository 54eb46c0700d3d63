"""What is compiled, and how its source is read."""

from __future__ import annotations

import ast
from functools import cache
from pathlib import Path

PACKAGE = "scythe_rules"
SOURCES = Path(__file__).parent.parent / "src"

#: The modules that profiles of playouts and of validation show. Each one adds to the build time.
HOT = tuple(
    f"{PACKAGE}.{name}"
    for name in (
        "components.board",
        "model.draft",
        "rules.moving.aftermath",
        "engine.chance",
        "rules.fighting.combat",
        "rules.cards.combat_cards",
        "rules.control",
        "rules.development",
        "modules.base",
        "rules.cards.encounters",
        "engine.play",
        "rules.gains",
        "rules.cards.objectives",
        "rules.moving.links",
        "rules.moving.steps",
        "rules.cards.conditions",
        "rules.payment",
        "rules.pieces",
        "rules.cards.piles",
        "rules.production",
        "engine.sensible",
        "rules.stars",
        "modules.invaders.tokens",
        "rules.tracks",
        "rules.turn",
        "records.judging.attempt",
        "records.judging.play_gains",
        "records.judging.play_moves",
        "records.judging.play_turn",
        "records.judging.readings",
        "records.judging.referee",
        "records.reading.parse_clauses",
        "records.reading.parse_lines",
        "records.reading.parse_moves",
        "records.reading.reader",
        "records.reading.words",
    )
)
STORAGE = f"{PACKAGE}.storage"


def path_of(module: str, suffix: str = ".py") -> Path:
    return Path(*module.split(".")).with_suffix(suffix)


@cache
def tree_of(module: str) -> ast.Module:
    path = SOURCES / path_of(module)
    if not path.exists():
        path = path.with_suffix("") / "__init__.py"
    return ast.parse(path.read_text("utf-8"))


def classes_of(module: str) -> list[ast.ClassDef]:
    return [node for node in tree_of(module).body if isinstance(node, ast.ClassDef)]


@cache
def public_names() -> frozenset[str]:
    for node in tree_of(PACKAGE).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return frozenset(ast.literal_eval(node.value))
    raise LookupError(f"{PACKAGE} has no __all__")
