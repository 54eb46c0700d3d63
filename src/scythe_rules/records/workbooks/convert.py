"""python convert.py SIZE MEMORY < WORKBOOK > CSV. It stands alone, so as to start quickly."""

from __future__ import annotations

import csv
import io
import re
import sys
from contextlib import suppress
from importlib import import_module
from typing import IO
from zipfile import ZipFile

#: In a workbook with several tabs that are not empty, a comment names each.
TAB = "# tab: "
#: Exit statuses. A panic of calamine gives the first, and an abort gives neither.
DAMAGED, _TOO_LARGE = 1, 2
#: Calamine takes a formula that failed, or was never worked out, for an empty cell.
_AS_TEXT = {
    rb' t="e"': rb' t="str"',
    rb' office:string-value="" calcext:value-type="error"': rb"",
    rb'(<c r="\w+"(?: s="\d+")?)><f>([^<]*)</f><v(?: ?/|></v)>': rb'\1 t="str"><v>=\2</v>',
}


def _unpacked(book: IO[bytes], most: int) -> io.BytesIO:
    plain = io.BytesIO()
    with ZipFile(book) as packed, ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in packed.infolist()) > most:
            raise MemoryError
        for part in packed.infolist():
            data = packed.read(part)
            for formula, text in _AS_TEXT.items():
                data = re.sub(formula, text, data)
            copy.writestr(part.filename, data)
    plain.seek(0)
    return plain


def _shown(cell: object) -> str:
    """On one line, so that lines are numbered as the rows are."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "; ".join(str(cell).splitlines())


def _convert(size: int) -> None:
    book = import_module("python_calamine").load_workbook(_unpacked(sys.stdin.buffer, size))
    tabs = [tab for tab in map(book.get_sheet_by_name, book.sheet_names) if tab.height]
    with io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="") as out:
        for tab in tabs:
            if len(tabs) > 1:
                print(TAB + _shown(tab.name), file=out)
            csv.writer(out).writerows(map(_shown, row) for row in tab.iter_rows())


if __name__ == "__main__":
    size, memory = map(int, sys.argv[1:])
    # Windows has no such limits, and macOS refuses the second.
    with suppress(ImportError, ValueError):
        resource = import_module("resource")
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        _convert(size)
    except Exception as error:
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(_TOO_LARGE if too_large else DAMAGED)
