"""The base of all that a move can cause."""

import re
from typing import Any, ClassVar

import attrs

from ..components.names import Faction
from ..languages import language


def kind_of(kind: type) -> str:
    """The name of a class as JSON has it."""
    return re.sub("(?<=.)(?=[A-Z])", "-", kind.__name__).lower()


@attrs.frozen
class Event:
    """The base of all events. `str(event)` is its English sentence.

    Attributes:
        faction: Who did it, or whom it befell.
    """

    faction: Faction
    #: The field that only the factions in the event may know. For the others it is None.
    _SECRET: ClassVar[str | None] = None
    #: Whether it shows somebody what lay face down.
    _SHOWS: ClassVar[bool] = False

    @property
    def kind(self) -> str:
        """The name of its class as JSON has it, such as `"star-placed"`."""
        return kind_of(type(self))

    def text(self, lang: str = "en") -> str:
        """One sentence."""
        fields = attrs.asdict(self, recurse=False)
        # An empty field, such as a hidden card, may have a sentence of its own.
        variants = [self._variant(), *(f"/no-{name}" for name in fields if not fields[name]), ""]
        keys = (f"event-{self.kind}{variant}" for variant in variants if variant is not None)
        key = next(each for each in keys if each in language("en").messages)
        return language(lang).say(key, **fields | self._facts())

    def __str__(self) -> str:
        return self.text()

    def _facts(self) -> dict[str, Any]:
        return {}

    def _variant(self) -> str | None:
        return None

    def _seen_by(self, viewer: Faction | None) -> "Event":
        if self._SECRET is None or viewer in attrs.astuple(self, recurse=False):
            return self
        return attrs.evolve(self, **{self._SECRET: None})  # type: ignore[arg-type]
