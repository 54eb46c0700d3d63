"""What differs between two states, as far as all players can see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from ..components.names import Faction, Resource, Space
from ..components.spaces import SPACES
from ..model.state import Player, State
from . import words
from .pieces import groups_by_space, units_of

_T = TypeVar("_T")
_TO = "\N{RIGHTWARDS ARROW}"


def changed_spaces(before: State, after: State) -> tuple[Space, ...]:
    old, new = groups_by_space(before), groups_by_space(after)
    return tuple(
        space
        for space in SPACES
        if old[space] != new[space] or before.stocks[space.number] != after.stocks[space.number]
    )


def _added(old: Iterable[_T], new: Iterable[_T]) -> list[_T]:
    return list((Counter(new) - Counter(old)).elements())


def _places(spaces: list[Space]) -> str:
    counts = Counter(map(words.place, spaces))
    return " and ".join(name if n == 1 else f"{name} ({n})" for name, n in counts.items())


def _counts(player: Player) -> dict[str, int]:
    return {
        "power": player.power,
        "popularity": player.popularity,
        "coins": player.coins,
        "combat cards": len(player.hand),
        "objectives": len(player.objectives),
    }


def _of_player(old: Player, new: Player) -> Iterator[str]:
    yield from (f"star for {star}" for star in _added(old.stars, new.stars))
    for (unit, was), now in zip(units_of(old).items(), units_of(new).values(), strict=True):
        left, reached = _added(now, was), _added(was, now)
        if reached:
            name = unit if len(reached) == 1 else f"{unit}s"
            yield f"{name} {_places(left) or 'new'} {_TO} {_places(reached)}"
    for structure, site in _added(old.structures.items(), new.structures.items()):
        yield f"{words.title(structure)} on {site}"
    yield from (f"gains {words.title(each)}" for each in _added(old.abilities, new.abilities))
    yield from (f"{box} upgraded" for box in _added(old.upgrades, new.upgrades))
    yield from (f"{action} costs less" for action in _added(old.discounts, new.discounts))
    yield from (f"{action} recruit" for action in _added(old.recruits, new.recruits))
    yield from (f"Flag on {space}" for space in _added(old.flags, new.flags))
    traps = ([f"{words.trap_name(t)} on {t.space}" for t in each.traps] for each in (old, new))
    yield from _added(*traps)
    if old.factory_card != new.factory_card:
        yield f"Factory card {new.factory_card or '?'}"
    for (name, first), last in zip(_counts(old).items(), _counts(new).values(), strict=True):
        if first != last:
            yield f"{name} {first} {_TO} {last}"


def _of_board(before: State, after: State) -> Iterator[str]:
    for space, old, new in zip(SPACES, before.stocks, after.stocks, strict=True):
        for kind, first, last in zip(Resource, old, new, strict=True):
            if first != last:
                yield f"{words.place(space)} {kind} {first} {_TO} {last}"
    for space in _added(after.encounters, before.encounters):
        yield f"encounter token leaves {space}"


def changes(before: State, after: State) -> dict[Faction | None, list[str]]:
    """Short phrases by faction, the one whose turn it was first. None stands for the board."""
    pairs = list(zip(before.players, after.players, strict=True))
    found: dict[Faction | None, list[str]] = {
        new.faction: list(_of_player(old, new))
        for old, new in pairs[before.active :] + pairs[: before.active]
    }
    found[None] = list(_of_board(before, after))
    return {who: phrases for who, phrases in found.items() if phrases}
