"""The compiled twin of `support/storage.py`, written from the fields of the `attrs` classes.

Each class holds its fields as a C structure, which compiled modules read without a lookup. `attrs`
takes the names in `__slots__` for slots that it has inherited, and adds none of its own.
"""

from __future__ import annotations

import ast

from .c_types import NAMES, c_type, stored_classes
from .modules import STORAGE, classes_of, tree_of

#: The functions of `storage.py` that compiled modules call directly.
PRIMITIVES = {
    "size_of": "long long size_of(long long mask) noexcept",
    "replaced": "tuple replaced(items, Py_ssize_t index, item)",
}
#: Those of `storage.h`.
C_FUNCTIONS = {
    "sr_clone": "object sr_clone(old, type kind, size_t size)",
    "sr_new": "object sr_new(type kind)",
    "sr_recast": "void sr_recast(value, type kind)",
    "sr_size_of": "long long sr_size_of(long long mask)",
    "sr_replaced": "tuple sr_replaced(items, Py_ssize_t index, item)",
    "sr_item": "object sr_item(items, Py_ssize_t index)",
    "sr_count_of": "Py_ssize_t sr_count_of(items, item) except -1",
    "sr_look_up": "object sr_look_up(table, key)",
    "sr_call_with": "object sr_call_with(function, first, rest)",
    "sr_recall_set": "object sr_recall_set(function, long long mask)",
    **{f"sr_recall_{n}": f"object sr_recall_{n}({', '.join('fabcde'[: n + 1])})" for n in range(6)},
}
#: The classes that stand for what `copier` and `builder` return.
MAKERS = ("copier_StateFields", "copier_PlayerFields", "builder_MovementFields")
_NAMES = f"""
cdef class {NAMES}(str):
    def __getnewargs__(self):
        return (str(self),)
"""
_CLASS = """
cdef class {base}:
    __slots__ = {names}

    def __reduce_ex__(self, protocol):
        # The oldest protocols cannot make an object with a C base.
        return object.__reduce_ex__(self, max(protocol, 2))
"""
_MAKER = """
cdef class {maker}:
    def __init__(self, draft):
        self.kind = {kind}

    def __call__(self, {names}):
        return self.make({names})

    cdef {base} make(self, {parameters}):
        cdef {base} new = <{base}>{start}
        {fill}
        return new
"""
_MODULE = """
import attrs
from cpython.ref cimport Py_INCREF

BUILD = "compiled"
Big = SpaceSet = Word = int
Fixed = dict

cpdef {size_of}:
    return sr_size_of(mask)

cpdef {replaced}:
    return sr_replaced(items, index, item)

def copier(draft):
    return globals()["copier_" + draft.__base__.__base__.__name__](draft)

def builder(draft):
    return globals()["builder_" + draft.__base__.__base__.__name__](draft)

"""
_IN_PLACE = ("int", "bint", "long long")


def _fields(base: str) -> dict[str, str]:
    """Those of the class, and those that its base derives. A count takes half a word."""
    derived = next(each for each in classes_of(STORAGE) if each.name == base)
    own = [] if base == NAMES else stored_classes()[base].body
    return {
        ast.unparse(x.target): "int" if ast.unparse(x.annotation) == "int" else c_type(x.annotation)
        for x in (*own, *ast.walk(derived))
        if isinstance(x, ast.AnnAssign)
    }


def _maker(maker: str) -> dict[str, str]:
    way, base = maker.split("_")
    fields = _fields(base)
    if way == "copier":
        own = {
            "kind": "draft",
            "names": "old",
            "parameters": f"{base} old",
            "start": f"sr_clone(<{base}?>old, self.kind, sizeof({base}))",
            "fill": "; ".join(f"Py_INCREF(new.{x})" for x in fields if fields[x] not in _IN_PLACE),
        }
    else:
        own = {
            "kind": "draft.__base__",
            "names": ", ".join(fields),
            "parameters": ", ".join(f"{kind} {name}" for name, kind in fields.items()),
            "start": "sr_new(self.kind)",
            "fill": "; ".join(f"new.{name} = {name}" for name in fields),
        }
    return {"maker": maker, "base": base, **own}


def storage_declarations() -> str:
    heads = {base: f"cdef class {base}" + "(str)" * (base == NAMES) for base in stored_classes()}
    lines = ['cdef extern from "storage.h":', *(f"    {each}" for each in C_FUNCTIONS.values())]
    lines += [*heads.values(), *(f"cpdef {each}" for each in PRIMITIVES.values())]
    for base, head in heads.items():
        # The half words go together, so that no room is lost between the fields.
        fields = sorted(_fields(base).items(), key=lambda field: field[1] in ("int", "bint"))
        lines += [f"{head}:", *(f"    cdef public {kind} {name}" for name, kind in fields)]
    for maker in map(_maker, MAKERS):
        lines += [
            "cdef class {maker}:",
            "    cdef type kind",
            "    cdef {base} make(self, {parameters})",
        ]
        lines[-3:] = [line.format(**maker) for line in lines[-3:]]
    return "\n".join(lines) + "\n"


def storage_source() -> str:
    same = [x for x in tree_of(STORAGE).body if getattr(x, "name", "") == "by_constructor"]
    parts = [_MODULE.format(**PRIMITIVES), *map(ast.unparse, same), _NAMES]
    for base in sorted(stored_classes().keys() - {NAMES}):
        parts.append(_CLASS.format(base=base, names=tuple(_fields(base))))
    parts += [_MAKER.format(**_maker(maker)) for maker in MAKERS]
    return "from __future__ import annotations\n" + "".join(parts)
