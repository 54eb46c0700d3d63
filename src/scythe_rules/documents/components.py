"""The board and every component as plain data, for apps in other languages."""

from typing import Any

import attrs

from ..components.board import BOARD, YIELDS
from ..components.cards import COMBAT_DECK, Encounter, FactoryCard
from ..components.mats import BOX_AMOUNT, RECRUIT_BONUS, FactionMat, PlayerMat
from ..components.names import Faction, Name, Resource, Space, Terrain
from ..languages import codes, language
from ..model.declarations import Objective, TileRule
from ..model.declared import declared
from ..model.traits import AbilityRule
from .converter import VERSION, converter

#: Each list, by the field of a module that declares its members.
LISTS = {
    "factions": FactionMat,
    "mats": PlayerMat,
    "abilities": AbilityRule,
    "tiles": TileRule,
    "encounters": Encounter,
    "factory_cards": FactoryCard,
    "objectives": Objective,
}


@attrs.frozen
class Hex:
    name: Space
    terrain: Terrain
    x: int
    y: int
    neighbours: tuple[Space, ...]
    tunnel: bool
    encounter: bool
    yields: Resource | None
    home_of: Faction | None


@attrs.frozen
class Board:
    spaces: tuple[Hex, ...]
    rivers: tuple[tuple[Space, Space], ...]


def _hex(space: Space) -> Hex:
    return Hex(
        space,
        BOARD.terrain(space),
        *BOARD.xy(space),
        BOARD.neighbours(space),
        tunnel=space in BOARD.tunnels,
        encounter=space in BOARD.encounters,
        yields=YIELDS.get(BOARD.terrain(space)),
        home_of=next((faction for faction in Faction if BOARD.home(faction) is space), None),
    )


def _described(component: Any) -> dict[str, Any]:
    plain = converter(VERSION).write(component)
    if isinstance(component, Encounter):
        plain["options"] = [*map(_described, component.options)]
    elif isinstance(component, FactoryCard):
        plain["top"] = _described(component.top)
    return {**plain, "text": {code: component.text(code) for code in codes()}}


def every_component() -> dict[str, Any]:
    names = sorted({name for kind in Name.__subclasses__() for name in kind.every()})
    return {
        "board": converter(VERSION).write(Board(tuple(map(_hex, BOARD.spaces)), BOARD.rivers)),
        **{
            field: [_described(each) | {"module": module} for each, module in declared(field)]
            for field in LISTS
        },
        "combat_deck": COMBAT_DECK,
        "boxes": BOX_AMOUNT,
        "recruit_bonuses": RECRUIT_BONUS,
        "names": {
            code: {
                name: language(code).names[name] for name in names if name in language(code).names
            }
            for code in codes()
        },
    }
