"""The compiled twin of `scythe_rules/storage.py`, written from the fields of the `attrs` classes.

Each class holds its fields as a C structure, which compiled modules read without a lookup. `attrs`
takes the names in `__slots__` for slots that it has inherited, and adds none of its own.
"""

from __future__ import annotations

import ast

from .c_types import NAMES, c_type, stored_classes
from .modules import STORAGE, classes_of, tree_of

#: The functions that compiled modules call directly.
PRIMITIVES = {
    "size_of": "cpdef long long size_of(long long mask) noexcept",
    "recast": "cpdef void recast(value, type kind) noexcept",
}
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
_COPIES = """
def _copier_{base}(type draft):
    def copy({base} old not None):
        cdef {base} new = <{base}>_clone(old, draft, sizeof({base}))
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
import attrs
from cpython.ref cimport Py_INCREF

cdef extern from *:
    '''
    static PyObject *_clone(PyObject *old, PyTypeObject *kind, size_t size) {{
        PyObject *new = kind->tp_alloc(kind, 0);
        if (new) memcpy(new + 1, old + 1, size - sizeof(PyObject));
        return new;
    }}
    static void _recast(PyObject *value, PyTypeObject *kind) {{
        PyObject *former = (PyObject *)Py_TYPE(value);
        Py_INCREF(kind);
        Py_SET_TYPE(value, kind);
        Py_DECREF(former);
    }}
    '''
    object _clone(object old, type kind, size_t size)
    void _recast(object value, type kind)

BUILD = "compiled"
SpaceSet = int

{size_of}:
    cdef long long size = 0
    while mask > 0:
        mask &= mask - 1
        size += 1
    return size

{recast}:
    _recast(value, kind)

def copier(draft):
    return globals()["_copier_" + draft.__base__.__base__.__name__](draft)

def builder(draft):
    return globals()["_builder_" + draft.__base__.__base__.__name__](draft, draft.__base__)

"""
_IN_PLACE = ("int", "bint", "long long")
_COPIED = ("StateFields", "PlayerFields", "MovementFields")


def _fields(base: str) -> dict[str, str]:
    """Those of the class, and those that its base derives. A count takes half a word."""
    derived = next(each for each in classes_of(STORAGE) if each.name == base)
    own = [] if base == NAMES else stored_classes()[base].body
    return {
        ast.unparse(x.target): "int" if ast.unparse(x.annotation) == "int" else c_type(x.annotation)
        for x in (*own, *ast.walk(derived))
        if isinstance(x, ast.AnnAssign)
    }


def storage_declarations() -> str:
    heads = {base: f"cdef class {base}" + "(str)" * (base == NAMES) for base in stored_classes()}
    lines = [*heads.values(), *PRIMITIVES.values()]
    for base, head in heads.items():
        # The half words go together, so that no room is lost between the fields.
        fields = sorted(_fields(base).items(), key=lambda field: field[1] in ("int", "bint"))
        lines += [f"{head}:", *(f"    cdef public {kind} {name}" for name, kind in fields)]
    return "\n".join(lines) + "\n"


def storage_source() -> str:
    same = [x for x in tree_of(STORAGE).body if getattr(x, "name", "") == "by_constructor"]
    parts = [_MODULE.format(**PRIMITIVES), *map(ast.unparse, same), _NAMES]
    for base in sorted(stored_classes().keys() - {NAMES}):
        parts.append(_CLASS.format(base=base, names=tuple(_fields(base))))
    for base in _COPIED:
        names = _fields(base)
        parts.append(
            _COPIES.format(
                base=base,
                parameters=", ".join(names),
                copy="; ".join(f"Py_INCREF(new.{x})" for x in names if names[x] not in _IN_PLACE),
                fill="; ".join(f"new.{name} = {name}" for name in names),
            )
        )
    return "from __future__ import annotations\n" + "".join(parts)
