"""Replaying a game line by line, and giving the verdict."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

import attrs

from ...components.names import Faction
from ...errors import BrokenRule, IllegalMove, Reason
from ...languages import language
from ...machine import Phase
from ...moves import Move
from ...rules.engine import apply
from ...state import State
from .. import syntax as s
from ..faults import UnreadableRecord
from ..reading.reader import parse_game, raw_games, require_text
from ..recorder import restore_chance
from ..transcribe import transcribe_turn
from ..writer import write_line
from .allowed import allowed_instead
from .doubts import Doubts, forced, section_of
from .facts import check_fact, check_result
from .opening import open_game
from .readings import Budget, Fault, read_turn

_MOST_FAULTS = 100


@attrs.frozen(kw_only=True)
class Verdict:
    """What the validator says of one game.

    Attributes:
        game: Its number in the text, from 1.
        verdict: `"legal"`, `"illegal"` (it breaks a rule) or `"unreadable"`.
        line: The number of the line at fault, or None.
        rule: The id of the first broken rule, or None.
        message: Why, in a sentence. For a legal game, how far it got.
        finished: Whether the legal part reaches the end of the game.
        state: The last legal state, or None if the game could not be set up.
        source: The text of the line at fault.
        span: Where in `source` the clause at fault starts and ends.
        move: The move that was refused, if the fault is one.
        at: The state in which the fault arose, which may be in the middle of a turn.
        allowed: What was allowed there, or the readings of a turn that has several.
        further: With `keep_going`, the later faults that do not follow from this one.
    """

    game: int = 1
    verdict: Literal["legal", "illegal", "unreadable"]
    line: int | None = None
    rule: str | None = None
    message: str
    finished: bool = False
    state: State | None = None
    source: str = ""
    span: tuple[int, int] | None = None
    move: Move | None = None
    at: State | None = None
    allowed: tuple[str, ...] = ()
    further: tuple[Verdict, ...] = ()


@attrs.frozen
class PlayedTurn:
    """One legal turn of a record.

    Attributes:
        line: The number of its line.
        text: The turn in clean notation, with the details that were inferred.
        comment: The comment on its line, without the `#`.
        moves: The decisions that it comes to, draws included.
        state: The state after it.
    """

    line: int
    text: str
    comment: str
    moves: tuple[Move, ...]
    state: State


@attrs.frozen
class Replay:
    """A record played through, as far as it is legal.

    Attributes:
        start: The state before the first turn, or None if the game could not be set up.
        turns: The legal turns.
        verdict: The verdict.
        game: The record with every detail of those turns filled in.
    """

    start: State | None
    turns: tuple[PlayedTurn, ...]
    verdict: Verdict
    game: s.Game


class Referee:
    """Walks through the lines of a game, keeping the state."""

    def __init__(self, game: s.Game) -> None:
        self.game = game
        self.start: State | None = None
        self.state: State | None = None
        #: Each legal turn: its line, the state before it, its moves and the state after.
        self.played: list[tuple[s.Line, State, list[Move], State]] = []
        self._budget, self._doubts = Budget(), Doubts()
        self._turns_out_of_order = 0

    def faults(self) -> Iterator[tuple[s.Line, Fault]]:
        """The first fault, and then, for a caller that goes on, those independent of it."""
        lines = self.game.lines
        if (stop := self._set_up()) is not None:
            yield stop
            yield from _unreadable_lines(line for line in lines if line.number > stop[0].number)
            return
        results = [line for line in lines if getattr(line.content, "name", "") == "result"]
        results = [line for line in results if isinstance(line.content, s.Setting)]
        for line in lines:
            content = line.content
            if type(content) is s.Turn:
                yield from ((line, fault) for fault in self._turn(line, content))
            elif isinstance(content, s.Facts) and content.kind == "check":
                yield from ((line, fault) for fault in self._check(content))
            elif isinstance(content, s.Setting) and content.name == "unfinished-turn":
                yield from ((line, fault) for fault in self._decisions(content.values))
            elif isinstance(content, s.Unreadable):
                yield line, Fault(content.reason, content.span)
                if content.turn:
                    self._lose_turn()
            if self._budget.left < 0:
                return
        for line in results:
            yield from ((line, fault) for fault in self._result(line))

    def _set_up(self) -> tuple[s.Line, Fault] | None:
        """A header that cannot be read comes first: the others may only seem wrong without it."""
        has_players = bool(self.game.players)
        for line in self.game.lines:
            content = line.content
            if isinstance(content, s.Unreadable):
                if has_players and content.turn:
                    break
                return line, Fault(content.reason, content.span)
            if has_players and (type(content) is s.Turn or getattr(content, "kind", "") == "check"):
                break
        opened = open_game(self.game)
        if not isinstance(opened, State):
            return opened[0], Fault(opened[1])
        self.start = self.state = opened
        return None

    def _turn(self, line: s.Line, turn: s.Turn) -> Iterator[Fault]:
        state = self.state
        assert state
        faction = turn.faction or state.on_turn
        if turn.faction is None and len(state.players) > 1:
            yield Fault(Reason("read/no-faction"))
            self._lose_turn()
            return
        if state.is_over:
            yield Fault(Reason("end.sixth-star"), at=state)
            self._budget.left = -1
            return
        self._turns_out_of_order -= 1
        if faction is not state.on_turn:
            yield from self._out_of_order(state, faction)
            if self.state is state:
                return
        yield from self._play(line, turn, faction)

    def _out_of_order(self, state: State, faction: Faction) -> Iterator[Fault]:
        playing = any(player.faction is faction for player in state.players)
        # Two lines that are swapped are one mistake, although three turns are then out of order.
        if self._turns_out_of_order < 0 or not playing:
            key = "turn.order" if playing else "turn.order/absent"
            yield Fault(Reason(key, faction=faction, on_turn=state.on_turn))
        self._turns_out_of_order = 2
        self._lose_turn()
        while playing and self.state and self.state.on_turn is not faction:
            self._lose_turn()
        if not playing:
            self.state = state

    def _play(self, line: s.Line, turn: s.Turn, faction: Faction) -> Iterator[Fault]:
        state, doubts = self.state, self._doubts
        assert state
        if doubts.any:
            doubts.spread(state, faction, turn.clauses)
        outcome = read_turn(state, turn, self._budget)
        if not isinstance(outcome, Fault):
            self.played.append((line, state, outcome.moves, outcome.state))
            self.state = outcome.state
            return
        if not doubts.excuse_turn(state, faction, outcome.reason):
            yield outcome
        seat = state.active
        if outcome.reason.key == "turn.section":
            # Nothing else is wrong with the turn, and it may be the previous one that is mistaken.
            self.state = forced(state, seat, None, next_seat=seat)
            yield from self._play(line, turn, faction)
            return
        kept = outcome.at and outcome.at.phase in (Phase.BOTTOM, Phase.END)
        whole = not kept or isinstance(
            turn.clauses[min(outcome.clause, len(turn.clauses) - 1)], s.Moving | s.Note
        )
        base = outcome.at if outcome.at and not whole else state
        doubts.drop(base, faction, turn.clauses if whole else turn.clauses[outcome.clause :])
        section = section_of(state, faction, turn.clauses)
        self.state = forced(base, seat, section, next_seat=(seat + 1) % len(state.players))

    def _lose_turn(self) -> None:
        state = self.state
        if state and not state.is_over:
            self._doubts.drop(state, state.on_turn, None)
            self.state = forced(
                state, state.active, None, next_seat=(state.active + 1) % len(state.players)
            )

    def _check(self, line: s.Facts) -> Iterator[Fault]:
        for index, fact in enumerate(line.facts):
            assert self.state
            try:
                self.state = check_fact(self.state, line.faction, fact, line.facts[:index])
            except BrokenRule as error:
                if not self._doubts.excuse_fact(line.faction, fact):
                    yield Fault(error.reason, line.spans[index] if line.spans else None)

    def _decisions(self, moves: tuple[Move, ...]) -> Iterator[Fault]:
        for move in moves:
            assert self.state
            try:
                self.state = apply(self.state, move)
            except IllegalMove as error:
                if not self._doubts.any:
                    yield Fault(error.reason, move=move, at=self.state)
                return

    def _result(self, line: s.Line) -> Iterator[Fault]:
        assert self.state
        assert isinstance(line.content, s.Setting)
        try:
            check_result(self.state, line.content.values)
        except BrokenRule as error:
            if not self._doubts.any:
                yield Fault(error.reason)


def _unreadable_lines(lines: Iterator[s.Line]) -> Iterator[tuple[s.Line, Fault]]:
    for line in lines:
        if isinstance(line.content, s.Unreadable) and line.content.reason.key != "read/no-players":
            yield line, Fault(line.content.reason, line.content.span)


def _refusal(number: int, line: s.Line, fault: Fault, state: State | None, lang: str) -> Verdict:
    return Verdict(
        game=number,
        verdict="unreadable" if fault.is_unreadable else "illegal",
        line=line.number or None,
        rule=None if fault.is_unreadable else fault.reason.rule,
        message=fault.reason.text(lang),
        finished=bool(state and state.is_over),
        state=state,
        source=line.source or write_line(line),
        span=fault.span,
        move=fault.move,
        at=fault.at,
        allowed=fault.readings or allowed_instead(fault, lang),
    )


def verdict_of(referee: Referee, number: int, lang: str, keep_going: bool = False) -> Verdict:
    say, faults = language(lang).say, referee.faults()
    first = next(faults, None)
    state = referee.state and restore_chance(referee.state, referee.game)
    if first is None:
        assert state
        message = say("legal-finished" if state.is_over else "legal", turns=state.turn)
        return Verdict(
            game=number, verdict="legal", message=message, finished=state.is_over, state=state
        )
    later = zip(range(_MOST_FAULTS if keep_going else 0), faults, strict=False)
    further = tuple(_refusal(number, *fault, None, lang) for _, fault in later)
    return attrs.evolve(_refusal(number, *first, state, lang), further=further)


def unreadable_file(error: UnreadableRecord, lang: str, number: int = 1) -> Verdict:
    return Verdict(game=number, verdict="unreadable", line=error.line, message=error.message(lang))


def validate(text: str | bytes, *, lang: str = "en", keep_going: bool = False) -> list[Verdict]:
    """A verdict for each game in a text. A text with no game gets one verdict, `"unreadable"`.

    Args:
        text: The records, as text or as the bytes of a file.
        lang: The language of the messages: `"en"` or `"fr"`.
        keep_going: Whether to look for further faults after the first of a game.
    """
    require_text(text)
    language(lang)
    try:
        games = enumerate(map(parse_game, raw_games(text)), 1)
        return [verdict_of(Referee(game), number, lang, keep_going) for number, game in games]
    except UnreadableRecord as error:
        return [unreadable_file(error, lang)]


def replay(game: s.Game, lang: str = "en") -> Replay:
    """Play a record through, keeping the state after each turn."""
    if not isinstance(game, s.Game):
        raise TypeError(f"expected a Game from loads or read, not {type(game).__name__}")
    referee = Referee(game)
    verdict = verdict_of(referee, 1, lang)
    filled, turns = {}, []
    for line, before, moves, after in referee.played:
        assert isinstance(line.content, s.Turn)
        turn = s.Turn(line.content.round, before.on_turn, transcribe_turn(before, moves))
        filled[id(line)] = attrs.evolve(line, content=turn)
        comment = line.comment.lstrip("# \t")
        turns.append(
            PlayedTurn(line.number, write_line(s.Line(turn)), comment, tuple(moves), after)
        )
    whole = s.Game(tuple(filled.get(id(line), line) for line in game.lines))
    return Replay(referee.start, tuple(turns), verdict, whole)
