"""Adding games up as they come, keeping only counts and what has to be named."""

from __future__ import annotations

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from statistics import fmean
from typing import TypeVar

import attrs

from ..components.names import Ending, Star
from ..errors import Reason
from ..languages import language
from ..notation.vocabulary import quoted, tidy
from ..support.rates import Count, WinRate, best_first, median_of
from .files import files_in, games_in
from .games import CAUSES, LeftOut, Place, Result, Seat, results

_Key = TypeVar("_Key", Ending, Star, int)
_PLACES_KEPT = 5


@attrs.frozen
class Row(WinRate):
    """A win rate, with what an event wants besides."""

    shared: int
    score_margin: float | None
    mean_place: float
    mean_bid: float | None


@attrs.frozen
class Rounds:
    """The rounds in which something happened, `count` times in all."""

    count: int
    median: float | None
    mean: float
    least: int
    most: int


@attrs.frozen
class Remark:
    """Something to know about `games` of the counted games, and the places of the first few."""

    message: str
    games: int = 0
    places: tuple[Place, ...] = ()


@attrs.frozen
class Stats:
    """What `stats` found. `str` gives the tables, and docs/stats.md describes the parts.

    Attributes:
        games: How many games are counted: those that are legal and finished.
        shared_wins: How many of them have several winners.
        players: How each person did, by name, from the most wins.
        factions: Likewise for each faction, from the best rate of wins.
        mats: Likewise for each mat.
        pairs: Likewise for each faction with a mat, such as `"nordic industrial"`.
        rounds: The length of the recorded games, or None without any.
        endings: Their length, by how they ended.
        stars: When stars were placed, by goal.
        star_order: When players placed their first star, their second and so on.
        left_out: Every game and file that is not counted, by cause.
        remarks: What was assumed or passed over in the games that are counted.
        lang: The language of the messages and the tables.
    """

    games: int
    shared_wins: int
    players: dict[str, Row]
    factions: dict[str, Row]
    mats: dict[str, Row]
    pairs: dict[str, Row]
    rounds: Rounds | None
    endings: dict[str, Rounds]
    stars: dict[str, Rounds]
    star_order: dict[str, Rounds]
    left_out: dict[str, tuple[LeftOut, ...]]
    remarks: tuple[Remark, ...]
    lang: str

    def __str__(self) -> str:
        from .tables import stats_text  # It needs this module.

        return stats_text(self)


@attrs.define
class _Count(Count):
    shared: int = 0
    places: int = 0
    auctions: int = 0
    bids: int = 0

    def add_seat(self, seat: Seat, game: Result) -> None:
        self.add(seat.score.total, seat.score.place, game.winners)
        self.shared += seat.score.place == 1 < game.winners
        self.places += seat.score.place
        self.auctions += any(each.score.bid for each in game.seats)
        self.bids += seat.score.bid

    def row(self) -> Row:
        return Row(
            **attrs.asdict(self.win_rate()),
            shared=self.shared,
            score_margin=self.score_margin(),
            mean_place=self.places / self.games,
            mean_bid=self.bids / self.auctions if self.auctions else None,
        )


def _most_wins_first(entry: tuple[str, _Count]) -> tuple[Fraction | float | str, ...]:
    name, count = entry
    return -count.wins, count.places / count.games, -count.coins / count.games, name


def _rounds(counts: Counter[int]) -> Rounds:
    mean = fmean(counts.elements())
    return Rounds(counts.total(), median_of(counts), mean, min(counts), max(counts))


def _by_name(table: Mapping[_Key, Counter[int]]) -> dict[str, Rounds]:
    """From the earliest."""
    rounds = {str(name): _rounds(table[name]) for name in sorted(table)}
    return dict(sorted(rounds.items(), key=lambda entry: (entry[1].median, entry[1].mean)))


def _mark(game: Result) -> int:
    """Equal for two copies of a game, be they records or sheets."""
    scores = ((seat.faction, seat.score) for seat in game.seats)
    return hash(frozenset((x, y.total, y.coins, y.for_stars, y.for_territories) for x, y in scores))


class Tally:
    def __init__(self, lang: str) -> None:
        self.games = self._shared_wins = 0
        self._lang = language(lang).code
        self._tables: list[defaultdict[str, _Count]] = [defaultdict(_Count) for _ in range(4)]
        self._endings = defaultdict[Ending, Counter[int]](Counter)
        self._stars = defaultdict[Star, Counter[int]](Counter)
        self._star_order = defaultdict[int, Counter[int]](Counter)
        self._left_out: dict[str, list[LeftOut]] = {cause: [] for cause in CAUSES}
        self._remarks: dict[Reason, Remark] = {}
        self._spellings: dict[str, str] = {}
        self._marks: set[int] = set()

    def person(self, name: str | None) -> str | None:
        """As that person was first written, whatever the letter case and the spaces."""
        if name is None:
            return None
        key = unicodedata.normalize("NFKC", tidy(name)).casefold()
        return self._spellings.setdefault(" ".join(key.split()), name)

    def add(self, game: Result | LeftOut) -> None:
        if isinstance(game, LeftOut):
            self._left_out[game.cause].append(game)
            return
        self.games += 1
        self._shared_wins += game.winners > 1
        for seat in game.seats:
            pair = seat.faction and seat.mat and f"{seat.faction} {seat.mat}"
            names = (self.person(seat.person), seat.faction, seat.mat, pair)
            for table, name in zip(self._tables, names, strict=True):
                if name:
                    table[str(name)].add_seat(seat, game)
        if game.ending and game.rounds is not None:
            self._endings[game.ending][game.rounds] += 1
        for each in game.stars:
            self._stars[each.star][each.round] += 1
            self._star_order[each.order][each.round] += 1
        for reason in dict.fromkeys((*game.remarks, *self._doubts(game))):
            old = self._remarks.get(reason) or Remark(reason.text(self._lang))
            places = (*old.places, game.place)[:_PLACES_KEPT]
            self._remarks[reason] = Remark(old.message, old.games + 1, places)
        self._marks.add(_mark(game))

    def _doubts(self, game: Result) -> Iterator[Reason]:
        """What an organiser should look at before trusting the tables."""
        people = [self.person(seat.person) for seat in game.seats]
        for seat, name in zip(game.seats, people, strict=True):
            if not (seat.person and name):
                yield Reason("stats-nobody")
                continue
            if name != seat.person:
                yield Reason("stats-spelling", written=quoted(seat.person), name=quoted(name))
            if people.count(name) > 1:
                yield Reason("stats-seats", name=quoted(name))
        if len(people) == 1:
            yield Reason("stats-alone")
        if any(seat.score.structure_bonus is None for seat in game.seats):
            yield Reason("score-no-bonus")
        if _mark(game) in self._marks:
            yield Reason("stats-copy")

    def stats(self) -> Stats:
        orders = (_most_wins_first, best_first, best_first, best_first)
        players, factions, mats, pairs = (
            {name: count.row() for name, count in sorted(table.items(), key=order)}
            for table, order in zip(self._tables, orders, strict=True)
        )
        lengths = sum(self._endings.values(), Counter[int]())
        return Stats(
            games=self.games,
            shared_wins=self._shared_wins,
            players=players,
            factions=factions,
            mats=mats,
            pairs=pairs,
            rounds=_rounds(lengths) if lengths else None,
            endings=_by_name(self._endings),
            stars=_by_name(self._stars),
            star_order=dict(sorted(_by_name(self._star_order).items())),
            left_out={cause: tuple(found) for cause, found in self._left_out.items()},
            remarks=tuple(self._remarks.values()),
            lang=self._lang,
        )


def stats(
    *paths: str | os.PathLike[str],
    lang: str = "en",
    encoding: str | None = None,
    executor: Executor | None = None,
) -> Stats:
    """The standings and statistics of many games. What cannot be counted is named in the result.

    Args:
        *paths: Records, score sheets, and folders of `.scythe` files.
        lang: The language of the messages and the tables: `"en"` or `"fr"`.
        encoding: That of the files, such as `"cp1250"`. The usual ones need not be named.
        executor: Where to judge the records, such as a `ProcessPoolExecutor`.
    """
    tally = Tally(lang)
    files, others = files_in([os.fspath(path) for path in paths])
    found = (each for file in files for each in games_in(file, encoding))
    for game, _ in results(found, others, lang, executor):
        tally.add(game)
    return tally.stats()
