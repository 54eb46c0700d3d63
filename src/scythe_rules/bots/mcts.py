"""Monte Carlo tree search over determinizations, guided by the heuristic of `greedy`."""

from __future__ import annotations

from collections import deque
from math import log, sqrt
from random import Random

import attrs

from ..engine.guessing import determinize
from ..engine.play import apply_unchecked, legal_moves
from ..engine.sensible import sensible_moves
from ..engine.views import Observation
from ..model.machine import Phase
from ..model.moves import Move
from ..model.state import State
from .baselines import shortlist
from .outlook import lead
from .plans import IN_ANY_ORDER, Plan, plans

_Route = tuple[Move, ...]

BUDGET = 12
#: How many rounds a simulation plays before the position is judged.
HORIZON = 3
#: A plan that the heuristic puts so many coins behind its favourite is not worth a simulation.
HOPELESS = 6.0
#: How much of the heuristic's own opinion counts beside the simulations'.
PRIOR = 0.7
#: The spread of a simulation's result, in coins.
EXPLORATION = 8.0
#: The decisions that shape a game. The heuristic makes the others alone.
_SEARCHED = frozenset(
    {
        Phase.SECTION,
        Phase.MOVE,
        Phase.CHOICE,
        Phase.ENCOUNTER,
        Phase.FACTORY,
        Phase.DIAL,
        Phase.DEPLOY,
    }
)


@attrs.define
class _Node:
    """A sequence of the searcher's own plans. It stands for every state that they may lead to."""

    visits: int = 0
    total: float = 0.0
    children: dict[_Route, _Node] = attrs.Factory(dict)

    def merit(self, prior: float) -> float:
        return (self.total + PRIOR * prior * sqrt(self.visits)) / self.visits


class MCTSBot:
    """Searches a tree of its own plans, dealing the hidden cards afresh for each pass.

    Args:
        budget: The most simulations for one decision.
        seed: Settles the deals.
    """

    def __init__(self, *, budget: int = BUDGET, seed: int = 0) -> None:
        if isinstance(budget, bool) or not isinstance(budget, int):
            raise TypeError(f"budget must be a whole number, not {type(budget).__name__}")
        if budget < 1:
            raise ValueError(f"budget must be at least 1, not {budget}")
        self._budget = budget
        self._rng = Random(seed)
        #: The loads and steps that are left of the plan chosen last.
        self._route: deque[Move] = deque()

    def choose(self, observation: Observation) -> Move:
        """The next move of the plan that did best in the simulations."""
        route = self._route
        if route and observation.state.phase is Phase.STEP and route[0] in observation.legal_moves:
            return route.popleft()
        choices = _promising(shortlist(observation, _width(self._budget)))
        searched = observation.state.phase in _SEARCHED
        self._route = deque(self._search(observation, choices) if searched else choices[0][1])
        return self._route.popleft()

    def _search(self, observation: Observation, choices: list[Plan]) -> _Route:
        """Every plan meets the same deals, so that luck cancels out. The worst drop out in turn."""
        nodes = {route: _Node() for _, route in choices}
        left = self._budget
        while 1 < len(choices) <= left:
            for _ in range(max(1, 2 * left // (len(choices) * (len(choices) + 1) - 2))):
                state = determinize(observation, self._rng.getrandbits(48))
                for _, route in choices:
                    _simulate(state, route, nodes[route])
                left -= len(choices)
            choices = sorted(choices, key=lambda plan: -nodes[plan[1]].merit(plan[0]))[:-1]
        return choices[0][1]


def _width(simulations: int) -> int:
    """How many plans so many simulations can tell apart."""
    return max(1, int(sqrt(2 * simulations)))


def _promising(choices: list[Plan]) -> list[Plan]:
    return [plan for plan in choices if plan[0] > choices[0][0] - HOPELESS]


def _simulate(state: State, route: _Route, node: _Node) -> None:
    """Down the tree to a new node, on by the heuristic to the horizon, and back up."""
    faction, path = state.to_act, [node]
    assert faction
    horizon = state.turn + HORIZON * len(state.players)
    state = _follow(state, route)
    while not state.is_over and state.turn < horizon:
        moves = legal_moves(state) if state.phase in IN_ANY_ORDER else sensible_moves(state)
        if node.visits and state.to_act is faction and state.phase in _SEARCHED and len(moves) > 1:
            route = _select(node, _promising(plans(state, moves, _width(node.visits // 2))))
            node = node.children.setdefault(route, _Node())
            path.append(node)
        else:
            route = plans(state, moves)[0][1]
        state = _follow(state, route)
    result = lead(state, faction)
    for visited in path:
        visited.visits += 1
        visited.total += result


def _select(node: _Node, choices: list[Plan]) -> _Route:
    """The best plan not yet tried, or else the one with the highest upper confidence bound."""
    bounds = {}
    for prior, route in choices:
        child = node.children.get(route)
        if child is None:
            return route
        bounds[route] = child.merit(prior) + EXPLORATION * sqrt(log(node.visits) / child.visits)
    return max(bounds, key=bounds.__getitem__)


def _follow(state: State, route: _Route) -> State:
    for move in route:
        if move not in legal_moves(state):
            break  # The first step has closed the way for the second.
        state = apply_unchecked(state, move)
    return state
