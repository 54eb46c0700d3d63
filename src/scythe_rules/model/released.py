"""The axes that number the moves and lay out the arrays of a game without modules.

Trained models rely on them, so no enum gains a member, and what could shift with the map or a deck
is written out here. `tests/promises` holds both. What a module brings goes into a further block.
"""

from ..components import names
from .agenda import Job
from .machine import Phase

ACTIONS = 3055
FACTIONS, MATS, ASSETS = tuple(names.Faction), tuple(names.Mat), tuple(names.Asset)
RESOURCES, UNITS, STRUCTURES = tuple(names.Resource), tuple(names.Unit), tuple(names.Structure)
SECTIONS, BOXES, BOTTOMS = tuple(names.Section), tuple(names.Box), tuple(names.Bottom)
OPTIONS, STARS, TILES = tuple(names.Option), tuple(names.Star), tuple(names.Tile)
SPACES, PHASES, JOBS = tuple(names.Space), tuple(Phase), tuple(Job)
TERRITORIES = SPACES[: -len(FACTIONS)]
LAKES = tuple(map(names.Space, ("B1", "B3", "C4", "D3", "E5", "E7", "G2")))
LAND = tuple(space for space in TERRITORIES if space not in LAKES)
FERTILE = tuple(space for space in LAND if space != "D4")
MECH_ABILITIES = tuple(names.Ability)[: -len(FACTIONS)]
TACTICS = (names.Ability.ARTILLERY, names.Ability.RONIN)
ONCE_A_TURN = (names.Ability.TOKA, names.Ability.COERCION)
CARD_VALUES = (2, 3, 4, 5)
ENCOUNTERS, FACTORY_CARDS, OBJECTIVES = range(1, 43), range(1, 19), range(1, 28)
