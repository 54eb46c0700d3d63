"""Making users' text safe to show."""

import re

#: The control characters, the surrogates, the separators of lines and paragraphs, and what turns
#: the direction of all the text that follows. Joiners and marks only shape their own.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


def printable(text: str, *, keep_lines: bool = False) -> str:
    """The text with one visible character in place of each control character."""
    if keep_lines:
        return "\n".join(map(printable, text.split("\n")))
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text.replace("\t", " "))
