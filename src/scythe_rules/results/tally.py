"""Adding games up as they come, keeping only counts and what has to be named."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from concurrent.futures import Executor
from fractions import Fraction
from statistics import fmean

import attrs

from ..errors import Reason
from ..languages import language
from ..rules.ranking import Score
from ..support.rates import Count, best_first, median_of
from .games import CAUSES, LeftOut, Place, Remark, Result, results
from .people import People
from .sheets.words import require_meanings
from .standings import Rounds, Row, Stats

_Rounds = defaultdict[str, Counter[int]]
_PLACES_KEPT = 5


@attrs.define
class _Count(Count):
    shared: int = 0
    places: int = 0
    auctions: int = 0
    bids: int = 0

    def add_seat(self, score: Score, game: Result) -> None:
        self.add(score.total, score.place, game.winners)
        self.shared += score.place == 1 < game.winners
        self.places += score.place
        self.auctions += any(each.score.bid for each in game.players)
        self.bids += score.bid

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


def _by_name(table: _Rounds) -> dict[str, Rounds]:
    """From the earliest."""
    rounds = {str(name): _rounds(table[name]) for name in sorted(table)}
    return dict(sorted(rounds.items(), key=lambda entry: (entry[1].median, entry[1].mean)))


class Tally:
    def __init__(self, lang: str, trust: bool) -> None:
        self.games = self._shared_wins = 0
        self.people, self._trust = People(), trust
        self._lang = language(lang).code
        self._tables: list[defaultdict[str, _Count]] = [defaultdict(_Count) for _ in range(4)]
        #: The rounds of all games, of each ending, of each goal's stars and of each nth star.
        self._lengths = Counter[int]()
        self._endings, self._stars, self._star_order = (_Rounds(Counter) for _ in range(3))
        self._left_out: dict[str, list[LeftOut]] = {cause: [] for cause in CAUSES}
        self._remarks: dict[str, Remark] = {}
        #: The first game with each set of figures, and the totals of all.
        self._originals: dict[int, Place] = {}
        self._totals: set[int] = set()

    def _remark(self, message: str, place: Place) -> None:
        old = self._remarks.get(message, Remark(message))
        self._remarks[message] = Remark(message, old.games + 1, (*old.places, place)[:_PLACES_KEPT])

    def _figures(self, game: Result) -> int:
        """Equal for two copies of a game, be they records or sheets."""
        seats = ((self.people.spelling(x.person), x.faction, x.mat, x.score) for x in game.players)
        return hash(frozenset((*who, attrs.evolve(x, faction="", place=0)) for *who, x in seats))

    def _why_not(self, game: Result) -> LeftOut | None:
        if len(game.players) == 1:
            why = Reason("stats-alone")
        elif self._trust or game.doubt:
            return None if self._trust else game.doubt
        elif (first := self._originals.setdefault(self._figures(game), game.place)) is game.place:
            return None
        else:
            why = Reason("stats-copy", game=first.game, place=str(first))
        return LeftOut(game.place, "unverified", why.text(self._lang))

    def add(self, game: Result | LeftOut | Remark) -> bool:
        """Returns whether it is a game that counts."""
        if isinstance(game, Remark):
            self._remark(game.message, game.places[0])
        elif isinstance(game, LeftOut):
            self._left_out[game.cause].append(game)
        elif left_out := self._why_not(game):
            self.add(left_out)
        else:
            self._count(game)
            return True
        return False

    def _count(self, game: Result) -> None:
        self.games += 1
        self._shared_wins += game.winners > 1
        for seat in game.players:
            pair = seat.faction and seat.mat and f"{seat.faction} {seat.mat}"
            names = (self.people.spelling(seat.person), seat.faction, seat.mat, pair)
            for table, name in zip(self._tables, names, strict=True):
                if name:
                    table[str(name)].add_seat(seat.score, game)
        if game.rounds is not None:
            self._lengths[game.rounds] += 1
            if game.ending:
                self._endings[game.ending][game.rounds] += 1
        for star, order, number in game.stars:
            self._stars[star][number] += 1
            self._star_order[str(order)][number] += 1
        remarks = [*game.remarks, *self.people.remarks([seat.person for seat in game.players])]
        if game.doubt:
            remarks.append(Reason("stats-trusted", why=game.doubt.message))
        if any(seat.score.structure_bonus is None for seat in game.players):
            remarks.append(Reason("score-no-bonus"))
        totals = hash(frozenset((x.faction or x.person, x.score.total) for x in game.players))
        if totals in self._totals:
            remarks.append(Reason("stats-same-totals"))
        self._totals.add(totals)
        for reason in dict.fromkeys(remarks):
            self._remark(reason.text(self._lang), game.place)

    def stats(self) -> Stats:
        orders = (_most_wins_first, best_first, best_first, best_first)
        players, factions, mats, pairs = (
            {name: count.row() for name, count in sorted(table.items(), key=order)}
            for table, order in zip(self._tables, orders, strict=True)
        )
        return Stats(
            games=self.games,
            shared_wins=self._shared_wins,
            players=players,
            factions=factions,
            mats=mats,
            pairs=pairs,
            rounds=_rounds(self._lengths) if self._lengths else None,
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
    trust: bool = False,
    columns: Mapping[str, str] | None = None,
) -> Stats:
    """The standings and statistics of many games. What cannot be counted is named in the result.

    Args:
        *paths: Records, score sheets, and folders of `.scythe` files.
        lang: The language of the messages and the tables: `"en"` or `"fr"`.
        encoding: That of the files, such as `"cp1250"`. The usual ones need not be named.
        executor: Where to judge the records, such as a `ProcessPoolExecutor`.
        trust: Whether to count the games in which something was not checked, and copies.
        columns: The meaning of headings that are not known, such as `{"Elo": "ignore"}`.
    """
    tally, named = Tally(lang, trust), require_meanings(columns or {})
    for game, _ in results([os.fspath(x) for x in paths], lang, encoding, named, executor):
        tally.add(game)
    return tally.stats()
