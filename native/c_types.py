"""The C type for an annotation. Whatever is not named here stays a Python object."""

from __future__ import annotations

import ast
from functools import cache

from .modules import HOT, PACKAGE, SOURCES, STORAGE, classes_of

_SCALARS = {"bool": "bint", "int": "long long", "SpaceSet": "long long"}
_EXACT = ("tuple", "list", "dict", "set", "bytearray")
NAMES = "NameFields"


@cache
def _subclasses() -> list[tuple[str, ast.ClassDef]]:
    """Each class of the components and the model, after the name of its base."""
    paths = [path for x in ("components", "model") for path in (SOURCES / PACKAGE / x).glob("*.py")]
    modules = sorted(f"{PACKAGE}.{path.parent.name}.{path.stem}" for path in paths)
    return [
        (ast.unparse(x.bases[0]), x) for module in modules for x in classes_of(module) if x.bases
    ]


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
        case ast.Subscript(ast.Name("tuple"), ast.Tuple([item, ast.Constant()])) if (
            c_type(item) in _classes().values()
        ):
            return f"tuple[{c_type(item)}, ...]"
        case ast.Subscript(ast.Name(name)) if name in _EXACT:
            return name
    return "object"
