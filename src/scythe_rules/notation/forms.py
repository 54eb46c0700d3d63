"""The form of a clause: a class, with its words and how it is parsed, written, played and made."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Flag, auto
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, TypeVar

import attrs

from ..components.names import Faction, Mat, Space, Terrain, Unit
from ..components.spaces import SpaceSet, mask_of, spaces_in
from ..engine.play import apply, events
from ..errors import BrokenRule, Reason
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import MOVES, PASS, Move, Verb, move_of
from ..model.state import Player, State
from ..rules.ending import why_over
from . import limits
from .faults import unreadable
from .patterns import Slot
from .words import HOME_BASE, Place, Words

__all__ = ["node"]

_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., Any])
#: Decisions, each with the state in which it was made.
Steps = Sequence[tuple[State, Move]]

# The type checker keeps nodes frozen. To check at run time too makes each thrice as dear to make.
if TYPE_CHECKING:
    from attrs import frozen as node
else:
    node = attrs.define(unsafe_hash=True)


def within(value: Any) -> Iterator[Any]:
    """A node or a tuple, and all that is in it at any depth."""
    yield value
    inner = attrs.astuple(value, recurse=False) if attrs.has(type(value)) else value
    for item in inner if isinstance(inner, tuple) else ():
        yield from within(item)


class Stands(Flag):
    """Where in a turn a clause may stand, beyond what the rules say."""

    ALONE = 0
    #: As a top or a bottom action.
    AS_AN_ACTION = auto()
    #: For something that a move led to, such as a combat.
    AFTER_A_MOVE = auto()
    #: For a note: anywhere among the clauses of what a move led to.
    AMONG_THOSE = auto()
    #: For a note: also right after a unit's path.
    IN_A_PATH = auto()
    #: As the draw of a player who decides nothing: first in its turn, or in its side of a combat.
    AS_A_DRAW = auto()


class Clause:
    """A subclass with `@node` is a form. For a clause that is one move, it needs no method.

    Attributes:
        PATTERN: Its words, with a slot for each field.
        WORDS: Those that it can begin with, if not just the pattern's first.
        VERBS: The moves that it is made from. By default its fields are the first's arguments.
        PHASES: The phases whose decisions it says.
    """

    __slots__ = ()
    PATTERN: ClassVar[Slot]
    WORDS: ClassVar[tuple[str, ...]] = ()
    VERBS: ClassVar[tuple[Verb, ...]] = ()
    PHASES: ClassVar[tuple[Phase, ...]] = ()
    STANDS: ClassVar[Stands] = Stands.ALONE

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        for word in cls.WORDS or cls.PATTERN.first:
            CLAUSES.setdefault(word, []).insert(0, cls)
        BY_VERB.update({verb: cls for verb in cls.VERBS if verb not in BY_VERB})
        BY_PHASE.update(dict.fromkeys(cls.PHASES, cls))

    @classmethod
    def begins(cls, words: Words) -> bool:
        """Whether it stands here, given its first word. The last form declared is asked first."""
        return True

    @classmethod
    def parse(cls, words: Words) -> Clause:
        return cls(*cls.PATTERN.read(words))

    def __str__(self) -> str:
        return self.PATTERN.write(attrs.astuple(self, recurse=False))  # type: ignore[arg-type]

    def move(self) -> Move:
        return move_of(self.VERBS[0], *attrs.astuple(self, recurse=False))  # type: ignore[arg-type]

    def play(self, attempt: Attempt) -> None:
        attempt.play(self.move())
        attempt.settle()

    @classmethod
    def of_moves(cls, steps: Steps) -> Iterable[Clause]:
        """From its move up to the next clause or, for a note, from a run of steps in its phase."""
        return [cls(*move.args) for _, move in steps if move.verb in cls.VERBS]


class Note(Clause):
    """A clause that follows the one that caused its decision, and waits for that to come up.

    Attributes:
        ORDER: Notes are written by this, and then as they happened.
    """

    __slots__ = ()
    ORDER: ClassVar[int] = 0

    @classmethod
    def settle(cls, attempt: Attempt) -> None:
        """Make a decision in its phase. With no note, that is to pass, or else left open."""
        if waiting := attempt.find(cls):
            attempt.heed(waiting[0], waiting[0][1].move())
        else:
            attempt.play(attempt.choose(attempt.offered(Verb.PASS) or attempt.state._moves))

    def play(self, attempt: Attempt) -> None:
        """Its moment never came: refuse it, unless what it says is true all the same."""
        attempt.play(self.move())

    def after_path(self, attempt: Attempt, unit: Unit, end: Space) -> Note:
        """What it means right after the path of this unit."""
        return self

    @classmethod
    def for_path(cls, move: Move) -> Note | None:
        """If it is to be written right after a unit's path, and not as a clause."""
        return None


#: The forms by their first word, by the verbs that they are made from, and by their phases.
CLAUSES: dict[str, list[type[Clause]]] = {}
BY_VERB: dict[Verb, type[Clause]] = {}
BY_PHASE: dict[Phase, type[Clause]] = {}
#: For a move at which two readings part, the message for what the record left open.
LEFT_OPEN: dict[Verb, str] = {}


class Varying(Generic[_F]):
    """A function that a module may replace for the player of a mat or a faction."""

    def __init__(self, usual: _F) -> None:
        self.usual = usual
        self.instead: dict[Faction | Mat, _F] = {}

    def of(self, player: Player) -> _F:
        return self.instead.get(player.mat) or self.instead.get(player.faction) or self.usual


def inner_clause(words: Words, stands: Stands) -> Any:
    """The clause that stands here within another, if one may."""
    for form in CLAUSES.get(words.word, ()):
        if stands in form.STANDS and form.begins(words):
            return form.parse(words)
    return None


def steps_from(state: State, moves: Sequence[Move]) -> Steps:
    return [*zip(accumulate(moves[:-1], apply, initial=state), moves, strict=False)]


def told_by(steps: Steps, kind: type[_T]) -> list[_T]:
    return [event for step in steps for event in events(*step) if isinstance(event, kind)]


class Pause(Exception):
    """In a game that is going on: the text is used up, and the turn must wait."""


@attrs.define(eq=False)
class Attempt:
    """One try at a written turn, under one reading of whatever it leaves out.

    The code that plays clauses is straight-line, and calls `choose` where the record is silent.
    It is run again for every other sequence of choices.
    """

    state: State
    #: The alternative to take at each choice. Past these, it is the first.
    choices: tuple[int, ...] = ()
    #: In a game that is going on, this has the last word on each decision.
    guide: Callable[[Attempt, Move], Move] | None = None
    #: Whether a move of several steps may be given by its two ends.
    by_ends: bool = False
    start: State = attrs.Factory(lambda self: self.state, takes_self=True)
    moves: list[Move] = attrs.Factory(list)
    #: The index of the clause being played.
    clause: int = 0
    #: Clauses such as `draws` that wait for the moment that they describe, with their index.
    notes: list[tuple[int, Any]] = attrs.Factory(list)
    #: How many choices it has met, and the `choices` of the other readings that it came across.
    forks: int = 0
    others: list[tuple[int, ...]] = attrs.Factory(list)
    #: The indices of the notes that cover every offer, once they have met one.
    heeded: set[int] = attrs.Factory(set)

    @property
    def player(self) -> Player:
        return self.state.players[self.state.active]

    def play(self, move: Move) -> None:
        if self.guide is not None:
            move = self.guide(self, move)
        self.state = apply(self.state, move)
        self.moves.append(move)

    def do(self, verb: Verb, *args: Any) -> None:
        self.play(MOVES[verb].get(args) or move_of(verb, *args))

    def repeat(self, count: int, verb: Verb, detail: Any) -> None:
        for _ in range(count):
            if len(self.moves) >= limits.TURN_DECISIONS:
                raise unreadable("turn-decisions", most=limits.TURN_DECISIONS)
            self.do(verb, detail)

    def refuse(self, key: str, /, **facts: Any) -> NoReturn:
        raise BrokenRule(why_over(self.state) if self.state.is_over else Reason(key, **facts))

    def offered(self, verb: Verb) -> list[Move]:
        return [move for move in self.state._moves if move.verb is verb]

    def sites(self, verb: Verb) -> SpaceSet:
        return mask_of([move.space for move in self.offered(verb)])

    def leave(self, phase: Phase) -> None:
        """Pass, if that phase is not over by itself."""
        if self.state.phase is phase:
            self.play(PASS)

    def choose(self, options: Sequence[_T]) -> _T:
        if len(options) == 1:
            return options[0]
        if self.forks == len(self.choices):
            self.others += [(*self.choices, n) for n in reversed(range(1, len(options)))]
            self.choices += (0,)
        self.forks += 1
        return options[self.choices[self.forks - 1]]

    def locate(self, place: Place | None, *likely: SpaceSet) -> Space:
        """The space that a place stands for, from the first of these sets that has one to fit.

        The first set holds the legal spaces. The others serve to find the rule that stops it.
        """
        if type(place) is Space:
            return place
        if place is HOME_BASE:
            return self.state.board.home(self.player.faction)
        fitting = self.spaces(place)
        for rank, spaces in enumerate((*likely, fitting)):
            if found := spaces_in(spaces & fitting):
                return found[0] if rank else self.choose(found)
        raise AssertionError("a place that is left out needs a set that is not empty")

    def spaces(self, place: Place | None) -> SpaceSet:
        """All that a place may stand for."""
        if type(place) is Terrain and place is not HOME_BASE:
            return self.state.board.of(place)
        return self.locate(place).bit if place else -1

    def find(self, kind: type[_T], seat: int | None = None) -> list[tuple[int, _T]]:
        """The waiting notes of one kind, and of one player if a seat is given."""
        found: list[Any] = [entry for entry in self.notes if type(entry[1]) is kind]
        if seat is None or not found:
            return found
        faction = self.state.players[seat].faction
        return [entry for entry in found if (entry[1].faction or self.start.on_turn) is faction]

    def use(self, entry: tuple[int, Any], rest: object = None) -> None:
        """Cross a note off, or leave in its place the part that is still to come."""
        position = self.notes.index(entry)
        self.notes[position : position + 1] = [(entry[0], rest)] if rest else []

    def heed(self, entry: tuple[int, Any], move: Move, rest: object = None) -> None:
        """Use a note and play its move, for which that note is to answer."""
        self.use(entry, rest)
        self.clause, current = entry[0], self.clause
        self.play(move)
        self.clause = current

    def told(self, kind: type[_T]) -> list[_T]:
        """The events of this kind in the turn so far."""
        return told_by(steps_from(self.start, self.moves), kind)

    def settle(self) -> None:
        """Make the decisions that have no clause of their own, up to the next that has."""
        while (form := BY_PHASE.get(self.state.phase)) and issubclass(form, Note):
            if self.state.agenda[0].job is Job.STEAL:
                return  # An attack has begun by itself, and Scout belongs to that combat's clause.
            form.settle(self)
