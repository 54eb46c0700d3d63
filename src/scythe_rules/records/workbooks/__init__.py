"""An .xlsx or .ods workbook as the CSV that a spreadsheet would save. Needs the extra `workbooks`.

A file of a few hundred bytes can make calamine ask for gigabytes, and abort if it does not get
them. So `convert.py` runs it in a process of its own, wherever there is a Python to start.
"""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from ...notation import limits
from ...notation.faults import unreadable
from ...support import extras
from ...support.text import printable
from . import convert
from .convert import TAB

__all__ = ["START", "TAB", "as_csv"]

#: Both formats are ZIP archives.
START = b"PK\3\4"


def _has_a_python() -> bool:
    """In a frozen app, and in a program that embeds Python, `sys.executable` is that program."""
    is_python = Path(sys.executable or "").name.lower().startswith(("python", "pypy"))
    is_apart = getattr(sys, "frozen", False) or sys.platform == "emscripten"
    return is_python and not is_apart and Path(convert.__file__).is_file()


def as_csv(book: bytes) -> tuple[str, list[str]]:
    """The text, and the names of the hidden tabs that it leaves out."""
    (package,) = extras.PACKAGES["workbooks"]
    if find_spec(package) is None:
        raise unreadable("workbook-extra", package=package)
    size, memory = limits.WORKBOOK_SIZE, limits.WORKBOOK_MEMORY
    if _has_a_python():
        command = [sys.executable, convert.__file__, str(size), str(memory)]
        where = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        done = subprocess.run(command, input=book, capture_output=True, env=where, check=False)
        outcome = convert.TOO_LARGE if done.returncode else json.loads(done.stdout)
    else:
        outcome = convert.converted(book, size)
    if isinstance(outcome, str):
        raise unreadable(outcome, size=size // 10**6, memory=memory // 10**6)
    return outcome[0], [printable(name) for name in outcome[1]]
