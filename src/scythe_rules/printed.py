"""The printed components as globals, for the code that does not yet ask `queries`."""

from __future__ import annotations

from typing import Any, NamedTuple

from . import components
from .components import BOARD
from .components.names import Faction, Mat, Section, Space, Unit
from .components.spaces import SPACES
from .model.state import Player, State
from .modules.invaders.traps import PENALTIES
from .rules import top_actions
from .rules.moving import steps

TRAP_PENALTY, ONE_TIME_BONUS = PENALTIES, 2
FACTORY, BASES, TERRITORIES, LAKES = BOARD._factory, BOARD._bases, BOARD._territories, BOARD._lakes
LAND, FERTILE, VILLAGES = BOARD._land, BOARD._fertile, BOARD._villages
TUNNELS, ENCOUNTERS, RIVERS = BOARD._tunnels, BOARD._encounters, BOARD.rivers
HOME = {faction: BOARD.home(faction) for faction in Faction}
TERRAIN = {space: BOARD.terrain(space) for space in SPACES}
COORDINATES = {space: BOARD.xy(space) for space in SPACES}
TOUCHES = {space: BOARD.around(space.bit) for space in SPACES}
FACTIONS = {faction: components.faction_mat(faction) for faction in Faction}
INNATE = {faction: mat.ability for faction, mat in FACTIONS.items()}


class _Mat(NamedTuple):
    by_section: dict[Section, components.Column]
    by_bottom: dict[Any, components.Column]


MATS = {
    mat: _Mat(
        by_section={x.section: x for x in components.player_mat(mat).columns},
        by_bottom={x.bottom: x for x in components.player_mat(mat).columns},
    )
    for mat in Mat
}
ENCOUNTER_CARDS = {n: components.encounter(n).options for n in range(1, 43)}
FACTORY_CARDS = {n: components.factory_card(n).top for n in range(1, 19)}
AT_END = {n for n in range(1, 28) if components.objective(n).at_end}


def box_amount(player: Player, box: Any) -> int:
    return top_actions.box_amount(player.upgrades, box)


def top_cost(player: Player, section: Section) -> Any:
    if section is Section.FACTORY:
        return FACTORY_CARDS[player.factory_card or 0].pay
    return top_actions.top_cost(None, player, section)  # type: ignore[arg-type]


def range_of(player: Player, unit: Unit) -> int:
    return steps.range_of(player, unit, player.section is Section.FACTORY)


def halts(state: State, player: Player, unit: Unit, space: Space) -> bool:
    return bool(steps.stops(state, player, unit) & space.bit)
