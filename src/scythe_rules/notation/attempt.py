"""One attempt to play a written turn, under one reading of whatever it leaves out.

The code that plays clauses is straight-line, and calls `choose` where the record is silent.
It is run again for every other sequence of choices.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NoReturn, TypeVar

from ..components.names import Space, Terrain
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
from .words import HOME_BASE, Place

_T = TypeVar("_T")
#: Decisions, each with the state in which it was made.
Steps = Sequence[tuple[State, Move]]
#: For the decisions that have no clause of their own: what makes them, by the waiting notes.
SETTLED_BY: dict[Phase, Callable[[Attempt], None]] = {}


def steps_from(state: State, moves: Sequence[Move]) -> Steps:
    return [*zip(accumulate(moves[:-1], apply, initial=state), moves, strict=False)]


def told_by(steps: Steps, kind: type[_T]) -> list[_T]:
    return [event for step in steps for event in events(*step) if isinstance(event, kind)]


class Pause(Exception):
    """In a game that is going on: the text is used up, and the turn must wait."""


class Attempt:
    __slots__ = (
        "_choices",
        "by_ends",
        "clause",
        "forks",
        "guide",
        "heeded",
        "moves",
        "notes",
        "start",
        "state",
    )

    def __init__(
        self,
        state: State,
        choices: Sequence[int] = (),
        guide: Callable[[Attempt, Move], Move] | None = None,
        *,
        by_ends: bool = False,
    ) -> None:
        #: Whether a move of several steps may be given by its two ends.
        self.by_ends = by_ends
        #: In a game that is going on, this has the last word on each decision.
        self.guide = guide
        self.start: State = state
        self.state: State = state
        self.moves: list[Move] = []
        #: The index of the clause being played.
        self.clause = 0
        #: Clauses such as `draws` that wait for the moment that they describe, with their index.
        self.notes: list[tuple[int, Any]] = []
        #: For each choice so far: which alternative was taken, and how many there were.
        self.forks: list[tuple[int, int]] = []
        self._choices = choices
        #: The indices of the notes that cover every offer, once they have met one.
        self.heeded: set[int] = set()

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
        move = MOVES[verb].get((detail,)) or move_of(verb, detail)
        for _ in range(count):
            if len(self.moves) >= limits.TURN_DECISIONS:
                raise unreadable("turn-decisions", most=limits.TURN_DECISIONS)
            self.play(move)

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
        depth = len(self.forks)
        taken = self._choices[depth] if depth < len(self._choices) else 0
        self.forks.append((taken, len(options)))
        return options[taken]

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
        while (step := SETTLED_BY.get(self.state.phase)) is not None:
            if self.state.agenda[0].job is Job.STEAL:
                return  # An attack has begun by itself, and Scout belongs to that combat's clause.
            step(self)
