"""Writing SVG and HTML. Text reaches a picture or a page only through `escape`."""

import html
import re
import textwrap
from collections.abc import Sequence

from ..languages import language
from ..support.text import printable

INK = "#23282f"
MUTED = "#5d6470"
FAINT = "#cfc9bb"
PAPER = "#f7f3e9"
WHITE = "#fff"
RED = "#c4161c"
FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"

# XML has no way to write these two, even as entities.
_NOT_XML = {0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}


def escape(text: str) -> str:
    return html.escape(printable(text).translate(_NOT_XML))


def wrap(items: Sequence[str], width: int, lang: str) -> list[str]:
    """Breaks lines between items, and inside one only if it is longer than a line."""
    # A number stays with its word.
    glued = (re.sub(r"(?<=\w) (?=\d)" if len(x) >= width else " ", "\0", x) for x in items)
    text = language(lang).say("and-then").join(glued)
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element around children that are already markup. `font_size` is written `font-size`.

    Without children the element closes itself, which HTML allows only inside an SVG.
    """
    start = name
    for key, value in attributes.items():
        if value is not None:
            written = number(value) if isinstance(value, int | float) else escape(str(value))
            start += f' {key.rstrip("_").replace("_", "-")}="{written}"'
    return f"<{start}>{''.join(children)}</{name}>" if children else f"<{start}/>"


def element(name: str, text: object, /, **attributes: object) -> str:
    """An element around plain text."""
    return tag(name, escape(str(text)), **attributes)


def label(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    return element("text", words, x=x, y=y, font_size=size, **attributes)


def bold(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    return label(words, x, y, size, font_weight=700, **attributes)


def placed(x: float, y: float, *children: str, scale: float = 1, **attributes: object) -> str:
    transform = f"translate({number(x)} {number(y)})"
    if scale != 1:
        transform += f"scale({number(scale)})"
    return tag("g", *children, transform=transform, **attributes)


def picture(
    width: float, height: float, title: str, /, *children: str, **attributes: object
) -> str:
    """A whole SVG. No style sheet: that would leak into a notebook, or break a strict CSP."""
    return tag(
        "svg",
        *children,
        viewBox=f"0 0 {number(width)} {number(height)}",
        role="img",
        aria_label=title,
        font_family=FONT,
        fill=INK,
        **attributes,
    )


def document(width: float, height: float, title: str, *children: str) -> str:
    """An SVG that stands alone as a file, on its own paper."""
    paper = tag("rect", width=width, height=height, rx=12, fill=PAPER)
    lines = (f"\n{child}" for child in (paper, *children) if child)
    space = "http://www.w3.org/2000/svg"
    return picture(width, height, title, *lines, xmlns=space, width=width, height=height) + "\n"
