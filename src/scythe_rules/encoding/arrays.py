"""Observations as flat arrays."""

import numpy as np
from numpy.typing import NDArray

from ..components.mats import MOST_PLAYERS
from ..engine.views import Observation, view
from ..model.state import State, seat_of
from .encoder import encoder_for
from .fields import Field, fields_for

_UINT8 = np.dtype(np.uint8)


def encode(observation: Observation) -> NDArray[np.uint8]:
    """A player's observation as a new flat array, whose parts `layout` names."""
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    if observation.faction is None:
        raise ValueError("an array counts the seats from its viewer's, and a spectator has none")
    return _encoded(observation.state, seat_of(observation.state, observation.faction))


def encode_seat(state: State, seat: int) -> NDArray[np.uint8]:
    """The encoded observation of a seat, without listing its moves."""
    return _encoded(view(state, seat), seat)


def _encoded(seen: State, seat: int) -> NDArray[np.uint8]:
    encoder = encoder_for(len(seen.players), seen.table.modules)
    return np.frombuffer(encoder.encode(seen, seat), _UINT8)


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
