"""The fewest turns to some stars, for one player alone who knows the deal."""

from itertools import chain
from time import monotonic

import attrs

from .. import Move, State, key, legal_moves, records
from ..components.mats import MOST_STARS
from ..engine.search import outcomes
from . import efforts
from .appraisal import Appraisal
from .lines import Line, Search, distinct
from .prices import FITTED
from .survey import Survey
from .turns import Ending

_MOST_TURNS = 60
_ARRIVED = 1000.0
#: In coins, for each action that the stars still take.
_HASTE = 5.0


@attrs.frozen
class Solution:
    """The quickest way found.

    Attributes:
        turns: How many turns it takes.
        at_least: No way takes fewer. If that is `turns`, it is proved the quickest.
        record: The text of its record.
    """

    turns: int
    at_least: int
    record: str = attrs.field(repr=False)


class _Sprint(Search):
    """Sees the deal, and cares for nothing but stars."""

    foresees = True

    def __init__(self, state: State, stars: int) -> None:
        super().__init__(Appraisal(state, state.on_turn, FITTED.at(state)))
        self.stars, self.patience = stars, 1.0

    def worth(self, ending: Ending, depth: int) -> float:
        end = ending.end
        if len(end.me.stars) >= self.stars:
            return _ARRIVED
        survey = Survey(end)
        effort = efforts.effort(end, efforts.objective(end, survey.held), self.stars)
        return survey.worth() - _HASTE * effort


def solve(start: State, stars: int, seconds: float) -> Solution | None:
    """Tries every turn for a tenth of the time, and then ever more of the promising ones."""
    assert 1 <= stars <= MOST_STARS
    end = monotonic() + seconds
    at_least, moves = _exhaust(start, stars, monotonic() + seconds / 10)
    best, width = at_least if moves else _MOST_TURNS + 1, 2
    while best > at_least and width:
        began = monotonic()
        # The first try is quick, and may finish however little time there is.
        if line := _beam(start, stars, width, best - 1, end if moves else end + 10):
            best, moves = len(line.turns), tuple(chain(*line.turns))
        affordable = int(0.85 * width * (end - monotonic()) / max(1e-3, monotonic() - began))
        width = 0 if affordable <= width else affordable if affordable < 12 * width else 3 * width
    if not moves:
        return None
    return Solution(best, at_least, records.dumps([records.from_moves(start, moves)]))


def _beam(start: State, stars: int, width: int, turns: int, end: float) -> Line | None:
    search = _Sprint(start, stars)
    beam = search.first_turns(30)
    for _ in range(turns - 1):
        longer: list[Line] = []
        for line in distinct(beam, width):
            longer += search.following(line, 12)
            if monotonic() > end:
                return None
        beam = longer
        if arrived := [line for line in beam if line.worth == _ARRIVED]:
            return arrived[0]
    return None


def _exhaust(start: State, stars: int, end: float) -> tuple[int, tuple[Move, ...]]:
    """The first number of turns that was not ruled out, and a way in so many if one was met."""
    level: dict[int, tuple[State, tuple[Move, ...]]] = {0: (start, ())}
    while True:
        pending, level = list(level.values()), {}
        turn = pending[0][0].turn
        for state, moves in pending:
            for more, after in outcomes(state, legal_moves):
                if after.turn == turn:
                    pending.append((after, moves + more))
                elif len(after.players[0].stars) >= stars:
                    return turn + 1, moves + more
                else:
                    level[key(after)] = after, moves + more
                if monotonic() > end:
                    return turn + 1, ()
