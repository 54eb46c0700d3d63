"""Writing a file so that nothing is lost: not if the writing fails, nor if the name is a slip."""

import errno
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

from ..errors import Reason


class Kind(NamedTuple):
    """A kind of file that a command writes, and so may write over."""

    #: The message for a file of another kind.
    refusal: str
    #: A pattern for how such a file begins.
    start: bytes
    other_suffixes: tuple[str, ...] = ()


_PROLOGUE = rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*"
PICTURE = Kind("not-a-picture", _PROLOGUE + rb"<svg\b")
PAGE = Kind("not-a-page", _PROLOGUE + rb"<(!doctype )?html\b")
TEXT_BOARD = Kind("not-a-board", rb".*\nm \S+  f \S+  w \S+  t ")
#: A command reads a record before it writes over it, so only a spreadsheet could pass for one.
RECORD = Kind("not-notation", rb"(?!PK\x03\x04)", (".csv", ".tsv"))


def protect(path: Path, kind: Kind) -> None:
    """Raise `OSError` if `path` leads to a file that is read-only or holds something else."""
    if not path.is_file():
        return
    with path.open("rb") as stream:
        head = stream.read(8192)
    misnamed = any(name.suffix.lower() in kind.other_suffixes for name in (path, path.resolve()))
    if head and (misnamed or not re.match(kind.start, head, re.IGNORECASE | re.DOTALL)):
        raise OSError(errno.EEXIST, Reason(kind.refusal).text(), str(path))
    if not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise OSError(errno.EACCES, Reason("read-only").text(), str(path))


@contextmanager
def replacing(path: Path, kind: Kind | None = RECORD) -> Iterator[TextIO]:
    """Write UTF-8 text beside `path`, and put it in its place only once it is whole.

    Only a file of this kind is replaced, or any file if the kind is None.
    """
    if kind:
        protect(path, kind)
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, is written to and never replaced.
        with path.open("w", encoding="utf-8") as stream:
            yield stream
        return
    target = path.resolve()
    try:
        folder = tempfile.TemporaryDirectory(prefix=".scythe-", dir=target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    with folder:
        draft = Path(folder.name, "draft")  # If it is left behind, no search takes it for a game.
        with draft.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
