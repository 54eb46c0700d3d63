"""A module's `.pxd` file, written from its annotations.

It tells Cython the C types, and lets compiled modules call each other without Python in between.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from importlib.util import resolve_name

from .c_types import c_type, is_slotted, stored_classes
from .modules import HOT, STORAGE, classes_of, public_names, tree_of
from .storage import PRIMITIVES

_IN_DECORATORS = {"bint": "cython.bint", "long long": "cython.longlong"}
_CLOSURES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp, ast.Yield, ast.YieldFrom)


def _can_be_c(function: ast.FunctionDef) -> bool:
    arguments = function.args
    if function.decorator_list or function.name.startswith("__"):
        return False
    if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
        return False
    inside = (node for statement in function.body for node in ast.walk(statement))
    return not any(isinstance(node, _CLOSURES) for node in inside)


def _functions(body: list[ast.stmt]) -> list[ast.FunctionDef]:
    return [node for node in body if isinstance(node, ast.FunctionDef) and _can_be_c(node)]


def _annotated(scope: ast.AST, kind: type[ast.expr]) -> Iterator[tuple[str, str]]:
    for node in ast.walk(scope):
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, kind):
            yield ast.unparse(node.target).removeprefix("self."), c_type(node.annotation)


def _declare_function(function: ast.FunctionDef) -> Iterator[str]:
    for name, kind in _annotated(function, ast.Name):
        if kind != "object" and not kind.startswith("tuple"):
            yield f"@cython.locals({name}={_IN_DECORATORS.get(kind, kind)})"
    arguments = function.args.args
    required = len(arguments) - len(function.args.defaults)
    # A public function checks its own arguments, and has better words for a wrong one.
    checked = function.name not in public_names()
    parameters = [
        f"{c_type(each.annotation)} {each.arg}" if checked and each.annotation else each.arg
        for each in arguments
    ]
    parameters[required:] = [f"{each}=*" for each in parameters[required:]]
    yield f"cpdef {c_type(function.returns)} {function.name}({', '.join(parameters)})"


def _declare_class(node: ast.ClassDef) -> Iterator[str]:
    slots = next(ast.literal_eval(each.value) for each in node.body if isinstance(each, ast.Assign))
    kinds = dict(_annotated(node, ast.Attribute))
    yield f"@cython.final\ncdef class {node.name}:"
    yield from (f"    cdef public {kinds.get(name, 'object')} {name}" for name in slots)
    for method in _functions(node.body):
        yield from (f"    {line}" for line in _declare_function(method))


def _exports(module: str) -> set[str]:
    classes = {each.name for each in classes_of(module) if is_slotted(each)}
    return classes | {each.name for each in _functions(tree_of(module).body)}


def _only_calls(module: str, package: str, name: str) -> bool:
    """Cython loses a C function that is written `name.function` and passed on as a value."""
    nodes = list(ast.walk(tree_of(module)))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    functions = {f"{name}.{each}" for each in _exports(f"{package}.{name}")}
    uses = (node for node in nodes if isinstance(node, ast.Attribute))
    return all(use in called for use in uses if ast.unparse(use) in functions)


def _cimports(module: str) -> Iterator[str]:
    yield "cimport cython"
    yield f"from {STORAGE} cimport {', '.join(stored_classes())}"
    for node in tree_of(module).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for name in (alias.name for alias in node.names):
                is_module = f"{source}.{name}" in HOT and _only_calls(module, source, name)
                is_primitive = source == STORAGE and name in PRIMITIVES
                if is_module or is_primitive or (source in HOT and name in _exports(source)):
                    yield f"from {source} cimport {name}"


def declarations(module: str) -> str:
    lines = [*_cimports(module)]
    for node in filter(is_slotted, classes_of(module)):
        lines += _declare_class(node)
    for function in _functions(tree_of(module).body):
        lines += _declare_function(function)
    return "\n".join(lines) + "\n"
