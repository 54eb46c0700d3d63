"""The board as planes. Every piece is read from the flat array, so they hold no more than it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..components.board import DIRECTIONS, Board
from ..components.names import Faction, Space, Terrain
from ..engine.views import Observation
from ..model.state import State, require_state
from .arrays import encode
from .fields import MORE, Field, fields_for

_SIDES = ("east", "south-east", "south-west", "west", "north-west", "north-east")


class _Grid(NamedTuple):
    channels: tuple[str, ...]
    cells: dict[Space, tuple[int, int]]
    #: The planes with the map alone.
    empty: NDArray[np.uint8]
    #: The entries of the flat array that lie on a space, and the index of each in the planes.
    sources: NDArray[np.intp]
    targets: NDArray[np.intp]


def _cells(board: Board) -> dict[Space, tuple[int, int]]:
    """Each row is shifted by half a hex, so that a side of a hex is the same step everywhere."""
    places = [(y, (x - y) // 2) for x, y in map(board.xy, board.spaces)]
    top, left = map(min, zip(*places, strict=True))
    return {s: (row - top, col - left) for s, (row, col) in zip(board.spaces, places, strict=True)}


def _map(board: Board) -> dict[str, list[Space]]:
    """For each channel that no move changes, the spaces that it marks."""
    marked = {f"terrain[{x}]": [s for s in board.spaces if board.terrain(s) is x] for x in Terrain}
    marked["tunnel"] = list(board.tunnels)
    banks = [*board.rivers, *(pair[::-1] for pair in board.rivers)]
    for side, step in zip(_SIDES, DIRECTIONS, strict=True):
        beyond = {space: tuple(np.add(board.xy(space), step)) for space in board.spaces}
        marked[f"river[{side}]"] = [one for one, other in banks if beyond[one] == board.xy(other)]
    return marked


def _pieces(board: Board, fields: dict[str, Field]) -> Iterator[tuple[str, int, Space]]:
    """A channel, an index and a space for each entry that names a space, or a faction's base."""
    places: dict[Any, Space] = {space: space for space in board.spaces} | board._homes
    for name, field in fields.items():
        for axis, names in enumerate(field.axes):
            # A player's `base` has an axis of the bases alone, and repeats its `faction`.
            if names == board.spaces or type(names[0]) is Faction:
                for index, labels in enumerate(product(*field.axes), field.start):
                    rest = " ".join(map(str, labels[:axis] + labels[axis + 1 :]))
                    channel = name.replace(MORE, "") + (f"[{rest}]" if rest else "")
                    if labels[axis] in places:
                        yield channel, index, places[labels[axis]]


@lru_cache(maxsize=256)
def _laid_out(board: Board, players: int, modules: tuple[str, ...]) -> _Grid:
    cells, marked = _cells(board), _map(board)
    pieces = list(_pieces(board, fields_for(players, modules)))
    names = tuple(dict.fromkeys([*marked, *(channel for channel, _, _ in pieces)]))
    empty = np.zeros((len(names), *np.max(list(cells.values()), axis=0) + 1), np.uint8)
    for channel, spaces in enumerate(marked.values()):
        for space in spaces:
            empty[channel][cells[space]] = 1
    sources = np.array([index for _, index, _ in pieces])
    targets = np.array([(names.index(channel), *cells[space]) for channel, _, space in pieces])
    return _Grid(names, cells, empty, sources, np.ravel_multi_index(tuple(targets.T), empty.shape))


def _grid_of(game: State) -> _Grid:
    require_state(game)
    return _laid_out(game.board, len(game.players), game.modules)


def planes(observation: Observation) -> NDArray[np.uint8]:
    """What a player sees on the board, as a new array by channel, row and column."""
    array = encode(observation)
    grid = _grid_of(observation.state)
    values = array[grid.sources]
    laid: NDArray[np.uint8] = grid.empty.copy()
    # A base that Vesna or Fenris took is also that of an absent faction, whose entry is 0.
    there = values.nonzero()
    laid.put(grid.targets[there], values[there])
    return laid


def channels(game: State) -> tuple[str, ...]:
    """The names of the planes, in order, for the game that this is a state of."""
    return _grid_of(game).channels


def cell(space: Space | str, game: State) -> tuple[int, int]:
    """The row and column of a space in the planes of the game that this is a state of.

    Raises:
        ValueError: If the space is not on the board.
    """
    cells = _grid_of(game).cells
    if Space(space) not in cells:
        raise ValueError(f"{space} is not on the board")
    return cells[Space(space)]
