"""From a sheet's rows to each player's cells. A sheet may have several tables, and tabs."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial

import attrs

from ...errors import Reason
from ...notation import limits
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.vocabulary import fold, quoted
from ...records.reading.tables import SEPARATORS, cells_of
from ...records.workbooks import TAB
from .columns import Column, Layout, Named, Slot, layout_of
from .rows import A_FIGURE, Row
from .words import COUNTS, FIGURES, MARKS, TOTALS, is_a_title, is_blank, number_in, place_of, says

#: Empty rows, the rules and fences of Markdown, and Excel's hint at the separator.
_NOTHING = re.compile(rf'[{SEPARATORS} "=:+-]*|```\w*|"?sep=.*')


@attrs.frozen(eq=False)
class Seat:
    """One player's cells in one game."""

    layout: Layout
    tab: str
    #: How many seats the rows above have.
    index: int
    #: Equal as long as no empty row, note or row of headings comes between.
    passage: int
    fault: Reason | None
    slot: Slot
    cells: Sequence[str]
    line: int
    #: Equal for all that the sheet calls one game.
    game: Hashable
    label: str
    #: Whether a label is only that of the row above.
    is_unlabelled: bool = False

    def cell(self, column: Column) -> str:
        return column.cell(self.cells)

    def filled(self, *meanings: str | None) -> list[tuple[Column, str]]:
        return [(x, self.cell(x)) for x in self.slot.of(*meanings) if not is_blank(self.cell(x))]

    def own(self, *meanings: str | None) -> list[str]:
        """The cells that are filled, and belong to no other seat."""
        return [cell for column, cell in self.filled(*meanings) if column not in self.slot.shared]

    def given(self, *meanings: str) -> str:
        return next((cell for _, cell in self.filled(*meanings)), "")

    @property
    def person(self) -> str:
        return "".join(map(self.cell, self.slot.of("player")))

    @property
    def name(self) -> str:
        return self.person or self.given("faction")

    @property
    def has_figures(self) -> bool:
        """Until a game is played, formulas make zeros, or take the bids from nothing."""
        lacks_raw = self.slot.of("raw") and not self.given("raw")
        numbers = (number_in(cell) for _, cell in self.filled(*TOTALS, *COUNTS))
        return any(x is None or x > 0 or (x < 0 and not lacks_raw) for x in numbers)

    @property
    def is_first(self) -> bool:
        return says(self.given("winner"), "yes", "won") or place_of(self.given("place")) == 1

    @property
    def is_absent(self) -> bool:
        """A name with nothing to it, but for the zeros that formulas make of empty cells."""
        if self.fault or not all(says(x, "no") for x in self.own("faction", "winner", "resigned")):
            return False
        is_whole = len(self.filled(*TOTALS, *COUNTS)) == len(self.slot.of(*TOTALS, *COUNTS))
        figures = (cell for _, cell in self.filled(*FIGURES))
        return not is_whole and all(number_in(x) == 0 or says(x, "no") for x in figures)


def _fault(layout: Layout, text: str, cells: Sequence[str]) -> Reason | None:
    if len(text) > limits.LINE_LENGTH:
        return Reason("read/line-length", most=limits.LINE_LENGTH)
    if any(cells[layout.width :]):
        return Reason("read/cells", most=layout.width)
    return Reason("read/sheet-separator") if len(cells) == 1 and A_FIGURE.search(text) else None


def _sums_up(slot: Slot, cells: Sequence[str]) -> bool:
    """A row of totals or averages. Its label may stand left of an empty name."""
    labels = [x for x in cells[: (slot.of("player") or slot.of("faction"))[0].index + 1] if x]
    return bool(labels) and says(labels[-1], "summary")


class Sheet:
    """Read from the top. A tab, a title or new headings begin a section, whose games are its own.

    Raises:
        UnreadableRecord: If no row is a player's.
    """

    def __init__(self, rows: Iterable[Row], named: Named) -> None:
        self.seats: list[Seat] = []
        #: The rows that are no player's: how many seats come before each, its place and its text.
        self.others: list[tuple[int, str, str]] = []
        self._layout: Layout | None = None
        self._labels = defaultdict[Slot, dict[Column, str]](dict)
        self._tab = self._title = ""
        self._section = self._passage = self._headings_line = 0
        above = titles = 0
        for row, (number, text) in enumerate(rows, 1):
            if text.startswith(TAB):
                self._tab, above, self._layout = text.removeprefix(TAB), number, None
                self._section, self._title = row, ""
            elif _NOTHING.fullmatch(text):
                self._passage = row
            elif layout := layout_of(text, named, titles):
                self._layout, self._headings_line, self._passage = layout, number - above, row
                if not (titles or layout.slots[0].of("game")):
                    self._section, self._title = row, ""
            elif found := self._titles(text):
                titles = len(found)
                self._section, self._title = row, found[0] if titles == 1 else ""
            else:
                titles, line = 0, number - above
                if seats := [*self._seats(text, line, row)]:
                    self.seats += seats
                else:
                    place = f"{line} ({quoted(self._tab)})" if self._tab else str(line)
                    self.others.append((len(self.seats), place, quoted(text.strip(SEPARATORS))))
        if not self.seats and self._layout and not self._layout.is_summary:
            reason = self._layout.fault or Reason("setup.players", count=0)
            raise UnreadableRecord(reason, self._headings_line)
        if not self.seats:
            raise unreadable("no-sheet")

    def _titles(self, text: str) -> list[str]:
        """The games that a row names, if it holds no figure and no player."""
        cells = [] if A_FIGURE.search(text) else re.split(f"[{SEPARATORS}]", text)
        cells = [cell.strip('" ') for cell in cells if cell.strip('" ')]
        titles = [cell for cell in cells if is_a_title(cell)]
        is_labelled = self._layout and self._layout.slots[0].of("game")
        return titles if len(cells) - len(titles) < (1 if is_labelled else 2) else []

    def _seats(self, text: str, line: int, row: int) -> Iterator[Seat]:
        if not (layout := self._layout) or layout.is_summary or text.startswith("# "):
            return
        cells = cells_of(text, layout.separator)
        fault = layout.fault or _fault(layout, text, cells)
        seat_of = partial(Seat, layout, self._tab, len(self.seats), self._passage, fault)
        if layout.fault:
            # All the rows under such headings are one faulty game.
            yield seat_of(layout.slots[0], (), self._headings_line, layout, self._tab)
        elif not fault and sum(not is_blank(cell) for cell in cells) < 2:
            self._passage = row
            self._relabel(layout, cells)
        elif not _sums_up(layout.slots[0], cells):
            is_unlabelled = self._relabel(layout, cells)
            for slot in layout.slots:
                labels = tuple(map(fold, self._labels[slot].values()))
                game = (self._section, slot.game, labels, row if layout.has_seats else None)
                seat = seat_of(slot, cells, line, game, self._label(slot), is_unlabelled)
                if fault or seat.name or any(seat.own(*FIGURES, *MARKS, "mat")):
                    yield seat

    def _relabel(self, layout: Layout, cells: Sequence[str]) -> bool:
        """Whether a label is empty. It goes with the one above, until one to its left changes."""
        is_inherited = False
        for slot in layout.slots:
            labels, is_new = self._labels[slot], False
            for column in slot.of("game"):
                cell, above = column.cell(cells), labels.get(column, "")
                labels[column] = cell or ("" if is_new else above)
                is_inherited |= labels[column] != cell
                is_new |= fold(labels[column]) != fold(above)
        return is_inherited

    def _label(self, slot: Slot) -> str:
        cells = {column.heading: cell for column, cell in self._labels[slot].items() if cell}
        if len(cells) == 1 and not (self._tab or self._title or slot.game):
            return cells.popitem()[1]
        parts = [f"{name} {x}" if x.isdigit() or len(x) == 1 else x for name, x in cells.items()]
        if slot.game and not any(each.game for each in self._labels[slot]):
            parts.append(f"#{slot.game}")
        return ", ".join(filter(None, [self._tab, self._title, *parts]))
