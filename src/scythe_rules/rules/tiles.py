"""The structure bonus tiles (score.bonus)."""

from collections.abc import Callable

from ..components.board import DIRECTIONS, Board
from ..components.names import Terrain, Tile
from ..components.spaces import SpaceSet, spaces_in
from ..model.declarations import TileRule
from ..model.state import Player, State
from .control import built_on

Count = Callable[[Board, SpaceSet, SpaceSet], int]


def _touching(kind: Callable[[Board], SpaceSet]) -> Count:
    return lambda board, own, _: (board.around(own) & kind(board)).bit_count()


def standing_on(kind: Callable[[Board], SpaceSet]) -> Count:
    return lambda board, own, _: (own & kind(board)).bit_count()


def on_terrain(*terrains: Terrain) -> Count:
    return standing_on(lambda board: board.of(*terrains))


def _longest_row(board: Board, own: SpaceSet, everybodys: SpaceSet) -> int:
    sites = {board.xy(space) for space in spaces_in(own)}
    longest = 0
    for x, y in sites:
        for across, down in DIRECTIONS[:3]:
            length = 1
            while (x + across * length, y + down * length) in sites:
                length += 1
            longest = max(longest, length)
    return longest


_NEAR, EACH = (0, 2, 4, 4, 6, 6, 9), (0, 2, 4, 6, 9)
TILES = (
    TileRule(Tile.NEAR_TUNNELS, _NEAR, _touching(lambda board: board._tunnels)),
    TileRule(Tile.NEAR_LAKES, _NEAR, _touching(lambda board: board._lakes)),
    TileRule(Tile.NEAR_ENCOUNTERS, _NEAR, _touching(lambda board: board._encounters)),
    TileRule(Tile.ON_TUNNELS, (0, 2, 4, 6), standing_on(lambda board: board._tunnels)),
    TileRule(Tile.IN_A_ROW, EACH, _longest_row),
    TileRule(Tile.ON_FARMS_AND_TUNDRAS, EACH, on_terrain(Terrain.FARM, Terrain.TUNDRA)),
)


def structure_bonus(state: State, player: Player, further: SpaceSet = 0) -> int | None:
    """With `further` structures of the player's. None while the tile is unknown."""
    if state.bonus is None:
        return None
    tile = state.rules.tiles[state.bonus]
    count = tile.count(state.board, player._built | further, built_on(state) | further)
    return tile.coins[min(count, len(tile.coins) - 1)]
