"""From a sheet's text to its rows, with any table that lies on its side turned upright."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest

from ...notation.vocabulary import tidy
from ...records.reading.decoding import lines_of
from ...records.reading.tables import SEPARATORS, cells_of
from ...records.workbooks import TAB
from .columns import Named, layout_of
from .words import COUNTS, FIGURES, heading_of

#: The number of its first line, and its text.
Row = tuple[int, str]
#: A number that is a whole cell marks a player's row. With spaces, as in prose, it takes four.
A_FIGURE = re.compile(
    rf'[{SEPARATORS}]"?[$-]?[0-9][0-9.]*"?(?![^{SEPARATORS}\n])'
    rf'|(?:[{SEPARATORS}][ "$]*[0-9][^{SEPARATORS}\n]{{0,9}}){{4}}'
)
_OPENING = rf'(?<![^{SEPARATORS}\n]) *"'
_ONE_LINE = r'(?:[^"\n]|"")*'
#: A quoted cell may span lines, but never holds a player's row.
_SEVERAL_LINES = rf'(?:(?!{A_FIGURE.pattern})[^"]|""){{0,2000}}'
_QUOTED = rf'{_OPENING}(?:{_ONE_LINE}|{_SEVERAL_LINES})" *(?![^{SEPARATORS}\n])'
_ROW = re.compile(rf"((?:{_QUOTED}|.)*)\n")
#: Leaves a whole cell as it is, and a quoted word, as in `"Bo" Jones`.
_STRAY_QUOTE = re.compile(rf'({_QUOTED}|{_OPENING}[^"{SEPARATORS}]*")|{_OPENING}')
_MOST_ROWS = 40


def _as_written(text: str) -> Iterator[Row]:
    """Without any quote that is never closed."""
    number = 1
    for row in _ROW.finditer("".join(f"{tidy(line)}\n" for _, line in lines_of(text))):
        yield number, _STRAY_QUOTE.sub(r"\1", row[1]).replace("\n", " ")
        number += row[0].count("\n")


def _turned(rows: Sequence[Row], separator: str, named: Named) -> list[Row] | None:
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


def _divides(row: Row) -> bool:
    return row[1].startswith(TAB) or not row[1].strip(f'{SEPARATORS} "')


def rows_of(text: str, named: Named) -> Iterator[Row]:
    for passage in (group for _, group in groupby(_as_written(text), _divides)):
        top = list(islice(passage, _MOST_ROWS + 1))
        used = (x for x in SEPARATORS if len(top) <= _MOST_ROWS and any(x in y for _, y in top))
        tries = (_turned(top, separator, named) for separator in used)
        yield from next(filter(None, tries), chain(top, passage))
