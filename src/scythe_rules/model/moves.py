"""The catalogue of moves: every decision that a game can ask for, each made once and numbered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, product
from typing import Any

import attrs

from ..components import board
from ..components.board import SPACES, spaces_in
from ..components.cards import COMBAT_DECK, ENCOUNTER_CARDS, FACTORY_CARDS, UNKNOWN, cards_in_play
from ..components.mats import INNATE, MOST_DIAL, MOST_WORKERS
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Faction,
    Name,
    Resource,
    Section,
    Structure,
    Tile,
    Unit,
)
from ..storage import MoveFields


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


@attrs.frozen(eq=False, repr=False)
class Move(MoveFields):
    """One small decision. Get moves from `legal_moves` or `parse_move`; each exists only once.

    Attributes:
        verb: The kind of move.
        args: Its details, such as a unit and a space.
        number: Its place in the catalogue, which never changes.
    """

    verb: Verb
    args: tuple[Any, ...]
    number: int

    def __str__(self) -> str:
        args = self.args
        if self.verb is Verb.COLLECT or self.verb is Verb.PLAY:
            args = (" ".join(map(str, args)) or "no cards",)
        elif self.verb in (Verb.CARD, Verb.PAY_CARD, Verb.TRAP):
            args = (args[0] or "?",)
        elif self.verb is Verb.RETREAT:
            unit, workers, lake = args
            args = (f"{unit} with {workers}" if workers else unit, lake)
        return _FAMILIES[self.verb][0].format(*args)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return move_of, (self.verb, *self.args)


def _each(*choices: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    return product(*choices)


def _bags(items: Iterable[Any], sizes: range) -> Iterator[tuple[Any, ...]]:
    for size in sizes:
        yield from combinations_with_replacement(items, size)


_TERRITORIES, _LAND, _LAKES = map(spaces_in, (board.TERRITORIES, board.LAND, board.LAKES))
_CARD_VALUES = (UNKNOWN, *COMBAT_DECK)
_OBJECTIVES = cards_in_play("objectives")

# The order fixes every move's number, and numbers are promised to last: add only at the end.
_FAMILIES: dict[Verb, tuple[str, Iterable[tuple[Any, ...]]]] = {
    Verb.TOP: ("{}", _each(Section)),
    Verb.GAIN: ("gain", _each()),
    Verb.SKIP: ("skip {}", _each(Section)),
    Verb.BOTTOM: ("{}", _each(Bottom)),
    Verb.END_TURN: ("end turn", _each()),
    Verb.PASS: ("pass", _each()),
    Verb.PICK: ("pick {} at {}", _each(Unit, SPACES)),
    Verb.LOAD: ("load {}", _each((*Unit, *Resource))),
    Verb.STEP: ("step to {}", _each(SPACES)),
    Verb.TAKE: ("take {} {}", _each(range(1, 6), Asset)),
    Verb.COLLECT: ("take {}", _bags(Resource, range(1, 6))),
    Verb.PLACE: ("place at {}", _each(_TERRITORIES)),
    Verb.PRODUCE: (
        "produce {} at {}",
        _each(range(1, MOST_WORKERS + 2), spaces_in(board.FERTILE)),
    ),
    Verb.PAY: ("pay {} {} from {}", _each(range(1, 5), Resource, _TERRITORIES)),
    Verb.PAY_CARD: ("pay card {}", _each(_CARD_VALUES)),
    Verb.UPGRADE: ("upgrade {} to {}", _each(Box, Bottom)),
    Verb.DEPLOY: (
        "deploy {} at {}",
        _each((a for a in Ability if a not in INNATE.values()), _LAND),
    ),
    Verb.BUILD: ("build {} at {}", _each(Structure, _LAND)),
    Verb.ENLIST: ("enlist {} for {}", _each(Bottom, Asset)),
    Verb.FIGHT: ("fight at {}", _each(_TERRITORIES)),
    Verb.USE: ("use {}", _each((Ability.ARTILLERY, Ability.RONIN))),
    Verb.DIAL: ("dial {}", _each(range(MOST_DIAL + 1))),
    Verb.PLAY: ("play {}", _bags(COMBAT_DECK, range(7))),
    Verb.RETREAT: (
        "retreat {} to {}",
        (
            *_each([Unit.CHARACTER], [0], _LAKES),
            *_each([Unit.MECH], range(MOST_WORKERS + 1), _LAKES),
        ),
    ),
    Verb.OPTION: ("option {}", _each((1, 2, 3))),
    Verb.LOOK: ("look at {}", _each(Faction)),
    Verb.TAKE_FACTORY: ("take factory {}", _each(FACTORY_CARDS)),
    Verb.OBJECTIVE: ("objective {}", _each(_OBJECTIVES)),
    Verb.FLAG: ("flag", _each()),
    Verb.TRAP: ("trap {}", _each((None, *Asset))),
    Verb.ARM: ("arm", _each()),
    Verb.BRIBE: ("bribe {}", _each(Faction)),
    Verb.INVITE: ("invite {}", _each(Faction)),
    Verb.CARD: ("card {}", _each(_CARD_VALUES)),
    Verb.ENCOUNTER: ("encounter {}", _each(ENCOUNTER_CARDS)),
    Verb.SPRUNG: ("sprung {}", _each(Asset)),
    Verb.DEAL_TILE: ("deal tile {}", _each(Tile)),
    Verb.DEAL_FACTORY: ("deal factory {}", _each(FACTORY_CARDS)),
    Verb.DEAL_OBJECTIVE: ("deal objective {}", _each(_OBJECTIVES)),
}

#: Every move, by its number.
CATALOGUE: tuple[Move, ...] = tuple(
    Move(verb, args, number)
    for number, (verb, args) in enumerate(
        (verb, args) for verb, (_, family) in _FAMILIES.items() for args in family
    )
)
#: `MOVES[verb][args]` is the move.
MOVES: dict[Verb, dict[tuple[Any, ...], Move]] = {verb: {} for verb in Verb}
for _move in CATALOGUE:
    MOVES[_move.verb][_move.args] = _move


def move_of(verb: Verb, *args: Any) -> Move:
    """The move with these parts. One that no game allows, such as `dial 8`, has the number -1."""
    return MOVES[verb].get(args) or Move(verb, args, -1)


def moves_of(verb: Verb, *choices: Iterable[Any]) -> tuple[Move, ...]:
    """The moves for every combination of arguments."""
    return tuple(map(MOVES[verb].__getitem__, product(*choices)))


PASS = move_of(Verb.PASS)
END_TURN = move_of(Verb.END_TURN)

_BY_TEXT: dict[str, Move] = {}


def parse_move(text: str) -> Move:
    """The move that `str(move)` writes as `text`, in any letter case.

    Raises:
        ValueError: If no move has that text.
    """
    if not isinstance(text, str):
        raise TypeError(f"parse_move takes the text of a move, not {type(text).__name__}")
    if not _BY_TEXT:
        _BY_TEXT.update({str(move).lower(): move for move in CATALOGUE})
    key = " ".join(text.lower().split())
    if key not in _BY_TEXT:
        from difflib import get_close_matches

        close = get_close_matches(key[:80], _BY_TEXT, n=1)
        hint = f": did you mean {str(_BY_TEXT[close[0]])!r}?" if close else ""
        raise ValueError(f"{text[:80]!r} is not a move{hint}")
    return _BY_TEXT[key]
