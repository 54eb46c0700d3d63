"""What the standard environments share: how long an episode lasts, and what it pays."""

from __future__ import annotations

from ..model.state import State
from ..rules.scoring import score

MAX_TURNS = 1000
#: Bribes can go back and forth for ever within one turn, so moves are limited as well as turns.
MOVES_PER_TURN = 100


def check_settings(start: State, max_turns: int) -> None:
    if len(start.players) < 2:
        raise ValueError("an environment has 2 to 7 players, not 1")
    if isinstance(max_turns, bool) or not hasattr(max_turns, "__index__") or max_turns < 1:
        raise ValueError(f"max_turns must be a whole number from 1 up, not {max_turns!r}")


def is_cut_short(state: State, moves_played: int, max_turns: int) -> bool:
    return state.turn >= max_turns or moves_played >= max_turns * MOVES_PER_TURN


def payoffs(state: State) -> list[float]:
    """By seat, and summing to zero: 1 for a sole winner, and -1 shared among the others."""
    winners = [each.faction for each in score(state) if each.place == 1]
    size = len(state.players)
    return [
        ((size / len(winners) if player.faction in winners else 0) - 1) / (size - 1)
        for player in state.players
    ]
