"""A table with the players across the top and the counts down the side, turned upright."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest

from ...records.reading.tables import SEPARATORS, cells_of
from ...records.workbooks import TAB
from .columns import columns_in
from .words import COUNTS, column_of

_MOST_ROWS = 40
_FEWEST_COUNTS = 4


def _turned(rows: Sequence[tuple[int, str]], separator: str) -> list[tuple[int, str]] | None:
    """Any titles, and then a row for each column, all with the line on which the table begins."""
    titles, table = [], []
    for number, text in rows:
        cells = cells_of(text, separator) or [""]
        # A rule of Markdown has nothing but dashes.
        if "".join(cells[1:]).strip("-:") or column_of(cells[0][:60]) in COUNTS:
            table.append((number, cells))
        else:
            titles.append((number, text))
    names = [column_of(cells[0][:60]) for _, cells in table]
    if len({*names} & {*COUNTS}) < _FEWEST_COUNTS or any(columns_in(text) for _, text in rows):
        return None
    line, top = table[0]
    # The corner may be empty, or say anything.
    if not {"player", "name"} & {*names} and names[0] not in ("faction", *COUNTS):
        top[0] = "player"
    columns = zip_longest(*(cells for _, cells in table), fillvalue="")
    return [*titles, *((line, "\t".join(column)) for column in columns)]


def _divides(row: tuple[int, str]) -> bool:
    return row[1].startswith(TAB) or not row[1].strip(f'{SEPARATORS} "')


def upright(rows: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for passage in (group for _, group in groupby(rows, _divides)):
        top = list(islice(passage, _MOST_ROWS + 1))
        is_short = len(top) <= _MOST_ROWS
        tries = (_turned(top, x) for x in SEPARATORS if is_short and any(x in y for _, y in top))
        yield from next(filter(None, tries), chain(top, passage))
