"""The strongest bot: a tree search over whole turns, with the hidden cards dealt at random."""

from math import isqrt
from random import Random

from .. import queries
from ..engine.guessing import determinize
from ..engine.play import apply_unchecked, legal_moves
from ..engine.views import Observation
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State
from .baselines import COMMITTING, require_a_decision
from .lines import Route, Search, distinct, reflex

BUDGET = 24
_MOST_DEPTH = 6


def checked_budget(budget: int) -> int:
    if isinstance(budget, bool) or not isinstance(budget, int):
        raise TypeError(f"budget must be a whole number, not {type(budget).__name__}")
    if budget < 1:
        raise ValueError(f"budget must be at least 1, not {budget}")
    return budget


class MCTSBot:
    """Searches its own next turns, and judges where they lead as `evaluate` does.

    Args:
        budget: The most positions whose turns are simulated, for one plan.
        seed: Settles the deals.
    """

    def __init__(self, *, budget: int = BUDGET, seed: int = 0) -> None:
        self._budget, self._rng = checked_budget(budget), Random(seed)
        #: What is left of the plan for this turn.
        self._route: Route = ()
        self._turn = -1

    def choose(self, observation: Observation) -> Move:
        """The next move of the plan that did best in the search."""
        require_a_decision(observation)
        route, moves = self._route, observation.sensible_moves
        if not (
            route and self._turn == observation.state.turn and route[0] in observation.legal_moves
        ):
            route = moves if len(moves) == 1 else self._plan(observation)
        self._route, self._turn = route[1:], observation.state.turn
        return route[0]

    def _plan(self, observation: Observation) -> Route:
        return ranked(observation, self._budget, self._rng)[0]


def ranked(observation: Observation, budget: int, rng: Random) -> list[Route]:
    """The search's favourite, and then the others as they look without a search."""
    assert observation.faction
    state = determinize(observation, rng.getrandbits(48))
    search = Search(state, observation.faction, rng)
    if state.phase in COMMITTING:
        return _commitments(observation, search, rng, min(16, budget))
    # What is left of a turn has fewer ways to go.
    budget = budget if state.phase is Phase.SECTION else (budget + 2) // 3
    depth = min(_MOST_DEPTH, isqrt(2 * (budget - 1) // 3)) * (state.on_turn is state.to_act)
    lines = search.turns(state, 3 if depth else 2)
    best = search.deepen(lines, budget // max(1, depth), depth * (len(lines) > 1))
    return list(dict.fromkeys(line.turns[0] for line in (best, *distinct(lines, len(lines)))))


def _commitments(observation: Observation, search: Search, rng: Random, deals: int) -> list[Route]:
    """The dial and cards that do best over so many deals."""
    states = [determinize(observation, rng.getrandbits(48)) for _ in range(3 * deals)]
    start = states[0]
    if deals < 3:
        return [(reflex(start),)]
    routes: list[Route] = [(move,) for move in legal_moves(start) if move.verb is Verb.PLAY]
    for dial in [move for move in legal_moves(start) if move.verb is Verb.DIAL]:
        routes += [(dial, cards) for cards in legal_moves(apply_unchecked(start, dial))]
    if start.on_turn is not start.to_act:
        # A deal has an attacker commit at random, where a real one means to win.
        def thrift(state: State) -> int:
            attacker = _fought(state, routes[0], False).player(start.on_turn)
            return attacker.power + sum(attacker.hand) - sum(state.player(start.on_turn).hand)

        if not queries.automa(start):
            states.sort(key=thrift)
    totals = dict.fromkeys(routes, 0.0)
    for number, state in enumerate(states[:deals]):
        for route in totals:
            totals[route] += search.worth(_fought(state, route, number % 2 == 0))
        if number % 4 == 3:
            totals = dict(sorted(totals.items(), key=lambda x: -x[1])[: max(8, len(totals) // 2)])
    return sorted(totals, key=totals.__getitem__, reverse=True)


def _fought(state: State, route: Route, all_in: bool) -> State:
    """After the combat, against a defender who commits all there is or only what seems enough."""
    for move in route:
        state = apply_unchecked(state, move)
    while state.phase in (*COMMITTING, Phase.RETREAT):
        moves = legal_moves(state)
        most = all_in and state.phase in COMMITTING and state.to_act is not state.on_turn
        state = apply_unchecked(
            state, max(moves, key=lambda x: sum(x.args)) if most else reflex(state)
        )
    return state
