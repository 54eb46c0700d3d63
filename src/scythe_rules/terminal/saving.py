"""The file that a game is kept in."""

import errno
import os
import re
from itertools import count
from pathlib import Path

from .. import records
from ..errors import Reason
from ..support.files import replacing
from .console import Console, Refusal, why


def free_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}-{number}.scythe" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


class RecordFile:
    """Replaces only what it has itself read or written, so nobody else's work is overwritten."""

    def __init__(self, path: Path, console: Console) -> None:
        self.path, self._console = path, console
        #: The lines that the file holds, and its bytes.
        self.lines: list[str] = []
        self._on_disk = b""
        #: The whole record, while it cannot be saved.
        self.unsaved = ""

    def load(self, encoding: str | None = None) -> list[str]:
        """The lines of the file as they are written. It may be yet to be made."""
        path, lang = self.path, self._console.lang
        if os.path.lexists(path) and not path.is_file():
            raise OSError(errno.EINVAL, Reason("play-no-file").text(lang), str(path))
        if not os.access(path.resolve().parent, os.W_OK):
            raise OSError(errno.EACCES, Reason("play-no-folder").text(lang), str(path.parent))
        if path.exists() and path.stat().st_size:
            with path.open("rb") as stream:
                decoded = records.decode(stream, encoding)
            if not decoded.is_certain:
                raise Refusal(Reason("read/uncertain"))
            self._on_disk = path.read_bytes()
            self.lines = re.sub(r"\r\n?", "\n", decoded.text).removesuffix("\n").split("\n")
        return self.lines

    def save(self, lines: list[str]) -> None:
        """A failure is told once and does not stop the game: the next save tries again."""
        was_failing, self.unsaved = self.unsaved, "".join(f"{line}\n" for line in lines)
        try:
            if lines != self.lines:
                self._write(self.unsaved.encode(errors="replace"))
            self.lines, self.unsaved = lines, ""
        except OSError as error:
            if not was_failing:
                self._console.say(Reason("play-not-saved", path=self.path, why=why(error, "en")))

    def _write(self, data: bytes) -> None:
        # A save that was interrupted at its very end has left `data` there already.
        if self.path.exists() and self.path.read_bytes() not in (self._on_disk, data):
            taken, self.path = self.path, free_name(self.path.parent, self.path.stem)
            self._console.say(Reason("play-saved-elsewhere", taken=taken, path=self.path))
        with replacing(self.path, None) as stream:
            stream.write(data.decode())
        self._on_disk = data
