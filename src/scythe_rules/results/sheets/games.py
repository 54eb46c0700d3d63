"""The games of a score sheet, one at a time. Each cell is scored, refused or remarked on."""

from __future__ import annotations

import pickle
import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from tempfile import SpooledTemporaryFile

import attrs

from ...components.names import Faction
from ...errors import IllegalSetup, Reason
from ...languages import codes, language
from ...modules.vesna import VESNA
from ...notation import limits
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.vocabulary import fold, quoted
from ...notation.words import FACTIONS
from ...records.reading.decoding import lines_of
from ...records.reading.parse_lines import begins_game
from ...records.reading.reader import Source
from ...records.reading.tables import SEPARATORS, meanings
from ...rules.ranking import Score
from .columns import columns_in
from .counts import check_last, ranked, score_of
from .entries import Entry, Player, entry_of
from .rows import rows_of
from .sideways import upright
from .tables import Row, placed_rows

_LINES_QUOTED = 5
_BYTES_IN_MEMORY = 1 << 18


@attrs.frozen
class SheetGame:
    """One game of a sheet. With a fault, it has no players and no scores.

    Attributes:
        label: What the sheet calls it, if anything.
        tab: Its tab, in a workbook of several. Lines count from the top of the tab.
        line: The line of its first row.
        players: In the sheet's order. A score's `faction` is its player's name.
        remarks: What was passed over or assumed, and totals that are wrong.
    """

    label: str
    tab: str
    line: int
    players: tuple[Player, ...] = ()
    scores: Sequence[Score] = ()
    remarks: tuple[Reason, ...] = ()
    fault: UnreadableRecord | None = None


def place_in(file: str, tab: str, line: int | None) -> str:
    return file + (f"[{tab}]" if tab else "") + (f":{line}" if line else "")


def _check_pieces(entries: Sequence[Entry]) -> None:
    *others, last = entries
    if last.factory and any(each.factory for each in others):
        raise unreadable("sheet-factory")
    taken = {name for each in others for name in (each.player.faction, each.player.mat)}
    for name in (last.player.faction, last.player.mat):
        if name and name in taken:
            raise IllegalSetup(Reason("setup.players/twice", name=name))


def _wrong_totals(entries: Sequence[Entry]) -> Iterator[Reason]:
    """A column gives all totals after the bids, or all before them. The better fit counts."""
    for column in sorted({column for each in entries for column in each.totals}):
        given = [(score_of(x.counts), x.totals[column]) for x in entries if column in x.totals]
        readings = (
            [
                Reason("sheet-total", player=quoted(x.faction), written=written, total=total)
                for x, written in given
                if (total := x.total + bids * x.bid - adjustments * x.adjustment) != written
            ]
            for bids, adjustments in ((0, 0), (1, 0), (1, 1))
        )
        yield from min(readings, key=len)


def _passed_over(rows: Sequence[Row]) -> Iterator[Reason]:
    unused = {name: None for row in rows if row.columns for name in row.columns.unused(row.cells)}
    if unused:
        yield Reason("sheet-columns", names=tuple(unused))
    others = [row for row in rows if row.game is None]
    for row in others[:_LINES_QUOTED]:
        yield Reason("sheet-line", line=row.place, text=quoted(row.text.strip(SEPARATORS)))
    if further := others[_LINES_QUOTED:]:
        yield Reason("sheet-lines", count=len(further), line=further[-1].place)


@cache
def _namesakes() -> dict[str, Faction]:
    """Only by their own names, since Anna and Connor are names of players as of characters."""
    return {fold(language(x).format_field(y, "")): y for x in codes() for y in Faction.every()}


def _players(entries: Sequence[Entry]) -> Iterator[Player]:
    namesakes = [_namesakes().get(fold(each.player.name)) for each in entries]
    for player, faction in zip((each.player for each in entries), namesakes, strict=True):
        # People are called Vesna too.
        if faction and (faction is not VESNA or all(namesakes)):
            yield attrs.evolve(player, faction=player.faction or faction, is_person=False)
        else:
            yield player


def _game(rows: Sequence[Row]) -> SheetGame:
    own = [row for row in rows if row.game is not None]
    game = SheetGame(own[0].label, own[0].tab, own[0].line, remarks=tuple(_passed_over(rows)))
    entries: list[Entry] = []
    for row in own:
        try:
            if row.fault:
                raise UnreadableRecord(row.fault)
            assert row.columns
            entries.append(entry_of(row.columns, row.cells))
            check_last([each.counts for each in entries])
            _check_pieces(entries)
        except (UnreadableRecord, IllegalSetup) as error:
            return attrs.evolve(game, fault=UnreadableRecord(error.reason, row.line))
    assumed = dict.fromkeys(remark for each in entries for remark in each.remarks)
    scores = ranked({each.counts: each.rough for each in entries})
    tie = [Reason("score-tie")] * (len({each.place for each in scores}) < len(scores))
    remarks = (*_wrong_totals(entries), *assumed, *game.remarks, *tie)
    return attrs.evolve(game, players=tuple(_players(entries)), scores=scores, remarks=remarks)


def _rows(source: Source, encoding: str | None) -> Iterator[tuple[int, str]]:
    return upright(rows_of(lines_of(source, encoding)))


def _runs(source: Source, encoding: str | None) -> Iterator[list[Row]]:
    """The rows, divided wherever the game changes."""
    rows: list[Row] = []
    game, lines, length = None, 0, 0
    for row in placed_rows(_rows(source, encoding)):
        if row.game not in (None, game):
            if game is not None:
                yield rows
                rows, lines, length = [], 0, 0
            game = row.game
        lines, length = lines + 1, length + len(row.text)
        if lines > limits.GAME_LINES:
            raise UnreadableRecord(Reason("read/game-lines", most=limits.GAME_LINES), row.line)
        if length > limits.GAME_LENGTH:
            raise UnreadableRecord(Reason("read/game-length", most=limits.GAME_LENGTH), row.line)
        if row.text:
            rows.append(row)
    yield rows


def _first(rows: Sequence[Row]) -> Row:
    return next(row for row in rows if row.game is not None)


def sheet_games(source: Source, encoding: str | None = None) -> Iterator[SheetGame]:
    """Each game of a sheet. A fault in one does not stop the next.

    Raises:
        UnreadableRecord: If the file is no sheet, has no player, or runs on without a new game.
    """
    strays: dict[Hashable, Row] = {}
    games = 0
    # The very last row may belong to the first game, so all of them wait for it.
    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as waiting:
        for rows in _runs(source, encoding):
            if (first := _first(rows)).stray:
                strays.setdefault(first.game, first)
            else:
                pickle.dump(rows, waiting)
                games += 1
        waiting.seek(0)
        for _ in range(games):
            rows = pickle.load(waiting)
            stray = strays.get(_first(rows).game)
            yield _game([*rows, stray] if stray else rows)


def is_sheet(source: Source, encoding: str | None = None) -> bool:
    """Whether a sheet's headings come before a record's players. This reads from the source.

    Raises:
        UnreadableRecord: If the file is neither text nor a workbook.
    """
    for number, row in _rows(source, encoding):
        words = meanings(row[:200])
        if number > limits.ODD_LINES or (begins_game(row) and any(x in FACTIONS for x in words)):
            break
        # A record's own table may keep track of coins and stars.
        if columns_in(row) and "(actions)" not in words and not re.match(r"\s*#\s", row):
            return True
    return False
