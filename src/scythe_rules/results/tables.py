"""Statistics for a person to read, and results for a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from ..components.names import Faction, Mat, Name, Star
from ..languages import Language, language
from ..support.text import printable
from .games import Result
from .tally import Rounds, Row, Stats, Tally

_T = TypeVar("_T")
_SCORE_COLUMNS = (
    *("place", "total", "bid", "adjustment", "coins", "popularity", "stars", "territories"),
    *("resources", "structure_bonus", "encounter_bonus", "influence", "resigned", "tie_break"),
)
CSV_COLUMNS = (
    *("game", "file", "line", "label", "player", "faction", "mat", "win"),
    *(*_SCORE_COLUMNS, "rounds", "ending"),
)
#: Where a spreadsheet would begin a formula. In some countries it divides cells at semicolons.
_FORMULA = re.compile(r"^(?=\t)|(?:^|(?<=;))(?=\s*[=+\-@])")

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
    lengths = [(words.say(f"stats-by-{name}"), each) for name, each in stats.endings.items()]
    if stats.rounds and len(lengths) > 1:
        lengths.append((words.say("stats-all"), stats.rounds))
    stars = [(shown(name, Star), each) for name, each in stats.stars.items()]
    order = [(words.say("stats-nth", number=n), each) for n, each in stats.star_order.items()]
    yield from _table(words, "length", lengths, _ROUND_COLUMNS)
    yield from _table(words, "stars", [*stars, *order], _ROUND_COLUMNS)


def _summary(stats: Stats) -> str:
    counts = {cause: len(found) for cause, found in stats.left_out.items()}
    return language(stats.lang).say("stats-summary", games=stats.games, **counts)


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
        places = ", ".join(map(str, remark.places))
        yield printable(f"  {remark.message}")
        yield printable(f"    {say('stats-more', places=places, more=more) if more else places}")


def stats_text(stats: Stats, *, tables: bool = True) -> str:
    shared = language(stats.lang).say("stats-shared", games=stats.shared_wins)
    body = [*[shared] * bool(stats.shared_wins), *_tables(stats)] if tables else []
    return "\n".join([_summary(stats), *body, *_notes(stats)])


def _cell(value: object) -> object:
    """A text must stay a text, and a negative number a number."""
    if isinstance(value, str):
        return printable(_FORMULA.sub("'", value))
    return int(value) if isinstance(value, bool) else value


def csv_rows(game: Result, tally: Tally) -> Iterator[list[object]]:
    """For the game that was added last."""
    where = (tally.games, game.place.file, game.place.line, game.place.game)
    for seat in game.seats:
        win = f"{(seat.score.place == 1) / game.winners:g}"
        who = (tally.person(seat.person), seat.faction, seat.mat, win)
        score = (getattr(seat.score, name) for name in _SCORE_COLUMNS)
        yield [_cell(each) for each in (*where, *who, *score, game.rounds, game.ending)]
