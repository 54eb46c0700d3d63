"""Eight further structure bonus tiles (tiles.more)."""

from collections.abc import Callable

from ..components.board import Board
from ..components.names import Terrain, Tile
from ..components.spaces import SpaceSet, spaces_in
from ..model.declarations import TileRule
from ..model.module import Module
from ..rules.tiles import EACH, Count, on_terrain, standing_on


def _around_one(kind: Callable[[Board], SpaceSet]) -> Count:
    return lambda board, own, _: max(
        (own & board.around(space.bit)).bit_count() for space in spaces_in(kind(board))
    )


def _apart(board: Board, own: SpaceSet, everybodys: SpaceSet) -> int:
    return (own & ~board.around(everybodys)).bit_count()


def _in_a_diamond(board: Board, own: SpaceSet, everybodys: SpaceSet) -> int:
    """A diamond is two touching territories and the two that touch both."""
    diamonds = (
        one.bit | other.bit | (board.around(one.bit) & board.around(other.bit))
        for one in spaces_in(own | board.around(own))
        for other in spaces_in(board.around(one.bit))
    )
    return max(((own & each).bit_count() for each in diamonds if each.bit_count() == 4), default=0)


_THREES = (0, 3, 6, 9)
_TILES: dict[str, tuple[tuple[int, ...], Count]] = {
    "near-base-or-factory": (_THREES, standing_on(lambda b: b.around(b._bases | b._factory.bit))),
    "near-one-lake": (EACH, _around_one(lambda board: board._lakes)),
    "on-villages": (_THREES, on_terrain(Terrain.VILLAGE)),
    "on-mountains-and-forests": (EACH, on_terrain(Terrain.MOUNTAIN, Terrain.FOREST)),
    "on-encounters": (_THREES, standing_on(lambda board: board._encounters)),
    "apart": ((0, 2, 4, 6), _apart),
    "in-a-diamond": ((0, 2, 3, 4, 9), _in_a_diamond),
    "near-one-encounter": (EACH, _around_one(lambda board: board._encounters)),
}

MORE_TILES = Module(
    "more-tiles",
    tiles=tuple(TileRule(Tile.add(name), *rule) for name, rule in _TILES.items()),
)
