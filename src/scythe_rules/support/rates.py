"""The arithmetic of many games, for the arena and for `stats`. It keeps only counts."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from statistics import NormalDist, median

import attrs

_Z = NormalDist().inv_cdf(0.975)
#: Student's t at the same level, for 1 to 4 degrees of freedom. Past these, a series is as good.
_FIRST_T = (12.706, 4.303, 3.182, 2.776)


@attrs.frozen
class WinRate:
    """How one player, faction or mat did.

    Attributes:
        games: The games that it played.
        wins: The games that it won. A shared win is split.
        rate: `wins / games`.
        low: The lower end of the rate's 95% confidence interval, by Wilson's method.
        high: The upper end.
        mean_score: Its mean final score.
    """

    games: int
    wins: float
    rate: float
    low: float
    high: float
    mean_score: float

    def __str__(self) -> str:
        return f"{self.rate:.1%} of {self.games} games ({self.low:.1%} to {self.high:.1%})"


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest near 0% and 100%."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (centre - spread if wins else 0.0, centre + spread if wins < games else 1.0)


def student(freedom: int) -> float:
    """How many standard errors a 95% interval reaches on either side of a mean."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def median_of(counts: Counter[int]) -> float | None:
    return median(counts.elements()) if counts else None


@attrs.define
class Count:
    """The sums for one name. They are exact, so the order of the games does not matter."""

    games: int = 0
    wins: Fraction = Fraction(0)
    coins: int = 0
    squares: int = 0

    def add(self, total: int, place: int, winners: int) -> None:
        self.games += 1
        self.wins += Fraction(place == 1, winners)
        self.coins += total
        self.squares += total**2

    def win_rate(self) -> WinRate:
        games, wins = self.games, float(self.wins)
        return WinRate(games, wins, wins / games, *wilson(wins, games), self.coins / games)

    def score_margin(self) -> float | None:
        """Half the width of the mean score's 95% interval. One game gives none."""
        if self.games < 2:
            return None
        spread = sqrt((self.games * self.squares - self.coins**2) / (self.games - 1))
        return student(self.games - 1) * spread / self.games


def best_first(entry: tuple[str, Count]) -> tuple[Fraction, str]:
    """A key to sort names and their counts by the rate of wins."""
    name, count = entry
    return -count.wins / count.games, name
