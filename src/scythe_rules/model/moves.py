"""The catalogue of moves: every decision that a game can ask for, each made once and numbered."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, Generic, TypeVar

import attrs

from ..components import names
from ..components.cards import COSTS, GAINS, Deal, stated
from ..components.memo import memo
from ..components.names import Name
from ..support.storage import MoveFields
from . import released
from .registry import MODULES
from .values import whole

_T = TypeVar("_T")


class Verb(Name):
    """The kinds of move. docs/moves.md gives the arguments of each."""

    TOP = "top"
    GAIN = "gain"
    SKIP = "skip"
    BOTTOM = "bottom"
    END_TURN = "end-turn"
    PASS = "pass"
    PICK = "pick"
    LOAD = "load"
    STEP = "step"
    TAKE = "take"
    COLLECT = "collect"
    PLACE = "place"
    PRODUCE = "produce"
    PAY = "pay"
    PAY_CARD = "pay-card"
    UPGRADE = "upgrade"
    DEPLOY = "deploy"
    BUILD = "build"
    ENLIST = "enlist"
    FIGHT = "fight"
    USE = "use"
    DIAL = "dial"
    PLAY = "play"
    RETREAT = "retreat"
    OPTION = "option"
    LOOK = "look"
    TAKE_FACTORY = "take-factory"
    OBJECTIVE = "objective"
    FLAG = "flag"
    TRAP = "trap"
    ARM = "arm"
    BRIBE = "bribe"
    INVITE = "invite"
    CARD = "card"
    ENCOUNTER = "encounter"
    SPRUNG = "sprung"
    DEAL_TILE = "deal-tile"
    DEAL_FACTORY = "deal-factory"
    DEAL_OBJECTIVE = "deal-objective"
    #: Added below, since a loop over the verbs must meet only the released ones.
    STATED: Verb


class _Detail(Generic[_T]):
    """One of a move's `args`, by name. A move that has no such detail has no such attribute."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, move: Move, owner: type) -> _T:
        if move is None:
            return self
        _, details = _FORMS[move.verb]
        if self._name not in details:
            raise AttributeError(f"the move {str(move)!r} has no {self._name}")
        value: Any = move.args if self._name in _BAGS else move.args[details.index(self._name)]
        return value  # type: ignore[no-any-return]


@attrs.frozen(eq=False, repr=False)
class Move(MoveFields):
    """One small decision. Get moves from `legal_moves` or `parse_move`; each exists only once.

    Each of its `args` is also an attribute, such as `move.unit` and `move.space`. The manual
    names them for each verb.

    Attributes:
        verb: The kind of move.
        args: Its details, such as a unit and a space.
        number: Its place in the catalogue, which never changes. A move that another package adds
            has -1, and gets a number in each game from `encoding.to_action`.
    """

    verb: Verb
    args: tuple[Any, ...]
    number: int

    ability = _Detail[names.Ability]()
    action = _Detail[names.Bottom]()
    amount = _Detail[int]()
    asset = _Detail[names.Asset]()
    box = _Detail[names.Box]()
    card = _Detail[int]()
    cards = _Detail[tuple[int, ...]]()
    deal = _Detail[Deal]()
    faction = _Detail[names.Faction]()
    factions = _Detail[tuple[names.Faction, ...]]()
    item = _Detail[names.Unit | names.Resource]()
    option = _Detail[int]()
    penalty = _Detail[names.Asset | None]()
    replaced = _Detail[names.Ability]()
    resource = _Detail[names.Resource]()
    resources = _Detail[tuple[names.Resource, ...]]()
    section = _Detail[names.Section]()
    space = _Detail[names.Space]()
    structure = _Detail[names.Structure]()
    tile = _Detail[names.Tile]()
    unit = _Detail[names.Unit]()
    workers = _Detail[int]()

    def __str__(self) -> str:
        (template, details), args = _FORMS[self.verb], self.args
        if details and details[0] in _BAGS:
            args = (" ".join(map(str, args)) or f"no {details[0]}",)
        elif details in (["card"], ["penalty"]):
            args = (args[0] or "?",)
        elif self.verb is Verb.STATED:
            listed = (" ".join(f"{n} {x}" for x, n in each) for each in (args[1].pay, args[1].gain))
            args = (args[0] or "?", *(each or "nothing" for each in listed))
        elif self.verb is Verb.RETREAT:
            unit, workers, lake = args
            args = (f"{unit} with {workers}" if workers else unit, lake)
        return template.format(*args)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return move_of, (self.verb, *self.args)


#: The details that stand for all of a move's arguments.
_BAGS = ("cards", "factions", "resources")
#: For each verb, the template of its text and the names of its arguments.
_FORMS: dict[Verb, tuple[str, list[str]]] = {}
#: Every move, by its number. The released ones come first, and then a block for each module.
CATALOGUE: list[Move] = []
#: `MOVES[verb][args]` is the move.
MOVES: dict[Verb, dict[tuple[Any, ...], Move]] = {}

#: A verb, and the arguments of some of its moves.
Family = tuple[Verb, tuple[tuple[Any, ...], ...]]


def new_verb(name: str, template: str, details: str = "") -> Verb:
    """A kind of move: how its text is made, and what its arguments are called."""
    verb, form = Verb.add(name), (template, details.split())
    if _FORMS.setdefault(verb, form) != form:
        raise ValueError(f"there is a verb called {name!r} already")
    MOVES.setdefault(verb, {})
    return verb


def details_of(move: Move) -> dict[str, Any]:
    return {name: getattr(move, name) for name in _FORMS[move.verb][1]}


def family(verb: Verb, *choices: Iterable[Any]) -> Family:
    return verb, tuple(product(*choices))


def bags(items: Iterable[Any], sizes: Iterable[int]) -> Iterator[tuple[Any, ...]]:
    for size in sizes:
        yield from combinations_with_replacement(items, size)


def enter(families: Iterable[Family], *, lasting: bool = True) -> list[Move]:
    """These moves, made if they are new. Only lasting ones join the catalogue."""
    moves = []
    for verb, members in families:
        known = MOVES[verb]
        for args in members:
            if args not in known:
                known[args] = Move(verb, args, len(CATALOGUE) if lasting else -1)
                if lasting:
                    CATALOGUE.append(known[args])
            moves.append(known[args])
    return moves


def _released() -> Iterator[tuple[str, str, str, Iterable[tuple[Any, ...]]]]:
    """Each verb with its text, details and moves. The order fixes the numbers: never edit it."""
    r, each = released, product
    values = (0, *r.CARD_VALUES)
    yield "top", "{}", "section", each(r.SECTIONS)
    yield "gain", "gain", "", each()
    yield "skip", "skip {}", "section", each(r.SECTIONS)
    yield "bottom", "{}", "action", each(r.BOTTOMS)
    yield "end-turn", "end turn", "", each()
    yield "pass", "pass", "", each()
    yield "pick", "pick {} at {}", "unit space", each(r.UNITS, r.SPACES)
    yield "load", "load {}", "item", each(r.UNITS + r.RESOURCES)
    yield "step", "step to {}", "space", each(r.SPACES)
    yield "take", "take {} {}", "amount asset", each(range(1, 6), r.ASSETS)
    yield "collect", "take {}", "resources", bags(r.RESOURCES, range(1, 6))
    yield "place", "place at {}", "space", each(r.TERRITORIES)
    yield "produce", "produce {} at {}", "amount space", each(range(1, 10), r.FERTILE)
    shares = each(range(1, 5), r.RESOURCES, r.TERRITORIES)
    yield "pay", "pay {} {} from {}", "amount resource space", shares
    yield "pay-card", "pay card {}", "card", each(values)
    yield "upgrade", "upgrade {} to {}", "box action", each(r.BOXES, r.BOTTOMS)
    yield "deploy", "deploy {} at {}", "ability space", each(r.MECH_ABILITIES, r.LAND)
    yield "build", "build {} at {}", "structure space", each(r.STRUCTURES, r.LAND)
    yield "enlist", "enlist {} for {}", "action asset", each(r.BOTTOMS, r.ASSETS)
    yield "fight", "fight at {}", "space", each(r.TERRITORIES)
    yield "use", "use {}", "ability", each(r.TACTICS)
    yield "dial", "dial {}", "amount", each(range(8))
    yield "play", "play {}", "cards", bags(r.CARD_VALUES, range(7))
    retreats = (*each(r.UNITS[:1], [0], r.LAKES), *each(r.UNITS[1:2], range(9), r.LAKES))
    yield "retreat", "retreat {} to {}", "unit workers space", retreats
    yield "option", "option {}", "option", each((1, 2, 3))
    yield "look", "look at {}", "faction", each(r.FACTIONS)
    yield "take-factory", "take factory {}", "card", each(r.FACTORY_CARDS)
    yield "objective", "objective {}", "card", each(r.OBJECTIVES)
    yield "flag", "flag", "", each()
    yield "trap", "trap {}", "penalty", each((None, *r.ASSETS))
    yield "arm", "arm", "", each()
    yield "bribe", "bribe {}", "faction", each(r.FACTIONS)
    yield "invite", "invite {}", "faction", each(r.FACTIONS)
    yield "card", "card {}", "card", each(values)
    yield "encounter", "encounter {}", "card", each(r.ENCOUNTERS)
    yield "sprung", "sprung {}", "penalty", each(r.ASSETS)
    yield "deal-tile", "deal tile {}", "tile", each(r.TILES)
    yield "deal-factory", "deal factory {}", "card", each(r.FACTORY_CARDS)
    yield "deal-objective", "deal objective {}", "card", each(r.OBJECTIVES)


enter((new_verb(*form), tuple(members)) for *form, members in _released())
new_verb("stated", "encounter {} costs {} gives {}", "card deal")
_STATED = re.compile(r"encounter (\?|[0-9]{1,4}) costs (.+) gives (.+)")
#: A move outside the catalogue is still made only once, so that two histories can be compared.
_unlisted = lru_cache(maxsize=1 << 16)(Move)


def move_of(verb: Verb, *args: Any) -> Move:
    """The move with these parts. One that no game allows, such as `dial 8`, has the number -1."""
    if args not in MOVES.get(verb, ()):
        MODULES.load()
    return MOVES[verb].get(args) or _unlisted(verb, args, -1)


def stated_encounter(
    pay: Mapping[str, int], gain: Mapping[str, int], card: int | None = None
) -> Move:
    """One option of an encounter, by what it costs and gives. It is never among `legal_moves`.

    `apply` takes it where the card would be drawn, in a game without a seed, and again for
    Polania's second option. The gains are then placed by the usual moves.

    Args:
        pay: Amounts by name, as a card's `Deal` has them, such as `{"popularity": 1}`.
        gain: Likewise, such as `{"wood": 3, "build": 1}`.
        card: Its number, from 43 to 74, or None if that was not noted.

    Raises:
        ValueError: If no card could cost or give one of the things, or that much of it.
    """
    deal = Deal(stated(pay, COSTS), stated(gain, GAINS))
    return move_of(Verb.STATED, whole(card or 0, "card"), deal)


def moves_of(verb: Verb, *choices: Iterable[Any]) -> tuple[Move, ...]:
    """The moves for every combination of arguments."""
    return _combined(verb, *map(tuple, choices))


@memo
def _combined(verb: Verb, *choices: tuple[Any, ...]) -> tuple[Move, ...]:
    return tuple(map(MOVES[verb].__getitem__, product(*choices)))


@memo
def joined(first: tuple[Move, ...], second: tuple[Move, ...]) -> tuple[Move, ...]:
    """Cached so that states share their moves."""
    return first + second


PASS = move_of(Verb.PASS)
END_TURN = move_of(Verb.END_TURN)

_BY_TEXT: dict[str, Move] = {}


def _by_text() -> dict[str, Move]:
    if len(_BY_TEXT) < sum(map(len, MOVES.values())):
        _BY_TEXT.update({str(x).lower(): x for each in MOVES.values() for x in each.values()})
    return _BY_TEXT


def find_move(text: str) -> Move | None:
    plain = " ".join(text.lower().split())
    if said := _STATED.fullmatch(plain):
        with suppress(ValueError):
            lists = ([] if x == "nothing" else x.split() for x in said.groups()[1:])
            pay, gain = (dict(zip(x[1::2], map(int, x[::2]), strict=True)) for x in lists)
            return stated_encounter(pay, gain, int(said[1].replace("?", "0")))
    if plain not in _by_text():
        MODULES.load()
    return _by_text().get(plain)


def parse_move(text: str) -> Move:
    """The move that `str(move)` writes as `text`, in any letter case.

    Raises:
        ValueError: If no move has that text.
    """
    if not isinstance(text, str):
        raise TypeError(f"parse_move takes the text of a move, not {type(text).__name__}")
    if move := find_move(text):
        return move
    from difflib import get_close_matches

    close = get_close_matches(" ".join(text.lower().split())[:80], _BY_TEXT, n=1)
    hint = f": did you mean {str(_BY_TEXT[close[0]])!r}?" if close else ""
    raise ValueError(f"{text[:80]!r} is not a move{hint}")
