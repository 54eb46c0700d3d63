"""What many games add up to, and its tables for a person to read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

import attrs

from ..components.names import Ending, Faction, Mat, Name, Star
from ..languages import Language, language
from ..support.rates import WinRate
from ..support.text import printable
from .games import LeftOut, Remark

_T = TypeVar("_T")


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
class Stats:
    """What `stats` found. `str` gives the tables, and docs/stats.md describes the parts.

    Attributes:
        games: How many games are counted: those that are legal, finished and sure.
        shared_wins: How many of them have several winners.
        players: How each person did, by name, from the most wins.
        factions: Likewise for each faction, from the best rate of wins.
        mats: Likewise for each mat.
        pairs: Likewise for each faction with a mat, such as `"nordic industrial"`.
        rounds: The length of the games that give one, or None without any.
        endings: The length of the recorded games, by how they ended.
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
        return stats_text(self)


_ROW_COLUMNS: dict[str, Callable[[Row], str]] = {
    "games": lambda row: str(row.games),
    "wins": lambda row: f"{row.wins:.2f}".rstrip("0").rstrip("."),
    "shared": lambda row: str(row.shared or ""),
    "rate": lambda row: f"{row.rate:.1%}",
    "interval": lambda row: f"{row.low:.1%} - {row.high:6.1%}",
    "place": lambda row: f"{row.mean_place:.2f}",
    "score": lambda row: f"{row.mean_score:.1f}",
    "margin": lambda row: "" if row.score_margin is None else f"{row.score_margin:.1f}",
    "bid": lambda row: "" if row.mean_bid is None else f"{row.mean_bid:.1f}",
}
_ROUND_COLUMNS: dict[str, Callable[[Rounds], str]] = {
    "count": lambda rounds: str(rounds.count),
    "median": lambda rounds: f"{rounds.median:g}",
    "mean": lambda rounds: f"{rounds.mean:.1f}",
    "least": lambda rounds: str(rounds.least),
    "most": lambda rounds: str(rounds.most),
}


def _table(
    words: Language,
    title: str,
    rows: Sequence[tuple[str, _T]],
    columns: Mapping[str, Callable[[_T], str]],
) -> Iterator[str]:
    """Without the columns that are empty, and nothing at all without a row."""
    names = [words.say(f"stats-{title}"), *(printable(name) for name, _ in rows)]
    padded = [[name.ljust(max(map(len, names))) for name in names]]
    for heading, cell in columns.items():
        cells = [cell(row).replace(".", words.say("stats-point")) for _, row in rows]
        if any(cells):
            cells.insert(0, words.say(f"stats-column-{heading}"))
            padded.append([each.rjust(max(map(len, cells))) for each in cells])
    if rows:
        yield ""
        yield from ("  ".join(line).rstrip() for line in zip(*padded, strict=True))


def _tables(stats: Stats) -> Iterator[str]:
    words = language(stats.lang)

    def shown(name: str, *kinds: type[Name]) -> str:
        parts = (kind(part) for kind, part in zip(kinds, name.split(), strict=True))
        return " ".join(words.format_field(part, "") for part in parts)

    yield from _table(words, "player", list(stats.players.items()), _ROW_COLUMNS)
    for title, table, kinds in (
        ("faction", stats.factions, [Faction]),
        ("mat", stats.mats, [Mat]),
        ("pair", stats.pairs, [Faction, Mat]),
    ):
        yield from _table(words, title, [(shown(x, *kinds), table[x]) for x in table], _ROW_COLUMNS)
    ours = {ending: words.say(f"stats-by-{ending}") for ending in map(str, Ending)}
    lengths = [(ours.get(name, name), each) for name, each in stats.endings.items()]
    if stats.rounds and stats.rounds not in stats.endings.values():
        lengths.append((words.say("stats-all"), stats.rounds))
    stars = [(shown(name, Star), each) for name, each in stats.stars.items()]
    order = [(words.say("stats-nth", number=n), each) for n, each in stats.star_order.items()]
    yield from _table(words, "length", lengths, _ROUND_COLUMNS)
    yield from _table(words, "stars", [*stars, *order], _ROUND_COLUMNS)


def _notes(stats: Stats) -> Iterator[str]:
    say = language(stats.lang).say
    if left_out := [each for found in stats.left_out.values() for each in found]:
        yield from ("", say("stats-left-out"))
    for each in left_out:
        game = say("stats-game", game=each.place.game) if each.place.game else ""
        rule = f" [{each.rule}]" if each.rule else ""
        yield printable(f"  {each.place}: {game}{each.message}{rule}")
    if stats.remarks:
        yield from ("", say("stats-remarks"))
    for remark in stats.remarks:
        more = remark.games - len(remark.places)
        places = ", ".join(dict.fromkeys(map(str, remark.places)))
        yield printable(f"  {remark.message}")
        yield printable(f"    {say('stats-more', places=places, more=more) if more else places}")


def stats_text(stats: Stats, *, tables: bool = True) -> str:
    say, counts = language(stats.lang).say, {x: len(y) for x, y in stats.left_out.items()}
    shared = say("stats-shared", games=stats.shared_wins)
    body = [*[shared] * bool(stats.shared_wins), *_tables(stats)] if tables else []
    return "\n".join([say("stats-summary", games=stats.games, **counts), *body, *_notes(stats)])
