"""Where one step can go (move.adjacent, move.river, move.lake, move.home-base).

Every ability that changes this is a function in `_LINKS`, or a member of `_SEAGOING`.
"""

from __future__ import annotations

from collections.abc import Callable

from ...components import board
from ...components.board import (
    ACROSS_RIVER,
    FACTORY,
    HOME,
    LAKES,
    SAME_BANK,
    TUNNELS,
    SpaceSet,
    mask_of,
)
from ...components.mats import CROWDED, FACTIONS, INNATE
from ...components.names import Ability, Space, Terrain, Unit
from ...model.state import Player, State
from ..control import controlled, opponents
from ..pieces import WORKER

_SWIM, _TOKA = Ability.SWIM, Ability.TOKA
_SEAGOING = frozenset({Ability.SEAWORTHY, Ability.SUBMERGE, Ability.SUITON})


def tunnels_of(player: Player) -> SpaceSet:
    return TUNNELS | player.mine.bit if player.mine else TUNNELS


def enters_lakes(player: Player) -> bool:
    return not _SEAGOING.isdisjoint(player.abilities)


def _network(members: SpaceSet, origin: Space) -> SpaceSet:
    return members if members & origin.bit else 0


def _riverwalk(state: State, player: Player, origin: Space) -> SpaceSet:
    return ACROSS_RIVER[origin] & FACTIONS[player.faction].riverwalk


def _township(state: State, player: Player, origin: Space) -> SpaceSet:
    return _network(FACTORY.bit | (board.VILLAGES & controlled(state, player)), origin)


def _wayfare(state: State, player: Player, origin: Space) -> SpaceSet:
    if len(state.players) >= CROWDED:
        return board.OF_TERRAIN[Terrain.FARM] & ~(player._units | opponents(state, player))
    return board.BASES & ~mask_of(HOME[p.faction] for p in state.players if p is not player)


def _underpass(state: State, player: Player, origin: Space) -> SpaceSet:
    mountains = board.OF_TERRAIN[Terrain.MOUNTAIN] & controlled(state, player)
    return _network(tunnels_of(player) | mountains, origin)


def _submerge(state: State, player: Player, origin: Space) -> SpaceSet:
    return _network(LAKES, origin)


def _burrow(state: State, player: Player, origin: Space) -> SpaceSet:
    tunnels = tunnels_of(player)
    return ACROSS_RIVER[origin] if origin.bit & tunnels else ACROSS_RIVER[origin] & tunnels


def _rally(state: State, player: Player, origin: Space) -> SpaceSet:
    return (player._workers | mask_of(player.flags)) & board.TERRITORIES


def _shinobi(state: State, player: Player, origin: Space) -> SpaceSet:
    return mask_of(trap.space for trap in player.traps)


_LINKS: dict[Ability, Callable[[State, Player, Space], SpaceSet]] = {
    Ability.RIVERWALK: _riverwalk,  # ability.riverwalk
    Ability.TOWNSHIP: _township,  # rusviet.township
    Ability.WAYFARE: _wayfare,  # crimea.wayfare
    Ability.UNDERPASS: _underpass,  # saxony.underpass
    Ability.SUBMERGE: _submerge,  # polania.submerge
    Ability.BURROW: _burrow,  # albion.burrow
    Ability.RALLY: _rally,  # albion.rally
    Ability.SHINOBI: _shinobi,  # togawa.shinobi
}


def links(state: State, player: Player, unit: Unit, origin: Space) -> SpaceSet:
    """The spaces linked to `origin` for this unit at no cost, whatever they are or hold."""
    linked: SpaceSet = SAME_BANK[origin]
    if origin.bit & TUNNELS or origin is player.mine:
        linked |= tunnels_of(player)
    if unit is not WORKER:
        for ability in player.abilities:
            if ability in _LINKS:
                linked |= _LINKS[ability](state, player, origin)
    elif INNATE[player.faction] is _SWIM:  # nordic.swim
        linked |= ACROSS_RIVER[origin]
    return linked & ~origin.bit


def destinations(state: State, player: Player, unit: Unit, origin: Space) -> SpaceSet:
    reach: SpaceSet = links(state, player, unit, origin)
    if unit is WORKER:
        # move.worker-blocked, and workers cross lakes only on a mech.
        barred: SpaceSet = LAKES | opponents(state, player)
        return 0 if origin.bit & barred else reach & ~barred
    if _TOKA in player.abilities and _TOKA not in state.used:
        reach |= ACROSS_RIVER[origin]
    return reach if not reach & LAKES or enters_lakes(player) else reach & ~LAKES


def needs_toka(state: State, player: Player, unit: Unit, origin: Space, target: Space) -> bool:
    """togawa.toka: whether a legal step uses up the turn's crossing. Any other link spares it."""
    return _TOKA in player.abilities and not links(state, player, unit, origin) & target.bit
