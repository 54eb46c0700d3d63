"""One attempt to play a written turn, under one reading of whatever it leaves out.

The code that plays clauses is straight-line, and calls `choose` where the record is silent.
`readings.py` runs it again for every other sequence of choices.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from ...components.cards import UNKNOWN
from ...components.names import Asset, Space, Terrain
from ...components.spaces import SpaceSet, spaces_in
from ...engine.chance import roll
from ...engine.play import apply, legal_moves
from ...errors import BrokenRule, Reason
from ...model.agenda import Job, Task
from ...model.machine import Phase
from ...model.moves import MOVES, PASS, Move, Verb, move_of
from ...model.state import Player, State
from ...modules.invaders import traps
from ...notation import limits
from ...notation import syntax as s
from ...notation.faults import unreadable
from ...rules import tracks
from ...rules.cards.piles import lacking
from ...rules.ending import why_over
from . import play_modules

_T = TypeVar("_T")
_Note = TypeVar("_Note")
_TAKE = Verb.TAKE


class Pause(Exception):
    """In a game that is going on: the text is used up, and the turn must wait."""


class Attempt:
    __slots__ = (
        "_choices",
        "_declined",
        "clause",
        "forks",
        "guide",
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
    ) -> None:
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
        self._declined: set[int] = set()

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

    def choose(self, options: Sequence[_T]) -> _T:
        if len(options) == 1:
            return options[0]
        depth = len(self.forks)
        taken = self._choices[depth] if depth < len(self._choices) else 0
        self.forks.append((taken, len(options)))
        return options[taken]

    def locate(self, place: s.Place | None, *likely: SpaceSet) -> Space:
        """The space that a place stands for, from the first of these sets that has one to fit.

        The first set holds the legal spaces. The others serve to find the rule that stops it.
        """
        if type(place) is Space:
            return place
        if place is s.HOME_BASE:
            return self.state.board.home(self.player.faction)
        fitting = self.state.board.of(place) if type(place) is Terrain else -1
        for rank, spaces in enumerate((*likely, fitting)):
            if found := spaces_in(spaces & fitting):
                return found[0] if rank else self.choose(found)
        raise AssertionError("a place that is left out needs a set that is not empty")

    def find(self, kind: type[_Note], seat: int | None = None) -> list[tuple[int, _Note]]:
        """The waiting notes of one kind, and of one player if a seat is given."""
        found: list[Any] = [entry for entry in self.notes if type(entry[1]) is kind]
        if seat is None or not found:
            return found
        faction = self.state.players[seat].faction
        return [entry for entry in found if (entry[1].faction or self.start.on_turn) is faction]

    def use(self, entry: tuple[int, Any], rest: s.Note | None = None) -> None:
        """Cross a note off, or leave in its place the part that is still to come."""
        position = self.notes.index(entry)
        self.notes[position : position + 1] = [(entry[0], rest)] if rest else []

    def play_note(self, index: int, move: Move) -> None:
        """Play a move for which another clause than the current one is to answer."""
        self.clause, current = index, self.clause
        self.play(move)
        self.clause = current

    def settle(self) -> None:
        """Make the decisions that have no clause of their own, up to the next that has."""
        while (step := _BY_ITSELF.get(self.state.phase)) is not None:
            if self.state.agenda[0].job is Job.STEAL:
                return  # The Automa has attacked, and Scout belongs to that combat's clause.
            step(self)

    def draw(self) -> None:
        _draw(self)

    def take(self, offer: Task, amount: int | None = None) -> None:
        """Take a gain: in full, unless an amount is given or a note declines some of it."""
        assert offer.asset
        if amount is None or amount <= offer.amount:
            wanted = offer.amount if amount is None else amount
            if self.notes:
                wanted = self._after_declining(offer.seat, offer.asset, wanted)
            player = self.state.players[offer.seat]
            amount = tracks.attainable(self.state, player, offer.asset, wanted)
        if amount:
            self.do(_TAKE, amount, offer.asset)
        else:
            self.play(PASS)

    def _after_declining(self, seat: int, asset: Asset, amount: int) -> int:
        for entry in self.find(s.Declining, seat):
            index, note = entry
            if note.asset is asset and note.amount is None:
                self._declined.add(index)
                return 0
            if note.asset is asset and note.amount is not None:
                rest = note.amount - amount
                self.use(entry, s.Declining(note.faction, asset, rest) if rest > 0 else None)
                amount = max(0, -rest)
        return amount

    def was_heeded(self, index: int) -> bool:
        """Whether a `declines` without a number, which covers every offer, has met one."""
        return index in self._declined


def draw_named(attempt: Attempt, card: int, index: int) -> None:
    options = attempt.state._moves
    only = options[0] if card == UNKNOWN and len(options) == 1 else None
    attempt.play_note(index, only or move_of(Verb.CARD, card))


def _next_named(state: State, job: Task, named: tuple[int, ...]) -> int:
    """The order matters only around a reshuffle, and people do not write it."""
    if state.table.seed is not None and (due := roll(state, job)):
        if due.card in named:
            return due.card
        return UNKNOWN if len(named) < job.amount or UNKNOWN in named else named[0]
    if job.job is not Job.DRAW or not 0 < len(state.deck) < job.amount:
        return named[0]
    not_later = () if UNKNOWN in state.discards else lacking(state.discards, named)
    unnamed = (UNKNOWN,) * (len(named) < job.amount)
    possible = [move.args[0] for move in legal_moves(state)]
    order = (*filter(None, not_later), *named, *unnamed) if named[0] else named
    return next((card for card in order if card in possible or card == UNKNOWN), named[0])


def _draw(attempt: Attempt) -> None:
    job = attempt.state.agenda[0]
    for entry in attempt.find(s.NamedCards, job.seat):
        index, note = entry
        if note.job is job.job:
            cards = list(note.cards)
            card = _next_named(attempt.state, job, note.cards)
            if card in cards:
                cards.remove(card)
            attempt.use(
                entry, s.NamedCards(note.faction, note.job, tuple(cards)) if cards else None
            )
            draw_named(attempt, card, index)
            return
    draw_named(attempt, UNKNOWN, attempt.clause)


def _spring(attempt: Attempt) -> None:
    owner = attempt.state.players[attempt.state.agenda[0].seat]
    unseen = traps.unseen_penalties(owner)
    named = sorted(attempt.find(s.Sprung), key=lambda entry: entry[1].penalty not in unseen)
    if named and (named[0][1].penalty in unseen or not just_sprung(attempt, named[0][1].penalty)):
        attempt.use(named[0])
        attempt.play_note(named[0][0], move_of(Verb.SPRUNG, named[0][1].penalty))
    else:
        attempt.do(Verb.SPRUNG, attempt.choose(unseen))


def just_sprung(attempt: Attempt, penalty: Asset) -> bool:
    """Whether the Trap with this penalty has been sprung in this turn."""
    return any(
        trap.penalty is penalty and not trap.armed and before._armed & trap.space.bit
        for before, now in zip(attempt.start.players, attempt.state.players, strict=True)
        for trap in now.traps
    )


def token_move(token: s.Token) -> Move:
    return move_of(Verb.TRAP, token.penalty) if token.verb is Verb.TRAP else move_of(token.verb)


def _token(attempt: Attempt) -> None:
    job = attempt.state.agenda[0]
    arming, here = job.job is Job.ARM, job.space or attempt.player.character
    for entry in attempt.find(s.Token):
        index, token = entry
        if (token.verb is Verb.ARM) != arming:
            continue
        if token.place and attempt.locate(token.place, here.bit) is not here:
            continue
        # A bare `arm` may be meant for a Trap that comes later in the move.
        if token.place or not arming or attempt.choose((True, False)):
            attempt.use(entry)
            attempt.play_note(index, token_move(token))
            return
    attempt.play(PASS)


_BY_ITSELF = {
    Phase.GAIN: lambda attempt: attempt.take(attempt.state.agenda[0]),
    Phase.DRAW: _draw,
    Phase.SPRING: _spring,
    Phase.TOKEN: _token,
    **play_modules.BY_ITSELF,
}
