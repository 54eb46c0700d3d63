"""From bytes, saved in whatever way, to numbered lines of text."""

from __future__ import annotations

import codecs
import io
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from ...notation import limits
from ...notation.faults import unreadable
from .. import workbooks

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_ENCODINGS = [*_UNICODE, "cp1252", "mac_roman"]
_BLOCK = 1 << 14
_CONTROL = re.compile("[\0-\6\x0b\x0e-\x19\x1c-\x1f]")


def require_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise ValueError(f"unknown encoding {encoding!r}: try utf-8, cp1252 or mac-roman") from None


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """Each ends between two characters, so that it can be decoded alone."""
    while block := stream.read(_BLOCK):
        while not block[-2:].isascii() and len(block) < 4 * _BLOCK and (more := stream.read(4)):
            block += more
        yield block


def _guess(block: bytes) -> str | None:
    """The encoding, or None for plain ASCII, which leaves it open."""
    if block.isascii() and b"\0" not in block:
        return None
    from charset_normalizer import from_bytes  # Slow to import, and most records do without.

    fits = from_bytes(block, cp_isolation=_ENCODINGS, threshold=math.inf)
    names = [name for fit in fits for name in fit.could_be_from_charset]
    # Its own ranking is by likeness to prose, and takes "A4→A5" in UTF-8 for Windows-1252.
    return max(sorted(names, key=_ENCODINGS.index), key=lambda name: _spacing(block.decode(name)))


def _spacing(text: str) -> float:
    """Rightly decoded, a record has the most spaces for its length, and no zeros."""
    return (sum(map(text.count, " \t\r\n")) - text.count("\0")) / (len(text) or 1)


def is_certain(stream: IO[bytes], encoding: str | None) -> bool:
    """Unicode shows in the bytes, whatever is named. Any other encoding is a guess until named."""
    guess = next(filter(None, map(_guess, _blocks(stream))), None)
    is_named_unicode = encoding is None or codecs.lookup(encoding).name.startswith("utf")
    return guess is None or (guess in _UNICODE) == is_named_unicode


def _decoded(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    blocks, errors = _blocks(stream), "strict" if encoding else "replace"
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    if first.startswith(workbooks.START):
        yield from workbooks.as_csv(blocks)
        return
    for block in blocks:
        if encoding := encoding or _guess(block):
            try:
                yield from codecs.iterdecode(chain([block], blocks), encoding, errors)
            except UnicodeError:
                raise unreadable("encoding", encoding=encoding) from None
        else:
            yield block.decode()


def _texts(source: str | bytes | IO[bytes], encoding: str | None) -> Iterator[str]:
    if isinstance(source, str):
        yield from (source[start : start + _BLOCK] for start in range(0, len(source), _BLOCK))
        return
    texts = _decoded(io.BytesIO(source) if isinstance(source, bytes) else source, encoding)
    top = next(texts, "")
    if top.startswith(("%PDF", "PK\3\4")) or len(_CONTROL.findall(top)) > max(8, len(top) // 20):
        raise unreadable("binary")
    yield from chain([top], texts)


def lines_of(
    source: str | bytes | IO[bytes], encoding: str | None = None
) -> Iterator[tuple[int, str]]:
    """Each line with its number. One over the limit is cut to just over the limit."""
    if encoding is not None:
        require_encoding(encoding)
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    number, rest, handed_out, most = 0, "", False, limits.LINE_LENGTH + 1
    for text in chain(_texts(source, encoding), [""]):
        *lines, rest = (rest + line_ends.decode(text, final=not text)).split("\n")
        for line in lines[handed_out:]:
            number += 1
            yield number, line[:most]
        handed_out &= not lines
        # An endless line is refused before it is waited for.
        if not handed_out and (len(rest) >= most or (rest and not text)):
            number, handed_out = number + 1, True
            yield number, rest[:most]
        rest = rest[:most]
