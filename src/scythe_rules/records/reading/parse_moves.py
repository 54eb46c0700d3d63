"""Parsing the clauses about units: `move`, tokens, `combat` and `retreat`."""

from __future__ import annotations

from ...components.mats import MOST_WORKERS
from ...components.names import Ability
from ...model.moves import Verb
from ...notation.patterns import count_of, read_load
from ...notation.syntax import Fighting, Journey, Leg, Moving, Retreating, Side, Token
from ...notation.words import (
    ABILITIES,
    ASSETS,
    PLACES,
    UNITS,
    Words,
)
from .parse_modules import automa_card, influencing

_TOKENS = {"flag": Verb.FLAG, "trap": Verb.TRAP, "arm": Verb.ARM}
_GOING_ON = frozenset({"to", "-", *PLACES})
_PREPOSITIONS = ("from", "to", "at")
_BEFORE_COMBAT = {
    word: ABILITIES[word]
    for word in ("artillery", "scout", "ronin", "sword", "shield", "disarm", "death-ray")
}


def _is_journey(words: Words, distance: int) -> bool:
    """Whether a unit and its path start here, rather than a unit that is carried."""
    distance += words.ahead(distance).isdigit()
    if words.ahead(distance) not in UNITS:
        return False
    distance += 1 + (words.ahead(distance + 1) in ("-", "("))
    return words.ahead(distance) in _PREPOSITIONS or words.is_place(distance)


def _leg(words: Words) -> Leg:
    lead = words.word if words.word in ("to", "-", "from", "at") else ""
    if lead:
        words.advance()
    path = [words.place()]
    while words.word in _GOING_ON:
        gap = words.word == "-" or words.word == "to"
        if words.word != "to" and not words.is_place(gap):
            if gap and words.ahead().startswith("!"):
                words.advance()
                words.expected("place", PLACES)
            break
        words.advance(gap)
        path.append(words.place())
    if lead == "from" and len(path) == 1:
        words.expected("destination")
    start = None if lead in ("to", "-") or len(path) == 1 else path.pop(0)
    cargo = read_load(words, _is_journey) if words.accept("with") else ()
    return Leg(start, tuple(path), cargo)


def token(words: Words) -> Token:
    verb = words.one_of(_TOKENS, "action")
    if verb is Verb.ARM:
        words.accept("trap")
    words.unbracket()
    penalty = (
        words.one_of(ASSETS, "penalty") if verb is Verb.TRAP and not words.accept("?") else None
    )
    return Token(verb, penalty, words.maybe_at())


def _journeys(words: Words) -> list[Journey]:
    count = count_of(words)
    if not count:
        words.expected("number")
    unit = words.one_of(UNITS, "unit")
    words.unbracket()
    legs = [_leg(words)]
    while (gap := words.past_joiners()) and words.ahead(gap - 1) == "then":
        if not (words.ahead(gap) in _PREPOSITIONS or words.is_place(gap)):
            break
        words.advance(gap)
        legs.append(_leg(words))
    placed = token(words) if words.word in _TOKENS else None
    first = Journey(unit, tuple(legs), influencing(words) if words.accept("influence") else placed)
    if count == 1:
        return [first]
    # The cargo of `2 workers ... with 3 food` is what they carry between them.
    other = Journey(unit, tuple([Leg(leg.start, leg.path) for leg in legs]))
    return [first, *[other] * (min(count, MOST_WORKERS) - 1)]


def moving(words: Words) -> Moving:
    words.unbracket()
    if words.accept("nothing"):
        return Moving(())
    journeys = _journeys(words)
    while gap := words.past_joiners():
        # "move A, move B" is one action, whereas "+" and "then" join two.
        again = words.ahead(gap) == "move" and words.ahead(gap - 1) in (",", "and", "&")
        following = words.ahead(gap + again)
        if not (following in UNITS or following.isdigit()):
            break
        words.advance(gap + again)
        journeys += _journeys(words)
    return Moving(tuple(journeys))


def _side(words: Words) -> Side:
    if drawn := automa_card(words):
        words.unbracket()
        return Side(words.maybe_number(), _played(words), automa_card=drawn)
    abilities, stolen, no_ronin = [], None, False
    while not words.word.isdigit():
        if words.accept("no"):
            words.require("ronin")
            no_ronin = True
            continue
        abilities.append(words.one_of(_BEFORE_COMBAT, "dial"))
        goes_on = words.ahead().isdigit() or words.ahead() in ("no", *_BEFORE_COMBAT)
        if abilities[-1] is Ability.SCOUT and words.word.isdigit() and goes_on:
            stolen = words.card()
    return Side(words.number(), _played(words), tuple(abilities), stolen, no_ronin)


def _played(words: Words) -> tuple[int, ...]:
    cards = []
    while words.word == "+" and (words.ahead().isdigit() or words.ahead() == "?"):
        words.advance()
        cards.append(words.card())
    return tuple(cards)


def fighting(words: Words) -> Fighting:
    words.unbracket()
    place = words.maybe_at()
    words.accept(",")
    words.unbracket()
    attack = _side(words)
    words.require("vs")
    return Fighting(place, attack, _side(words))


def retreating(words: Words) -> Retreating:
    words.unbracket()
    fighters = []
    while True:
        unit = words.maybe(UNITS)
        place = words.maybe_at() or words.expected("place", PLACES)
        workers = 0
        if unit and words.accept("with"):
            workers = count_of(words)
            words.require("worker")
        fighters.append((unit, place, workers))
        if unit is None or not _is_journey(words, words.past_joiners()):
            return Retreating(tuple(fighters))
        words.skip_joiners()
