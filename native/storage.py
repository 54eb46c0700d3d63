"""The compiled twin of `scythe_rules/storage.py`, written from the fields of the `attrs` classes.

Each class holds its fields as a C structure, which compiled modules read without a lookup. `attrs`
takes the names in `__slots__` for slots that it has inherited, and adds none of its own.
"""

from __future__ import annotations

import ast

from .c_types import c_type, stored_classes

_CLASS = """
cdef class {base}:
    __slots__ = {names}

    def __reduce_ex__(self, protocol):
        # The oldest protocols cannot make an object with a C base.
        return object.__reduce_ex__(self, max(protocol, 2))

def _copier_{base}(type draft):
    def copy({base} old not None):
        cdef {base} new = <{base}>draft.__new__(draft)
        {copy}
        return new
    return copy

def _builder_{base}(type draft, type frozen):
    def build({parameters}):
        cdef {base} new = <{base}>frozen.__new__(frozen)
        {fill}
        return new
    return build
"""
_MODULE = """
BUILD = "compiled"

def copier(draft):
    return globals()["_copier_" + draft.__base__.__base__.__name__](draft)

def builder(draft):
    return globals()["_builder_" + draft.__base__.__base__.__name__](draft, draft.__base__)
"""


def _fields(node: ast.ClassDef) -> dict[str, str]:
    return {
        ast.unparse(field.target): c_type(field.annotation)
        for field in node.body
        if isinstance(field, ast.AnnAssign)
    }


def storage_declarations() -> str:
    lines = [f"cdef class {base}" for base in stored_classes()]
    for base, node in stored_classes().items():
        lines.append(f"cdef class {base}:")
        lines += (f"    cdef public {kind} {name}" for name, kind in _fields(node).items())
    return "\n".join(lines) + "\n"


def storage_source() -> str:
    classes = (
        _CLASS.format(
            base=base,
            names=tuple(names),
            parameters=", ".join(names),
            copy="; ".join(f"new.{name} = old.{name}" for name in names),
            fill="; ".join(f"new.{name} = {name}" for name in names),
        )
        for base, node in stored_classes().items()
        for names in [_fields(node)]
    )
    return _MODULE + "".join(classes)
