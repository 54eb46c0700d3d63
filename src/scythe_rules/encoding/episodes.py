"""What the environments share: how an episode is dealt, what it asks, when it ends and its pay."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..engine.play import apply, legal_moves
from ..engine.sensible import sensible_moves
from ..engine.setup import new_game
from ..model.machine import Phase
from ..model.moves import Move
from ..model.state import State
from ..rules.scoring import score
from ..support.storage import Big

MAX_TURNS = 1000
#: Bribes can go back and forth for ever within one turn, so moves are limited as well as turns.
MOVES_PER_TURN = 100
Players = int | Iterable[tuple[str, str]]


def at_least_one(value: Any, name: str) -> Big:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < 1:
        raise ValueError(f"{name} must be a whole number from 1 up, not {value!r}")
    return operator.index(value)


def count_agents(state: State) -> int:
    """The players who decide. They have the first seats, since the Automa plays last."""
    if len(state.players) < 2:
        raise ValueError("an environment has 2 to 7 players, not 1")
    return sum(player.mat not in state.rules.automata for player in state.players)


class Dealer:
    """Starts games that all have the actions, the layout and the agents of `sample`."""

    def __init__(self, players: Players, options: Iterable[str], modules: Iterable[str]) -> None:
        self._players = tuple(players) if isinstance(players, Iterator) else players
        self.sample = new_game(self._players, options=options, modules=modules)
        self.agents = count_agents(self.sample)

    def players(self, seed: int) -> Players:
        return self._players

    def deal(self, seed: int) -> State:
        like = self.sample
        return new_game(self.players(seed), seed=seed, options=like.options, modules=like.modules)


class Pace:
    """Which decisions an episode asks, and how long it lasts. `played` counts its moves so far."""

    __slots__ = ("_sensible", "_skip_forced", "max_moves", "max_turns")

    def __init__(self, max_turns: int, sensible: bool, skip_forced: bool) -> None:
        self.max_turns = at_least_one(max_turns, "max_turns")
        self.max_moves = self.max_turns * MOVES_PER_TURN
        self._sensible, self._skip_forced = sensible, skip_forced

    def __reduce__(self) -> tuple[Any, ...]:
        return Pace, (self.max_turns, self._sensible, self._skip_forced)

    def has_ended(self, state: State, played: int) -> bool:
        return state.phase is Phase.OVER or state.turn >= self.max_turns or played >= self.max_moves

    def offer(self, state: State) -> Sequence[Move]:
        return sensible_moves(state) if self._sensible else legal_moves(state)

    def forced(self, state: State, played: int) -> Move | None:
        """The move that is played without asking, if there is one."""
        if not self._skip_forced or state.actor is None or self.has_ended(state, played):
            return None
        moves = self.offer(state)
        return moves[0] if len(moves) == 1 else None

    def play(self, state: State, played: int, move: Move | None) -> tuple[State, int]:
        """The state and the count after a move, and after all that are then forced."""
        while move is not None:
            state, played = apply(state, move), played + 1
            move = self.forced(state, played)
        return state, played


def payoffs(state: State) -> list[float]:
    """By seat, and summing to zero: 1 for a sole winner, and -1 shared among the others."""
    winners = [each.faction for each in score(state) if each.place == 1]
    size = len(state.players)
    return [
        ((size / len(winners) if player.faction in winners else 0) - 1) / (size - 1)
        for player in state.players
    ]


def result(state: State, seat: int) -> dict[str, int]:
    """What an agent's `info` holds at the end."""
    (final,) = (each for each in score(state) if each.faction is state.players[seat].faction)
    return {"score": final.total, "place": final.place}


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in ("ansi", "human"):
        raise ValueError(f"unknown render_mode {mode!r}: choose from ansi, human")
    return mode


def rendered(state: State, mode: str | None) -> str | None:
    if mode != "human":
        return str(state)
    print(state)
    return None
