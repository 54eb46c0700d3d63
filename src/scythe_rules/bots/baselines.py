"""What a bot is, and the two simple ones."""

from random import Random
from typing import Protocol

from .. import (
    Move,
    Observation,
    Phase,
    State,
    Verb,
    apply,
    determinize,
    legal_moves,
    score,
    sensible_moves,
)
from ..components.mats import MOST_STARS
from ..model.machine import BETWEEN_ACTIONS
from ..model.moves import PASS
from .plans import IN_ANY_ORDER, plans

COMMITTING = (Phase.DIAL, Phase.CARDS)
_MOVING = (Phase.MOVE, Phase.STEP)
_PAUSES = (*BETWEEN_ACTIONS, *_MOVING)


class Bot(Protocol):
    """Anything with this one method. There is no need to inherit from it.

    A bot that also has `hear(event)` is told each event of the game, as its player sees it.
    """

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
        require_a_decision(observation)
        moves = observation.sensible_moves
        return moves[int(self._rng.random() * len(moves))]


class GreedyBot:
    """Prices each choice in coins, by rules of thumb, and takes the dearest. It never searches."""

    def choose(self, observation: Observation) -> Move:
        """The first move of the plan that seems best, unless that ends the game and loses it."""
        require_a_decision(observation)
        state, sensible = observation.state, observation.sensible_moves
        moves = observation.legal_moves if state.phase in IN_ANY_ORDER else sensible
        if len(moves) == 1:
            return moves[0]
        best = plans(state, moves)[0][1][0]
        declinable = PASS in sensible or best.verb is Verb.OBJECTIVE or state.phase in COMMITTING
        near = declinable and len(state.player(state.to_act).stars) >= MOST_STARS - 2
        if near and state.phase not in _MOVING and _loses(observation, best):
            others = (route[0] for _, route in plans(state, moves, len(moves)))
            return next((move for move in others if not _loses(observation, move)), best)
        return best


def usual_move(state: State) -> Move:
    """What the rules of thumb choose."""
    moves = legal_moves(state) if state.phase in IN_ANY_ORDER else sensible_moves(state)
    return plans(state, moves)[0][1][0]


def _loses(observation: Observation, move: Move) -> bool:
    """Whether a move brings a sixth star and a defeat, with the rest of its action or without."""
    start, me = apply(determinize(observation, 0), move), observation.faction
    for declining in (True, False):
        state = start
        while state.to_act and state.phase not in _PAUSES:
            declines = declining and state.to_act is me and PASS in legal_moves(state)
            state = apply(state, PASS if declines else usual_move(state))
        if len(state.player(me).stars) < MOST_STARS or score(state)[0].faction is me:
            return False
    return True


def require_a_decision(observation: Observation) -> None:
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    if not observation.legal_moves:
        raise ValueError(f"{observation.faction} has no decision to make")
