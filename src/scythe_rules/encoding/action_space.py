"""Moves as numbers."""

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
    if type(game) is not State:
        require_state(game)
    return len(game.rules.catalogue()) if game.table.modules else ACTIONS


def to_action(move: Move, game: State | None = None) -> int:
    """The number of a move. For one that another package adds, give a state of the game too.

    Raises:
        ValueError: If the move has none, since the game cannot allow it.
    """
    if not isinstance(move, Move):
        raise TypeError(f"expected a Move, not {type(move).__name__}")
    if game is not None:
        require_state(game)
    number = move.number if game is None or not game.modules else game.rules.number_of(move)
    if number < 0:
        games = "this game never" if game else "no game without another package's module"
        raise ValueError(f"{games} allows {str(move)!r}, so it has no number")
    return number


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
    return game.rules.catalogue()[number] if game and game.table.modules else CATALOGUE[number]


def mask(moves: Iterable[Move], game: State | None = None) -> NDArray[np.int8]:
    """An entry for each action: 1 for these moves, such as `observation.legal_moves`, else 0.

    With modules, give a state of the game too, such as `observation.state`.
    """
    flags = bytearray(actions(game))
    for move in moves:
        number = move.number if type(move) is Move else -1
        if not 0 <= number < ACTIONS:
            number = to_action(move, game)
        if number >= len(flags):
            raise ValueError(f"{str(move)!r} is a module's move: call mask(moves, state)")
        flags[number] = 1
    return np.frombuffer(flags, _INT8)
