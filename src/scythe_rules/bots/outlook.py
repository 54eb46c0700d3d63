"""How a game that is still going on is likely to end."""

from __future__ import annotations

from collections.abc import Callable

from .. import score
from ..components.names import Faction, Star
from ..model.state import State
from .appraisal import Appraisal

_USUAL_GOALS = frozenset(Star)
#: A win counts for so many coins besides its margin.
WINNING = 10.0
#: The share of today's score that counts at the start of the game, and near its end.
_SCORE = 0.3, 0.7
#: What else tells the final score: a count, and the coins for each at the start and near the end.
#: The weights are rounded from a least-squares fit to games of `greedy` against itself.
_SIGNS: tuple[tuple[Callable[[Appraisal], float], float, float], ...] = (
    (lambda prices: len(prices.me.stars), 5.0, 1.5),
    (lambda prices: prices.me.coins, 0.8, 0.2),
    (lambda prices: min(prices.me.popularity, 13), 1.2, 1.3),
    (lambda prices: prices.me.power, 1.5, 0.1),
    (lambda prices: min(len(prices.me.hand), 5), 2.0, 0.2),
    (lambda prices: len(prices.me.upgrades), 5.0, 1.7),
    (lambda prices: len(prices.me.mechs), 10.0, 3.0),
    (lambda prices: bool(prices.me.mechs), 7.0, 7.0),
    (lambda prices: len(prices.me.structures), 4.0, 2.3),
    (lambda prices: len(prices.me.recruits), 6.0, 3.3),
    (lambda prices: min(len(prices.me.workers), 5), 2.5, 2.0),
    (lambda prices: prices.me.factory_card is not None, 4.5, 1.0),
    (lambda prices: sum([prices.store(k, prices.stock[k]) for k in prices.bargains]), 1.0, 0.25),
)


def lead(state: State, faction: Faction) -> float:
    """By how many coins a player is likely to beat the best opponent."""
    scores = {Faction(each.faction): each for each in score(state)}
    totals = {
        name: each.total if state.is_over else _forecast(Appraisal(state, name), each.total)
        for name, each in scores.items()
    }
    margin = totals.pop(faction) - max(totals.values(), default=0.0)
    if state.is_over:
        margin += WINNING if scores[faction].place == 1 else -WINNING
    return margin


def _forecast(prices: Appraisal, total: float) -> float:
    early, late = prices.early, prices.late
    forecast = total * (_SCORE[0] * early + _SCORE[1] * late)
    for count, at_first, at_last in _SIGNS:
        forecast += count(prices) * (at_first * early + at_last * late)
    # The signs tell of the usual goals. A module's own are known only by their progress.
    others = [(x, goal.count) for x, goal in prices.open_goals.items() if x not in _USUAL_GOALS]
    return forecast + sum([prices.towards(*each) for each in others])
