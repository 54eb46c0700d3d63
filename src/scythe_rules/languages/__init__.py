"""Languages. Each is one JSON catalogue in this folder, named by its code.

A catalogue has `messages` (templates by key), `names` (how game terms are shown), `forms` (other
grammatical forms of those names) and `words` (what a record may write for each word of the
notation).
"""

from __future__ import annotations

import json
from enum import Enum
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from ..errors import Reason


class Language(Formatter):
    """Fills templates. `{n:card|cards}` counts, and `{unit:the}` picks a form of a name."""

    def __init__(self, code: str) -> None:
        catalogue = json.loads((files(__name__) / f"{code}.json").read_text("utf-8"))
        self.code = code
        self.messages: dict[str, str] = catalogue["messages"]
        self.names: dict[str, str] = catalogue.get("names", {})
        self.forms: dict[str, dict[str, str]] = catalogue.get("forms", {})
        self.words: dict[str, list[str]] = catalogue.get("words", {})
        self._singular: list[int] = catalogue.get("singular", [1])

    def say(self, key: str, /, **facts: Any) -> str:
        return self.format(self.messages.get(key) or language("en").messages[key], **facts)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Reason):
            return value.text(self.code)
        if "|" in format_spec:
            return f"{value} {format_spec.split('|')[value not in self._singular]}"
        if isinstance(value, Enum):
            form = self.forms.get(format_spec, {})
            return form.get(value.value) or self.names.get(value.value) or str(value)
        if isinstance(value, tuple):
            items = [self.format_field(item, format_spec) for item in value]
            return ", ".join(items) or self.say("none")
        return self.say("none") if value is None else str(value)


@cache
def codes() -> tuple[str, ...]:
    """The codes of the languages that have a catalogue, English first."""
    names = (entry.name for entry in files(__name__).iterdir())
    found = (name.removesuffix(".json") for name in names if name.endswith(".json"))
    return tuple(sorted(found, key=lambda code: (code != "en", code)))


@cache
def language(code: str) -> Language:
    if code not in codes():
        raise ValueError(f"unknown language {code!r}: choose from {', '.join(codes())}")
    return Language(code)
