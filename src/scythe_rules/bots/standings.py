"""Win rates over many games. They do not depend on the order in which the games ended."""

from collections import Counter, defaultdict

import attrs

from ..support.rates import Count, best_first, median_of
from ..support.rates import WinRate as WinRate
from ..support.text import printable
from .outcomes import Forfeit, Outcome

_FORFEITS_SHOWN = 5


@attrs.frozen
class Standings:
    """The result of an arena. `str(standings)` is the table.

    Attributes:
        games: The games played.
        stopped: How many of them reached the turn limit.
        median_rounds: The median length of the finished games, or None without any.
        median_winning_score: The median of their winners' scores, likewise.
        bots: The win rate of each bot, by name, best first.
        factions: Likewise for each faction that was dealt.
        mats: Likewise for each mat.
        forfeits: Every forfeit, by game.
        seed: The seed that plays the same games again.
    """

    games: int
    stopped: int
    median_rounds: float | None
    median_winning_score: float | None
    bots: dict[str, WinRate]
    factions: dict[str, WinRate]
    mats: dict[str, WinRate]
    forfeits: tuple[Forfeit, ...]
    seed: int

    def __str__(self) -> str:
        finished = self.games - self.stopped - len(self.forfeits)
        lines = [
            f"Games: {finished} finished, {len(self.forfeits)} forfeited, "
            f"{self.stopped} stopped at the turn limit.",
            f"Seed: {self.seed}",
        ]
        if finished:
            rounds, coins = self.median_rounds, self.median_winning_score
            lines.append(f"Medians: {rounds:g} rounds, and {coins:g} coins for the winner.")
        tables = {"bot": self.bots, "faction": self.factions, "mat": self.mats}
        width = max(map(len, [*tables, *self.bots, *self.factions, *self.mats]))
        for title, table in tables.items():
            lines += ["", f"{title:{width}}  games   wins    rate     95% interval  mean score"]
            lines += [
                f"{name:{width}} {row.games:6} {round(row.wins, 1):6g} {row.rate:7.1%}  "
                f"{row.low:6.1%} - {row.high:6.1%} {row.mean_score:11.1f}"
                for name, row in table.items()
            ]
        return "\n".join(map(printable, lines + self._forfeit_lines()))

    def _forfeit_lines(self) -> list[str]:
        lines = []
        for bot, count in Counter(each.bot for each in self.forfeits).items():
            shown = [each for each in self.forfeits if each.bot == bot][:_FORFEITS_SHOWN]
            lines += ["", f"Forfeits by {bot}: {count}"]
            lines += [f"  game {each.game}, as {each.faction}: {each.reason}" for each in shown]
            if count > len(shown):
                lines.append(f"  and {count - len(shown)} more")
        return lines


class Tally:
    """Adds games up as they end, keeping only counts."""

    def __init__(self) -> None:
        self._games = self._stopped = self._seed = 0
        self._rounds: Counter[int] = Counter()
        self._winning_scores: Counter[int] = Counter()
        self._forfeits: list[Forfeit] = []
        self._tables: list[defaultdict[str, Count]] = [defaultdict(Count) for _ in range(3)]

    def add(self, outcome: Outcome) -> None:
        winners = [seat for seat in outcome.seats if seat.place == 1]
        self._games += 1
        self._seed = outcome.seed
        if outcome.forfeit:
            self._forfeits.append(outcome.forfeit)
        elif outcome.finished:
            self._rounds[outcome.rounds] += 1
            self._winning_scores[winners[0].total] += 1
        else:
            self._stopped += 1
        for seat in outcome.seats:
            for table, name in zip(self._tables, (seat.bot, seat.faction, seat.mat), strict=True):
                table[str(name)].add(seat.total, seat.place, len(winners))

    def standings(self) -> Standings:
        rounds, coins = median_of(self._rounds), median_of(self._winning_scores)
        bots, factions, mats = (
            {name: count.win_rate() for name, count in sorted(table.items(), key=best_first)}
            for table in self._tables
        )
        forfeits = tuple(sorted(self._forfeits, key=lambda each: each.game))
        return Standings(
            self._games, self._stopped, rounds, coins, bots, factions, mats, forfeits, self._seed
        )
