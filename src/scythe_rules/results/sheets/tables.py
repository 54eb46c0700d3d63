"""Which game each row of a sheet belongs to. A sheet may have several tables, and tabs."""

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
from .columns import Columns, columns_in
from .entries import is_blank
from .rows import COUNTS_IN_A_ROW
from .words import COUNTS, words_for

#: Empty rows, the rules and fences of Markdown, and Excel's hint at the separator.
_NOTHING = re.compile(rf'[{SEPARATORS} "=:+-]*|```\w*|"?sep=.*')


@attrs.frozen
class Row:
    tab: str
    line: int
    #: Empty if there is nothing to account for.
    text: str = ""
    #: Equal for the rows of one game, and None for a row that is no player's.
    game: Hashable = None
    label: str = ""
    columns: Columns | None = None
    cells: Sequence[str] = ()
    fault: Reason | None = None
    #: Whether it takes up a game again, after the rows of another.
    stray: bool = False

    @property
    def place(self) -> str:
        return f"{self.line} ({quoted(self.tab)})" if self.tab else str(self.line)


class _Table:
    """The rows under one row of headings. If that is at fault, they are all one faulty game."""

    def __init__(self, columns: Columns, top: Row, begun: dict[Hashable, int]) -> None:
        self.columns, self.top, self.begun = columns, top, begun
        self.labels = {index: "" for index, name in enumerate(columns.names) if name == "game"}
        self.game: Hashable = None

    def place(self, row: Row) -> Row:
        if self.top.fault:
            return attrs.evolve(row, game=self.top.game)
        names, cells = self.columns.names, cells_of(row.text, self.columns.separator)
        if row.text.startswith("# ") or self._is_summary(cells):
            return row
        # An empty cell goes with the one above, as merged cells are saved.
        self.labels |= {at: cells[at] for at in self.labels if at < len(cells) and cells[at]}
        filled = [name for name, cell in zip(names, cells, strict=False) if not is_blank(cell)]
        is_title = len(filled) == 1 or not {*filled} & {*COUNTS, "player", "faction"}
        too_long = len(row.text) > limits.LINE_LENGTH
        fault = Reason("read/line-length", most=limits.LINE_LENGTH) if too_long else None
        if is_title and not (fault or COUNTS_IN_A_ROW.search(row.text)):
            return row
        game = (row.tab, *map(fold, self.labels.values())) if self.labels else self.top
        if stray := game != self.game and game in self.begun:
            fault = Reason("read/sheet-apart", line=self.begun[game])
        self.game = game
        self.begun.setdefault(game, row.line)
        label = self._label()
        return Row(row.tab, row.line, row.text, game, label, self.columns, cells, fault, stray)

    def _is_summary(self, cells: Sequence[str]) -> bool:
        """A row of totals or averages. Its label may stand left of an empty name."""
        name = self.columns.names.index("player" if "player" in self.columns.names else "faction")
        labels = [cell for cell in cells[: name + 1] if cell]
        return bool(labels) and fold(labels[-1]).strip(" :.") in words_for("summary")

    def _label(self) -> str:
        cells = {self.columns.headings[at]: cell for at, cell in self.labels.items() if cell}
        if len(cells) == 1 and not self.top.tab:
            return cells.popitem()[1]
        parts = [f"{name} {cell}" if cell.isdigit() else cell for name, cell in cells.items()]
        return ", ".join(filter(None, [self.top.tab, *parts]))


def placed_rows(rows: Iterable[tuple[int, str]]) -> Iterator[Row]:
    """Raises `UnreadableRecord` at the end, if no row has belonged to a game."""
    tab, above, table, last_table, found = "", 0, None, None, False
    #: The first line of each game so far.
    begun: dict[Hashable, int] = {}
    for number, text in rows:
        if text.startswith(TAB):
            tab, above, table = text.removeprefix(TAB), number, None
        row = Row(tab, number - above)
        if number == above or _NOTHING.fullmatch(text):
            pass
        elif columns := columns_in(text):
            if fault := columns.fault():
                row = Row(tab, row.line, text, game=number, label=tab, fault=fault)
            table = last_table = _Table(columns, row, begun)
        else:
            row = attrs.evolve(row, text=text)
            row = table.place(row) if table else row
        found |= row.game is not None
        yield row
    if not found and last_table:
        raise UnreadableRecord(Reason("setup.players", count=0), last_table.top.line)
    if not found:
        raise unreadable("no-sheet")
