"""What the headers and facts of a record come to: a position."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from ..components.names import Faction
from ..errors import IllegalSetup, Reason
from ..model.machine import Phase
from ..model.position import PlayerPosition, Position
from .patterns import Slot
from .words import HOME_BASE

#: The values of each header or fact, by its name and whose it is.
Said = dict[tuple[str, Faction | None], tuple[Any, ...]]


@attrs.frozen(eq=False)
class Entry:
    """What the forms of a header and of a fact have in common.

    Attributes:
        name: Its words, in clean notation.
        values: What follows them, as a tuple.
        field: Where `PlayerPosition` has it or, if it is nobody's, `Position`. `structures.mill`
            is one key of a mapping, and so is `facts.NAME`, for what a module's part keeps.
        complete: Has a last look at the setup, whether or not the record gave this entry.
        phases: Those of the decisions in a game's setup that it stands for.
    """

    name: str
    values: Slot
    field: str = ""
    complete: Callable[[Setup], None] | None = attrs.field(default=None, kw_only=True)
    phases: tuple[Phase, ...] = attrs.field(default=(), kw_only=True)


class Setup:
    """The forms of the headers and facts fill this in, one after the other."""

    def __init__(self, playing: Sequence[Faction], contents: tuple[Any, ...] = ()) -> None:
        self.playing = playing
        #: What each line of the record says, for what only the whole game shows.
        self.contents = contents
        self.headers: Said = {}
        self.facts: Said = {}
        #: Those of each faction's `PlayerPosition`, and under None those of the `Position`.
        self.fields: dict[Faction | None, dict[str, Any]] = defaultdict(dict)

    def put(self, whose: Faction | None, form: Entry, values: tuple[Any, ...]) -> None:
        value: Any = tuple("home" if each is HOME_BASE else each for each in values)
        if form.values.is_single:
            value = value[0] if value else None
        fields, (name, _, key) = self.fields[whose], form.field.partition(".")
        if key and value is not None:
            fields.setdefault(name, {})[key] = value
        elif key:
            fields.get(name, {}).pop(key, None)
        elif name:
            fields[name] = value

    def position(self) -> Position:
        players = {whose: PlayerPosition(**x) for whose, x in self.fields.items() if whose}
        return Position(players=players, **self.fields[None])


def contradiction(fact: object) -> IllegalSetup:
    return IllegalSetup(Reason("setup.position/contradiction", fact=str(fact)))
