"""What a bot is, and the two simple ones."""

from __future__ import annotations

from random import Random
from typing import Protocol

from ..engine.views import Observation
from ..model.moves import Move
from .plans import IN_ANY_ORDER, Plan, plans


class Bot(Protocol):
    """Anything with this one method. There is no need to inherit from it."""

    def choose(self, observation: Observation) -> Move:
        """One of `observation.legal_moves`."""
        ...


class RandomBot:
    """Picks any sensible move, each as likely as the next.

    Args:
        seed: Settles its choices.
    """

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = Random(seed)

    def choose(self, observation: Observation) -> Move:
        """One of the sensible moves."""
        _require_a_decision(observation)
        moves = observation.sensible_moves
        return moves[int(self._rng.random() * len(moves))]


class GreedyBot:
    """Prices each choice in coins, by rules of thumb, and takes the dearest. It never searches."""

    def choose(self, observation: Observation) -> Move:
        """The first move of the plan that seems best."""
        _, moves = shortlist(observation, 1)[0]
        return moves[0]


def shortlist(observation: Observation, most: int) -> list[Plan]:
    """The heuristic's best few plans for the observer."""
    _require_a_decision(observation)
    state = observation.state
    moves = observation.legal_moves if state.phase in IN_ANY_ORDER else observation.sensible_moves
    return plans(state, moves, most)


def _require_a_decision(observation: Observation) -> None:
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    if not observation.legal_moves:
        raise ValueError(f"{observation.faction} has no decision to make")
