"""What a score sheet may write, in every language. The messages list it, with commas between."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from ...languages import codes, language
from ...notation.vocabulary import fold

COUNTS = ("coins", "popularity", "tier", "stars", "territories", "resources", "pairs", "bonus")
_COLUMNS = (
    *("game", "player", "name", "faction", "mat", *COUNTS, "factory", "units", "power"),
    *("bid", "adjustment", "resigned", "influence", "total"),
)


def spellings(key: str) -> list[str]:
    return [each for code in codes() for each in language(code).say(key).split(", ")]


@cache
def words_for(name: str) -> frozenset[str]:
    return frozenset(map(fold, spellings(f"sheet-{name}")))


def _gist(heading: str, words: str = "[a-z]+|[0-9]+") -> tuple[str, ...]:
    found = re.findall(words, fold(heading))
    return tuple([word for word in found if word not in words_for("padding")] or found)


@cache
def _headings() -> dict[tuple[str, ...], str]:
    return {_gist(each): name for name in _COLUMNS for each in spellings(f"heading-{name}")}


@lru_cache(maxsize=1024)
def column_of(heading: str) -> str | None:
    """The column that a heading names. A number in it counts only as in "every 2 resources"."""
    return _headings().get(_gist(heading)) or _headings().get(_gist(heading, "[a-z]+"))
