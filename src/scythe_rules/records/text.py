"""Making users' text safe to show."""

from __future__ import annotations

import unicodedata

_HIDDEN = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def printable(text: str, *, keep_lines: bool = False) -> str:
    """The text with one visible character in place of each control character."""
    if text.isprintable():
        return text
    if keep_lines:
        return "\n".join(map(printable, text.split("\n")))
    return "".join(
        "\N{REPLACEMENT CHARACTER}" if unicodedata.category(each) in _HIDDEN else each
        for each in text.replace("\t", " ")
    )
