"""Putting things into the reader's words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from .. import Faction
from ..languages import language
from ..support.text import printable


def opening(text: str) -> str:
    """As the start of a sentence."""
    return text[:1].upper() + text[1:]


@attrs.frozen
class Words:
    """A language, with the names of the people who play. Calling it fills one of its messages."""

    lang: str
    names: Mapping[Faction, str] = attrs.Factory(dict)

    def __call__(self, key: str, /, **facts: Any) -> str:
        return language(self.lang).say(key, **facts)

    def knows(self, key: str) -> bool:
        """A rule, a module or an ending from outside the package may come without words."""
        return key in language("en").messages

    def name(self, term: object, form: str = "") -> str:
        return language(self.lang).format_field(term, form)

    def title(self, term: object, form: str = "") -> str:
        return opening(self.name(term, form))

    def person(self, faction: Any) -> str:
        """The faction, after the person's name if that is known: "Jo (Saxony)"."""
        name = self.names.get(faction)
        return printable(f"{name} ({self.name(faction)})" if name else self.name(faction))

    def counted(self, terms: Iterable[object]) -> str:
        """Such as "2 combat, mechs"."""
        counts = Counter(map(self.name, terms))
        return ", ".join(f"{n} {term}" if n > 1 else term for term, n in counts.items())

    def module(self, name: str) -> str:
        return self(f"module-{name}") if self.knows(f"module-{name}") else name

    def rule(self, name: str | None) -> str:
        return self(f"about-{name}") if self.knows(f"about-{name}") else ""
