"""An .xlsx or .ods workbook as the CSV that a spreadsheet would save. Needs the extra `workbooks`.

A file of a few hundred bytes can make calamine ask for gigabytes, and abort if it does not get
them. So `convert.py` runs it in a process of its own.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.util import find_spec

from ...notation import limits
from ...notation.faults import unreadable
from ...support import extras
from . import convert
from .convert import TAB

__all__ = ["START", "TAB", "as_csv"]

#: Both formats are ZIP archives.
START = b"PK\3\4"


def as_csv(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text, in pieces."""
    (package,) = extras.PACKAGES["workbooks"]
    if find_spec(package) is None:
        raise unreadable("workbook-extra", package=package)
    size, memory = limits.WORKBOOK_SIZE, limits.WORKBOOK_MEMORY
    too_large = unreadable("workbook-size", size=size // 10**6, memory=memory // 10**6)
    with tempfile.TemporaryFile() as book, tempfile.TemporaryFile("w+", encoding="utf-8") as text:
        for block in blocks:
            book.write(block)
            if book.tell() > size:
                raise too_large
        book.seek(0)
        command = [sys.executable, convert.__file__, str(size), str(memory)]
        status = subprocess.call(command, stdin=book, stdout=text, stderr=subprocess.DEVNULL)
        if status:
            raise unreadable("workbook") if status == convert.DAMAGED else too_large
        text.seek(0)
        yield from iter(lambda: text.read(1 << 14), "")
