"""From bytes, saved in whatever way, to numbered lines of text."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from .. import limits
from ..faults import unreadable

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SNIFF = 4096
_TEXT_BYTES = bytes([7, 8, 9, 10, 12, 13, 26, 27, *range(32, 256)])


class _Rejoined(io.RawIOBase):
    """The bytes that were sniffed, then the rest. A pipe cannot be wound back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer) -> int:
        view = memoryview(buffer)
        chunk = self._head[: len(view)] or self._rest.read(len(view))
        self._head = self._head[len(chunk) :]
        view[: len(chunk)] = chunk
        return len(chunk)


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 3 and min(even, odd) <= len(head) // 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    if head.startswith((b"%PDF", b"PK\3\4")) or len(head.translate(None, _TEXT_BYTES)) > max(
        8, len(head) // 20
    ):
        raise unreadable("binary")
    return "utf-8"


def lines_of(source: str | bytes | IO[bytes]) -> Iterator[tuple[int, str]]:
    """Each line with its number. One over the limit is cut to just over the limit."""
    text: IO[str]
    legacy = False
    if isinstance(source, str):
        text = io.StringIO(source, newline=None)
    else:
        stream = io.BytesIO(source) if isinstance(source, bytes) else source
        head = stream.read(_SNIFF)
        encoding = _encoding_of(head)
        legacy = encoding == "utf-8"
        errors = "surrogateescape" if legacy else "replace"
        text = io.TextIOWrapper(io.BufferedReader(_Rejoined(head, stream)), encoding, errors)
    number = 0
    while line := text.readline(limits.LINE_LENGTH + 1):
        number += 1
        if legacy and not line.isascii():
            line = _utf8_or_windows(line)
        yield number, line.removesuffix("\n")
        # Only now, so that an endless line is refused before it is waited for.
        while line and not line.endswith("\n"):
            line = text.readline(1 << 20)


def _utf8_or_windows(line: str) -> str:
    """Decided line by line, since a file is read only once."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line
