"""What the environments share: how an episode starts, what it shows and asks, and when it ends."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..components.names import Chance
from ..engine.play import apply, legal_moves
from ..engine.sensible import sensible_moves
from ..engine.setup import new_game
from ..engine.views import view, view_since
from ..model.machine import Phase
from ..model.moves import Move
from ..model.state import State, require_state
from ..support.storage import Big
from .encoder import Encoder, encoder_for

_OVER = Phase.OVER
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
    return sum([player.mat not in state.rules.automata for player in state.players])


def state_in(options: Any) -> Any:
    """What the options of a `reset` give to start from, if anything."""
    if unknown := [name for name in options or () if name != "state"]:
        raise ValueError(
            f"reset has no option {unknown[0]!r}, only 'state': set up games in the constructor"
        )
    return options["state"] if options else None


def require_like(state: Any, sample: State) -> None:
    """That a game can go on from this state with the spaces and the agents of the sample."""
    require_state(state)
    for what, given, wanted in (
        ("players", len(state.players), len(sample.players)),
        ("players who decide", count_agents(state), count_agents(sample)),
        ("modules", state.modules, sample.modules),
    ):
        if given != wanted:
            raise ValueError(f"the state's {what} are {given}, and the environment's {wanted}")
    if state.is_over:
        raise ValueError("the state's game is over")
    if state.table.chance not in (Chance.SEEDED, sample.table.chance):
        raise ValueError("the state has no seed: give determinize(observe(state, faction), seed)")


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

    __slots__ = ("_first_turn", "_last_turn", "_sensible", "_skip_forced", "max_moves")

    def __init__(self, max_turns: int, sensible: bool, skip_forced: bool, turn: int = 0) -> None:
        self._first_turn, self._last_turn = turn, turn + at_least_one(max_turns, "max_turns")
        self.max_moves = (self._last_turn - turn) * MOVES_PER_TURN
        self._sensible, self._skip_forced = sensible, skip_forced

    def __reduce__(self) -> tuple[Any, ...]:
        turns = self._last_turn - self._first_turn
        return Pace, (turns, self._sensible, self._skip_forced, self._first_turn)

    def opening(self, start: State) -> Pace:
        """For what is played before an episode's first question, which no limit of turns cuts."""
        return Pace(MAX_TURNS, self._sensible, self._skip_forced, start.turn)

    def since(self, start: State, asked: State) -> Pace:
        """For an episode from `start`. It lasts at least the turn in which it first asks."""
        if asked.is_over:
            raise ValueError("the state's game ends before a decision is asked of an agent")
        turns = max(self._last_turn - self._first_turn, asked.turn + 1 - start.turn)
        return Pace(turns, self._sensible, self._skip_forced, start.turn)

    def has_ended(self, state: State, played: int) -> bool:
        return state.phase is _OVER or state.turn >= self._last_turn or played >= self.max_moves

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
            move = self.forced(state, played) if self._skip_forced else None
        return state, played

    def begin(self, start: State) -> tuple[Pace, State]:
        """The pace of an episode from this state, and the state of its first question."""
        opening = self.opening(start)
        state, _ = opening.play(start, 0, opening.forced(start, 0))
        return self.since(start, state), state


class Writer:
    """One seat's arrays through one game. It writes again only what has changed."""

    __slots__ = ("_encoder", "_last", "_lasting", "_seat", "_seen")

    def __init__(self, start: State, seat: int) -> None:
        self._encoder: Encoder = encoder_for(len(start.players), start.table.modules)
        self._seat: int = seat
        self._last: State = start
        self._seen: State = view(start, seat)
        self._lasting: bytearray = bytearray(self._encoder.size)
        self._encoder.update(self._lasting, None, self._seen, seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return Writer, (self._last, self._seat)

    def write(self, state: State) -> bytearray:
        seen = view_since(state, self._seat, self._last, self._seen)
        self._encoder.update(self._lasting, self._seen, seen, self._seat)
        self._last, self._seen = state, seen
        out = self._lasting.copy()
        self._encoder.finish(out, seen, self._seat)
        return out
