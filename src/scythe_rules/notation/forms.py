"""The form of a clause: a class, with its words and how it is parsed, written, played and made."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Flag, auto
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from ..components.names import Faction, Mat, Space, Unit
from ..model.machine import Phase
from ..model.moves import Move, Verb, move_of
from ..model.state import Player
from .attempt import SETTLED_BY, Attempt
from .attempt import Steps as Steps
from .facts import Doubt
from .faults import Span, UnreadableRecord
from .patterns import Slot
from .words import END, FACTIONS, NOTE_VERBS, Words

_F = TypeVar("_F", bound=Callable[..., Any])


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
        CHANGES: What is in doubt if it cannot be played.
    """

    __slots__ = ()
    PATTERN: ClassVar[Slot]
    WORDS: ClassVar[tuple[str, ...]] = ()
    VERBS: ClassVar[tuple[Verb, ...]] = ()
    PHASES: ClassVar[tuple[Phase, ...]] = ()
    STANDS: ClassVar[Stands] = Stands.ALONE
    CHANGES: ClassVar[Doubt] = Doubt.TRACKS

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        for word in cls.WORDS or cls.PATTERN.first:
            CLAUSES.setdefault(word, []).insert(0, cls)
        BY_VERB.update({verb: cls for verb in cls.VERBS if verb not in BY_VERB})
        BY_PHASE.update(dict.fromkeys(cls.PHASES, cls))
        if issubclass(cls, Note):
            SETTLED_BY.update(dict.fromkeys(cls.PHASES, cls.settle))

    @classmethod
    def begins(cls, words: Words) -> bool:
        """Whether it stands here, given its first word. The last form declared is asked first."""
        return True

    @classmethod
    def parse(cls, words: Words) -> Clause:
        return cls(*cls.PATTERN.read(words))

    def __str__(self) -> str:
        return self.PATTERN.write(attrs.astuple(self, recurse=False))  # type: ignore[arg-type]

    def changes(self) -> Doubt:
        return self.CHANGES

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


def _clause(words: Words) -> Clause:
    word = words.ahead(subject := words.word in FACTIONS)
    if subject and word not in NOTE_VERBS:
        words.advance()
        words.expected("note", dict.fromkeys(NOTE_VERBS))
    for form in CLAUSES.get(word, ()):
        if form.begins(words):
            return form.parse(words)
    # "carte Objectif"
    return _clause(words) if words.accept("cards") else words.expected("action", CLAUSES)


def _parse(text: str) -> tuple[tuple[Clause, Span], ...]:
    words, found = Words(text), []
    words.skip_joiners()
    while words.word != END:
        first = words.index
        found.append((_clause(words), words.span_from(first)))
        if not words.skip_joiners() and words.word != END:
            words.expected("end")
    return tuple(found)


# Short clauses such as "bolster power" come up in game after game.
_remembered = lru_cache(maxsize=8192)(_parse)


def parse_clauses(text: str, offset: int = 0) -> tuple[tuple[Clause, ...], tuple[Span, ...]]:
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
