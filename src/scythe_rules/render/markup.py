"""Writing SVG and HTML. Text reaches a picture or a page only through `escape`."""

import html
from functools import cache
from importlib.resources import files

from ..support.text import printable

INK = "#23282f"
MUTED = "#5d6470"
FAINT = "#cfc9bb"
PAPER = "#f7f3e9"
WHITE = "#fff"
RED = "#c4161c"
_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"

# XML has no way to write these two, even as entities.
_NOT_XML = {0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}


@cache
def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def escape(text: str) -> str:
    return html.escape(printable(text).translate(_NOT_XML))


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element around children that are already markup. `font_size` is written `font-size`.

    Without children the element closes itself, which HTML allows only inside an SVG.
    """
    start = name
    for key, value in attributes.items():
        if value is not None:
            written = f"{value:.5g}" if isinstance(value, int | float) else escape(str(value))
            start += f' {key.rstrip("_").replace("_", "-")}="{written}"'
    return f"<{start}>{''.join(children)}</{name}>" if children else f"<{start}/>"


def element(name: str, text: object, /, **attributes: object) -> str:
    """An element around plain text."""
    return tag(name, escape(str(text)), **attributes)


def label(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    return element("text", words, x=x, y=y, font_size=size, **attributes)


def bold(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    return label(words, x, y, size, font_weight=700, **attributes)


def use(shape: str, x: float = 0, y: float = 0, /, **attributes: object) -> str:
    """One of the shapes in shapes.xml, which a picture or a page must hold once."""
    return tag("use", href=f"#sr-{shape}", x=x or None, y=y or None, **attributes)


def placed(x: float, y: float, *children: str, scale: float = 1, **attributes: object) -> str:
    transform = f"translate({x:.5g} {y:.5g})" + f"scale({scale:.2g})" * (scale != 1)
    return tag("g", *children, transform=transform, **attributes)


def picture(width: float, height: float, title: str, /, *children: str, **more: object) -> str:
    """A whole SVG. No style sheet: that would leak into a notebook, or break a strict CSP."""
    frame = {"viewBox": f"0 0 {width:g} {height:g}", "role": "img", "aria_label": title}
    paint = {"font_family": _FONT, "fill": INK, "color": INK, "stroke_linejoin": "round"}
    return tag("svg", *children, **frame, **paint, **more)


def document(width: float, height: float, title: str, *children: str) -> str:
    """An SVG that stands alone as a file, on its own paper."""
    paper = tag("rect", width=width, height=height, rx=12, fill=PAPER)
    lines = (f"\n{child}" for child in (paper, *children) if child)
    space = "http://www.w3.org/2000/svg"
    return picture(width, height, title, *lines, xmlns=space, width=width, height=height) + "\n"
