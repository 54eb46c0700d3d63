"""How near each star is, by a rough count of the actions that it still takes."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from .. import Faction, Player, Space, Star, State, Stock, Terrain, queries
from ..components import Board
from ..components.mats import MOST_STARS
from .appraisal import Appraisal
from .prices import GUESSED
from .tariff import PIECE_STARS

#: For an objective that can hardly be met any more.
FAR = 6.0
#: About so many of the actions that are counted here fit in a turn.
_PACE = 1.6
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
def _regions(board: Board, card: int) -> list[tuple[frozenset[Space], int]]:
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


def _missing(now: Appraisal, card: int, held: set[Space]) -> list[tuple[int, frozenset[Space]]]:
    """For each set of territories that would do, how many are lacking."""
    if card == 17 and now.me.factory_card:
        return []
    regions = _regions(now.state.board, card)
    return [(_short(len(held & spaces), needed), spaces) for spaces, needed in regions]


def wanted(now: Appraisal, held: set[Space]) -> Iterator[tuple[Space, float]]:
    """Each territory that an objective asks for, with its share of what is lacking."""
    regions = [each for card in now.me.objectives for each in _missing(now, card, held)]
    for missing, spaces in sorted(regions, key=lambda region: -region[0]):
        yield from ((space, 1 / max(1, missing + (space in held)) ** 2) for space in spaces)


def _gap(now: Appraisal, card: int, held: set[Space]) -> float:
    me, regions = now.me, _missing(now, card, held)
    if not regions:
        return _GAPS[card](me, now.stock) if card in _GAPS else FAR
    missing = min([count for count, _ in regions])
    if card == 5:
        return 2 * missing + _short(me.power, max([x.power for x in now.state.players])) / 2
    return missing * (1.0 if me.mechs else 1.5)


def objective(now: Appraisal, held: set[Space]) -> float:
    """For the nearest objective of a player who holds these territories."""
    return min([FAR, *[_gap(now, card, held) for card in now.me.objectives]])


def effort(now: Appraisal, objective: float, stars: int) -> float:
    """For the nearest goals that would make up so many stars."""
    me, needs = now.me, now.tariff.needs
    gaps: list[tuple[str, float]] = [
        (Star.OBJECTIVE, 1.5 * objective),
        (Star.WORKERS, (8 - len(me.workers)) * 0.45),
        (Star.POWER, (16 - me.power) * 0.45),
        (Star.POPULARITY, (18 - me.popularity) * 0.8),
    ]
    for star, count, (cost, _, _, left, _) in zip(
        PIECE_STARS, now.stock, now.bargains, strict=True
    ):
        gaps.append((star, left + _short(count, left * cost) / 4))
    fight = 2.5 + _short(me.power + 2 * min(len(me.hand), 3), 11) / 4 + _short(len(me.mechs), 3) / 2
    open_combats = needs.get(Star.COMBAT, 0) - me.stars.count(Star.COMBAT)
    gaps += [(Star.COMBAT, fight + rank) for rank in range(open_combats)]
    return sum(sorted([gap for star, gap in gaps if star in needs])[: stars - len(me.stars)])


def turns_left(state: State, faction: Faction) -> float:
    """About how many a player needs for a sixth star, leaving its objectives out."""
    automa = queries.automa(state)
    if automa and automa.faction is faction:
        ahead = [place - automa.marker for place in automa.star_places if place > automa.marker]
        return ahead[MOST_STARS - len(state.player(faction).stars) - 1]
    return effort(Appraisal(state, faction, GUESSED.at(state)), FAR, MOST_STARS) / _PACE
