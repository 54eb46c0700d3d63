"""Rough counts of the actions that each star still takes. Fitting finds what they are worth."""

from collections.abc import Callable, Collection
from functools import lru_cache

from ..components import Board
from ..components.names import Space, Star, Terrain
from ..model.state import Player, Stock

#: For an objective that only a search ever meets.
FAR = 6.0
_TERRAINS = {1: "mountain", 3: "farm", 4: "tundra", 10: "forest", 11: "village"}


def _short(count: int, needed: int) -> int:
    return needed - count if count < needed else 0


_GAPS: dict[int, Callable[[Player, Stock], float]] = {
    6: lambda me, held: 2.5 + _short(me.power, 7) / 2,
    7: lambda me, held: FAR if len(me.workers) > 3 else 3 * (not me.factory_card) + (not me.mechs),
    8: lambda me, held: (
        _short(2, me.coins) / 2 + _short(len(me.workers), 4) / 2 + _short(me.popularity, 7)
    ),
    9: lambda me, held: 2 + held.count(0) / 2 + _short(sum(held), 9) / 3,
    12: lambda me, held: _short(me.coins, 20) / 3,
    13: lambda me, held: _short(max(map((*me.workers, *me.mechs).count, me.workers)), 6),
    14: lambda me, held: (
        held.count(0) / 2
        + sum([not x for x in (me.upgrades, me.mechs, me.recruits, me.structures)])
    ),
    15: lambda me, held: FAR if len(me.workers) > 4 else abs(len(me.workers) - len(me.recruits)),
    16: lambda me, held: 2.5 + (not me.mechs) + _short(sum(held), 5) / 3,
    18: lambda me, held: me.power / 2 + _short(me.popularity, 13) + _short(len(me.workers), 5) / 2,
    20: lambda me, held: (
        FAR if me.mechs else _short(me.popularity, 7) + 2 * _short(len(me.structures), 3)
    ),
    21: lambda me, held: _short(max(held), 9) / 2.5,
    22: lambda me, held: FAR if me.upgrades else 3 * (not me.factory_card),
    23: lambda me, held: _short(len(me.hand), 8) * 0.7 + 2 * (Star.COMBAT not in me.stars),
    24: lambda me, held: 2 + _short(max(map(me.workers.count, me.workers)), 5),
    25: lambda me, held: (
        _short(3, me.popularity) + _short(me.power, 13) / 2.5 + _short(len(me.mechs), 2)
    ),
    26: lambda me, held: 1.5 + _short(len(set(me.workers)), 5),
    27: lambda me, held: 1 + 1.5 * _short(len(me.structures), 3),
}


@lru_cache(maxsize=256)
def regions(board: Board, card: int) -> list[tuple[frozenset[Space], int]]:
    """For an objective of territories: each set that would do, and how many of it are needed."""
    if card in _TERRAINS:
        return [(frozenset(x for x in board.spaces if board.terrain(x) == _TERRAINS[card]), 3)]
    lakes = [x for x in board.spaces if board.terrain(x) is Terrain.LAKE]
    found: dict[int, list[tuple[Collection[Space], int]]] = {
        2: [(board.tunnels, 3)],
        5: [([board.factory], 1)],
        17: [(board.neighbours(board.factory), 2)],
        19: [(board.neighbours(x), 5) for x in lakes if len(board.neighbours(x)) >= 5],
    }
    return [(frozenset(spaces), needed) for spaces, needed in found.get(card, ())]


def objective_gap(card: int, me: Player, held: Stock, missing: list[int], strongest: int) -> float:
    """`missing` counts the territories lacking in each of the card's `regions`."""
    if not missing:
        return min(FAR, _GAPS[card](me, held)) if card in _GAPS else FAR
    if card == 17 and me.factory_card:
        return FAR
    if card == 5:
        return min(FAR, 2 * missing[0] + _short(me.power, strongest) / 2)
    return min(FAR, min(missing) * (1.0 if me.mechs else 1.5))


def track_gaps(me: Player, stars: Collection[str]) -> list[float]:
    """For those of the workers', power's and popularity's stars that are open, and each combat."""
    gaps = {
        Star.WORKERS: (8 - len(me.workers)) * 0.45,
        Star.POWER: (16 - me.power) * 0.4,
        Star.POPULARITY: (18 - me.popularity) * 0.7,
    }
    fight = 2 + _short(me.power + 2 * min(len(me.hand), 3), 11) / 4 + 0.5 * _short(len(me.mechs), 3)
    found = [gap for star, gap in gaps.items() if star in stars]
    return found + [fight + rank for rank in range(sum([x == "combat" for x in stars]))]
