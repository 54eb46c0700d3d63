"""A module's `.pxd` file, written from its annotations.

It tells Cython the C types, and lets compiled modules call each other without Python in between.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache

from .c_types import c_type, is_slotted, members_of, spelt, stored_classes
from .inference import Scope
from .modules import HOT, STORAGE, classes_of, public_names, source_of, tree_of
from .storage import C_FUNCTIONS, MAKERS, PRIMITIVES

_CLOSURES: dict[type, str] = {
    ast.FunctionDef: "an inner function",
    ast.Lambda: "a lambda",
    ast.GeneratorExp: "a generator expression",
    ast.Yield: "a yield",
    ast.YieldFrom: "a yield",
}


def _is_plain(function: ast.FunctionDef) -> bool:
    return not function.decorator_list and not function.name.startswith("__")


def obstacle(function: ast.FunctionDef) -> str | None:
    """What keeps a plain function from being a C function."""
    if not _is_plain(function):
        return None
    arguments = function.args
    if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
        return f"line {function.lineno} has * or / among its parameters"
    for node in (node for statement in function.body for node in ast.walk(statement)):
        if isinstance(node, ast.stmt | ast.expr) and type(node) in _CLOSURES:
            return f"line {node.lineno} has {_CLOSURES[type(node)]}"
    return None


def _can_be_c(function: ast.FunctionDef) -> bool:
    return _is_plain(function) and not obstacle(function)


def _functions(body: list[ast.stmt]) -> list[ast.FunctionDef]:
    return [node for node in body if isinstance(node, ast.FunctionDef) and _can_be_c(node)]


def typed_locals(scope: Scope, function: ast.FunctionDef) -> dict[str, str]:
    """The C type of each parameter and variable that Cython is told of."""
    if not _can_be_c(function):
        return {}
    # A public function checks its own arguments, and has better words for a wrong one.
    unchecked = [x.arg for x in function.args.args if function.name in public_names()]
    kinds = {name: c_type(scope.types.get(name)) for name in scope.variables}
    return {name: x for name, x in kinds.items() if x != "object" and name not in unchecked}


def _declare_function(module: str, function: ast.FunctionDef, owner: str = "") -> Iterator[str]:
    kinds = typed_locals(Scope(module, function, owner), function)
    arguments = function.args.args
    required = len(arguments) - len(function.args.defaults)
    parameters = [f"{kinds.pop(each.arg, 'object')} {each.arg}" for each in arguments]
    yield from (f"@cython.locals({name}={spelt(kind)})" for name, kind in kinds.items())
    parameters[required:] = [f"{each}=*" for each in parameters[required:]]
    yield f"cpdef {c_type(function.returns)} {function.name}({', '.join(parameters)})"


def _declare_class(module: str, node: ast.ClassDef) -> Iterator[str]:
    slots = next(ast.literal_eval(each.value) for each in node.body if isinstance(each, ast.Assign))
    kinds = {name: c_type(x) for name, (_, x) in members_of(ast.Name(node.name)).items()}
    yield f"@cython.final\ncdef class {node.name}:"
    yield from (f"    cdef public {kinds.get(name, 'object')} {name}" for name in slots)
    for method in _functions(node.body):
        yield from (f"    {line}" for line in _declare_function(module, method, node.name))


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


def _cimports(module: str) -> Iterator[tuple[str, str]]:
    yield from ((STORAGE, name) for name in (*stored_classes(), *MAKERS, *C_FUNCTIONS))
    for node in tree_of(module).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            source = source_of(module, node)
            for name in (alias.name for alias in node.names):
                is_module = f"{source}.{name}" in HOT and _only_calls(module, source, name)
                is_primitive = source == STORAGE and name in PRIMITIVES
                if is_module or is_primitive or (source in HOT and name in _exports(source)):
                    yield source, name


@cache
def known_to_c(module: str) -> set[str]:
    return _exports(module) | {name for _, name in _cimports(module)}


def declarations(module: str) -> str:
    lines = ["cimport cython", *(f"from {x} cimport {name}" for x, name in _cimports(module))]
    for node in filter(is_slotted, classes_of(module)):
        lines += _declare_class(module, node)
    for function in _functions(tree_of(module).body):
        lines += _declare_function(module, function)
    return "\n".join(lines) + "\n"
