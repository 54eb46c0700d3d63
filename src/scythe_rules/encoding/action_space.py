"""Moves as numbers."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..model import released
from ..model.moves import CATALOGUE, Move
from ..model.state import State, require_state

#: The number of actions of a game without modules. A move's number never changes.
ACTIONS: int = released.ACTIONS

_INT8 = np.dtype(np.int8)


def actions(game: State | None = None) -> int:
    """The number of actions of the game that this is a state of. Modules add theirs at the end."""
    if game is None:
        return ACTIONS
    require_state(game)
    return game.rules.size() if game.modules else ACTIONS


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


def to_move(action: SupportsIndex, game: State | None = None) -> Move:
    """The move with this number, which may be a NumPy integer. With modules, give a state too.

    Raises:
        ValueError: If the number is outside the action space.
    """
    try:
        number = operator.index(action)
    except TypeError:
        raise TypeError(f"an action is a whole number, not {type(action).__name__}") from None
    size = actions(game)
    if not 0 <= number < size:
        raise ValueError(f"{number} is not an action: they run from 0 to {size - 1}")
    return CATALOGUE[number]


def mask(moves: Iterable[Move], game: State | None = None) -> NDArray[np.int8]:
    """An entry for each action: 1 for these moves, such as `observation.legal_moves`, else 0.

    With modules, give a state of the game too, such as `observation.state`.
    """
    flags = bytearray(actions(game))
    for move in moves:
        number = move.number if type(move) is Move and move.number >= 0 else to_action(move)
        if number >= len(flags):
            raise ValueError(f"{str(move)!r} is a module's move: call mask(moves, state)")
        flags[number] = 1
    return np.frombuffer(flags, _INT8)
