"""Making users' text safe to show."""

import unicodedata

_CONTROLS = frozenset({"Cc", "Cs", "Zl", "Zp"})
#: These turn the direction of all the text that follows. Joiners and marks only shape their own.
_OVERRIDES = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})


def _is_control(each: str) -> bool:
    return unicodedata.category(each) in _CONTROLS or unicodedata.bidirectional(each) in _OVERRIDES


def printable(text: str, *, keep_lines: bool = False) -> str:
    """The text with one visible character in place of each control character."""
    if text.isprintable():
        return text
    if keep_lines:
        return "\n".join(map(printable, text.split("\n")))
    return "".join(
        "\N{REPLACEMENT CHARACTER}" if _is_control(each) else each
        for each in text.replace("\t", " ")
    )
