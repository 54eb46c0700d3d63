"""Where the busiest `attrs` classes keep their fields, and how those are copied.

Here the bases are empty, and `attrs` adds ordinary slots. The compiled build replaces this module
with one in which each base is a C structure (`native/storage.py`).
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

_T = TypeVar("_T")

BUILD = "pure Python"


class StateFields:
    __slots__ = ()


class PlayerFields:
    __slots__ = ()


class TableFields:
    __slots__ = ()


class MovementFields:
    __slots__ = ()


class TaskFields:
    __slots__ = ()


class MoveFields:
    __slots__ = ()


def _write_out(draft: type[_T], parameters: str, value: str, last: str = "") -> Callable[..., _T]:
    """Write out a function that fills each field of a new draft, as `attrs` writes `__init__`."""
    frozen: Any = draft.__base__
    fill = "".join(f"    new.{f.name} = {value.format(f.name)}\n" for f in attrs.fields(frozen))
    source = f"def build({parameters}):\n    new = draft()\n{fill}    {last}\n    return new"
    scope: dict[str, Any] = {"draft": draft, "frozen": frozen}
    draft.__init__ = object.__init__  # type: ignore[method-assign]
    exec(compile(source, f"<build {draft.__name__}>", "exec"), scope)
    build: Callable[..., _T] = scope["build"]
    return build


def copier(draft: type[_T]) -> Callable[[Any], _T]:
    """A function that copies a frozen value into a new draft."""
    return _write_out(draft, "old", "old.{}")


def builder(draft: type[_T]) -> Callable[..., _T]:
    """A function that makes a value of the draft's frozen class from all its fields, in order."""
    frozen: Any = draft.__base__
    names = ", ".join(field.name for field in attrs.fields(frozen))
    return _write_out(draft, names, "{}", "new.__class__ = frozen")
