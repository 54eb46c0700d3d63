"""A module's own part of a state."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ..errors import Reason

if TYPE_CHECKING:
    from .draft import Draft
    from .state import State

_P = TypeVar("_P", bound="Part")
#: What a position says of one player: each fact's values, by its name.
Facts = Mapping[str, tuple[Any, ...]]
#: An entry of the encoding: a field's name, a label on each of its axes, and the value.
Entry = tuple[str, tuple[Any, ...], int]


class Part:
    """The base of a frozen `attrs` class. JSON, views, positions and arrays all go through this."""

    __slots__ = ()
    #: The facts that a position may give, with the type of their values.
    FACTS: ClassVar[dict[str, type]] = {}
    #: For loading JSON: the fields that it keeps sorted, and the field at fault by a reason's key.
    SORTED: ClassVar[tuple[str, ...]] = ()
    FAULTS: ClassVar[dict[str, str]] = {}
    #: Its fields in the encoding: the highest value, and then the axes.
    FIELDS: ClassVar[dict[str, tuple[Any, ...]]] = {}

    @classmethod
    def start(cls, game: Draft, facts: Sequence[Facts]) -> Part:
        """From the facts given for each seat. What is left to deal or decide joins the agenda."""
        return cls()

    def facts(self, state: State, seat: int) -> Facts:
        """What `start` needs to make this again."""
        return {}

    def lost_since(self: _P, earlier: _P, before: State) -> Iterator[Reason]:
        """A reason for all that has gone back and cannot. `earlier` is this part of `before`."""
        return iter(())

    def seen_by(self, seat: int) -> Part:
        """Without what this seat may not know. A spectator has a seat that no player has."""
        return self

    def entries(self, seat: int, seats: int) -> Iterator[Entry]:
        """Its encoding for a viewer. Seats on an axis count from the viewer's."""
        return iter(())


def part_of(state: State, kind: type[_P]) -> _P:
    for part in state.parts:
        if isinstance(part, kind):
            return part
    raise ValueError(f"this game is played without {kind.__name__}")
