"""The buttons and fields that a reply describes to the page."""

from collections.abc import Iterable
from typing import Any

from .. import Move
from ..render.words import Words, opening

Json = dict[str, Any]
Options = Iterable[tuple[str, str]]


def tap(*moves: Move | str, back: int = 0, keys: Iterable[str] = ()) -> Json:
    """The request to take `back` moves, play these, and hold `keys` of the next one."""
    return {"do": "tap", "back": back, "moves": [*map(str, moves)], "keys": [*keys]}


def button(label: str, request: Json, row: str | None = "first", **looks: Any) -> Json:
    """`looks` may give a `detail`, `chips` of a shape and a count, and a `space` on the board."""
    return {"label": opening(label), "tap": request, "row": row, **looks}


def field(name: str, label: str, value: Any, options: Options = ()) -> Json:
    """The value's type gives the kind: a number, a tick, text, or one or several `options`."""
    return {"name": name, "label": opening(label), "value": value, "options": [*options]}


def named(terms: Iterable[str], say: Words) -> Options:
    return [(term, say.title(term)) for term in terms]
