"""The file that a game is kept in."""

import errno
import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from .. import records
from ..errors import Reason
from ..notation import limits
from ..support.files import replacing
from .console import Console, Refusal

#: UTF-32 takes four bytes for a character.
_MOST_BYTES = 4 * limits.GAME_LENGTH


def free_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}-{number}.scythe" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def text_of(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


class RecordFile:
    """Replaces only what it has itself read or written, so nobody else's work is overwritten."""

    def __init__(self, path: Path, console: Console) -> None:
        self.path = path
        self._console = console
        self._on_disk: bytes | None = None
        #: The lines that the file holds, and those that it should.
        self._saved: list[str] = []
        self._wanted: list[str] = []
        self._failing = False

    def load(self, encoding: str | None = None) -> list[str] | None:
        """The lines of the file as they are written, or None if it is empty or yet to be made."""
        path, folder, lang = self.path, self.path.resolve().parent, self._console.lang
        if not folder.is_dir():
            raise OSError(errno.ENOENT, Reason("play-no-folder").text(lang), str(path.parent))
        if os.path.lexists(path) and not path.is_file():
            raise OSError(errno.EINVAL, Reason("play-no-file").text(lang), str(path))
        for each in (folder, path):
            if each.exists() and not os.access(each, os.W_OK):
                raise OSError(errno.EACCES, Reason("play-no-access").text(lang), str(each))
        if not path.exists():
            return None
        self._on_disk = self._contents()
        if not self._on_disk:
            return None
        if len(self._on_disk) > _MOST_BYTES:
            raise Refusal(Reason("read/game-length", most=limits.GAME_LENGTH))
        text, _, is_certain = records.decode(self._on_disk, encoding)
        if not is_certain:
            raise Refusal(Reason("read/uncertain"))
        self._saved = self._wanted = re.split(r"\r\n?|\n", re.sub(r"(\r\n?|\n)\Z", "", text))
        return list(self._saved)

    @property
    def holds_a_game(self) -> bool:
        return bool(self._on_disk)

    @property
    def unsaved(self) -> str:
        """The whole record, if the last save failed."""
        return "" if self._wanted == self._saved else text_of(self._wanted)

    def save(self, lines: Sequence[str]) -> None:
        """A failure is told once and does not stop the game: the next save tries again."""
        self._wanted = list(lines)
        if self._wanted == self._saved:
            return
        try:
            self._write(text_of(lines))
        except OSError as error:
            if not self._failing:
                why = error.strerror or error
                self._console.say(Reason("play-not-saved", path=self.path, why=why))
            self._failing = True
        else:
            self._saved, self._failing = self._wanted, False

    def _contents(self) -> bytes | None:
        try:
            with self.path.open("rb") as stream:
                return stream.read(_MOST_BYTES + 1)
        except FileNotFoundError:
            return None

    def _write(self, text: str) -> None:
        data, found = text.encode(errors="replace"), self._contents()
        # A save that was interrupted at its very end has left `data` there already.
        if found not in (None, self._on_disk, data):
            taken, self.path = self.path, free_name(self.path.parent, self.path.stem)
            self._console.say(Reason("play-saved-elsewhere", taken=taken, path=self.path))
        with replacing(self.path, None) as stream:
            stream.write(data.decode())
        self._on_disk = data
