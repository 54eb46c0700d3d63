"""The C type for an annotation. Whatever is not named here stays a Python object."""

from __future__ import annotations

import ast
from functools import cache

from .modules import HOT, PACKAGE, STORAGE, classes_of

_SCALARS = {"bool": "bint", "SpaceSet": "long long"}
_EXACT = ("tuple", "list", "dict", "set")


@cache
def stored_classes() -> dict[str, ast.ClassDef]:
    """The `attrs` class that each class of `storage.py` holds the fields of."""
    bases = {each.name for each in classes_of(STORAGE)}
    return {
        ast.unparse(each.bases[0]): each
        for module in ("model.state", "model.moves")
        for each in classes_of(f"{PACKAGE}.{module}")
        if each.bases and ast.unparse(each.bases[0]) in bases
    }


def is_slotted(node: ast.ClassDef) -> bool:
    """Whether this is a plain class with `__slots__`, which can become a C class as it stands."""
    targets = [ast.unparse(each.targets[0]) for each in node.body if isinstance(each, ast.Assign)]
    return "__slots__" in targets and not node.bases and not node.decorator_list


@cache
def _classes() -> dict[str, str]:
    known = {each.name: base for base, each in stored_classes().items()}
    for draft in classes_of(f"{PACKAGE}.model.draft"):
        known[draft.name] = known[ast.unparse(draft.bases[0])]
    slotted = (each for module in HOT for each in classes_of(module) if is_slotted(each))
    return known | {each.name: each.name for each in slotted}


def c_type(annotation: ast.expr | None) -> str:
    match annotation:
        case ast.Name(name):
            return _SCALARS.get(name) or _classes().get(name, "object")
        case ast.BinOp(ast.Name(name), ast.BitOr(), ast.Constant(None)):
            return _classes().get(name, "object")
        case ast.Subscript(ast.Name("tuple"), ast.Tuple([ast.Name(item), ast.Constant()])) if (
            item in _classes()
        ):
            return f"tuple[{_classes()[item]}, ...]"
        case ast.Subscript(ast.Name(name)) if name in _EXACT:
            return name
    return "object"
