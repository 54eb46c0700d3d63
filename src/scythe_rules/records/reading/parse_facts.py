"""Parsing the facts of `position`, `check` and `deal` lines."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ...components.names import Faction, Star
from ...errors import Reason
from ...modules.automa.part import OFF_BOARD
from ...notation.syntax import HOME_BASE, Fact, Place
from ...notation.vocabulary import quoted
from ...notation.words import (
    ABILITIES,
    ASSETS,
    BOTTOMS,
    BOXES,
    END,
    FACTIONS,
    RESOURCES,
    SECTIONS,
    SPACES,
    STRUCTURES,
    UNITS,
    Words,
)
from ..syntax import Facts
from . import parse_modules
from .parse_modules import STARS
from .parse_moves import load
from .parse_results import total

_Values = Callable[[Words], tuple[Any, ...]]
_OFF_BOARD = {str(OFF_BOARD): OFF_BOARD}
_CHECKS_ONLY = ("territories", "score", "running", "over")


def _space(words: Words) -> Place:
    words.accept("at")
    return words.place(SPACES)


def _or_none(parse: _Values) -> _Values:
    return lambda words: () if words.accept_any("nothing", "no") else parse(words)


def _spaces(words: Words) -> tuple[Place, ...]:
    found = [_space(words)]
    while words.word in SPACES:
        found.append(_space(words))
    return tuple(found)


def _names(table: Mapping[str, Any], what: str) -> _Values:
    def parse(words: Words) -> tuple[Any, ...]:
        found = [words.one_of(table, what)]
        while words.word in table:
            found.append(words.one_of(table, what))
        return tuple(found)

    return parse


def _stars(words: Words) -> tuple[Star, ...]:
    found = parse_modules.star(words)
    # With a number, `cards` or `factory` begins the next fact.
    while words.word in STARS and not (
        words.ahead().isdigit() or words.ahead() in ("?", "nothing")
    ):
        found += parse_modules.star(words)
    return tuple(found)


def _pair(first: Mapping[str, Any], one: str, second: Mapping[str, Any], other: str) -> _Values:
    def parse(words: Words) -> tuple[Any, ...]:
        left = words.one_of(first, one)
        words.accept_any("to", "for", "at", "-")
        return left, words.one_of(second, other)

    return parse


def _number(words: Words) -> tuple[int]:
    words.accept("coins")  # "coins $4"
    return (words.number(),)


def _score(words: Words) -> tuple[int]:
    words.accept("-")
    words.accept("coins")
    return (total(words),)


def _trap(words: Words) -> tuple[Any, ...]:
    penalty = None if words.accept("?") else words.one_of(ASSETS, "penalty")
    space = _space(words)
    armed = not words.accept("disarmed")
    return penalty, space, armed, words.accept("shown") or not armed


#: For the first word of each fact about a faction: its name in clean notation, and its parser.
_FACTS: dict[str, tuple[str, _Values]] = {
    **{word: (word, _number) for word in ("power", "popularity", "coins", "hand")},
    "territories": ("territories", _number),
    "score": ("score", _score),
    **{word: (word, _or_none(lambda words: (_space(words),))) for word in STRUCTURES},
    "cards": ("cards", _or_none(Words.cards)),
    "objective": ("objectives", _or_none(Words.cards)),
    "character": ("character", lambda words: (words.maybe(_OFF_BOARD) or _space(words),)),
    "worker": ("workers", _spaces),
    "mech": ("mechs", _or_none(_spaces)),
    "flag": ("flags", _or_none(_spaces)),
    "abilities": ("abilities", _or_none(_names(ABILITIES, "ability"))),
    "stars": ("stars", _or_none(_stars)),
    "upgrade": ("upgraded", _pair(BOXES, "box", BOTTOMS, "bottom")),
    "enlist": ("enlisted", _pair(BOTTOMS, "bottom", ASSETS, "asset")),
    "factory": ("factory", _or_none(lambda x: (parse_modules.factory_card(x) or x.card(),))),
    "last": ("last", _or_none(lambda words: (words.one_of(SECTIONS, "section"),))),
    "trap": ("trap", _trap),
}
_DEALT = {word: _FACTS[word] for word in ("cards", "objective")}


def _board_fact(words: Words) -> Fact:
    for word in ("running", "over"):
        if words.accept(word):
            return Fact(word, ())
    absent = words.accept("no")
    if absent or words.word == "encounter":
        words.require("encounter")
        return Fact("no encounter" if absent else "encounter", _spaces(words))
    if words.word == "home" and words.ahead() not in FACTIONS:
        words.expected("place")
    space = _space(words)
    if words.accept_any("empty", "nothing"):
        return Fact("resources", (space,))
    if any(word in UNITS for word in words.words[words.index :]):
        words.expected("resource", RESOURCES)
    return Fact("resources", (space, *load(words)))


def is_board_fact(words: Words) -> bool:
    if words.word == "encounter":
        return not words.ahead().isdigit()
    return words.word not in (*_FACTS, *parse_modules.FACT_WORDS)


def parse_facts(kind: str, faction: Faction | None, words: Words, *, about_a_player: bool) -> Facts:
    facts: list[Fact] = []
    spans = []
    while not facts or words.word != END:
        first = words.index
        if kind == "position" and words.word in _CHECKS_ONLY:
            words.refuse(Reason("read/check-only", word=quoted(words.written())))
        if of_a_module := parse_modules.fact(words, kind, about_a_player):
            facts.append(of_a_module)
        elif not about_a_player:
            facts.append(_board_fact(words))
            if any(value is HOME_BASE for value in facts[-1].values):
                words.expected("place")
        else:
            if words.word == "cards" and words.ahead() in ("objective", "factory"):
                words.advance()  # "cartes Objectif"
            name, parse = words.one_of(_DEALT if kind == "deal" else _FACTS, "fact")
            words.accept_any("=", ":")
            facts.append(Fact(name, parse(words)))
        spans.append(words.span_from(first))
        words.skip_joiners()
    return Facts(kind, faction, tuple(facts), tuple(spans), unnamed=about_a_player and not faction)
