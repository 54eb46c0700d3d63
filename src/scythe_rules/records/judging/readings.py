"""Finding the one legal reading of a turn, or what is wrong with it."""

from collections.abc import Callable

import attrs

from ...engine.refusals import doubted
from ...errors import BrokenRule, IllegalMove, Reason
from ...model.moves import Move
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
    #: For a turn, the reading of it that got furthest, or else its several legal ones.
    attempt: Attempt | None = None
    readings: tuple[str, ...] = ()

    @property
    def is_unreadable(self) -> bool:
        return self.reason.rule == "read"

    @property
    def clause(self) -> int:
        """The index of the clause at fault."""
        return self.attempt.clause if self.attempt else 0


@attrs.define
class Reader:
    """Reads the turns of one game. `guide` is that of each `Attempt`."""

    guide: Callable[[Attempt, Move], Move] | None = None
    #: The decisions that the game may still cost.
    left: int = limits.DECISIONS

    def read(self, state: State, turn: Turn) -> Attempt | Fault:
        """Two looser ways to read it are tried only where it cannot mean just what it says."""
        outcome = self._only_reading(state, turn, by_ends=False)
        if isinstance(outcome, Attempt):
            return outcome
        if not outcome.is_unreadable and Moving in map(type, turn.clauses):
            outcome = self._only_reading(state, turn, by_ends=True)
        if isinstance(outcome, Attempt) or outcome.reason.key != "read/open-choice":
            return outcome
        if not (clauses := with_next_as_choice(turn.clauses, at := outcome.clause)):
            return outcome
        spans = turn.spans[: at + 1] + turn.spans[at + 2 :]
        again = self.read(state, attrs.evolve(turn, clauses=clauses, spans=spans))
        return outcome if isinstance(again, Fault) and again.clause == at else again

    def _only_reading(self, state: State, turn: Turn, *, by_ends: bool) -> Attempt | Fault:
        """Readings that lead to the same state are one. If none is legal, the best one's fault."""
        legal: list[Attempt] = []
        faults: list[Fault] = []
        untried: list[tuple[int, ...]] = [()]
        for _ in range(limits.READINGS):
            attempt = Attempt(state, untried.pop(), self.guide, by_ends)
            if fault := _play(turn, attempt):
                faults.append(fault)
            elif attempt.state not in [each.state for each in legal]:
                legal.append(attempt)
            # Each piece of a huge cargo costs more than the last.
            self.left -= 1 + len(attempt.moves) + len(attempt.moves) ** 2 // 100
            if self.left < 0:
                return Fault(Reason("read/decisions-limit", most=limits.DECISIONS))
            untried += attempt.others
            if not untried or len(legal) > _READINGS_LISTED:
                break
        if len(legal) > 1:
            return _ambiguity(state, turn, legal)
        if untried:
            return Fault(Reason("read/readings", most=limits.READINGS))
        best = max(faults, key=_progress) if faults else None
        return best if best and (best.is_unreadable or not legal) else legal[0]


def _play(turn: Turn, attempt: Attempt) -> Fault | None:
    try:
        play_clauses.of(attempt.player)(attempt, turn.clauses)
    except (BrokenRule, UnreadableRecord) as error:
        move = error.move if isinstance(error, IllegalMove) else None
        reason = error.reason if move else doubted(attempt.state, attempt.player, error.reason)
        spans = [*turn.spans, *((end, end + 1) for _, end in turn.spans[-1:])]
        return Fault(reason, spans[attempt.clause] if spans else None, move, attempt.state, attempt)
    except Pause:
        pass
    return None


def _progress(fault: Fault) -> tuple[bool, int, bool, int]:
    played = len(fault.attempt.moves) if fault.attempt else 0
    return fault.is_unreadable, fault.clause, fault.reason.key not in _VAGUE, played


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
