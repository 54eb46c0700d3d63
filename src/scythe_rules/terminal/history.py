"""A game in play: its moments, which can be taken back, and the record that they make."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import attrs

from .. import Chance, Move, State, apply, queries
from ..errors import Reason
from ..notation.turns import transcribe_steps
from ..records import dumps, from_moves
from ..records import syntax as s
from ..records.recorder import is_setting_up, steps_of
from ..records.writer import write_line
from .console import Refusal
from .reopening import RULINGS, game_in, is_play, keyword, played, setting, with_header, without

#: A move or a draw, with the states before and after it.
Step = tuple[State, Move, State]


@attrs.frozen
class Moment:
    state: State
    #: The record up to the turn in play. What a file had is kept as it was written. There is
    #: none until the choices of the setup are made.
    written: Sequence[str]
    #: What has happened since.
    steps: tuple[Step, ...] = ()
    #: The moves that led here, each with the state that it was made in.
    moves: tuple[tuple[State, Move], ...] = ()
    #: Whether somebody at the keyboard brought it about.
    chosen: bool = True

    @property
    def lines(self) -> list[str]:
        return [*self.written, *_lines_of(self.steps)]


def _lines_of(steps: Sequence[Step]) -> Iterator[str]:
    turn = []
    for before, move, after in steps:
        turn.append((before, move))
        if after.turn > before.turn:
            yield write_line(
                s.Line(s.Turn(str(before.round), before.on_turn, transcribe_steps(turn)))
            )
            turn = []
    if turn:
        yield write_line(s.Line(s.Setting("unfinished-turn", tuple(move for _, move in turn))))


def moment_of(lines: Sequence[str], lang: str) -> Moment:
    """Where a record stops, as the moment after its last turn."""
    game = game_in(lines)
    whole, written = played(game, lang), list(lines)
    start, state = whole.start, whole.verdict.state
    assert start
    assert state
    *earlier, last = start, *(turn.state for turn in whole.turns)
    moves = steps_of(earlier[-1], whole.turns[-1].moves) if earlier else ()
    steps: tuple[Step, ...] = ()
    if (unfinished := setting(game, "unfinished-turn")) and not state.is_over:
        assert isinstance(unfinished.content, s.Setting)
        steps = tuple(steps_of(last, unfinished.content.values))
        for line in game.lines:
            if line.number > unfinished.number and keyword(line) == "check":
                # A check in the middle of a turn has no place once the turn is one line.
                written[line.number - 1] = f"# {line.source}"
        written = without(written, unfinished)
    return Moment(state, written, steps, tuple(step[:2] for step in moves))


def seeded(lines: Sequence[str], seed: int, lang: str) -> list[str]:
    """The record, with `seed` to settle further draws if it has none."""
    for each in (list(lines), with_header(lines, "draws", f"seed {seed}")):
        state = moment_of(each, lang).state
        if state.is_over or queries.draws(state) is Chance.SEEDED:
            return each
    raise Refusal(Reason("play-unknown-cards"))


class History:
    """Only `moments` changes, and by whole items, so Ctrl-C cannot leave it half done."""

    def __init__(
        self, start: Sequence[str] | State, lang: str, headers: Mapping[str, str] | None = None
    ) -> None:
        """From the lines of a record, or from a new game and the free headers for its record."""
        self._lang, self._headers = lang, headers or {}
        self.moments = [
            self._begun(start, (), start) if isinstance(start, State) else self._moment(start)
        ]

    def _begun(self, start: State, moves: Sequence[Move], state: State) -> Moment:
        if is_setting_up(state):
            return Moment(state, ())
        lines = dumps(from_moves(start, moves, self._headers)).splitlines()
        return self._moment(lines if "" in lines else [*lines, ""])

    def _moment(self, lines: Sequence[str]) -> Moment:
        return attrs.evolve(moment_of(lines, self._lang), moves=())

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    def play(self, *moves: Move, chosen: bool = True) -> None:
        now, state, made = self.now, self.now.state, []
        for move in moves:
            made.append((state, move))
            state = apply(state, move)
        if not now.written:
            so_far = [move for each in self.moments for _, move in each.moves]
            moment = self._begun(self.moments[0].state, [*so_far, *moves], state)
            self.moments.append(attrs.evolve(moment, moves=tuple(made), chosen=chosen))
            return
        steps = (*now.steps, *steps_of(now.state, moves))
        moment = Moment(state, now.written, steps, tuple(made), chosen)
        if steps[-1][2].turn > steps[-1][0].turn:
            moment = attrs.evolve(moment, written=moment.lines, steps=())
        self.moments.append(moment)

    def rule(self, line: str) -> None:
        """Add a ruling. A result that it outdates is kept as a comment."""
        if not (lines := self.now.lines):
            raise Refusal(Reason("play-setting-up"))
        if result := setting(game_in(lines), "result"):
            lines[result.number - 1] = f"# {result.source}"
        self.moments.append(self._moment([*lines, line]))

    def undo(self, *, any_line: bool) -> bool:
        """Take back the last thing that was chosen, and all that followed it."""
        if self.moments[0].written and not any(moment.chosen for moment in self.moments[1:]):
            self._reach_back(any_line)
        chosen = [index for index, moment in enumerate(self.moments) if index and moment.chosen]
        if chosen:
            del self.moments[chosen[-1] :]
        return bool(chosen)

    def _reach_back(self, any_line: bool) -> None:
        """Into the record that was resumed. Menus go back only over a ruling or part of a turn."""
        lines = self.moments[0].lines
        plays = [line for line in game_in(lines).lines if is_play(line)]
        if not any_line and plays and keyword(plays[-1]) == "result":
            lines = without(lines, plays.pop())
        if plays and (any_line or keyword(plays[-1]) in (*RULINGS, "unfinished-turn")):
            earlier = self._moment(without(lines, plays[-1]))
            if any_line or queries.draws(earlier.state) is Chance.SEEDED:
                self.moments.insert(0, earlier)
