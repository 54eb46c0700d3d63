"""Where the busiest classes keep their fields, and how those are copied.

Here each base holds only what follows from its class's fields, and `attrs` adds ordinary slots. The
compiled build replaces this module with one in which each base is a C structure
(`native/storage.py`).
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

if TYPE_CHECKING:
    from ..components.names import Space
    from ..model.events import Event
    from ..model.machine import Node
    from ..model.moves import Move
    from ..model.ruleset import Ruleset
    from ..model.traits import Traits

_T = TypeVar("_T")

BUILD = "pure Python"

#: A set of spaces, with `Space.bit` set for each member. The compiled build keeps it in a C word.
SpaceSet = int

#: A whole number of any size. The compiled build keeps a plain `int` in a C word.
Big = int

#: 64 bits without a sign, as the compiled build keeps them.
Word = int

#: A dict in which no entry is ever replaced or removed. The compiled build remembers its answers.
Fixed = dict

#: The number of members of a set.
size_of: Callable[[SpaceSet], int] = int.bit_count


def replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)


class NameFields(str):
    __slots__ = ("bit", "code", "number")
    if TYPE_CHECKING:
        #: Its place among the names of its kind, by which tables are indexed.
        number: int
        bit: SpaceSet
        #: What stands for it in keys and in orders. No order of imports can change this one.
        code: int


class StateFields:
    __slots__ = ("_moves", "_node", "rules", "tell")
    if TYPE_CHECKING:
        rules: Ruleset
        #: The moves on offer, or none until somebody asks.
        _moves: tuple[Move, ...]
        #: Its state in the machine.
        _node: Node
        #: Takes each event and each trigger while somebody listens. None in every finished state.
        tell: Callable[[Event | str], None] | None


class PlayerFields:
    __slots__ = ("_armed", "_built", "_fighters", "_key", "_traits", "_units", "_workers")
    if TYPE_CHECKING:
        _workers: SpaceSet
        _fighters: SpaceSet
        _units: SpaceSet
        _built: SpaceSet
        _armed: SpaceSet
        _traits: Traits
        #: The player's part of `key`, or 0 until that is asked for.
        _key: SpaceSet


class BoardFields:
    __slots__ = (
        *("_across_river", "_bases", "_encounters", "_factory", "_fertile", "_lakes", "_land"),
        *("_of_terrain", "_same_bank", "_territories", "_touches", "_tunnels", "_villages"),
    )
    if TYPE_CHECKING:
        _factory: Space
        _bases: SpaceSet
        _territories: SpaceSet
        _lakes: SpaceSet
        _land: SpaceSet
        _fertile: SpaceSet
        _villages: SpaceSet
        _tunnels: SpaceSet
        _encounters: SpaceSet
        #: By `Terrain.number`.
        _of_terrain: tuple[SpaceSet, ...]
        #: By `Space.number`, the territories that touch it. No step leads onto a base.
        _touches: tuple[SpaceSet, ...]
        _same_bank: tuple[SpaceSet, ...]
        _across_river: tuple[SpaceSet, ...]


class _Bare:
    __slots__ = ()


# From the fields of these, nothing follows.
CardsFields = _Bare
ColumnFields = _Bare
GoalFields = _Bare
JobRuleFields = _Bare
MoveFields = _Bare
MovementFields = _Bare
MoverFields = _Bare
NodeFields = _Bare
ObjectiveFields = _Bare
PlayerMatFields = _Bare
RulesetFields = _Bare
TableFields = _Bare
TaskFields = _Bare
TraitsFields = _Bare


def _write_out(draft: type[_T], parameters: str, value: str, last: str = "") -> Callable[..., _T]:
    """Write out a function that fills each slot of a new draft, as `attrs` writes `__init__`."""
    frozen: Any = draft.__base__
    names = (*attrs.fields_dict(frozen), *frozen.__base__.__slots__)
    fill = "".join(f"    new.{name} = {value.format(name)}\n" for name in names)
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
    return _write_out(draft, ", ".join(attrs.fields_dict(frozen)), "{}", "new.__class__ = frozen")


def by_constructor(value: Any) -> tuple[type, tuple[Any, ...]]:
    """A `__reduce__` that stores the fields alone, so that all else is worked out afresh."""
    return type(value), attrs.astuple(value, recurse=False)
