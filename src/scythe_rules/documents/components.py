"""The board and every component as plain data, for apps in other languages."""

from typing import Any

from ..components.board import BOARD, YIELDS
from ..components.cards import COMBAT_DECK, Encounter, FactoryCard
from ..components.mats import BOX_AMOUNT, RECRUIT_BONUS
from ..components.names import Faction, Name, Space
from ..languages import codes, language
from ..model.declared import declared
from .converter import VERSION, Converter

#: Each list, by the field of a module that declares its members.
LISTS = ("factions", "mats", "abilities", "tiles", "encounters", "factory_cards", "objectives")


def _hex(space: Space) -> dict[str, object]:
    return {
        "name": space,
        "terrain": BOARD.terrain(space),
        **dict(zip("xy", BOARD.xy(space), strict=True)),
        "neighbours": BOARD.neighbours(space),
        "tunnel": space in BOARD.tunnels,
        "encounter": space in BOARD.encounters,
        "yields": YIELDS.get(BOARD.terrain(space)),
        "home_of": next((faction for faction in Faction if BOARD.home(faction) is space), None),
    }


def _described(component: Any) -> dict[str, Any]:
    plain = Converter(VERSION).write(component)
    if isinstance(component, Encounter):
        plain["options"] = [*map(_described, component.options)]
    elif isinstance(component, FactoryCard):
        plain["top"] = _described(component.top)
    return {**plain, "text": {code: component.text(code) for code in codes()}}


def every_component() -> dict[str, Any]:
    names = sorted({name for kind in Name.__subclasses__() for name in kind.every()})
    shown = {code: language(code).names for code in codes()}
    return {
        "board": {"spaces": [*map(_hex, BOARD.spaces)], "rivers": BOARD.rivers},
        **{x: [_described(each) | {"module": by} for each, by in declared(x)] for x in LISTS},
        "combat_deck": COMBAT_DECK,
        "boxes": BOX_AMOUNT,
        "recruit_bonuses": RECRUIT_BONUS,
        "names": {code: {x: own[x] for x in names if x in own} for code, own in shown.items()},
    }
