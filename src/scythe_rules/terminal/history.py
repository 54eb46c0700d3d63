"""A game in play: its decisions, which can be taken back, and the record that they make."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import attrs

from ..components.names import Chance
from ..engine.play import apply
from ..model.moves import Move, Verb
from ..model.ruleset import ruleset_of
from ..model.state import State
from ..records import dumps, from_moves
from ..records import syntax as s
from ..records.recorder import steps_of
from ..records.transcribe import transcribe_steps
from ..records.writer import write_line
from ..rules.scoring import score
from .reopening import Refusal, game_in, last_state, round_of, setting, with_header

#: A move or a draw, with the states before and after it.
Step = tuple[State, Move, State]
_BY_CHANCE: frozenset[Verb] = frozenset(x.verb for x in ruleset_of().jobs if x.verb)


@attrs.frozen
class Decision:
    before: State
    after: State
    #: The move, and then the draws that it led to.
    steps: tuple[Step, ...]
    #: The record's line for the turn, if this decision ended one.
    line: str | None
    #: Whether it was chosen together with the one before.
    joined: bool


class History:
    """Only `decisions` changes, and by whole items, so Ctrl-C cannot leave it half done."""

    def __init__(self, start: State, lines: Sequence[str]) -> None:
        self.start = start
        #: The record up to `start`, which is kept as it was written.
        self.earlier = list(lines)
        self.decisions: list[Decision] = []

    @property
    def state(self) -> State:
        return self.decisions[-1].after if self.decisions else self.start

    def steps(self, since: int = 0) -> Iterator[Step]:
        return (step for decision in self.decisions[since:] for step in decision.steps)

    def play(self, move: Move, *, joined: bool = False) -> None:
        before = self.state
        after, steps, line = apply(before, move), tuple(steps_of(before, [move])), None
        if after.turn > before.turn:
            clauses = transcribe_steps([step[:2] for step in (*self._this_turn(), *steps)])
            line = write_line(s.Line(s.Turn(str(round_of(before)), before.on_turn, clauses)))
        self.decisions.append(Decision(before, after, steps, line, joined))

    def undo(self, is_asked: Callable[[State], bool]) -> Move | None:
        """Go back to the last decision that somebody is asked for, and return its move."""
        for index, decision in reversed(list(enumerate(self.decisions))):
            if not decision.joined and is_asked(decision.before):
                del self.decisions[index:]
                return decision.steps[0][1]
        return None

    def lines(self) -> list[str]:
        lines = self.earlier + [each.line for each in self.decisions if each.line]
        if moves := tuple(move for _, move, _ in self._this_turn()):
            lines.append(write_line(s.Line(s.Setting("unfinished-turn", moves))))
        if self.decisions and self.state.is_over:
            totals = tuple((each.faction, each.total) for each in score(self.state))
            lines.append(write_line(s.Line(s.Setting("result", totals))))
        return lines

    def _this_turn(self) -> Iterator[Step]:
        start = len(self.decisions)
        while start and not self.decisions[start - 1].line:
            start -= 1
        return self.steps(start)


def begun(state: State) -> History:
    return History(state, [*dumps(from_moves(state, ())).splitlines(), ""])


def resumed(lines: Sequence[str], seed: int) -> History:
    """The game where a record stops. `seed` settles further draws if the record has no seed."""
    state = last_state(game_in(lines))
    if state.is_over:
        return History(state, lines)
    if state.table.chance is not Chance.SEEDED:
        lines = with_header(lines, "draws", f"seed {seed}")
    game, earlier = game_in(lines), list(lines)
    moves: tuple[Move, ...] = ()
    if unfinished := setting(game, "unfinished-turn"):
        assert isinstance(unfinished.content, s.Setting)
        moves = unfinished.content.values
        for line in game.lines:
            if line.number > unfinished.number and isinstance(line.content, s.Facts):
                # A check in the middle of a turn has no place once the turn is one line.
                earlier[line.number - 1] = f"# {line.source}"
        comments = [unfinished.comment] if unfinished.comment else []
        earlier[unfinished.number - 1 : unfinished.number] = comments
    history = History(last_state(game_in(earlier)), earlier)
    if history.start.table.chance is not Chance.SEEDED:
        raise Refusal(
            "this record does not name every face-down card and the bonus tile, so the game "
            "cannot go on with bots or menus; to go on writing it down, add --record"
        )
    for move in moves:
        if move.verb not in _BY_CHANCE and move in history.state._moves:
            history.play(move)
    if tuple(move for _, move, _ in history.steps()) != moves:
        raise Refusal('the draws in "unfinished-turn" are not those of the seed; delete that line')
    return history
