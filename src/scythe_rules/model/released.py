"""The axes that number the moves and lay out the arrays of a game without modules.

Trained models rely on them, so they are written out here, where no change to an enum, the map or
a deck can shift them. Never edit this file: what a module brings goes into a further block.
"""

from __future__ import annotations

from typing import TypeVar

from ..components import names
from .agenda import Job
from .machine import Phase

_N = TypeVar("_N", bound=names.Name)


def _named(kind: type[_N], text: str) -> tuple[_N, ...]:
    return tuple(map(kind, text.split()))


ACTIONS = 3055
FACTIONS = _named(names.Faction, "nordic rusviet togawa crimea saxony polania albion")
MATS = _named(
    names.Mat, "industrial engineering militant patriotic innovative mechanical agricultural"
)
TERRITORIES = _named(
    names.Space,
    "A1 A2 A3 A4 A5 A6 B1 B2 B3 B4 B5 B6 B7 C1 C2 C3 C4 C5 C6 D1 D2 D3 D4 D5 D6 D7 "
    "E1 E2 E3 E4 E5 E6 E7 F1 F2 F3 F4 F5 F6 F7 G1 G2 G3 G4 G5 G6 H1",
)
SPACES = (*TERRITORIES, *(names.Space(f"{faction}-base") for faction in FACTIONS))
LAKES = _named(names.Space, "B1 B3 C4 D3 E5 E7 G2")
LAND = tuple(space for space in TERRITORIES if space not in LAKES)
FERTILE = tuple(space for space in LAND if space != "D4")
RESOURCES = _named(names.Resource, "oil metal wood food")
ASSETS = _named(names.Asset, "power popularity coins cards")
UNITS = _named(names.Unit, "character mech worker")
STRUCTURES = _named(names.Structure, "monument mill mine armory")
SECTIONS = _named(names.Section, "move bolster trade produce factory")
BOXES = _named(names.Box, "move gain power cards popularity produce")
BOTTOMS = _named(names.Bottom, "upgrade deploy build enlist")
OPTIONS = _named(names.Option, "banned-pairs base-cards bribes")
MECH_ABILITIES = _named(
    names.Ability,
    "riverwalk speed seaworthy artillery township peoples-army toka suiton ronin shinobi "
    "wayfare scout underpass disarm submerge camaraderie burrow sword shield rally",
)
TACTICS = _named(names.Ability, "artillery ronin")
ONCE_A_TURN = _named(names.Ability, "toka coercion")
STARS = _named(
    names.Star, "upgrades mechs structures recruits workers objective combat popularity power"
)
TILES = _named(
    names.Tile, "near-tunnels near-lakes near-encounters on-tunnels in-a-row on-farms-and-tundras"
)
PHASES = _named(
    Phase,
    "deal section move step spring token battle ability dial cards retreat reveal encounter "
    "factory pay choice gain draw resources place produce upgrade deploy build enlist look "
    "airlift bottom end bribe over",
)
JOBS = _named(
    Job,
    "deal-tile deal-factory deal-objective draw steal discard reveal spring pay pay-different "
    "pay-card choice gain resources place worker produce upgrade deploy build enlist look airlift "
    "token arm ability retreat option bribe displace before-combat rout stars to-section "
    "to-next-unit to-dial to-aftermath to-bottom to-end to-over",
)
CARD_VALUES = (2, 3, 4, 5)
ENCOUNTERS, FACTORY_CARDS, OBJECTIVES = range(1, 43), range(1, 19), range(1, 28)
