"""From bytes, saved in whatever way, to numbered lines of text."""

import codecs
import re
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

from ...errors import Reason
from ...notation import limits
from ...notation.faults import UnreadableRecord, unreadable
from .. import workbooks

#: Tried in this order, unless there is a byte-order mark. The last one fits any bytes.
_ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]
_BLOCK = 1 << 20
_CONTROL = re.compile("[\0-\6\x0b\x0e-\x19\x1c-\x1f]")
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n)?")


class Decoded(NamedTuple):
    text: str
    #: What a person should be told: the encoding that was assumed, or the tabs that are hidden.
    remarks: tuple[Reason, ...] = ()
    #: Whether the text may be written back. Any encoding but Unicode is a guess until it is named.
    is_certain: bool = True


def require_encoding(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise ValueError(f"unknown encoding {encoding!r}: try utf-8, cp1252 or mac-roman") from None
    return encoding


def _as_named(data: bytes, encoding: str) -> Decoded:
    require_encoding(encoding)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise unreadable("encoding", encoding=encoding) from None
    is_unicode = codecs.lookup(encoding).name.startswith("utf")
    is_misnamed = not (is_unicode or data.isascii() or "\ufffd" in data.decode(errors="replace"))
    return Decoded(text, is_certain=not is_misnamed)


def _as_found(data: bytes) -> Decoded:
    from bs4 import UnicodeDammit  # Slow to import, and a text does without.

    if len(data) <= 4 and not data.strip(codecs.BOM_UTF8 + codecs.BOM_UTF32):
        return Decoded("")  # The library would log that it could not decode this.
    found = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text, encoding = found.unicode_markup or "", found.original_encoding or "utf"
    if encoding.startswith("utf"):
        return Decoded(text)
    return Decoded(text, (Reason("read/assumed", encoding=encoding),), is_certain=False)


def _refuse_a_mixture(data: bytes) -> None:
    """One stray byte would garble the sound lines, and they would get the blame."""
    lines = dict(lines_of(data.decode(errors="replace")))
    stray = [number for number, line in lines.items() if "\ufffd" in line]
    if stray and len(stray) < sum(not line.isascii() for line in lines.values()):
        raise UnreadableRecord(Reason("read/mixed"), stray[0])


def decode(source: bytes | IO[bytes], encoding: str | None = None) -> Decoded:
    """The whole text of a file. That of a workbook is the CSV that it would be saved as."""
    if not isinstance(source, bytes):
        blocks = iter(partial(source.read, _BLOCK), b"")
        source = b"".join(islice(blocks, limits.FILE_SIZE // _BLOCK + 1))
    if len(source) > limits.FILE_SIZE:
        raise unreadable("file-size", size=limits.FILE_SIZE // 10**6)
    if source.startswith(workbooks.START):
        text, hidden = workbooks.as_csv(source)
        return Decoded(text, tuple(Reason("read/hidden-tab", name=name) for name in hidden))
    decoded = _as_named(source, encoding) if encoding else _as_found(source)
    top = decoded.text[: 1 << 14]
    if top.startswith("%PDF") or len(_CONTROL.findall(top)) > max(8, len(top) // 20):
        raise unreadable("binary")
    if decoded.remarks:
        _refuse_a_mixture(source)
    return decoded


def lines_of(
    source: str | bytes | IO[bytes], encoding: str | None = None
) -> Iterator[tuple[int, str]]:
    """Each line with its number. One over the limit is cut to just over the limit."""
    if encoding is not None:
        require_encoding(encoding)
    if not isinstance(source, str):
        source, remarks, _ = decode(source, encoding)
        for remark in remarks:
            warnings.warn(remark.text(), stacklevel=2)
    most = limits.LINE_LENGTH + 1
    return enumerate((line[1][:most] for line in _LINE.finditer(source)), 1)
