"""The row that names a sheet's columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import attrs

from ...errors import Reason
from ...notation.vocabulary import fold, quoted
from ...records.reading.tables import SEPARATORS, cells_of
from .words import COUNTS, column_of, spellings

#: The columns that a sheet needs, each with the one that may stand in for it.
_NEEDED = {
    "player": "faction",
    "coins": "coins",
    "popularity": "tier",
    "stars": "stars",
    "territories": "territories",
    "resources": "pairs",
}


@attrs.frozen
class Columns:
    separator: str
    headings: Sequence[str]
    #: What each heading means, or None.
    names: Sequence[str | None]

    def fault(self) -> Reason | None:
        lacking = [x for x in (*_NEEDED, "bonus") if not {x, _NEEDED.get(x, x)} & {*self.names}]
        known = {fold(each): each for name in lacking for each in spellings(f"heading-{name}")}
        for index, (heading, name) in enumerate(zip(self.headings, self.names, strict=True)):
            if name is None and (close := get_close_matches(fold(heading[:40]), known, cutoff=0.8)):
                return Reason("read/misspelt", word=quoted(heading), guess=known[close[0]])
            if name not in (None, "game", "total") and name in self.names[:index]:
                return Reason("read/twice", name=quoted(heading))
        if lacking and lacking[0] in _NEEDED:
            return Reason("read/column", name=Reason(f"column-{lacking[0]}"))
        return None

    def heading(self, name: str) -> str:
        return quoted(self.headings[self.names.index(name)])

    def unused(self, cells: Sequence[str]) -> Iterator[str]:
        """Each column in which this row has something unread, by its heading or its number."""
        for index, (name, cell) in enumerate(zip(self.names, cells, strict=False)):
            if cell and name is None:
                yield quoted(self.headings[index]) or f"#{index + 1}"


def columns_in(row: str) -> Columns | None:
    """The columns, if this row names three or more, and two of them hold counts."""
    for separator in (each for each in SEPARATORS if each in row):
        headings = cells_of(row, separator)
        names = [column_of(heading[:60]) for heading in headings]
        if len({*names} - {None}) >= 3 and len({*names} & {*COUNTS}) >= 2:
            if "name" in names and "player" not in names:
                names[names.index("name")] = "player"
            return Columns(separator, headings, [None if x == "name" else x for x in names])
    return None
