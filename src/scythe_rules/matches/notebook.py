"""A game that goes on in its record, whose lines stay as they were written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice

import attrs

from ..components.names import Chance
from ..engine.play import apply
from ..errors import Reason
from ..model.moves import Move
from ..model.state import State
from ..notation.faults import UnreadableRecord
from ..notation.vocabulary import tidy
from ..records import syntax as s
from ..records.judging.judge import Verdict, replay, verdict_of
from ..records.judging.referee import Referee
from ..records.judging.rulings import CLAIMS
from ..records.reading.parse_lines import parse_line
from ..records.reading.reader import parse_game, raw_games
from ..records.recorder import from_moves, is_setting_up, lines_of, steps_of
from ..records.writer import dumps, write_line

#: A move or a draw, with the states before and after it.
_Step = tuple[State, Move, State]
#: Moves, each with the state before it.
_Made = tuple[tuple[State, Move], ...]
_UNFINISHED = "unfinished-turn"
RULINGS = ("adjust", "ended", "correct", "?")
#: These have their place in the course of the game, as a header or a comment has not.
_PLAY = ("turn", "check", _UNFINISHED, *CLAIMS, *RULINGS)
#: Facts about the deal that are often written down late. They go above the first turn.
_BELATED = ("bonus", "factory", "deal")


class NotLegal(ValueError):
    """A record that cannot be played to its end, as the `verdict` on its `game` says."""

    def __init__(self, verdict: Verdict, game: s.Game) -> None:
        super().__init__(verdict.message)
        self.verdict, self.game = verdict, game


def _game(lines: Sequence[str], if_several: str = "play-several-games") -> s.Game:
    first, *others = islice(raw_games("\n".join(lines)), 2)
    if others:
        raise UnreadableRecord(Reason(if_several))
    return parse_game(first)


def _kind(line: s.Line) -> str:
    match line.content:
        case s.Turn(clauses=clauses):
            return "turn" if clauses else "?"
        case s.Facts(kind=name) | s.Setting(name=name):
            return name
    return type(line.content).__name__.lower() if line.content else "comment"


def _without(lines: Sequence[str], line: s.Line) -> list[str]:
    """Its comment stays."""
    return [*lines[: line.number - 1], *filter(None, [line.comment]), *lines[line.number :]]


def _as_comments(lines: Sequence[str], some: Iterable[s.Line]) -> list[str]:
    numbers = {line.number for line in some}
    return [f"# {text}" if number in numbers else text for number, text in enumerate(lines, 1)]


@attrs.frozen
class Notebook:
    """The record of one game, to go on in by moves or by lines. Each change gives a new notebook.

    Unlike a `Match`, it keeps the text as it was written, with its comments and headers.

    Attributes:
        state: Where the game stands.
        moves: Those of the last change, or of the last turn.
        verdict: On the lines that were last read, if any were.
    """

    state: State
    moves: _Made = ()
    verdict: Verdict | None = None
    _lang: str = "en"
    #: The record up to the turn in play, and what has happened since.
    _written: tuple[str, ...] = ()
    _steps: tuple[_Step, ...] = ()
    #: While there is no record yet: the choices of the setup so far, and the headers to come.
    _chosen: _Made = ()
    _headers: Mapping[str, str] = attrs.field(factory=dict)

    @classmethod
    def start(cls, state: State, headers: Mapping[str, str], lang: str = "en") -> Notebook:
        """For a state from `new_game`, with these free headers."""
        return cls(state, lang=lang, headers=headers)._set_up(())

    @classmethod
    def open(cls, lines: Sequence[str], lang: str = "en") -> Notebook:
        """Where the lines of a record stop.

        Raises:
            NotLegal: If the record has a fault.
            UnreadableRecord: If there is no game, or more than one.
        """
        referee = Referee(game := _game(lines))
        verdict = verdict_of(referee, 1, lang)
        if verdict.is_refused or verdict.stops_early or verdict.state is None:
            raise NotLegal(verdict, game)
        last = next((x for x in reversed(game.lines) if _kind(x) in ("turn", _UNFINISHED)), None)
        steps = tuple(
            step
            for line, before, played, _ in referee.played
            if line is last
            for step in steps_of(before, (x for x in played if isinstance(x, Move)))
        )
        if last is None or _kind(last) == "turn" or verdict.finished:
            return cls(verdict.state, tuple(x[:2] for x in steps), verdict, lang, tuple(lines))
        # A check in the middle of a turn has no place once the turn is one line.
        checks = (x for x in game.lines if x.number > last.number and _kind(x) == "check")
        written = _without(_as_comments(lines, checks), last)
        return cls(verdict.state, (), verdict, lang, tuple(written), steps)

    @property
    def lines(self) -> list[str]:
        """The record so far. There is none until the choices of the setup are made."""
        return [*self._written, *map(write_line, lines_of(self._steps))] if self._written else []

    @property
    def game(self) -> s.Game:
        return _game(self._written) if self._written else s.Game(())

    @property
    def is_in_a_turn(self) -> bool:
        """Whether a turn has begun, and is not yet a line of its own."""
        return bool(self._steps)

    @property
    def can_draw(self) -> bool:
        """Whether a seed settles every draw that is still to come."""
        return self.state.is_over or self.state.table.chance is Chance.SEEDED

    def has(self, kind: str) -> bool:
        return kind in map(_kind, self.game.lines)

    def kind_of(self, line: str) -> str:
        """What a further line would be: `turn`, `?`, `header`, `comment`, or such as `check`."""
        if (alone := _kind(parse_line(0, tidy(line)))) in _BELATED:
            return alone
        lines = [*self._written, line]
        last = _game(lines, "play-has-players").lines[-1] if self._written else None
        return _kind(last) if last and last.number == len(lines) else ""

    def play(self, *moves: Move) -> Notebook:
        """With these moves made. Raises `IllegalMove` if one is not legal."""
        states = [*accumulate(moves, apply, initial=self.state)]
        after = attrs.evolve(self, state=states[-1], moves=tuple(zip(states, moves, strict=False)))
        if not self._written:
            return after._set_up((*self._chosen, *after.moves))
        after = attrs.evolve(after, steps=(*self._steps, *steps_of(self.state, moves)))
        before, _, now = after._steps[-1]
        if now.turn > before.turn:
            return attrs.evolve(after, written=tuple(after.lines), steps=())
        return after

    def _set_up(self, chosen: _Made) -> Notebook:
        """The record begins once the last choice of the setup is made."""
        if is_setting_up(self.state):
            return attrs.evolve(self, chosen=chosen)
        start = chosen[0][0] if chosen else self.state
        lines = dumps(from_moves(start, (move for _, move in chosen), self._headers)).splitlines()
        return attrs.evolve(self, written=tuple(lines if "" in lines else [*lines, ""]))

    def add(self, line: str) -> Notebook:
        """With one more line. A turn is put into clean notation, and may lack its faction.

        A result that a ruling outdates is kept as a comment.

        Raises:
            NotLegal: If the record is then refused.
            UnreadableRecord: If the line is no notation, or has no place in this game.
        """
        kind, lines = self.kind_of(line), self.lines
        if not kind or kind == _UNFINISHED:
            why = "play-whole-turn" if kind else "play-no-action" if lines else "play-setting-up"
            raise UnreadableRecord(Reason(why))
        *earlier, last = _game([*lines, line]).lines
        if isinstance(last.content, s.Unread):
            raise UnreadableRecord(last.content.reason or Reason("read/ignored"))
        place = len(lines)
        if kind in _BELATED:
            place = next((x.number - 1 for x in earlier if _kind(x) in _PLAY), place)
        if kind in RULINGS:
            lines = _as_comments(lines, (each for each in earlier if _kind(each) in CLAIMS))
        if isinstance(last.content, s.Turn) and earlier[-1].number < last.number:
            line = self._cleaned(earlier, last, last.content)
        after = self.open([*lines[:place], line, *lines[place:]], self._lang)
        return after if kind == "turn" else attrs.evolve(after, moves=())

    def _cleaned(self, earlier: Sequence[s.Line], line: s.Line, turn: s.Turn) -> str:
        whose = turn.faction or self.state.on_turn
        turn = attrs.evolve(turn, round=str(self.state.round), faction=whose)
        game = s.Game((*earlier, attrs.evolve(line, content=turn)))
        whole = replay(game, self._lang)
        if whole.verdict.is_refused or whole.verdict.stops_early:
            raise NotLegal(whole.verdict, game)
        return write_line(whole.game.lines[-1])

    def with_header(self, name: str, text: str) -> Notebook:
        """With one free header set, under `players:` unless it says so already."""
        lines, game = self.lines, self.game
        if dict(game.headers).get(name) == text:
            return self
        for old in reversed([x for x in game.lines if getattr(x.content, "key", "") == name]):
            lines = _without(lines, old)
        place = next(line.number for line in _game(lines).lines if _kind(line) == "players")
        return self.open([*lines[:place], f"{name}: {text}", *lines[place:]], self._lang)

    def without_last(self, *, any_line: bool = True) -> Notebook | None:
        """Without its last line of play, if it has one.

        Args:
            any_line: If false, only a ruling or a turn that has begun, and the result after it.
        """
        lines = self.lines
        plays = [line for line in _game(lines).lines if _kind(line) in _PLAY] if lines else []
        if not any_line and plays and _kind(plays[-1]) == "result":
            lines = _without(lines, plays.pop())
        if plays and (any_line or _kind(plays[-1]) in (*RULINGS, _UNFINISHED)):
            return self.open(_without(lines, plays[-1]), self._lang)
        return None
