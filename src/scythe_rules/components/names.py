"""The names of things in the game. Each member is also its own text."""

from enum import Enum
from typing import Any, TypeVar
from zlib import crc32

from ..support.storage import NameFields

_N = TypeVar("_N", bound="Name")
_ADDED: dict[type, list[Any]] = {}


class Name(NameFields, Enum):
    """An enum that equals its text, and that can be looked up in any letter case.

    Programs loop over these enums, so their members never change. A module's names are made by
    `add`: they are found by their text or as attributes, and a loop does not meet them.
    """

    __str__ = str.__str__
    __format__ = str.__format__  # type: ignore[assignment]

    def __new__(cls: type[_N], text: str) -> _N:
        name = NameFields.__new__(cls, text)
        name._value_ = text
        name.code = name.number = len(cls._member_names_) + len(_ADDED.get(cls, ()))
        name.bit = 0
        return name

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self), (self.value,)

    @classmethod
    def add(cls: type[_N], text: str) -> _N:
        if text not in cls.every():
            name: _N = vars(Name)["__new_member__"](cls, text)
            name._name_ = text.upper().replace("-", "_")
            name.code = 1 << 30 | crc32(text.encode()) >> 2
            setattr(cls, name._name_, name)
            _ADDED.setdefault(cls, []).append(name)
        return cls(text)

    @classmethod
    def reserve(cls, texts: str) -> None:
        """Add the names of our own modules, whose codes go on from those of the members."""
        for code, text in enumerate(texts.split(), len(cls)):
            cls.add(text).code = code

    @classmethod
    def every(cls: type[_N]) -> tuple[_N, ...]:
        """The members and then the added names, by `number`."""
        return (*cls, *_ADDED.get(cls, ()))

    @classmethod
    def _missing_(cls: type[_N], value: object) -> _N:
        if isinstance(value, str):
            wanted = value.strip().lower().replace("_", "-").replace(" ", "-")
            for member in cls.every():
                if member.lower() == wanted:
                    return member
        kind = cls.__name__.lower()
        raise ValueError(f"unknown {kind} {value!r}: choose from {', '.join(cls.every())}")


class Faction(Name):
    """The seven factions, clockwise by home base."""

    NORDIC = "nordic"
    RUSVIET = "rusviet"
    TOGAWA = "togawa"
    CRIMEA = "crimea"
    SAXONY = "saxony"
    POLANIA = "polania"
    ALBION = "albion"


class Mat(Name):
    """The seven player mats, by rising number."""

    INDUSTRIAL = "industrial"
    ENGINEERING = "engineering"
    MILITANT = "militant"
    PATRIOTIC = "patriotic"
    INNOVATIVE = "innovative"
    MECHANICAL = "mechanical"
    AGRICULTURAL = "agricultural"


class Terrain(Name):
    """What a space is."""

    MOUNTAIN = "mountain"
    FARM = "farm"
    FOREST = "forest"
    TUNDRA = "tundra"
    VILLAGE = "village"
    LAKE = "lake"
    FACTORY = "factory"
    BASE = "base"


class Space(Name):
    """A territory or a home base."""

    def __init__(self, _text: str) -> None:
        # Sets of spaces are integers, with one bit for each space. An added name is in no set.
        self.bit = 1 << self.number

    A1, A2, A3, A4, A5, A6 = "A1", "A2", "A3", "A4", "A5", "A6"
    B1, B2, B3, B4, B5, B6, B7 = "B1", "B2", "B3", "B4", "B5", "B6", "B7"
    C1, C2, C3, C4, C5, C6 = "C1", "C2", "C3", "C4", "C5", "C6"
    D1, D2, D3, D4, D5, D6, D7 = "D1", "D2", "D3", "D4", "D5", "D6", "D7"
    E1, E2, E3, E4, E5, E6, E7 = "E1", "E2", "E3", "E4", "E5", "E6", "E7"
    F1, F2, F3, F4, F5, F6, F7 = "F1", "F2", "F3", "F4", "F5", "F6", "F7"
    G1, G2, G3, G4, G5, G6 = "G1", "G2", "G3", "G4", "G5", "G6"
    H1 = "H1"
    NORDIC_BASE = "nordic-base"
    RUSVIET_BASE = "rusviet-base"
    TOGAWA_BASE = "togawa-base"
    CRIMEA_BASE = "crimea-base"
    SAXONY_BASE = "saxony-base"
    POLANIA_BASE = "polania-base"
    ALBION_BASE = "albion-base"


class Resource(Name):
    """The four kinds of resource token."""

    OIL = "oil"
    METAL = "metal"
    WOOD = "wood"
    FOOD = "food"


class Asset(Name):
    """What a player holds off the board: also the recruit bonuses and the Trap penalties."""

    POWER = "power"
    POPULARITY = "popularity"
    COINS = "coins"
    CARDS = "cards"


class Unit(Name):
    """The pieces that move."""

    CHARACTER = "character"
    MECH = "mech"
    WORKER = "worker"


class Structure(Name):
    """The four buildings."""

    MONUMENT = "monument"
    MILL = "mill"
    MINE = "mine"
    ARMORY = "armory"


class Section(Name):
    """A column of the player mat, by its top action, or the Factory card."""

    MOVE = "move"
    BOLSTER = "bolster"
    TRADE = "trade"
    PRODUCE = "produce"
    FACTORY = "factory"


class Box(Name):
    """The six places in the top row that an upgrade takes a cube from."""

    MOVE = "move"
    GAIN = "gain"
    POWER = "power"
    CARDS = "cards"
    POPULARITY = "popularity"
    PRODUCE = "produce"


class Bottom(Name):
    """The four bottom actions. A recruit goes by the action that it comes from."""

    UPGRADE = "upgrade"
    DEPLOY = "deploy"
    BUILD = "build"
    ENLIST = "enlist"


class Ability(Name):
    """The mech abilities, then the seven that factions start with."""

    RIVERWALK = "riverwalk"
    SPEED = "speed"
    SEAWORTHY = "seaworthy"
    ARTILLERY = "artillery"
    TOWNSHIP = "township"
    PEOPLES_ARMY = "peoples-army"
    TOKA = "toka"
    SUITON = "suiton"
    RONIN = "ronin"
    SHINOBI = "shinobi"
    WAYFARE = "wayfare"
    SCOUT = "scout"
    UNDERPASS = "underpass"
    DISARM = "disarm"
    SUBMERGE = "submerge"
    CAMARADERIE = "camaraderie"
    BURROW = "burrow"
    SWORD = "sword"
    SHIELD = "shield"
    RALLY = "rally"
    SWIM = "swim"
    RELENTLESS = "relentless"
    MAIFUKU = "maifuku"
    COERCION = "coercion"
    DOMINATE = "dominate"
    MEANDER = "meander"
    EXALT = "exalt"


class Star(Name):
    """The goals that earn a star."""

    UPGRADES = "upgrades"
    MECHS = "mechs"
    STRUCTURES = "structures"
    RECRUITS = "recruits"
    WORKERS = "workers"
    OBJECTIVE = "objective"
    COMBAT = "combat"
    POPULARITY = "popularity"
    POWER = "power"


class Tile(Name):
    """The structure bonus tiles."""

    NEAR_TUNNELS = "near-tunnels"
    NEAR_LAKES = "near-lakes"
    NEAR_ENCOUNTERS = "near-encounters"
    ON_TUNNELS = "on-tunnels"
    IN_A_ROW = "in-a-row"
    ON_FARMS_AND_TUNDRAS = "on-farms-and-tundras"


class Option(Name):
    """What players may agree before a game."""

    BANNED_PAIRS = "banned-pairs"
    BASE_CARDS = "base-cards"
    BRIBES = "bribes"


class Chance(Name):
    """How draws are settled: by the seed, by chance moves, or left unknown until they show."""

    SEEDED = "seeded"
    EXPLICIT = "explicit"
    UNKNOWN = "unknown"


class Ending(Name):
    """Why a game is over."""

    SIXTH_STAR = "sixth-star"
    TIME = "time"
    RESIGNATION = "resignation"
