"""One fixed action space, and observations as NumPy arrays. Needs the extra `numpy`."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from .. import extras
from ..components.mats import MOST_PLAYERS
from ..engine.views import Observation
from ..model import released
from ..model.moves import CATALOGUE, Move
from ..model.state import State, require_state, seat_of
from .encoder import encoder_for
from .fields import Field, fields_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
else:
    np = extras.require("numpy", extra="numpy")

__all__ = [
    "ACTIONS",
    "Field",
    "actions",
    "bounds",
    "encode",
    "layout",
    "mask",
    "to_action",
    "to_move",
]

#: The number of actions of a game without modules. A move's number never changes.
ACTIONS: int = released.ACTIONS

_INT8, _UINT8 = np.dtype(np.int8), np.dtype(np.uint8)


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


def encode(observation: Observation) -> NDArray[np.uint8]:
    """A player's observation as a new flat array, whose parts `layout` names."""
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    if observation.faction is None:
        raise ValueError("an array counts the seats from its viewer's, and a spectator has none")
    view = observation.state
    encoder = encoder_for(len(view.players), view.table.modules)
    return np.frombuffer(encoder.encode(view, seat_of(view, observation.faction)), _UINT8)


def layout(players: int | State) -> dict[str, Field]:
    """The parts of the encoding, by name and in order, for so many players or a state's game."""
    if isinstance(players, State):
        return dict(fields_for(len(players.players), players.modules))
    if players not in range(1, MOST_PLAYERS + 1):
        raise ValueError(f"a game has 1 to {MOST_PLAYERS} players, not {players!r}")
    return dict(fields_for(players))


def bounds(players: int | State) -> NDArray[np.uint8]:
    """The highest value of each entry of the encoding. Divide by it to scale to 0..1."""
    fields = layout(players).values()
    sizes = [field.stop - field.start for field in fields]
    return np.repeat(np.array([field.most for field in fields], _UINT8), sizes)
