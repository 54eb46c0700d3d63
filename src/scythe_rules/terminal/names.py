"""Names and words as people type them: in any language, and with or without accents."""

from collections.abc import Iterable
from typing import TypeVar

from ..errors import Reason
from ..languages import codes, language
from ..notation.vocabulary import parts_of, phrases
from .console import Refusal

_T = TypeVar("_T", bound=str)


def spelt(typed: str, names: Iterable[_T]) -> _T | None:
    """The one of these names that is meant, as we show it or as a record may write it."""
    parts = parts_of(typed)
    for name in names:
        shown = (language(code).names.get(name, name) for code in codes())
        if phrases().get(parts) == name or parts in map(parts_of, shown):
            return name
    return None


def one_of(typed: str, names: Iterable[_T]) -> _T:
    choices = tuple(names)
    if found := spelt(typed, choices):
        return found
    raise Refusal(Reason("play-unknown-name", word=typed.strip()[:40], names=choices))
