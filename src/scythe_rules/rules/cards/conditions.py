"""The conditions of the objective cards (objective.unmet)."""

from collections.abc import Callable

from ...components.board import YIELDS
from ...components.cards import is_promo
from ...components.names import Star, Terrain
from ...components.spaces import SpaceSet, spaces_in
from ...model.declarations import Objective
from ...model.state import Player, State
from ...support.storage import size_of
from ..control import controlled, home_of, stock_on
from ..pieces import count_fighters

_WORKED: tuple[Terrain, ...] = (*YIELDS, Terrain.VILLAGE)


def _controls(state: State, me: Player, least: int, among: SpaceSet) -> bool:
    # Most often the player's own pieces settle it, with no look at the opponents.
    if size_of((me._units | me._built) & among) < least:
        return False
    return size_of(controlled(state, me) & among) >= least


def _three(terrain: Terrain) -> Callable[[State, Player], bool]:
    def condition(state: State, me: Player) -> bool:
        return _controls(state, me, 3, state.rules.board._of_terrain[terrain.number])

    return condition


def _three_tunnels(state: State, me: Player) -> bool:
    return _controls(state, me, 3, state.rules.board._tunnels)


def _holds_the_factory(state: State, me: Player) -> bool:
    if not _controls(state, me, 1, state.rules.board._factory.bit):
        return False
    return max([other.power for other in state.players]) == me.power


def _has_a_full_store(state: State, me: Player) -> bool:
    for space in spaces_in(me._units | me._built):
        stock = state.stocks[space.number]
        if 0 not in stock and sum(stock) >= 9 and _controls(state, me, 1, space.bit):
            return True
    return False


def _has_a_crowd(state: State, me: Player) -> bool:
    if len(me.workers) + len(me.mechs) >= 4:
        for space in spaces_in(me._units & state.rules.board._territories):
            structure = 1 if me._built & space.bit else 0
            if me.workers.count(space) + count_fighters(me, space) + structure >= 6:
                return True
    return False


def _has_some_of_everything(state: State, me: Player) -> object:
    developed = me.upgrades and me.mechs and me._built and me.recruits
    return developed and all(stock_on(state, controlled(state, me)))


def _travels_light(state: State, me: Player) -> bool:
    here = me.character
    return (
        me._workers & here.bit & state.rules.board._territories != 0
        and me.mechs.count(here) == 1
        and me.workers.count(here) == 1
        and sum(state.stocks[here.number]) >= 5
    )


def _beside_the_factory(state: State) -> SpaceSet:
    board = state.rules.board
    return board._touches[board._factory.number]


def _flanks_the_factory(state: State, me: Player) -> bool:
    return not me.factory_card and _controls(state, me, 2, _beside_the_factory(state))


def _rings_a_lake(state: State, me: Player) -> bool:
    board = state.rules.board
    if size_of(me._units | me._built) >= 5:
        for lake in spaces_in(board._lakes):
            if _controls(state, me, 5, board._touches[lake.number]):
                return True
    return False


def _hoards(state: State, me: Player) -> bool:
    return max(stock_on(state, controlled(state, me))) >= 9


def _crowds_the_factory(state: State, me: Player) -> bool:
    crowds = me._workers & _beside_the_factory(state)
    return crowds != 0 and max([me.workers.count(space) for space in spaces_in(crowds)]) >= 5


def _works_every_terrain(state: State, me: Player) -> bool:
    for terrain in _WORKED:  # noqa: SIM110
        if not me._workers & state.rules.board._of_terrain[terrain.number]:
            return False
    return True


def _builds_abroad(state: State, me: Player) -> bool:
    if size_of(me._built) < 3:
        return False
    return size_of(me._built & ~state.rules.board._touches[home_of(state, me).number]) >= 3


def _has_routed_workers(state: State, me: Player) -> object:
    return state.routed and me.power >= 7 and me is state.players[state.active]


_CONDITIONS: dict[int, Callable[[State, Player], object]] = {
    1: _three(Terrain.MOUNTAIN),
    2: _three_tunnels,
    3: _three(Terrain.FARM),
    4: _three(Terrain.TUNDRA),
    5: _holds_the_factory,
    6: _has_routed_workers,
    7: lambda state, me: me.factory_card and me.mechs and len(me.workers) <= 3,
    8: lambda state, me: me.coins <= 2 and len(me.workers) >= 4 and me.popularity >= 7,
    9: _has_a_full_store,
    10: _three(Terrain.FOREST),
    11: _three(Terrain.VILLAGE),
    12: lambda state, me: me.coins >= 20,
    13: _has_a_crowd,
    14: _has_some_of_everything,
    15: lambda state, me: len(me.workers) == len(me.recruits),
    16: _travels_light,
    17: _flanks_the_factory,
    18: lambda state, me: me.power == 0 and me.popularity >= 13 and len(me.workers) >= 5,
    19: _rings_a_lake,
    20: lambda state, me: not me.mechs and me.popularity >= 7 and size_of(me._built) >= 3,
    21: _hoards,
    22: lambda state, me: me.factory_card and not me.upgrades,
    23: lambda state, me: len(me.hand) >= 8 and Star.COMBAT in me.stars,
    24: _crowds_the_factory,
    25: lambda state, me: me.popularity <= 3 and me.power >= 13 and len(me.mechs) >= 2,
    26: _works_every_terrain,
    27: _builds_abroad,
}
_AT_END = (1, 2, 3, 4, 5, 9, 10, 11, 12, 14, 16, 17, 19, 21, 24, 26)
OBJECTIVES = tuple(
    Objective(number, number in _AT_END, is_promo("objectives", number), met)
    for number, met in _CONDITIONS.items()
)
