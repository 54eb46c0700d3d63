"""What a bot is, and the two simple ones."""

from random import Random
from typing import Protocol

from .. import Faction, Move, Observation, Phase, Verb, determinize
from ..model.moves import PASS
from .appraisal import Appraisal
from .lineups import without_automa
from .plans import IN_ANY_ORDER, Route, plans
from .prices import GUESSED
from .turns import NEAR_THE_END, endings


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
        decider(observation)
        moves = observation.sensible_moves
        return moves[int(self._rng.random() * len(moves))]


class GreedyBot:
    """Prices each choice in coins, by rules of thumb, and takes the dearest."""

    def __init__(self) -> None:
        self._table = GUESSED
        self._latest: Appraisal | None = None
        #: What is left of a plan, and whose turn it was made in.
        self._route: Route = ()
        self._turn: object = None

    def choose(self, observation: Observation) -> Move:
        """The next move of the plan that seems best, unless that ends the game and loses it."""
        faction, state = decider(observation), observation.state
        route = self._route if self._turn == (state.turn, faction) else ()
        if not route or route[0] not in observation.legal_moves:
            any_order = state.phase in IN_ANY_ORDER
            route = observation.legal_moves if any_order else observation.sensible_moves
            if len(route) > 1:
                route = self._plan(observation, faction, route)
        self._route, self._turn = route[1:], (state.turn, faction)
        return route[0]

    def _plan(self, observation: Observation, faction: Faction, moves: Route) -> Route:
        state = observation.state
        if state.phase is Phase.STEP and PASS in moves:
            return (PASS,)
        if careful := _may_end(observation, faction):
            state = determinize(observation, 0)
        self._latest = now = Appraisal(state, faction, self._table.at(state), self._latest)
        return [*endings(now, 1)][-1].route if careful else plans(now, moves)[0][1]


def _may_end(observation: Observation, faction: Faction) -> bool:
    """Whether this may be the last chance to turn a sixth star down."""
    state, moves = observation.state, observation.sensible_moves
    stars = len(state.player(faction).stars)
    # A gain is only refusable if it would bring that star. A module's goal may give no warning.
    refusable = PASS in moves and state.phase is not Phase.MOVE
    return stars >= NEAR_THE_END and (
        refusable
        or any(move.verb is Verb.OBJECTIVE for move in moves)
        or bool(without_automa(state.modules))
    )


def decider(observation: Observation) -> Faction:
    """The observer, who must have a decision to make."""
    if not isinstance(observation, Observation):
        raise TypeError(f"expected an Observation from observe, not {type(observation).__name__}")
    if not observation.faction or not observation.legal_moves:
        raise ValueError(f"{observation.faction} has no decision to make")
    return observation.faction
