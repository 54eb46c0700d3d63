"""One fixed action space, and observations as NumPy arrays. Needs the extra `numpy`."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from .. import extras
from ..components.names import Faction
from ..engine.views import Observation
from ..model.moves import CATALOGUE, Move
from ..model.state import seat_of
from .encoder import Writer
from .fields import Field, fields_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
else:
    np = extras.require("numpy", extra="numpy")

__all__ = ["ACTIONS", "Field", "bounds", "encode", "layout", "mask", "to_action", "to_move"]

#: The number of actions. They are numbered from 0, and a move's number never changes.
ACTIONS: int = len(CATALOGUE)

_INT8, _UINT8 = np.dtype(np.int8), np.dtype(np.uint8)


def to_action(move: Move) -> int:
    """The number of a move.

    Raises:
        ValueError: If no game allows the move, so that it has none.
    """
    if not isinstance(move, Move):
        raise TypeError(f"expected a Move, not {type(move).__name__}")
    if move.number < 0:
        raise ValueError(f"no game allows {str(move)!r}, so it has no number")
    return move.number


def to_move(action: SupportsIndex) -> Move:
    """The move with this number, which may be a NumPy integer.

    Raises:
        ValueError: If the number is outside the action space.
    """
    try:
        number = operator.index(action)
    except TypeError:
        raise TypeError(f"an action is a whole number, not {type(action).__name__}") from None
    if not 0 <= number < ACTIONS:
        raise ValueError(f"{number} is not an action: they run from 0 to {ACTIONS - 1}")
    return CATALOGUE[number]


def mask(moves: Iterable[Move]) -> NDArray[np.int8]:
    """An entry for each action: 1 for these moves, such as `observation.legal_moves`, else 0."""
    flags = bytearray(ACTIONS)
    for move in moves:
        flags[move.number if type(move) is Move and move.number >= 0 else to_action(move)] = 1
    return np.frombuffer(flags, _INT8)


def encode(observation: Observation) -> NDArray[np.uint8]:
    """An observation as a new flat array, whose parts `layout` names."""
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    view = observation.state
    writer = Writer(seat_of(view, observation.faction), len(view.players))
    return np.frombuffer(writer.write(view), _UINT8)


def layout(players: int) -> dict[str, Field]:
    """The parts of the encoding for this number of players, by name and in order."""
    if players not in range(1, len(Faction) + 1):
        raise ValueError(f"a game has 1 to {len(Faction)} players, not {players!r}")
    return fields_for(players)


def bounds(players: int) -> NDArray[np.uint8]:
    """The highest value of each entry of the encoding. Divide by it to scale to 0..1."""
    fields = layout(players).values()
    sizes = [field.stop - field.start for field in fields]
    return np.repeat(np.array([field.most for field in fields], _UINT8), sizes)
