"""Which files are read, and the games in them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, NamedTuple

from ..errors import Reason
from ..notation.faults import UnreadableRecord
from ..records.reading.decoding import decode
from ..records.reading.reader import RawGame, raw_games
from .sheets.columns import Named
from .sheets.games import SheetGame, is_sheet, sheet_games

Opener = Callable[[str], AbstractContextManager[IO[bytes]]]


class Found(NamedTuple):
    """A game that is not yet judged, why the file gave none, or a remark on the whole file."""

    file: str
    number: int
    game: RawGame | SheetGame | UnreadableRecord | Reason
    #: The share of the file that it takes up, as a measure of progress.
    share: float = 0


def _walk(folder: str, read: list[str], others: list[str]) -> None:
    try:
        names = sorted(each.name for each in Path(folder).iterdir())
    except OSError:
        read.append(folder)  # So that opening it gives the cause.
        return
    for name in names:
        path = Path(folder, name)
        # What is hidden is a copy or a program's own, and a link may lead in a circle.
        if name.startswith("."):
            others.append(str(path))
        elif path.suffix.lower() == ".scythe" and not path.is_dir():
            read.append(str(path))
        elif path.is_dir() and not path.is_symlink():
            _walk(str(path), read, others)
        else:
            others.append(str(path))


def files_in(paths: Sequence[str]) -> tuple[list[str], list[str]]:
    """The files to read, with each folder's `.scythe` files in its place, and its other files."""
    read: list[str] = []
    others: list[str] = []
    for path in paths:
        before = len(read)
        if path not in ("-", "") and Path(path).is_dir():
            _walk(path, read, others)
        if len(read) == before:
            read.append(path)
    named = {os.path.realpath(path) for path in paths}
    return read, [path for path in others if os.path.realpath(path) not in named]


def _cannot_open(path: str, error: OSError) -> UnreadableRecord:
    if isinstance(error, FileNotFoundError):
        return UnreadableRecord(Reason("read/no-file"))
    if path and Path(path).is_dir() and os.access(path, os.R_OK):
        return UnreadableRecord(Reason("read/empty-folder"))
    return UnreadableRecord(Reason("read/cannot-open", cause=error.strerror))


def _opened(path: str) -> IO[bytes]:
    return Path(path).open("rb")


def games_in(
    path: str, encoding: str | None, named: Named, opened: Opener = _opened
) -> Iterator[Found]:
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
