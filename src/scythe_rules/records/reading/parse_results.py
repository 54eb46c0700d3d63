"""Parsing what an event adds to a game: totals, bids, a referee's adjustment, a called ending."""

from __future__ import annotations

import re

from ...components.names import Ending, Faction
from ...notation.vocabulary import fold
from ...notation.words import END, FACTIONS, MATS, Words
from .seats import skip_separators

#: A dash is a sign where it touches the number and no name: "Saxony - 5" and "Saxony-5" are 5.
_MINUS = re.compile(r"(?<![\w)-])-\$?$")
RESIGNS = "resigns"


def total(words: Words) -> int:
    """A number that may be below 0, once any dash before it has been passed."""
    start = words.spans[words.index][0] if words.word else 0
    return -words.number() if _MINUS.search(fold(words.text[:start][-3:])) else words.number()


def totals(words: Words) -> tuple[tuple[Faction, int], ...]:
    found: list[tuple[Faction, int]] = []
    while not found or words.word != END:
        skip_separators(words)
        if words.word.isdigit() and words.word <= str(len(found) + 1) and len(words.word) == 1:
            words.advance()  # The place.
            skip_separators(words)
        faction = words.one_of(FACTIONS, "faction")
        skip_separators(words)
        while words.word in MATS or words.word in (faction, "coins", "bids"):
            words.advance()
            skip_separators(words)
        found.append((faction, total(words)))
        words.accept_any("coins", "(points)")
        skip_separators(words)
    return tuple(found)


def winners(words: Words) -> tuple[Faction, ...]:
    found = [words.one_of(FACTIONS, "faction")]
    while words.skip_joiners() and words.word != END:
        found.append(words.one_of(FACTIONS, "faction"))
    return tuple(found)


def adjustment(words: Words) -> tuple[int]:
    words.accept("coins")
    sign = -1 if words.word == "-" else 1
    words.accept_any("-", "+")
    words.accept("coins")
    coins = words.number()
    words.accept_any("coins", "(points)")
    return (sign * coins,)


def ending(words: Words) -> tuple[str, ...]:
    """`time`, or a faction and `resigns`."""
    words.accept_any("at", "for", "(seat)")  # "on time", "by resignation"
    if words.accept("time"):
        return (Ending.TIME,)
    said = words.accept(RESIGNS)
    while said and words.accept_any("from", "(seat)", "(", ",", "-", ":"):
        pass
    if not said and words.word not in FACTIONS:
        words.expected("ending", {"time": 0, RESIGNS: 0, **FACTIONS})
    faction = words.one_of(FACTIONS, "faction")
    words.accept(")")
    if not said:
        words.require(RESIGNS)
    return faction, RESIGNS
