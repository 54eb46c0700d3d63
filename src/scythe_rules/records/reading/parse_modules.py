"""Parsing what the modules add to the notation: their headers, clauses and facts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ...components.cards import UNKNOWN
from ...components.names import Faction, Star
from ...model.not_covered import NOT_COVERED
from ...model.ruleset import MODULES
from ...notation import syntax as s
from ...notation.vocabulary import parts_of, phrases
from ...notation.words import ABILITIES, END, FACTIONS, LEVELS, NOTE_VERBS, PLACES, SPACES, Words

_Values = Callable[[Words], tuple[Any, ...]]
MODULE_NAMES = {name: name for name in MODULES if name != "base"}
STARS = {
    "upgrade": Star.UPGRADES,
    "mech": Star.MECHS,
    "structure": Star.STRUCTURES,
    "enlist": Star.RECRUITS,
    "worker": Star.WORKERS,
    "encounter": Star("encounters"),
    **{word: Star(word) for word in ("objective", "combat", "popularity", "power")},
    **{word: Star(word) for word in ("cards", "factory", "resources", "tracker")},
}


# Headers


def _not_covered(words: Words) -> str | None:
    """The name of something that is not built, for `new_game` to refuse."""
    if words.word in NOT_COVERED:
        return words.maybe({words.word: words.word})
    spans = words.spans[words.index :][:4]
    for count in range(len(spans), 0, -1):
        name = "-".join(parts_of(words.text[spans[0][0] : spans[count - 1][1]]))
        if name in NOT_COVERED:
            words.advance(count)
            return name
    return None


def _listed(table: Mapping[str, Any], what: str) -> _Values:
    def parse(words: Words) -> tuple[Any, ...]:
        found: list[Any] = []
        while not found or words.word != END:
            found.append(words.maybe(table) or _not_covered(words) or words.expected(what, table))
            words.skip_joiners()
        return tuple(found)

    return parse


modules = _listed(MODULE_NAMES | dict.fromkeys(LEVELS, "automa"), "module")
slots = _listed(ABILITIES, "ability")


def star(words: Words) -> list[Star]:
    """One goal, or two: in a list of goals, "combat cards" is not one word."""
    parts = [phrases().get((part,), "") for part in parts_of(words.written() if words.word else "")]
    if len(parts) == 2 and {*parts} <= STARS.keys():
        words.advance()
        return [STARS[part] for part in parts]
    return [words.one_of(STARS, "star")]


def goals(words: Words) -> tuple[Star, ...]:
    found: list[Star] = []
    divided = words.words.count(",") > 4
    while not found or words.word != END:
        count = min(words.maybe_number() or 1, 99)
        first, *rest = [words.one_of(STARS, "star")] if divided else star(words)
        found += [first] * count + rest
        words.skip_joiners()
    return tuple(found)


def rivals(words: Words) -> tuple[Faction, ...]:
    if words.accept_any("nothing", "no"):
        return ()
    found: list[Faction] = []
    while True:
        count = words.maybe_number()  # "2 Nordic", as the board shows it
        found += [words.one_of(FACTIONS, "faction")] * (1 if count is None else min(count, 99))
        gap = words.past_joiners()
        if words.ahead(gap + words.ahead(gap).isdigit()) not in FACTIONS:
            return tuple(found)
        words.advance(gap)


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


# Facts


def _number(words: Words) -> tuple[int]:
    return (words.number(),)


def _cards(words: Words) -> tuple[int, ...]:
    return () if words.accept_any("nothing", "no") else words.cards()


def _territories(words: Words) -> tuple[s.Place, ...]:
    found: list[s.Place] = []
    while words.word in SPACES or not (found or words.accept_any("nothing", "no")):
        found.append(words.place(SPACES))
    return tuple(found)


def _abilities(words: Words) -> tuple[Any, ...]:
    found: list[Any] = []
    while not found or words.word in ABILITIES:
        found.append(words.one_of(ABILITIES, "ability"))
    return tuple(found)


#: For the first word of each fact: its name in clean notation, and its parser.
_FACTS: dict[str, tuple[str, _Values]] = {
    "encounter": ("encounters", _number),
    "rivals": ("rivals", rivals),
    "influence": ("influence", _number),
    "past-factory": ("past-factory", lambda x: () if x.accept_any("nothing", "no") else (1,)),
    "marker": ("marker", _number),
    "discards": ("discards", _cards),
    "fought": ("fought", _cards),
}
FACT_WORDS = tuple(_FACTS)


def _is_her_cards(words: Words, dealt: bool) -> bool:
    """Vesna's are "factory cards", in the plural. The one from the Factory is "factory 7"."""
    if {words.word, words.ahead()} != {"factory", "cards"}:
        return dealt and words.accept("factory")
    at = words.index + (words.word == "factory")
    if dealt or words.text[slice(*words.spans[at])].lower().endswith("s"):
        words.advance(2)
        return True
    return False


def fact(words: Words, kind: str, about_a_player: bool) -> s.Fact | None:
    """The fact that stands here, if it is a module's."""
    if about_a_player and _is_her_cards(words, kind == "deal"):
        return s.Fact("factory cards", _cards(words))
    if kind == "deal":
        return s.Fact("tokens", _abilities(words)) if words.accept("tokens") else None
    if words.word == "influence" and (words.ahead() in ("at", *SPACES) or not about_a_player):
        words.advance()
        words.accept("at")
        return s.Fact("influence at", _territories(words))
    if not about_a_player or (words.word == "encounter" and not words.ahead().isdigit()):
        return None
    name, parse = words.maybe(_FACTS) or (None, _number)
    return s.Fact(name, parse(words)) if name else None
