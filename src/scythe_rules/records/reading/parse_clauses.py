"""Parsing the clauses of a turn."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ...components.cards import UNKNOWN
from ...components.names import Asset, Bottom, Faction, Resource, Section
from ...model.agenda import Job
from ...notation import syntax as s
from ...notation.faults import Span, UnreadableRecord
from ...notation.patterns import read_load
from ...notation.words import ASSETS, BOTTOMS, END, FACTIONS, NOTE_VERBS, RESOURCES, SECTIONS, Words
from . import parse_modules, parse_moves
from .plain_choices import PLAIN

_GOODS: dict[str, Asset | Resource] = {**ASSETS, **RESOURCES}
_FORGONE: dict[str, Job | Asset | Resource] = {
    **_GOODS,
    **{word: Job(word) for word in (*BOTTOMS, "produce", "worker", "look", "airlift", "resources")},
    "mech": Job.DEPLOY,
    "structure": Job.BUILD,
}


def _is_goods(words: Words, distance: int) -> bool:
    if words.ahead(distance).isdigit():
        distance += 1 + (words.ahead(distance + 1) == "from")
    return words.ahead(distance) in _GOODS


def _goods(words: Words, what: str) -> list[s.Choice]:
    """A run such as `oil oil food at C6` or `2 power`."""
    takings: list[s.Choice] = []
    counts: dict[Resource, int] = {}
    while True:
        count = words.maybe_number()
        if count is not None:
            words.accept("from")
        kind = words.one_of(_GOODS, what)
        if isinstance(kind, Asset):
            count = words.maybe_number() if count is None and kind is Asset.COINS else count  # $1
            takings.append(s.Taking(kind, count))
        else:
            counts[kind] = counts.get(kind, 0) + (1 if count is None else count)
        if not _is_goods(words, words.past_joiners()):
            break
        words.skip_joiners()
    return [s.Goods(tuple(counts.items()), words.maybe_at()), *takings] if counts else takings


def _producing(words: Words) -> s.Producing:
    words.unbracket()
    if words.accept("nothing"):
        return s.Producing(())
    territories: list[tuple[s.Place, int | None]] = []
    while True:
        gap = words.past_joiners() if territories else 0
        gap += words.ahead(gap) == "at"
        if not words.is_place(gap):
            return s.Producing(tuple(territories) or None)
        words.advance(gap)
        territories.append((words.place(), words.number() if words.accept("=") else None))


def _airlifting(words: Words) -> s.Airlifting:
    return s.Airlifting(read_load(words), words.maybe_at() or words.expected("destination"))


_CHOICES: dict[str, Callable[[Words], s.Choice]] = {
    **{str(verb): form.parse for verb, form in PLAIN.items()},
    "produce": _producing,
    "airlift": _airlifting,
    "worker": lambda words: s.NewWorker(words.maybe_at()),
    "no": lambda words: s.Forgoing(words.one_of(_FORGONE, "choice")),
    "nothing": lambda _: s.Forgoing(None),
}


def _bracket(words: Words) -> tuple[s.Choice, ...]:
    if words.accept("nothing"):
        return (s.Forgoing(None),)
    if not words.accept("("):
        return ()
    choices: list[s.Choice] = []
    while not words.accept(")"):
        if words.word == END:
            words.require(")")
        if words.ahead() == "worker":
            words.accept("1")
        if _is_goods(words, 0):
            choices += _goods(words, "choice")
        elif words.word in BOTTOMS and words.ahead() == "nothing":
            choices.append(s.Forgoing(Job(words.word)))
            words.advance(2)
        else:
            parse = words.one_of(_CHOICES, "choice")
            words.unbracket()
            choices.append(parse(words))
        words.skip_joiners()
    return tuple(choices)


def _is_share(words: Words, distance: int) -> bool:
    word = words.ahead(distance)
    return word.isdigit() or word == "cards" or word in RESOURCES or words.is_place(distance)


def _payment(words: Words) -> s.Payment | None:
    gap = int(words.word in (",", "("))
    if words.ahead(gap) != "paying" or words.ahead(gap + 1) in FACTIONS:
        return None
    words.unbracket()
    words.accept(",")
    words.advance()
    words.accept("with")
    shares, cards = [], []
    while True:
        if words.ahead() == "cards":
            words.accept("1")
        if words.accept("cards"):
            # In "card 2 G3" the number is a count of resources.
            counted = words.ahead() in RESOURCES or words.is_place(1)
            named = words.word.isdigit() and not counted
            cards.append(words.card() if named else UNKNOWN)
            words.accept("?")
        else:
            count, kind = words.maybe_number(), words.maybe(RESOURCES)
            given = words.accept_any("from", "at") or words.is_place(0) or kind is None
            shares.append(s.Share(count, kind, words.place() if given else None))
        if not _is_share(words, words.past_joiners()):
            return s.Payment(tuple(shares), tuple(cards))
        words.skip_joiners()


def _bottom(action: Bottom) -> Callable[[Words], s.Clause]:
    def parse(words: Words) -> s.Clause:
        words.unbracket()
        choice = None if words.accept("nothing") else _CHOICES[action](words)
        return s.BottomAction(action, choice, _payment(words))

    return parse


def _top(section: Section) -> Callable[[Words], s.Clause]:
    def parse(words: Words) -> s.Clause:
        words.unbracket()
        words.accept("for")
        if words.accept("nothing"):
            return s.TopAction(section)
        if section is Section.MOVE and not _is_goods(words, 0):
            return s.TopAction(section, (s.Taking(Asset.COINS, words.maybe_number()),))
        return s.TopAction(section, tuple(_goods(words, str(section))))

    return parse


def _encountering(words: Words) -> s.Encountering:
    words.accept("cards")
    card, options = words.card(), []
    words.accept(":")
    while words.ahead(words.past_joiners()) == "option":
        words.advance(words.past_joiners() + 1)
        options.append((words.number(), _bracket(words)))
    if not options:
        words.require("option")
    return s.Encountering(card, tuple(options))


def _taking_factory(words: Words) -> s.TakingFactory:
    words.accept("cards")
    words.require("factory")
    words.accept("cards")
    return s.TakingFactory(UNKNOWN if words.accept("?") else words.card())


def _factory(words: Words) -> s.TopAction:
    card = parse_modules.factory_card(words)
    return s.TopAction(Section.FACTORY, _bracket(words), _payment(words), card)


def _skipping(words: Words) -> s.Skipping:
    words.unbracket()
    section = words.one_of(SECTIONS, "section")
    return s.Skipping(section, parse_modules.factory_card(words) if section == "factory" else None)


def _revealing(words: Words) -> s.Revealing:
    words.unbracket()
    return s.Revealing(words.card())


def _note(words: Words, faction: Faction | None) -> s.Clause:
    if words.accept("draws"):
        if words.accept("objective"):
            return parse_modules.named_objective(words, faction)
        return s.NamedCards(faction, Job.DRAW, words.cards())
    if words.accept("discards"):
        return s.NamedCards(faction, Job.DISCARD, words.cards())
    if words.accept("declines"):
        amount = words.maybe_number()
        words.accept("from")
        return s.Declining(faction, words.one_of(ASSETS, "asset"), amount)
    if not words.accept("paying"):
        words.expected("note", dict.fromkeys(NOTE_VERBS))
    words.accept("coins")
    coins = words.maybe_number()
    words.accept("coins")
    words.accept("to")
    taker = words.one_of(FACTIONS, "faction")
    words.accept("coins")
    coins = words.number() if coins is None else coins
    words.accept("coins")
    return s.Bribing(faction, taker, coins)


#: The parser of what follows each word that can begin a clause.
CLAUSES: dict[str, Callable[[Words], s.Clause]] = {
    "move": parse_moves.moving,
    "gain": _top(Section.MOVE),
    "bolster": _top(Section.BOLSTER),
    "trade": _top(Section.TRADE),
    "produce": lambda words: s.TopAction(Section.PRODUCE, (_producing(words),)),
    "factory": _factory,
    "skip": _skipping,
    **{str(action): _bottom(action) for action in Bottom},
    "combat": parse_moves.fighting,
    "retreat": parse_moves.retreating,
    "encounter": _encountering,
    "take": _taking_factory,
    "objective": _revealing,
    "sprung": lambda words: s.Sprung(words.one_of(ASSETS, "penalty")),
}


def _clause(words: Words) -> s.Clause:
    if card := parse_modules.automa_card(words):
        return s.AutomaCard(card)
    words.accept("cards")  # "carte Objectif"
    if parse := words.maybe(parse_modules.NOTES):
        return parse(words)
    if words.word in ("flag", "trap", "arm"):
        return parse_moves.token(words)
    if words.word in FACTIONS or words.word in NOTE_VERBS:
        return _note(words, words.maybe(FACTIONS))
    return words.one_of(CLAUSES, "action")(words)


def _parse(text: str) -> tuple[tuple[s.Clause, Span], ...]:
    words, found = Words(text), []
    words.skip_joiners()
    while words.word != END:
        first = words.index
        clause = _clause(words)
        found.append((clause, words.span_from(first)))
        if not words.skip_joiners() and words.word != END:
            words.expected("end")
    return tuple(found)


# Short clauses such as "bolster power" come up in game after game.
_remembered = lru_cache(maxsize=8192)(_parse)


def parse_clauses(text: str, offset: int = 0) -> tuple[tuple[s.Clause, ...], tuple[Span, ...]]:
    """The clauses of a turn, and where each stands in a line in which `text` starts at `offset`."""
    clauses, spans = [], []
    for part in _parts(text) if "(" in text else text.split(";"):
        try:
            found = _remembered(part) if len(part) < 100 else _parse(part)
        except UnreadableRecord as fault:
            start, end = fault.span or (0, len(part))
            raise UnreadableRecord(fault.reason, span=(start + offset, end + offset)) from None
        for clause, (start, end) in found:
            clauses.append(clause)
            spans.append((start + offset, end + offset))
        offset += len(part) + 1
    return tuple(clauses), tuple(spans)


def _parts(text: str) -> list[str]:
    """The text divided at each `;` that is outside brackets."""
    parts: list[str] = []
    depth = 0
    for part in text.split(";"):
        if depth > 0:
            parts[-1] += f";{part}"
        else:
            parts.append(part)
        depth += part.count("(") - part.count(")")
    return parts
