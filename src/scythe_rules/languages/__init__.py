"""Languages. Each is a folder of JSON files, named by its code, with a file for each topic.

A file may have `messages` (templates by key), `names` (how game terms are shown), `forms` (other
grammatical forms of those names) and `words` (what a record may write for each word of the
notation).
"""

import json
from enum import Enum
from functools import cache
from string import Formatter
from typing import Any

import attrs


@attrs.frozen(init=False)
class Reason:
    """A message before it is put into words: a key of the language catalogues, and its facts.

    The key of a broken rule is the rule's id, alone or followed by a slash and a variant. The fact
    `doubt` names a Doubtful rule that the refusal may rest on.
    """

    key: str
    facts: tuple[tuple[str, Any], ...]

    def __init__(self, key: str, /, **facts: Any) -> None:
        self.__attrs_init__(key, tuple(facts.items()))

    @property
    def rule(self) -> str:
        return self.key.partition("/")[0]

    def text(self, lang: str = "en") -> str:
        facts = dict(self.facts)
        sentence = language(lang).say(self.key, **facts)
        if "doubt" in facts:
            return language(lang).say("doubtful", refusal=sentence, rule=facts["doubt"])
        return sentence


class Language(Formatter):
    """Fills templates. `{n:card|cards}` counts, and `{unit:the}` picks a form of a name."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.messages: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.forms: dict[str, dict[str, str]] = {}
        self.words: dict[str, list[str]] = {}
        self._singular = [1]
        for topic in sorted((_folder() / code).iterdir(), key=lambda entry: entry.name):
            self.learn(json.loads(topic.read_text("utf-8")))

    def learn(self, topic: dict[str, Any]) -> None:
        self.messages |= topic.get("messages", {})
        self.names |= topic.get("names", {})
        self._singular = topic.get("singular", self._singular)
        for form, names in topic.get("forms", {}).items():
            self.forms.setdefault(form, {}).update(names)
        for word, others in topic.get("words", {}).items():
            self.words.setdefault(word, []).extend(others)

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


def _folder() -> Any:
    from importlib.resources import files  # Slow to import, and play needs no sentence.

    return files(__name__)


@cache
def codes() -> tuple[str, ...]:
    """The codes of the languages, English first."""
    found = (each.name for each in _folder().iterdir() if each.name[0].isalpha())
    return tuple(sorted(found, key=lambda code: (code != "en", code)))


@cache
def language(code: str) -> Language:
    if code not in codes():
        raise ValueError(f"unknown language {code!r}: choose from {', '.join(codes())}")
    return Language(code)
