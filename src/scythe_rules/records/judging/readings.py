"""Finding the one legal reading of a turn, or what is wrong with it."""

from collections.abc import Callable, Sequence
from functools import partial

import attrs

from ...engine.refusals import doubted
from ...errors import BrokenRule, IllegalMove, Reason
from ...model.moves import Move, Verb
from ...model.state import State
from ...notation import limits
from ...notation.faults import Span, UnreadableRecord
from ...notation.forms import LEFT_OPEN, Attempt, Pause
from ...notation.moving import Moving
from ...notation.turns import play_clauses, transcribe_turn, with_next_as_choice
from ..syntax import Turn

_READINGS_LISTED = 6
#: Faults that say least about what the writer meant, when several readings fail alike.
_VAGUE = ("move.adjacent", "move.unit", "turn.cost/unpaid")


@attrs.frozen
class Fault:
    """Why a line is refused."""

    reason: Reason
    span: Span | None = None
    #: The move that was refused, and the state in which the fault arose.
    move: Move | None = None
    at: State | None = None
    #: The index of the clause at fault.
    clause: int = 0
    #: The state before the turn, and the moves from there to the fault.
    start: State | None = None
    moves: Sequence[Move] = ()
    readings: tuple[str, ...] = ()

    @property
    def is_unreadable(self) -> bool:
        return self.reason.rule == "read"


class Budget:
    """The decisions that a game may still cost."""

    def __init__(self) -> None:
        self.left = limits.DECISIONS


def _span(turn: Turn, clause: int) -> Span | None:
    if clause < len(turn.spans):
        return turn.spans[clause]
    return (turn.spans[-1][1], turn.spans[-1][1] + 1) if turn.spans else None


def _failure(turn: Turn, attempt: Attempt, error: BrokenRule | UnreadableRecord) -> Fault:
    move = error.move if isinstance(error, IllegalMove) else None
    span = _span(turn, attempt.clause)
    reason = error.reason if move else doubted(attempt.state, attempt.player, error.reason)
    return Fault(reason, span, move, attempt.state, attempt.clause, attempt.start, attempt.moves)


def _progress(attempt: Attempt, fault: Fault) -> tuple[bool, int, bool, int]:
    return fault.is_unreadable, attempt.clause, fault.reason.key not in _VAGUE, len(attempt.moves)


def _next_choices(forks: list[tuple[int, int]]) -> list[int] | None:
    while forks and forks[-1][0] + 1 == forks[-1][1]:
        forks.pop()
    return [taken for taken, _ in forks[:-1]] + [forks[-1][0] + 1] if forks else None


def read_turn(
    state: State, turn: Turn, budget: Budget, guide: Callable[[Attempt, Move], Move] | None = None
) -> Attempt | Fault:
    """Readings that lead to the same state count as one. If none is legal, the best one's fault."""
    outcome = _read(turn, budget, partial(Attempt, state, guide=guide))
    # These two are taken only where the turn cannot mean just what it says.
    if (
        isinstance(outcome, Fault)
        and not outcome.is_unreadable
        and Moving in map(type, turn.clauses)
    ):
        outcome = _read(turn, budget, partial(Attempt, state, guide=guide, by_ends=True))
    if (
        isinstance(outcome, Fault)
        and outcome.reason.key == "read/open-choice"
        and (clauses := with_next_as_choice(turn.clauses, at := outcome.clause))
    ):
        spans = turn.spans[: at + 1] + turn.spans[at + 2 :]
        again = read_turn(state, attrs.evolve(turn, clauses=clauses, spans=spans), budget, guide)
        return outcome if isinstance(again, Fault) and again.clause == at else again
    return outcome


def _read(turn: Turn, budget: Budget, begin: Callable[[list[int]], Attempt]) -> Attempt | Fault:
    legal: dict[State, Attempt] = {}
    failures: list[tuple[tuple[bool, int, bool, int], Fault]] = []
    choices: list[int] | None = []
    for _ in range(limits.READINGS):
        attempt = begin(choices or [])
        try:
            play_clauses.of(attempt.player)(attempt, turn.clauses)
        except Pause:
            legal.setdefault(attempt.state, attempt)
        except (BrokenRule, UnreadableRecord) as error:
            fault = _failure(turn, attempt, error)
            failures.append((_progress(attempt, fault), fault))
        else:
            if not attempt.forks and len(attempt.moves) < min(budget.left, 100):
                budget.left -= len(attempt.moves)
                return attempt
            legal.setdefault(attempt.state, attempt)
        # Each piece of a huge cargo costs more than the last.
        loads = [move.verb for move in attempt.moves].count(Verb.LOAD)
        budget.left -= 1 + len(attempt.moves) + loads * loads // 50
        if budget.left < 0:
            return Fault(Reason("read/decisions-limit", most=limits.DECISIONS))
        choices = _next_choices(attempt.forks)
        if choices is None or len(legal) > _READINGS_LISTED:
            break
    if len(legal) > 1:
        return _ambiguity(attempt.start, turn, list(legal.values()))
    if choices is not None:
        return Fault(Reason("read/readings", most=limits.READINGS))
    best = max(failures, key=lambda failure: failure[0], default=None)
    if legal and not (best and best[1].is_unreadable):
        return next(iter(legal.values()))
    assert best
    return best[1]


def _ambiguity(state: State, turn: Turn, attempts: list[Attempt]) -> Fault:
    written = [transcribe_turn(state, attempt.moves) for attempt in attempts]
    readings = tuple("; ".join(map(str, clauses)) for clauses in written)
    shown = readings[:_READINGS_LISTED] + ("...",) * (len(readings) > _READINGS_LISTED)
    side_by_side = zip(*(attempt.moves for attempt in attempts), strict=False)
    parting = next(moves for moves in side_by_side if len(set(moves)) > 1)
    cause = Reason(next((LEFT_OPEN[x.verb] for x in parting if x.verb in LEFT_OPEN), "open-place"))
    reason = Reason("read/ambiguous", cause=cause, readings=" | ".join(shown))
    span = (turn.spans[0][0], turn.spans[-1][1]) if turn.spans else None
    return Fault(reason, span, at=state, readings=shown)
