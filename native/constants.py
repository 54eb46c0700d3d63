"""The globals that a module's functions read. Each gets a C variable, to spare its look-up."""

from __future__ import annotations

import ast
from functools import cache

from .declarations import known_to_c
from .inference import Scope, names_in
from .modules import tree_of


def bound_by(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.ImportFrom(names=names) | ast.Import(names=names):
            return [each.asname or each.name for each in names]
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Assign(targets):
            return [x for y in targets if not isinstance(y, ast.Subscript) for x in names_in(y)]
    return []


@cache
def _bound_once(module: str) -> set[str]:
    tree = tree_of(module)
    names = [name for statement in tree.body for name in bound_by(statement)]
    names += [name for x in ast.walk(tree) if isinstance(x, ast.Global) for name in x.names]
    return {name for name in names if names.count(name) == 1}


def constant_in(scope: Scope, node: ast.AST) -> str | None:
    """For `NAME`, `module.NAME` or `Enum.MEMBER`, the global that it starts with."""
    match node:
        case ast.Name(name, ast.Load()) if name not in known_to_c(scope.module):
            pass
        case ast.Attribute(ast.Name(name), member, ast.Load()) if member.isupper():
            pass
        case _:
            return None
    return name if name in _bound_once(scope.module) and not scope.is_local(name) else None
