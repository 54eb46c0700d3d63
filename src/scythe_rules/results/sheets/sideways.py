"""A table with the players across the top and the counts down the side, turned upright."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest

from ...records.reading.tables import SEPARATORS, cells_of
from ...records.workbooks import TAB
from .columns import Named, layout_of
from .words import COUNTS, FIGURES, heading_of

_MOST_ROWS = 40


def _turned(
    rows: Sequence[tuple[int, str]], separator: str, named: Named
) -> list[tuple[int, str]] | None:
    """Any titles, and then a row for each column, all with the line on which the table begins."""
    titles, table = [], []
    for number, text in rows:
        cells = cells_of(text, separator) or [""]
        # A rule of Markdown has nothing but dashes.
        if "".join(cells[1:]).strip("-:") or heading_of(cells[0]).meaning in COUNTS:
            table.append((number, cells))
        else:
            titles.append((number, text))
    names = [heading_of(named.get(cells[0], cells[0])).meaning for _, cells in table]
    if not {*FIGURES, "points"} & {*names[1:]} or any(layout_of(x, named) for _, x in rows):
        return None
    line, top = table[0]
    # The corner may be empty, or say anything.
    if not {"player", "name"} & {*names[1:]} and names[0] not in ("faction", *COUNTS):
        if any(cell.isdigit() for cell in top):
            return None
        top[0] = "player"
    columns = zip_longest(*(cells for _, cells in table), fillvalue="")
    turned = [(line, "\t".join(column)) for column in columns]
    is_headed = 2 * names[1:].count(None) < len(names) - 1 and layout_of(turned[0][1], named)
    return [*titles, *turned] if is_headed else None


def _divides(row: tuple[int, str]) -> bool:
    return row[1].startswith(TAB) or not row[1].strip(f'{SEPARATORS} "')


def upright(rows: Iterator[tuple[int, str]], named: Named) -> Iterator[tuple[int, str]]:
    for passage in (group for _, group in groupby(rows, _divides)):
        top = list(islice(passage, _MOST_ROWS + 1))
        used = (x for x in SEPARATORS if len(top) <= _MOST_ROWS and any(x in y for _, y in top))
        tries = (_turned(top, separator, named) for separator in used)
        yield from next(filter(None, tries), chain(top, passage))
