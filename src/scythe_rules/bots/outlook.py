"""How a game that is still going on is likely to end."""

from __future__ import annotations

from collections.abc import Callable

from ..components.names import Resource
from ..model.state import State
from ..rules.scoring import score
from .appraisal import Appraisal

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
    (lambda prices: sum([prices.store(k, prices.stock[k.number]) for k in Resource]), 1.0, 0.25),
)


def lead(state: State, seat: int) -> float:
    """By how many coins the player at a seat is likely to beat the best opponent."""
    scores = {each.faction: each for each in score(state)}
    totals = [float(scores[player.faction].total) for player in state.players]
    if not state.is_over:
        totals = [_forecast(Appraisal(state, each), total) for each, total in enumerate(totals)]
    margin = totals.pop(seat) - max(totals, default=0.0)
    if state.is_over:
        margin += WINNING if scores[state.players[seat].faction].place == 1 else -WINNING
    return margin


def _forecast(prices: Appraisal, total: float) -> float:
    early, late = prices.early, prices.late
    forecast = total * (_SCORE[0] * early + _SCORE[1] * late)
    for count, at_first, at_last in _SIGNS:
        forecast += count(prices) * (at_first * early + at_last * late)
    return forecast
