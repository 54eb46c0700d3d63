"""The best turns of a position, each tried on several deals."""

from collections.abc import Iterable
from math import isqrt, sqrt
from random import Random
from statistics import fmean, stdev

import attrs

from .. import Observation, State, legal_moves
from ..engine.search import outcomes
from ..records.turns import Turn
from .baselines import decider
from .chances import chances
from .fights import FIGHTING
from .lines import VALUE
from .mcts import BUDGET, WIDE, checked_budget, ranked, search_of
from .plans import Route
from .prices import FITTED, GUESSED
from .turns import reflex

_TURNS, _DEPTH = 5, 2
#: In coins: how far apart two equally good turns are judged, even on the same deals.
_DOUBT = 1.0
#: What a turn is said to lose if it throws the game away.
_MOST_LOSS = 30.0


@attrs.frozen
class Advice:
    """One turn, and what it is worth.

    Attributes:
        turn: The turn, from the observer's view and as far as it can be said in advance.
        value: The chance to win after it.
        margin: How far `value` may be off by the luck of the deals: two standard errors.
        loss: How many coins of the final lead it gives away, beside the best turn.
        noise: The `loss` that luck and the search's own errors could explain.
    """

    turn: Turn
    value: float
    margin: float
    loss: float
    noise: float


def analyse(observation: Observation, *, budget: int = BUDGET, seed: int = 0) -> list[Advice]:
    """The best few turns of the observer's, best first. In mid-turn, the best ways to go on.

    Args:
        observation: The view of the player who has to decide.
        budget: As for `MCTSBot`. A larger one also tries each turn on more deals.
        seed: Settles the deals.
    """
    decider(observation)
    rng = Random(seed)
    routes = ranked(observation, checked_budget(budget), rng)[:_TURNS]
    found = weighed(observation, routes, budget, rng).values()
    return [each for n, each in enumerate(found) if each.turn not in [x.turn for x in found][:n]]


def weighed(
    observation: Observation, routes: Iterable[Route], budget: int, rng: Random
) -> dict[Route, Advice]:
    """Best first. Every turn meets the same deals, so that luck cancels out."""
    view, faction = observation.state, decider(observation)
    depth = _DEPTH if view.on_turn is faction and view.phase not in FIGHTING else 0
    worths: dict[Route, list[float]] = {route: [] for route in routes}
    ends: dict[Route, list[State]] = {route: [] for route in worths}
    # Both tables of prices are heard, so that a quirk of one shows as noise.
    for table in (FITTED, GUESSED) * max(1, isqrt(budget // 8)) * (1 if depth else 4):
        search = search_of(observation, rng, table)
        for route in worths:
            line = search.finished(search.start.state, route)
            ends[route].append(line.last.end.state)
            values = [line.value]
            for _ in range(depth):
                line = max(search.following(line, WIDE), key=VALUE)
                values.append(line.value)
            worths[route].append(fmean(values))
    order = sorted(worths, key=lambda route: -sum(worths[route]))
    # Chances are counted from the best turn that leaves the game going, so that they fall in order.
    mark = next((x for x in order if not any(end.is_over for end in ends[x])), order[0])
    seat, found = view.players.index(view.player(faction)), {}
    for route in order:
        pairs = zip(worths[order[0]], worths[route], strict=True)
        losses = [min(best - own, _MOST_LOSS) for best, own in pairs]
        change = fmean(worths[route]) - fmean(worths[mark])
        values = [
            chances(end if end.is_over else usual, faction, change)[seat]
            for end, usual in zip(ends[route], ends[mark], strict=True)
        ]
        turn, noise = _turn(view, route), _error(losses) + _DOUBT
        found[route] = Advice(turn, fmean(values), _error(values), fmean(losses), noise)
    return found


def _error(samples: list[float]) -> float:
    return 2 * stdev(samples) / sqrt(len(samples))


def _turn(view: State, route: Route) -> Turn:
    script = iter(route)

    def following(state: State) -> Route:
        move = next(script, None)
        return (move if move and move in legal_moves(state) else reflex(state),)

    return Turn(view, *next(outcomes(view, following)))
