"""The functions of compiled modules that are not C functions, and are so called through Python."""

from __future__ import annotations

import ast
from pathlib import Path

from .declarations import obstacle
from .modules import HOT, PACKAGE, tree_of

#: Those that may be so, since no profile shows them. A line each.
ALLOWED = Path(__file__).with_name("not_in_c.txt")


def demoted() -> dict[str, str]:
    """The reason, by name."""
    found = {}
    for module in HOT:
        for outer in tree_of(module).body:
            is_class = isinstance(outer, ast.ClassDef)
            for node in ast.iter_child_nodes(outer) if is_class else [outer]:
                if isinstance(node, ast.FunctionDef) and (reason := obstacle(node)):
                    found[f"{module.removeprefix(f'{PACKAGE}.')}.{node.name}"] = reason
    return found


def warnings() -> list[str]:
    allowed = ALLOWED.read_text("utf-8").split()
    return [
        f"{name} is not a C function: {reason}. Rewrite it, or list it in native/{ALLOWED.name}."
        for name, reason in demoted().items()
        if name not in allowed
    ]
