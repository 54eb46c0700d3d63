"""From a sheet's rows to each player's cells. A sheet may have several tables, and tabs."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence

import attrs

from ...errors import Reason
from ...notation import limits
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.vocabulary import fold, quoted
from ...records.reading.tables import SEPARATORS, cells_of
from ...records.workbooks import TAB
from .columns import Column, Layout, Named, Slot, layout_of
from .rows import A_FIGURE
from .words import is_a_title, words_for

#: Empty rows, the rules and fences of Markdown, and Excel's hint at the separator.
_NOTHING = re.compile(rf'[{SEPARATORS} "=:+-]*|```\w*|"?sep=.*')


def is_blank(cell: str) -> bool:
    """A dash stands for nothing, and an accounting format puts its currency beside it."""
    return not fold(cell).strip("-$€£ ")


@attrs.frozen
class Line:
    """A row that is no player's."""

    place: str
    text: str


@attrs.frozen(eq=False)
class Seat:
    """One player's cells in one game."""

    table: Table
    slot: Slot
    cells: Sequence[str]
    line: int
    #: Equal for all that the sheet calls one game.
    game: Hashable
    label: str
    #: Equal as long as no empty row, note or row of headings comes between.
    passage: int
    #: Equal as long as no other game's row comes between.
    run: int = 0
    #: Whether its label is only that of the row above.
    is_unlabelled: bool = False
    fault: Reason | None = None

    def cell(self, column: Column) -> str:
        return self.cells[column.index] if column.index < len(self.cells) else ""

    def filled(self, *meanings: str | None) -> list[tuple[Column, str]]:
        cells = ((column, self.cell(column)) for column in self.slot.of(*meanings))
        return [(column, cell) for column, cell in cells if not is_blank(cell)]

    def given(self, *meanings: str) -> str:
        return next((cell for _, cell in self.filled(*meanings)), "")

    @property
    def name(self) -> str:
        return next(filter(None, map(self.cell, self.slot.of("player"))), self.given("faction"))


class Table:
    """The rows under one row of headings. If that is at fault, they are all one faulty game."""

    def __init__(self, layout: Layout, tab: str, line: int) -> None:
        self.layout, self.tab, self.line = layout, tab, line
        self.fault = next(filter(None, (slot.fault() for slot in layout.slots)), None)
        self.is_labelled = any(slot.of("game") for slot in layout.slots)
        self.is_in_any_order = any(slot.of("timestamp") for slot in layout.slots)
        self._labels = {slot: dict.fromkeys(slot.of("game"), "") for slot in layout.slots}
        self._runs: dict[Hashable, int] = {}
        self._last: dict[Slot, Hashable] = {}

    def _relabel(self, slot: Slot, cells: Sequence[str]) -> bool:
        """An empty cell goes with the one above, until a label to its left changes."""
        labels, is_new, is_inherited = self._labels[slot], False, False
        for column, above in labels.items():
            cell = "".join(cells[column.index : column.index + 1])
            labels[column] = cell or ("" if is_new else above)
            is_inherited |= labels[column] != cell
            is_new |= fold(labels[column]) != fold(above)
        return is_inherited

    def _label(self, slot: Slot, title: str) -> str:
        cells = {column.heading: cell for column, cell in self._labels[slot].items() if cell}
        if len(cells) == 1 and not (self.tab or title or slot.game):
            return cells.popitem()[1]
        parts = [f"{name} {x}" if x.isdigit() or len(x) == 1 else x for name, x in cells.items()]
        if slot.game and not any(each.game for each in self._labels[slot]):
            parts.append(f"#{slot.game}")
        return ", ".join(filter(None, [self.tab, title, *parts]))

    def _is_summary(self, cells: Sequence[str]) -> bool:
        """A row of totals or averages. Its label may stand left of an empty name."""
        slot = self.layout.slots[0]
        labels = [x for x in cells[: (slot.of("player") or slot.of("faction"))[0].index + 1] if x]
        return bool(labels) and fold(labels[-1]).strip(" :.") in words_for("summary")

    def seats(self, text: str, line: int, where: _Where) -> Iterator[Seat]:
        layout, cells, fault = self.layout, cells_of(text, self.layout.separator), None
        if self.fault:
            yield Seat(self, layout.slots[0], (), self.line, self, self.tab, 0, fault=self.fault)
            return
        if layout.is_summary or text.startswith("# ") or self._is_summary(cells):
            return
        if len(text) > limits.LINE_LENGTH:
            fault = Reason("read/line-length", most=limits.LINE_LENGTH)
        elif any(cells[layout.width :]):
            fault = Reason("read/cells", most=layout.width)
        elif len(cells) == 1 and A_FIGURE.search(text):
            fault = Reason("read/sheet-separator")
        is_a_note = not fault and sum(not is_blank(cell) for cell in cells) < 2
        for slot in layout.slots:
            is_unlabelled = self._relabel(slot, cells)
            labels = tuple(map(fold, self._labels[slot].values()))
            game = (where.section, slot.game, labels, where.row if layout.has_seats else None)
            if game != self._last.get(slot) and not layout.has_seats:
                self.is_in_any_order |= game in self._runs
                self._runs[game], self._last[slot] = where.row, game
            place = (line, game, self._label(slot, where.title), where.passage)
            seat = Seat(self, slot, cells, *place, self._runs.get(game, 0), is_unlabelled, fault)
            own = (x for x in slot.columns if x.meaning not in (None, "game"))
            is_filled = seat.name or any(seat.cell(x) for x in own if x not in slot.shared)
            if fault or (is_filled and not is_a_note):
                yield seat
        where.passage += is_a_note


@attrs.define
class _Where:
    """How far the reading has come. A tab, a title or new headings begin a section."""

    row: int = 0
    section: int = 0
    passage: int = 0
    title: str = ""
    #: The games that the row above names.
    titles: int = 0


def _titles(text: str, table: Table | None) -> list[str]:
    """The games that a row names, if it holds no figure and no player."""
    cells = [] if A_FIGURE.search(text) else re.split(f"[{SEPARATORS}]", text)
    cells = [cell.strip('" ') for cell in cells if cell.strip('" ')]
    titles = [cell for cell in cells if is_a_title(cell)]
    return titles if len(cells) - len(titles) < (1 if table and table.is_labelled else 2) else []


def seats_in(rows: Iterable[tuple[int, str]], named: Named) -> Iterator[Seat | Line]:
    """Raises `UnreadableRecord` at the end, if there was no player's row."""
    tab, above, table, last, found, where = "", 0, None, None, False, _Where()
    for where.row, (number, text) in enumerate(rows, 1):
        if text.startswith(TAB):
            tab, above, table = text.removeprefix(TAB), number, None
            where.section, where.title = where.row, ""
        elif _NOTHING.fullmatch(text):
            where.passage += 1
        elif layout := layout_of(text, named, where.titles):
            table = last = Table(layout, tab, number - above)
            where.passage += 1
            if not (table.is_labelled or where.titles):
                where.section, where.title = where.row, ""
        elif titles := _titles(text, table):
            where.titles = len(titles)
            where.section, where.title = where.row, titles[0] * (len(titles) == 1)
        else:
            seats = list(table.seats(text, number - above, where)) if table else []
            found, where.titles = found or bool(seats), 0
            place = f"{number - above} ({quoted(tab)})" if tab else str(number)
            yield from seats if seats else [Line(place, quoted(text.strip(SEPARATORS)))]
    if not found and last and not last.layout.is_summary:
        raise UnreadableRecord(last.fault or Reason("setup.players", count=0), last.line)
    if not found:
        raise unreadable("no-sheet")
