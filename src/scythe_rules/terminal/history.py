"""A game in play: its moments, which can be taken back, and the record that they make."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from .. import Chance, Move, State, apply, queries
from ..errors import Reason
from ..records import syntax as s
from ..records.recorder import steps_of
from ..records.transcribe import transcribe_steps
from ..records.writer import write_line
from .console import Refusal
from .reopening import game_in, keyword, played, setting, with_header, without

#: A move or a draw, with the states before and after it.
Step = tuple[State, Move, State]


@attrs.frozen
class Moment:
    state: State
    #: The record up to the turn in play. What a file had is kept as it was written.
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

    def __init__(self, lines: Sequence[str], lang: str) -> None:
        now = moment_of(lines, lang)
        self.moments = [attrs.evolve(now, moves=())]
        if now.steps:  # The turn that the record stops in can be taken back.
            self.moments.insert(0, attrs.evolve(moment_of(now.written, lang), moves=()))

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    def play(self, *moves: Move, chosen: bool = True) -> None:
        now, state, made = self.now, self.now.state, []
        for move in moves:
            made.append((state, move))
            state = apply(state, move)
        steps = (*now.steps, *steps_of(now.state, moves))
        moment = Moment(state, now.written, steps, tuple(made), chosen)
        if steps[-1][2].turn > steps[-1][0].turn:
            moment = attrs.evolve(moment, written=moment.lines, steps=())
        self.moments.append(moment)

    def rule(self, state: State, line: str) -> None:
        """Note a ruling, which has led to `state`."""
        now, written = self.now, list(self.now.written)
        if now.state.is_over and (result := setting(game_in(written), "result")):
            written[result.number - 1] = f"# {result.source}"
        if state.is_over and now.steps:
            self.moments.append(Moment(state, [*now.lines, line]))
        else:
            self.moments.append(Moment(state, [*written, line], now.steps))

    def undo(self) -> bool:
        """Take back the last thing that was chosen, and all that followed it."""
        chosen = [index for index, moment in enumerate(self.moments) if index and moment.chosen]
        if chosen:
            del self.moments[chosen[-1] :]
        return bool(chosen)
