"""Whole turns, for a search."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import takewhile

import attrs

from ..engine.play import apply, checked, legal_moves
from ..engine.search import outcomes
from ..engine.sensible import sensible_moves
from ..errors import ScytheError
from ..model.machine import BETWEEN_ACTIONS, Phase
from ..model.moves import Move
from ..model.state import State, by_chance, require_state
from ..notation.turns import transcribe_steps
from . import syntax as s
from .judging.live import moves_for
from .recorder import steps_of
from .writer import write_line


@attrs.frozen(repr=False)
class Turn:
    """One way to play a turn, or as much of it as can be said in advance.

    Attributes:
        start: The state before it.
        moves: Its decisions.
        state: The state that they lead to.
    """

    start: State
    moves: tuple[Move, ...]
    state: State

    @property
    def text(self) -> str:
        """What `Match.push_turn` plays it by: the notation if that can say it, else the moves."""
        if self.start.phase in BETWEEN_ACTIONS:
            steps = steps_of(self.start, self.moves)
            # What follows an encounter card or the turn's end is not said, and nor is any draw.
            said = takewhile(
                lambda x: x[0].phase is not Phase.REVEAL and x[0].turn == self.start.turn, steps
            )
            decisions = [(before, move) for before, move, _ in said if not by_chance(before)]
            text = "; ".join(map(str, transcribe_steps(decisions)))
            with suppress(ScytheError):
                if (
                    text
                    and reduce(apply, moves_for(self.start, text, None), self.start) == self.state
                ):
                    return text
        return write_line(s.Line(s.Setting("unfinished-turn", self.moves)))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Turn {self.text}>"


def turns(
    state: State, *, sensible: bool = False, moves: Callable[[State], Sequence[Move]] | None = None
) -> Iterator[Turn]:
    """Lazily, the whole turns on offer, one for each distinct outcome.

    A turn stops early where `Match.push_turn` does: before a combat, where an encounter card or the
    Factory's cards show, and where another player or explicit chance decides. Ask again from there.

    Args:
        state: Where to start, at any point of a turn.
        sensible: Whether to use only `sensible_moves`, which leaves far fewer.
        moves: Gives the legal moves to use instead, such as `distinct_moves`.
    """
    require_state(state)

    def checked_moves(now: State) -> list[Move]:
        return [checked(now, move) for move in moves(now)] if moves else []

    listed = checked_moves if moves else sensible_moves if sensible else legal_moves
    return (Turn(state, *each) for each in outcomes(state, listed))
