"""Taking single parts out of a position and leaving all else alone, which is how one shrinks."""

from collections.abc import Mapping, Sequence
from itertools import compress, cycle
from typing import Any

import attrs

from ..components.names import Space
from ..model.position import PlayerPosition, Position
from ..model.state import Stock

#: Of these, each item may go. A kind of piece shares its name with its star.
_ITEMS = ("stars", "workers", "mechs", "structures", "upgrades", "recruits", "flags", "traps")
#: These may go back to the normal setup.
_WHOLE = ("section", "factory_card", "character", "objectives")
#: These go no higher than their marks.
_TRACKS = ("power", "popularity", "coins")
#: How many rows of marks a seat needs.
ROWS = len(_ITEMS) + 2
_USUAL = PlayerPosition()


def _player(given: PlayerPosition, rows: Sequence[bytes], fixed: bool) -> PlayerPosition:
    kept: dict[str, Any] = {"stars": given.stars}
    for name, row in (*zip(_ITEMS, rows, strict=False), ("abilities", rows[2]), ("hand", rows[-2])):
        earned = ("mechs" if name == "abilities" else name) in kept["stars"]
        if not earned and not (fixed and name == "stars"):
            value = getattr(given, name)
            left = compress(value.items() if isinstance(value, Mapping) else value, cycle(row))
            kept[name] = dict(left) if isinstance(value, Mapping) else tuple(left)
    if "workers" in kept:
        kept["workers"] += ("home",) * (2 - len(kept["workers"]))
    for name, mark in zip(_TRACKS, rows[-1][len(_WHOLE) :], strict=False):
        if getattr(given, name) is not None:
            kept[name] = min(getattr(given, name), mark)
    usual = (name for name, mark in zip(_WHOLE, rows[-1], strict=False) if not mark)
    return attrs.evolve(given, **kept, **{name: getattr(_USUAL, name) for name in usual})


def thinned(
    position: Position, seats: Mapping[Any, Sequence[bytes]], piles: bytes, *, stars_stay: bool
) -> Position:
    """The position with only these seats, and without each part whose mark is a zero."""
    players: Mapping[Any, PlayerPosition] = position.players
    return attrs.evolve(
        position,
        players={name: _player(players[name], rows, stars_stay) for name, rows in seats.items()},
        resources={
            space: Stock(*(min(count, most) for count in pile))
            for space, pile in position.resources.items()
            if (most := piles[Space(space).number])
        },
        to_act=position.to_act if position.to_act in seats else None,
    )
