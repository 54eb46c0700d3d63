"""Taking single parts out of a position and leaving all else alone, which is how one shrinks."""

from collections.abc import Callable, Mapping
from itertools import compress, cycle
from typing import Any

import attrs

from ..components.names import Space
from ..model.position import PlayerPosition, Position
from ..model.state import Stock

#: Gives so many marks. A part goes if its mark is a zero, and a count goes no higher than its mark.
Marks = Callable[[int], bytes]
#: Of these, each item may go. A kind of piece shares its name with its star, which goes with it.
_ITEMS = ("workers", "mechs", "structures", "upgrades", "recruits", "flags", "traps", "hand")
#: These may go back to the normal setup.
_WHOLE = ("section", "factory_card", "character", "objectives")
_TRACKS = ("power", "popularity", "coins")


def _some(items: Any, marks: bytes) -> Any:
    if isinstance(items, Mapping):
        return dict(compress(items.items(), cycle(marks)))
    return tuple(compress(items, cycle(marks)))


def _player(given: PlayerPosition, marks: Marks, stars_stay: bool) -> PlayerPosition:
    rows = {name: marks(8) for name in _ITEMS if not (stars_stay and name in given.stars)}
    kept = {name: _some(getattr(given, name), row) for name, row in rows.items()}
    if not stars_stay:
        whole = {name: len(kept[name]) == len(getattr(given, name)) for name in kept}
        marked = zip(given.stars, marks(6), strict=False)
        kept["stars"] = tuple(star for star, mark in marked if whole.get(star, mark))
    if "mechs" in kept:
        kept["abilities"] = _some(given.abilities, rows["mechs"])
    if "workers" in kept:
        kept["workers"] += ("home",) * (2 - len(kept["workers"]))
    for name, mark in zip((*_TRACKS, *_WHOLE), marks(7), strict=True):
        if name in _TRACKS and getattr(given, name) is not None:
            kept[name] = min(getattr(given, name), mark)
        elif not mark:
            kept[name] = getattr(PlayerPosition(), name)
    return attrs.evolve(given, **kept)


def thinned(position: Position, marks: Marks, *, stars_stay: bool) -> Position:
    players = {name: _player(each, marks, stars_stay) for name, each in position.players.items()}
    piles = dict(zip(Space, marks(len(Space)), strict=True))
    resources = {
        space: Stock(*(min(count, piles[Space(space)]) for count in pile))
        for space, pile in position.resources.items()
        if piles[Space(space)]
    }
    return attrs.evolve(position, players=players, resources=resources)
