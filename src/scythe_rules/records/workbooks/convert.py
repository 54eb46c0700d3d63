"""python convert.py SIZE MEMORY < WORKBOOK > JSON. It stands alone, so as to start quickly."""

import csv
import io
import json
import re
import sys
from contextlib import suppress
from importlib import import_module
from zipfile import ZipFile

#: In a workbook with several tabs that are not empty, a comment names each.
TAB = "# tab: "
#: The messages for a workbook that gives no text.
_DAMAGED, TOO_LARGE = "workbook", "workbook-size"
#: Calamine takes a formula that failed, or was never worked out, for an empty cell.
_AS_TEXT = {
    rb' t="e"': rb' t="str"',
    rb' office:string-value="" calcext:value-type="error"': rb"",
    rb'(<c r="\w+"(?: s="\d+")?)><f>([^<]*)</f><v(?: ?/|></v)>': rb'\1 t="str"><v>=\2</v>',
}


def _unpacked(book: bytes, most: int) -> io.BytesIO:
    plain = io.BytesIO()
    with ZipFile(io.BytesIO(book)) as packed, ZipFile(plain, "w") as copy:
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


def _csv(data: bytes, size: int) -> tuple[str, list[str]]:
    calamine = import_module("python_calamine")
    book, out = calamine.load_workbook(_unpacked(data, size)), io.StringIO()
    hidden = [
        x.name for x in book.sheets_metadata if x.visible != calamine.SheetVisibleEnum.Visible
    ]
    tabs = [book.get_sheet_by_name(name) for name in book.sheet_names if name not in hidden]
    tabs = [tab for tab in tabs if tab.height]
    for tab in tabs:
        if len(tabs) > 1:
            print(TAB + _shown(tab.name), file=out)
        csv.writer(out).writerows(map(_shown, row) for row in tab.iter_rows())
    return out.getvalue(), hidden


def converted(data: bytes, size: int) -> tuple[str, list[str]] | str:
    """The text and the hidden tabs, or else the message that says why not."""
    try:
        return _csv(data, size)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic of calamine is no Exception.
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        return TOO_LARGE if too_large else _DAMAGED


if __name__ == "__main__":
    size, memory = map(int, sys.argv[1:])
    # Windows has no such limits, and macOS refuses the second.
    with suppress(ImportError, ValueError):
        resource = import_module("resource")
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    json.dump(converted(sys.stdin.buffer.read(), size), sys.stdout)
