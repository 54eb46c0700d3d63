"""Which files are read, and the games in them."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple

from ..errors import Reason
from ..notation.faults import UnreadableRecord, unreadable
from ..records.reading.decoding import decode
from ..records.reading.reader import RawGame, raw_games
from .sheets.columns import Named
from .sheets.games import SheetGame, is_sheet, sheet_games


class Found(NamedTuple):
    """A game that is not yet judged, why the file gave none, or a remark on the whole file."""

    file: str
    number: int
    game: RawGame | SheetGame | UnreadableRecord | Reason
    #: The share of the file that it takes up, as a measure of progress.
    share: float = 0


def _walk(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each file with whether it is read. A folder that cannot be listed is, to give the cause."""
    if not os.access(folder, os.R_OK | os.X_OK):
        yield folder, True
        return
    for path in sorted(folder.iterdir()):
        # What is hidden is a copy or a program's own, and a link may lead in a circle.
        is_hidden = path.name.startswith(".")
        if path.is_dir() and not (is_hidden or path.is_symlink()):
            yield from _walk(path)
        else:
            yield path, path.suffix.lower() == ".scythe" and not (is_hidden or path.is_dir())


def files_in(paths: Sequence[str]) -> tuple[list[str], list[str]]:
    """The files to read, with each folder's `.scythe` files in its place, and its other files."""
    read, others, named = [], [], {os.path.realpath(path) for path in paths}
    for path in paths:
        found = dict(_walk(Path(path))) if path not in ("-", "") and Path(path).is_dir() else {}
        read += [str(each) for each in found if found[each]] or [path]
        others += [str(x) for x in found if not (found[x] or os.path.realpath(x) in named)]
    return read, others


def opened(path: str) -> AbstractContextManager[IO[bytes]]:
    if path == "-" and sys.stdin is None:
        raise OSError(errno.EBADF, "the standard input is closed", path)
    return nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb")


def _cannot_open(path: str, error: OSError) -> UnreadableRecord:
    if isinstance(error, FileNotFoundError):
        return unreadable("no-file")
    if path and Path(path).is_dir() and os.access(path, os.R_OK):
        return unreadable("empty-folder")
    return unreadable("cannot-open", cause=error.strerror)


def games_in(path: str, encoding: str | None, named: Named) -> Iterator[Found]:
    number = above = 0
    try:
        with opened(path) as stream:
            text, remarks, _ = decode(stream, encoding)
        yield from (Found(path, 0, remark) for remark in remarks)
        if is_sheet(text, named):
            games = sheet_games(text, named)
            yield from (Found(path, at, x, 1 / len(games)) for at, x in enumerate(games, 1))
            return
        lines = max(text.count("\n"), text.count("\r")) + 1
        for number, game in enumerate(raw_games(text, columns=named), 1):
            line = game.header or above
            yield Found(path, number, game, (line - above) / lines)
            above = line
    except UnreadableRecord as error:
        yield Found(path, number + 1, error)
    except OSError as error:
        yield Found(path, number + 1, _cannot_open(path, error))
