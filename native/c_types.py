"""The C type for an annotation. Whatever is not named here stays a Python object."""

from __future__ import annotations

import ast
from functools import cache

from .modules import HOT, PACKAGE, SOURCES, STORAGE, classes_of

_WORD = "unsigned long long"
_SCALARS = {"bool": "bint", "int": "long long", "SpaceSet": "long long", "Word": _WORD}
_EXACT = ("tuple", "list", "dict", "set", "bytearray")
NAMES = "NameFields"


def spelt(kind: str) -> str:
    """A C type as Python code writes it."""
    names = {"long long": "cython.longlong", _WORD: "cython.ulonglong", "bint": "cython.bint"}
    return names.get(kind, kind)


@cache
def _homes() -> dict[ast.ClassDef, str]:
    """The module of each class of the components and the model, and of each that can be in C."""
    paths = [path for x in ("components", "model") for path in (SOURCES / PACKAGE / x).glob("*.py")]
    modules = [STORAGE, *sorted(f"{PACKAGE}.{path.parent.name}.{path.stem}" for path in paths)]
    slotted = {x: module for module in HOT for x in classes_of(module) if is_slotted(x)}
    return {x: module for module in modules for x in classes_of(module)} | slotted


def _subclasses() -> list[tuple[str, ast.ClassDef]]:
    """Each after the name of its base."""
    return [(ast.unparse(each.bases[0]), each) for each in _homes() if each.bases]


@cache
def stored_classes() -> dict[str, ast.ClassDef]:
    """The class that each class of `storage.py` holds the fields of."""
    found = dict(_subclasses())
    return {base.name: found[base.name] for base in classes_of(STORAGE)}


def is_slotted(node: ast.ClassDef) -> bool:
    """Whether this is a plain class with `__slots__`, which can become a C class as it stands."""
    targets = [ast.unparse(each.targets[0]) for each in node.body if isinstance(each, ast.Assign)]
    return "__slots__" in targets and not node.bases and not node.decorator_list


@cache
def _classes() -> dict[str, str]:
    known = {each.name: base for base, each in stored_classes().items()}
    known |= {each.name: known[base] for base, each in _subclasses() if base in known}
    slotted = (each for module in HOT for each in classes_of(module) if is_slotted(each))
    return known | {each.name: each.name for each in slotted}


def c_type(annotation: ast.expr | None) -> str:
    match annotation:
        case ast.Name(name):
            return _SCALARS.get(name) or _classes().get(name, name if name in _EXACT else "object")
        case ast.BinOp(left, ast.BitOr(), right):
            kinds = {c_type(each) for each in (left, right) if not isinstance(each, ast.Constant)}
            return (
                kinds.pop() if len(kinds) == 1 and kinds.isdisjoint(_SCALARS.values()) else "object"
            )
        case ast.Subscript(ast.Name("Fixed")):
            return "dict"
        case ast.Subscript(ast.Name(name)) if name in _EXACT:
            return name
    return "object"


def is_c_class(annotation: ast.expr | None) -> bool:
    return c_type(annotation) in _classes().values()


def members_of(annotation: ast.expr | None) -> dict[str, tuple[str, ast.expr]]:
    """The fields of a class and its bases, each with its module and its annotation."""
    if isinstance(annotation, ast.BinOp) and is_c_class(annotation):
        annotation = annotation.left
    return _members(annotation.id) if isinstance(annotation, ast.Name) else {}


@cache
def _members(name: str) -> dict[str, tuple[str, ast.expr]]:
    found: dict[str, tuple[str, ast.expr]] = {}
    for node, module in _homes().items():
        if node.name == name:
            found |= members_of(node.bases[0]) if node.bases else {}
            # A class that `attrs` makes has its fields in its body, and any other further in.
            for each in node.body if node.decorator_list else ast.walk(node):
                if isinstance(each, ast.AnnAssign):
                    found[ast.unparse(each.target).removeprefix("self.")] = module, each.annotation
    return found
