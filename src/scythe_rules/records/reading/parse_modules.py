"""Parsing what the modules add to the notation: their headers, clauses and facts."""

from __future__ import annotations

from collections.abc import Callable

from ...components.cards import UNKNOWN
from ...components.names import Faction
from ...notation import syntax as s
from ...notation.words import FACTIONS, LEVELS, NOTE_VERBS, PLACES, Words


def base(words: Words) -> tuple[Faction]:
    words.accept("home")
    words.accept("from")
    faction = words.one_of(FACTIONS, "faction")
    words.accept("home")
    return (faction,)


# Clauses


def automa_card(words: Words) -> int | None:
    """`card 5`, or `Automa card 5`, if that stands here."""
    named = words.word in LEVELS
    if words.ahead(named) != "cards" or not (named or words.ahead() not in _OTHER_CARDS):
        return None
    words.advance(1 + named)
    words.maybe(LEVELS)  # "carte Automa 5"
    return words.card()


_OTHER_CARDS = ("objective", "encounter", "factory")


def factory_card(words: Words) -> int | None:
    """The number after `factory`."""
    if words.word == "cards" and words.ahead().isdigit():
        words.advance()
    return words.card() if words.word.isdigit() else None


def _territory(words: Words, *, joined: bool) -> s.Place | None:
    gap = words.past_joiners() if joined else 0
    gap += words.ahead(gap) in ("at", "to")
    word = words.ahead(gap)
    if (
        word not in PLACES
        or word in FACTIONS
        or (word == "factory" and words.ahead(gap + 1) == "(")
    ):
        return None
    words.advance(gap)
    return words.place()


def influencing(words: Words) -> s.Influencing:
    words.accept("tokens")
    words.unbracket()
    first = _territory(words, joined=False)
    return s.Influencing(first, first and _territory(words, joined=True))


def _horrifying(words: Words) -> s.Horrifying:
    words.unbracket()
    victim, amount = words.maybe(FACTIONS), words.maybe_number()
    while words.accept_any("influence", "tokens"):
        pass
    if victim is None and (words.accept("to") or words.ahead() not in NOTE_VERBS):
        victim = words.maybe(FACTIONS)
    return s.Horrifying(amount, victim)


def _reclaiming(words: Words) -> s.Reclaiming:
    words.require("from")
    return s.Reclaiming(*base(words))


def named_objective(words: Words, faction: Faction | None) -> s.NamedObjective:
    return s.NamedObjective(faction, UNKNOWN if words.accept("?") else words.card())


#: The parser of what follows each word that begins a note of a module.
NOTES: dict[str, Callable[[Words], s.Clause]] = {
    "influence": influencing,
    "horrify": _horrifying,
    "stars": _reclaiming,
}
