"""From a sheet's lines to its rows. A quoted cell may span lines, but never holds a row."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from ...notation import limits
from ...notation.vocabulary import tidy
from ...records.reading.tables import SEPARATORS

#: A number that is a whole cell marks a player's row. With spaces, as in prose, it takes four.
A_FIGURE = re.compile(
    rf'[{SEPARATORS}]"?[$-]?[0-9][0-9.]*"?(?![^{SEPARATORS}\n])'
    rf'|(?:[{SEPARATORS}][ "$]*[0-9][^{SEPARATORS}\n]{{0,9}}){{4}}'
)
_OPENING = rf'(?<![^{SEPARATORS}]) *"'
_ONE_LINE = r'(?:[^"\n]|"")*'
_SEVERAL_LINES = rf'(?:(?!{A_FIGURE.pattern})[^"]|"")*'
_QUOTED = rf'{_OPENING}(?:{_ONE_LINE}|{_SEVERAL_LINES})" *(?![^{SEPARATORS}\n])'
_ROW = re.compile(rf"(?:{_QUOTED}|.)*")
#: Leaves a whole cell as it is, and a quoted word, as in `"Bo" Jones`.
_STRAY_QUOTE = re.compile(rf'({_QUOTED}|{_OPENING}[^"{SEPARATORS}]*")|{_OPENING}')
_MOST_LINES = 20


def rows_of(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each row with its first line's number, and without any quote that is never closed."""
    ahead = deque(islice(lines, _MOST_LINES))
    while ahead:
        number, row = ahead[0]
        window = (tidy(line) for _, line in ahead)
        # A line that is too long stays so, to be refused.
        if len(row) <= limits.LINE_LENGTH:
            whole = '"' in row and _ROW.match("\n".join(window))
            row = _STRAY_QUOTE.sub(r"\1", whole[0]) if whole else next(window)
        for _ in range(1 + row.count("\n")):
            ahead.popleft()
        yield number, row.replace("\n", " ")
        ahead.extend(islice(lines, _MOST_LINES - len(ahead)))
