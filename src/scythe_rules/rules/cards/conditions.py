"""The conditions of the objective cards (objective.unmet)."""

from __future__ import annotations

from collections.abc import Callable

from ...components import board
from ...components.board import FACTORY, HOME, OF_TERRAIN, TERRITORIES, TOUCHES, SpaceSet, spaces_in
from ...components.names import Star, Terrain
from ...model.state import Player, State
from ..control import controlled, stock_on
from ..pieces import count_fighters

Condition = Callable[[State, Player], object]

#: The cards that are revealed last in a turn.
AT_END = frozenset({1, 2, 3, 4, 5, 9, 10, 11, 12, 14, 16, 17, 19, 21, 24, 26})

_WORKED = [mask for terrain, mask in OF_TERRAIN.items() if mask & board.FERTILE]
_SHORES = [TOUCHES[lake] for lake in spaces_in(board.LAKES)]


def _controls(least: int, among: SpaceSet) -> Condition:
    def condition(state: State, me: Player) -> bool:
        # Most often the player's own pieces settle it, with no look at the opponents.
        if ((me._units | me._built) & among).bit_count() < least:
            return False
        return (controlled(state, me) & among).bit_count() >= least

    return condition


def _holds_the_factory(state: State, me: Player) -> bool:
    return bool(controlled(state, me) & FACTORY.bit) and all(
        other.power <= me.power for other in state.players
    )


def _has_a_full_store(state: State, me: Player) -> bool:
    for space in spaces_in(controlled(state, me)):
        stock = state.stocks[space.number]
        if all(stock) and sum(stock) >= 9:
            return True
    return False


def _has_a_crowd(state: State, me: Player) -> bool:
    return len(me.workers) + len(me.mechs) >= 4 and any(
        me.workers.count(space) + count_fighters(me, space) + bool(me._built & space.bit) >= 6
        for space in spaces_in(me._units & TERRITORIES)
    )


def _has_some_of_everything(state: State, me: Player) -> object:
    developed = me.upgrades and me.mechs and me._built and me.recruits
    return developed and all(stock_on(state, controlled(state, me)))


def _travels_light(state: State, me: Player) -> bool:
    here = me.character
    return (
        me.mechs.count(here) == 1
        and me.workers.count(here) == 1
        and bool(here.bit & TERRITORIES)
        and sum(state.stocks[here.number]) >= 5
    )


def _rings_a_lake(state: State, me: Player) -> bool:
    return (me._units | me._built).bit_count() >= 5 and any(
        (controlled(state, me) & shore).bit_count() >= 5 for shore in _SHORES
    )


def _crowds_the_factory(state: State, me: Player) -> bool:
    return any(me.workers.count(s) >= 5 for s in spaces_in(me._workers & TOUCHES[FACTORY]))


_beside_the_factory = _controls(2, TOUCHES[FACTORY])

CONDITIONS: dict[int, Condition] = {
    1: _controls(3, OF_TERRAIN[Terrain.MOUNTAIN]),
    2: _controls(3, board.TUNNELS),
    3: _controls(3, OF_TERRAIN[Terrain.FARM]),
    4: _controls(3, OF_TERRAIN[Terrain.TUNDRA]),
    5: _holds_the_factory,
    6: lambda state, me: state.routed and me.power >= 7,
    7: lambda _, me: me.factory_card and me.mechs and len(me.workers) <= 3,
    8: lambda _, me: me.coins <= 2 and len(me.workers) >= 4 and me.popularity >= 7,
    9: _has_a_full_store,
    10: _controls(3, OF_TERRAIN[Terrain.FOREST]),
    11: _controls(3, OF_TERRAIN[Terrain.VILLAGE]),
    12: lambda _, me: me.coins >= 20,
    13: _has_a_crowd,
    14: _has_some_of_everything,
    15: lambda _, me: len(me.workers) == len(me.recruits),
    16: _travels_light,
    17: lambda state, me: not me.factory_card and _beside_the_factory(state, me),
    18: lambda _, me: me.power == 0 and me.popularity >= 13 and len(me.workers) >= 5,
    19: _rings_a_lake,
    20: lambda _, me: not me.mechs and me._built.bit_count() >= 3 and me.popularity >= 7,
    21: lambda state, me: max(stock_on(state, controlled(state, me))) >= 9,
    22: lambda _, me: me.factory_card and not me.upgrades,
    23: lambda _, me: len(me.hand) >= 8 and Star.COMBAT in me.stars,
    24: _crowds_the_factory,
    25: lambda _, me: me.popularity <= 3 and me.power >= 13 and len(me.mechs) >= 2,
    26: lambda _, me: len(me.workers) >= 5 and all(me._workers & terrain for terrain in _WORKED),
    27: lambda _, me: (me._built & ~TOUCHES[HOME[me.faction]]).bit_count() >= 3,
}
