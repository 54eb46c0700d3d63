"""A map, as a value. The rules read it from the state, and only setup names the printed one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from ..support.storage import BoardFields, Fixed, by_constructor
from . import data
from .names import Faction, Resource, Space, Terrain
from .spaces import SPACES, SpaceSet, mask_of, spaces_in

YIELDS: Fixed[Terrain, Resource] = {
    Terrain.TUNDRA: Resource.OIL,
    Terrain.MOUNTAIN: Resource.METAL,
    Terrain.FOREST: Resource.WOOD,
    Terrain.FARM: Resource.FOOD,
}
#: From a hex to the six around it.
DIRECTIONS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


@attrs.frozen(repr=False)
class Board(BoardFields):
    """The map. A space or a faction may be given as its text.

    Attributes:
        tunnels: The territories with a tunnel.
        encounters: The territories that start with an encounter token.
        rivers: Each pair of touching spaces that a river divides.
    """

    tunnels: tuple[Space, ...]
    encounters: tuple[Space, ...]
    rivers: tuple[tuple[Space, Space], ...]
    #: By `Space.number`.
    _terrains: tuple[Terrain, ...]
    _positions: tuple[tuple[int, int], ...]
    _homes: dict[Faction, Space] = attrs.field(hash=False)

    __reduce__ = by_constructor

    def __attrs_post_init__(self) -> None:
        of = {t: mask_of(s for s in SPACES if self._terrains[s.number] is t) for t in Terrain}
        territories = mask_of(SPACES) & ~of[Terrain.BASE]
        bits = dict(zip(self._positions, (space.bit for space in SPACES), strict=True))
        touches = [
            territories & sum(bits.get((x + across, y + down), 0) for across, down in DIRECTIONS)
            for x, y in self._positions
        ]
        banks = [0] * len(SPACES)
        for one, other in self.rivers:
            banks[one.number] |= other.bit
            banks[other.number] |= one.bit
        derived = {
            "_factory": spaces_in(of[Terrain.FACTORY])[0],
            "_bases": of[Terrain.BASE],
            "_territories": territories,
            "_lakes": of[Terrain.LAKE],
            "_land": territories & ~of[Terrain.LAKE],
            "_fertile": territories & ~of[Terrain.LAKE] & ~of[Terrain.FACTORY],
            "_villages": of[Terrain.VILLAGE],
            "_tunnels": mask_of(self.tunnels),
            "_encounters": mask_of(self.encounters),
            "_of_terrain": tuple(of.values()),
            "_touches": tuple(touches),
            "_same_bank": tuple(near & ~far for near, far in zip(touches, banks, strict=True)),
            "_across_river": tuple(near & far for near, far in zip(touches, banks, strict=True)),
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    @property
    def spaces(self) -> tuple[Space, ...]:
        """The territories in reading order, and then the bases clockwise."""
        return SPACES

    @property
    def factory(self) -> Space:
        """The Factory's territory."""
        return self._factory

    def terrain(self, space: Space | str) -> Terrain:
        """What a space is."""
        return self._terrains[number_of(space)]

    def neighbours(self, space: Space | str) -> tuple[Space, ...]:
        """All the spaces that touch it: across a river too, and lakes and bases too."""
        number = number_of(space)
        bases = [b for b in spaces_in(self._bases) if self._touches[b.number] >> number & 1]
        return (*spaces_in(self._touches[number]), *bases)

    def river(self, a: Space | str, b: Space | str) -> bool:
        """Whether the two touch, with a river between them."""
        one, other = number_of(a), number_of(b)
        return (self._across_river[one] >> other | self._across_river[other] >> one) & 1 == 1

    def xy(self, space: Space | str) -> tuple[int, int]:
        """Half hexes from the left, and rows from the top. Hexes stand on a corner."""
        return self._positions[number_of(space)]

    def home(self, faction: Faction | str) -> Space:
        """A faction's base.

        Raises:
            ValueError: If it has none on this board, as Fenris and Vesna until they take one.
        """
        home = self._homes.get(Faction(faction))
        if home is None:
            raise ValueError(f"{faction} has no base on this board")
        return home

    def of(self, *terrains: Terrain) -> SpaceSet:
        return sum([self._of_terrain[terrain.number] for terrain in terrains])

    def around(self, mask: SpaceSet) -> SpaceSet:
        """The territories that touch any member of a set."""
        near: SpaceSet = 0
        for space in spaces_in(mask):
            near |= self._touches[space.number]
        return near

    def with_terrain(self, changes: Mapping[str, str]) -> Board:
        """Another map, for a module."""
        terrains = list(self._terrains)
        for space, terrain in changes.items():
            terrains[number_of(space)] = Terrain(terrain)
        return attrs.evolve(self, terrains=tuple(terrains))

    def __repr__(self) -> str:
        return f"<Board of {len(SPACES)} spaces>"


def number_of(space: Space | str) -> int:
    number = space.number if type(space) is Space else Space(space).number
    if number >= len(SPACES):
        raise ValueError(f"{space} is not on the board")
    return number


def _printed(facts: Any) -> Board:
    bases = {Faction(name): Space(f"{name}-base") for name in facts["home_bases_clockwise"]}
    of = {Space(name): each for name, each in facts["territories"].items()}
    of |= {base: facts["home_bases_clockwise"][faction] for faction, base in bases.items()}
    rivers = [(Space(pair[:2]), Space(pair[3:])) for pair in facts["rivers"]]
    rivers += [(s, Space(bank)) for s in SPACES for bank in of[s].get("river_to", ())]
    return Board(
        tunnels=tuple(s for s in SPACES if of[s].get("tunnel")),
        encounters=tuple(s for s in SPACES if of[s].get("encounter")),
        rivers=tuple(rivers),
        terrains=tuple(Terrain(of[s].get("terrain", "base")) for s in SPACES),
        positions=tuple((of[s]["x"], of[s]["y"]) for s in SPACES),
        homes=bases,
    )


#: The printed map.
BOARD = _printed(data.load("board"))
