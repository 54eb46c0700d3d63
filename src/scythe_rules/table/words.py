"""The table's words, and the buttons and fields that carry them to the page."""

from collections.abc import Iterable
from typing import Any

from .. import Move
from ..languages import language
from ..render.captions import opening

Json = dict[str, Any]


class Words:
    def __init__(self, lang: str) -> None:
        self.lang, self._language = lang, language(lang)

    def __call__(self, key: str, /, **facts: Any) -> str:
        return self._language.say(f"table-{key}", **facts)

    def library(self, key: str, /, **facts: Any) -> str:
        """One of the library's own phrases, as the start of a sentence."""
        return opening(self._language.say(key, **facts))

    def name(self, term: object, form: str = "") -> str:
        return opening(self._language.format_field(term, form))

    def options(self, terms: Iterable[str]) -> list[tuple[str, str]]:
        return [(term, self.name(term)) for term in terms]


def tap(*moves: Move | str, back: int = 0, keys: Iterable[str] = ()) -> Json:
    """The request to take `back` moves, play these, and hold `keys` of the next one."""
    return {"do": "tap", "back": back, "moves": [*map(str, moves)], "keys": [*keys]}


def button(label: str, request: Json, **looks: Any) -> Json:
    """`looks` may give a `detail`, `chips` of a shape and a count, a `space`, and a `row`."""
    return {"label": opening(label), "tap": request, **looks}


def field(name: str, label: str, value: Any, options: Iterable[tuple[str, str]] = ()) -> Json:
    """The value's type gives the kind: a number, a tick, text, or one or several `options`."""
    return {"name": name, "label": label, "value": value, "options": [*options]}
