"""The map."""

from __future__ import annotations

from collections.abc import Iterable

from . import data
from .memo import memo
from .names import Faction, Resource, Space, Terrain

#: A set of spaces, with `Space.bit` set for each member. The compiled build keeps it in a C word.
SpaceSet = int

_BOARD = data.load("board")
SPACES: tuple[Space, ...] = tuple(Space)
FACTORY = Space.D4
HOME: dict[Faction, Space] = {faction: Space(f"{faction}-base") for faction in Faction}


def mask_of(spaces: Iterable[Space]) -> SpaceSet:
    mask: SpaceSet = 0
    for space in spaces:
        mask |= space.bit
    return mask


@memo
def spaces_in(mask: SpaceSet) -> tuple[Space, ...]:
    """The members of a set of spaces, in board order."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(SPACES[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(found)


@memo
def numbers_in(mask: SpaceSet) -> tuple[int, ...]:
    return tuple([space.number for space in spaces_in(mask)])


_FACTS = {Space(name): facts for name, facts in _BOARD["territories"].items()} | {
    HOME[Faction(name)]: facts for name, facts in _BOARD["home_bases_clockwise"].items()
}

TERRAIN: dict[Space, Terrain] = {s: Terrain(_FACTS[s].get("terrain", "base")) for s in SPACES}
#: x counts half hexes from the left, y counts rows from the top.
COORDINATES: dict[Space, tuple[int, int]] = {s: (_FACTS[s]["x"], _FACTS[s]["y"]) for s in SPACES}
OF_TERRAIN: dict[Terrain, SpaceSet] = {
    terrain: mask_of(s for s in SPACES if TERRAIN[s] is terrain) for terrain in Terrain
}
BASES = OF_TERRAIN[Terrain.BASE]
LAKES = OF_TERRAIN[Terrain.LAKE]
VILLAGES = OF_TERRAIN[Terrain.VILLAGE]
TERRITORIES = mask_of(SPACES) & ~BASES
LAND = TERRITORIES & ~LAKES
FERTILE = LAND & ~FACTORY.bit
TUNNELS = mask_of(s for s in SPACES if _FACTS[s].get("tunnel"))
ENCOUNTERS = mask_of(s for s in SPACES if _FACTS[s].get("encounter"))

#: The territories that touch a space. A base touches territories, but none touches a base.
TOUCHES: dict[Space, SpaceSet] = {s: mask_of(map(Space, _FACTS[s]["touches"])) for s in SPACES}
RIVERS: tuple[tuple[Space, Space], ...] = (
    *((Space(pair[:2]), Space(pair[3:])) for pair in _BOARD["rivers"]),
    *((base, Space(bank)) for base in HOME.values() for bank in _FACTS[base]["river_to"]),
)
ACROSS_RIVER: dict[Space, SpaceSet] = {
    s: TOUCHES[s] & mask_of(bank for river in RIVERS if s in river for bank in river)
    for s in SPACES
}
SAME_BANK: dict[Space, SpaceSet] = {s: TOUCHES[s] & ~ACROSS_RIVER[s] for s in SPACES}

STARTING_WORKERS: dict[Faction, tuple[Space, ...]] = {
    faction: tuple(sorted(map(Space, _FACTS[base]["starting_workers"])))
    for faction, base in HOME.items()
}
YIELDS: dict[Terrain, Resource] = {
    Terrain.TUNDRA: Resource.OIL,
    Terrain.MOUNTAIN: Resource.METAL,
    Terrain.FOREST: Resource.WOOD,
    Terrain.FARM: Resource.FOOD,
}
