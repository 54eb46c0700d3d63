"""Scoring a game from counts alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

import attrs

from ..components.board import TERRITORIES
from ..components.mats import MOST_POPULARITY, MOST_POWER, MOST_STARS, MOST_TOKENS, MOST_WORKERS
from ..components.names import Faction
from ..errors import IllegalSetup, Reason
from ..rules.ranking import Score, rank, standing, tally
from ..rules.scoring import TILES
from . import limits
from .faults import UnreadableRecord, unreadable
from .reading.decoding import lines_of
from .reading.reader import Source
from .reading.tables import SEPARATORS, cells_of, meanings, whole_row
from .reading.vocabulary import nearest, quoted, tidy

_PIECES = MOST_WORKERS + 4 + 4
#: The character besides, the Factory's two extra, and the Flags or Traps.
_MOST_TERRITORIES = _PIECES + 1 + 2 + MOST_TOKENS
_BOUNDS = {
    "coins": (0, limits.NUMBER),
    "popularity": (0, MOST_POPULARITY),
    "stars": (0, MOST_STARS),
    "territories": (0, _MOST_TERRITORIES),
    "resources": (0, limits.NUMBER),
    "units": (2, _PIECES),
    "power": (0, MOST_POWER),
}
_BONUSES = tuple(sorted({coins for _, scale in TILES.values() for coins in scale}))
_REQUIRED = ("players", "coins", "popularity", "stars", "territories", "resources")
_COLUMNS = {word: word for word in (*_REQUIRED, "bonus", "power")} | {"(pieces)": "units"}
#: As a spreadsheet may show a number. "1,000" could be one or a thousand, so is not among them.
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d\d?)?|\d(?:[.,]\d{1,9})?E\+0\d")


@attrs.frozen
class Counts:
    """What one player has at the end of a game.

    Attributes:
        player: Any name.
        coins: Coins in hand. With six or seven players, add Polania's for encounter territories.
        popularity: From 0 to 18.
        stars: The number of stars placed.
        territories: The number controlled, with the Factory as three.
        resources: The number of tokens controlled, not of pairs.
        bonus: The coins from the structure bonus tile, or None if they are unknown.
        units: Workers, mechs and structures together. Needed only to break a tie, as is `power`.
    """

    player: str
    coins: int
    popularity: int
    stars: int
    territories: int
    resources: int
    bonus: int | None = 0
    units: int | None = None
    power: int | None = None


def _check(row: Counts) -> None:
    who = quoted(str(row.player))
    for name, (least, most) in {**_BOUNDS, "bonus": (0, limits.NUMBER)}.items():
        value = getattr(row, name)
        if value is None and name in ("bonus", "units", "power"):
            continue
        if type(value) is not int:
            raise TypeError(f"{name} of {who} must be a whole number, not {type(value).__name__}")
        if name == "bonus" and value not in _BONUSES:
            raise IllegalSetup(Reason("score.bonus", player=who, count=value, possible=_BONUSES))
        if not least <= value <= most:
            key = "star.goal/sheet" if name == "stars" else "score.total"
            what = Reason(f"column-{name}")
            raise IllegalSetup(
                Reason(key, player=who, what=what, count=value, least=least, most=most)
            )
    if row.resources and not row.territories:
        raise IllegalSetup(Reason("control.territory", player=who))


def _check_table(rows: Sequence[Counts]) -> None:
    if not 1 <= len(rows) <= len(Faction):
        raise IllegalSetup(Reason("setup.players", count=len(rows)))
    names = [str(row.player).casefold() for row in rows]
    if str(rows[-1].player).casefold() in names[:-1]:
        raise IllegalSetup(Reason("setup.players/twice", name=quoted(str(rows[-1].player))))
    if sum(row.stars == MOST_STARS for row in rows) > 1:
        raise IllegalSetup(Reason("end.sixth-star/sheet"))
    if sum(row.territories for row in rows) > (most := TERRITORIES.bit_count() + 2 + MOST_TOKENS):
        raise IllegalSetup(Reason("score.total/board", most=most))


def _key(row: Counts, result: Score, rivals: Sequence[Counts]) -> tuple[int, ...]:
    """A tie is broken only as far as the counts of all the tied players go."""
    known = 2
    if all(rival.units is not None for rival in rivals):
        known = 99 if all(rival.power is not None for rival in rivals) else 3
    return standing(result, row.units or 0, row.power or 0)[:known]


def score_counts(counts: Iterable[Counts]) -> Sequence[Score]:
    """The scores of a game from counts alone, in ranking order.

    Players who are level share a place, unless `units` and `power` are there to break the tie.

    Raises:
        IllegalSetup: If no game can end with these counts, such as with a seventh star.
    """
    rows: list[Counts] = []
    for row in counts:
        if not isinstance(row, Counts):
            raise TypeError(f"expected Counts for each player, not {type(row).__name__}")
        _check(row)
        rows.append(row)
        _check_table(rows)
    _check_table(rows)
    scores = [
        tally(
            row.player,
            popularity=row.popularity,
            coins=row.coins,
            stars=row.stars,
            territories=row.territories,
            resources=row.resources,
            structure_bonus=row.bonus,
        )
        for row in rows
    ]
    pairs = list(zip(rows, scores, strict=True))
    return rank(scores, [_key(r, x, [o for o, y in pairs if y.total == x.total]) for r, x in pairs])


def _columns(cells: Sequence[str]) -> dict[str, int]:
    names = [" ".join(meanings(cell[:60])) for cell in cells]
    found: dict[str, int] = {}
    for index, name in enumerate(names):
        if name in _COLUMNS and found.setdefault(_COLUMNS[name], index) != index:
            raise unreadable("twice", name=quoted(cells[index]))
    for other in ("(note)", "(faction)"):
        if other in names:
            found.setdefault("players", names.index(other))
    return found


def _header(line: str) -> tuple[str, dict[str, int], int] | None:
    """The separator, the columns and their number, if this is the row that names them."""
    separator = max(SEPARATORS, key=lambda each: len(_columns(cells_of(line, each))))
    cells = cells_of(line, separator)
    columns = _columns(cells)
    if len(columns) < 3:
        return None
    for index, cell in enumerate(cells):
        lacking = [word for word in (*_REQUIRED, "bonus") if word not in columns]
        if lacking and index not in columns.values() and (guess := nearest(cell, lacking)):
            raise unreadable("misspelt", word=quoted(cell), guess=guess)
    for word in _REQUIRED:
        if word not in columns:
            raise unreadable(
                "column", name=Reason(f"column-{'player' if word == 'players' else word}")
            )
    return separator, columns, len(cells)


def _whole_number(name: str, cell: str) -> int:
    number = Decimal(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
    if number is None or number % 1:
        raise unreadable("cell", name=Reason(f"column-{name}"), word=quoted(cell))
    return int(number)


def _row(cells: list[str], columns: dict[str, int], width: int) -> Counts:
    if any(cells[width:]):
        raise unreadable("cells", most=width)
    cells += [""] * (width - len(cells))
    numbers: dict[str, int] = {}
    for name, index in columns.items():
        if name != "players" and (cells[index] or name in _REQUIRED):
            numbers[name] = _whole_number(name, cells[index])
    if not cells[columns["players"]]:
        raise unreadable("no-name")
    bonus = numbers.pop("bonus", 0 if "bonus" in columns else None)
    return Counts(cells[columns["players"]], bonus=bonus, **numbers)


def _is_summary(cells: Sequence[str], columns: dict[str, int]) -> bool:
    """Whether this is a row of totals or averages. Its label may stand left of an empty name."""
    labels = [cell for cell in cells[: columns["players"] + 1] if cell]
    return bool(labels) and meanings(labels[-1][:60]) == ("(summary)",)


def read_sheet(source: Source) -> Sequence[Score]:
    """The scores from a CSV or TSV of counts. Any fault is raised with its line."""
    number = 0

    def rows() -> Iterator[Counts]:
        nonlocal number
        header, lines = None, lines_of(source)
        for number, raw in lines:
            if len(raw) > limits.LINE_LENGTH:
                raise unreadable("line-length", most=limits.LINE_LENGTH)
            if number > limits.GAME_LINES:
                raise unreadable("game-lines", most=limits.GAME_LINES)
            line = tidy(raw)
            if header is None:
                header = _header(line) if number < 100 else None
            elif line.strip(f'{SEPARATORS} "-:`') and not line.startswith("# "):
                separator, columns, width = header
                cells = cells_of(whole_row(line, separator, lines, glue=" "), separator)
                if not _is_summary(cells, columns):
                    yield _row(cells, columns, width)
        if header is None:
            number = 0
            raise unreadable("no-sheet")

    try:
        return score_counts(rows())
    except (UnreadableRecord, IllegalSetup) as error:
        raise UnreadableRecord(error.reason, number or None) from None
