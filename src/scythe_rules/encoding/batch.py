"""Many games, stepped in one call."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..engine.chance import mix
from ..errors import IllegalMove, Reason
from ..model.moves import Move
from ..model.state import State
from . import action_space
from .encoder import Encoder, encoder_for
from .episodes import MAX_TURNS, Dealer, Pace, Players, Writer, at_least_one, require_like, state_in
from .rewards import Purse, Reward, checked_reward


class IllegalAction(IllegalMove):
    """An illegal move in the game of a batch that has the index `game`."""

    def __init__(self, reason: Reason, move: Move, game: int) -> None:
        super().__init__(reason, move)
        self.args, self.game = (reason, move, game), game

    def __str__(self) -> str:
        return f"game {self.game}: {self.move}: {super().__str__()}"


class _Row:
    """The game in one row."""

    __slots__ = ("pace", "played", "purse", "state", "writers")

    def __init__(self, pace: Pace, state: State, played: int, purse: Purse) -> None:
        self.pace: Pace = pace
        self.state: State = state
        self.played: int = played
        self.purse = purse
        self.writers: list[Writer] = [Writer(state, seat) for seat in purse.seats]

    def __reduce__(self) -> tuple[Any, ...]:
        return _Row, (self.pace, self.state, self.played, self.purse)


class Batch:
    """Games that each make one decision at each step. Every array has a row for each game.

    The arrays are written over by each step, so copy what you keep.

    Args:
        size: How many games.
        players: 1 to 7, with factions and mats dealt for each game; or (faction, mat) pairs.
        seed: Settles every deal. A row's deals depend neither on `size` nor on the other rows.
        reward: As for Gymnasium's `ScytheEnv`. Every seat is paid at every step.
        max_turns: A game is cut off after this many whole turns, by all players together.
        options: As for `new_game`.
        modules: As for `new_game`.
        sensible: Whether the masks hold only the sensible moves. Any legal move is accepted.
        skip_forced: Whether a decision whose mask would hold one move is played without asking.

    Attributes:
        observations: What `encode` gives for the player to act.
        masks: What `mask` gives for that player's moves.
        to_act: That player's seat, in turn order from 0.
        rewards: For each seat but the Automa's, what the last step paid.
        done: Whether the last step finished the game or cut it off. The first three arrays then
            show the game that took its place.
        truncated: Whether the last step cut the game off.
        states: Each game's whole state, secrets included.
        ended: For each row that is `done`, the last state of the game that ended.
    """

    def __init__(
        self,
        size: int,
        players: Players = 2,
        seed: int = 0,
        *,
        reward: Reward = "win",
        max_turns: int = MAX_TURNS,
        options: Iterable[str] = (),
        modules: Iterable[str] = (),
        sensible: bool = False,
        skip_forced: bool = False,
    ) -> None:
        size = at_least_one(size, "size")
        self._dealer = Dealer(players, options, modules)
        self._usual, self._reward = Pace(max_turns, sensible, skip_forced), checked_reward(reward)
        self.rewards = np.zeros((size, self._dealer.agents), np.float32)
        self.done = np.zeros(size, np.bool_)
        self.truncated = np.zeros(size, np.bool_)
        self._allocate()
        self.reset(seed=operator.index(seed))

    def _allocate(self) -> None:
        """Bytes to write to, which is quicker than to NumPy, and arrays over the same memory."""
        size, sample = len(self.done), self._dealer.sample
        self._actions = action_space.actions(sample)
        encoder: Encoder = encoder_for(len(sample.players), sample.modules)
        self._observations = bytearray(size * encoder.size)
        self._masks = bytearray(size * self._actions)
        self._to_act = bytearray(size)
        self.observations = np.frombuffer(self._observations, np.uint8).reshape(size, -1)
        self.masks = np.frombuffer(self._masks, np.int8).reshape(size, -1)
        self.to_act = np.frombuffer(self._to_act, np.int8)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        # A copied array no longer shares its memory with the copied bytes.
        vars(self).update(attributes)
        self._allocate()
        self._show()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start every game afresh, and with a seed as a new batch would.

        With `options={"state": …}`, which is one state or one for each row, a row's games all go
        on from its state until the next reset.
        """
        size, given = len(self.done), state_in(options)
        starts = [*given] if isinstance(given, list | tuple) else [given] * size
        if len(starts) != size:
            raise ValueError(f"expected one state, or one for each of {size} games")
        for start in starts if given is not None else ():
            require_like(start, self._dealer.sample)
            self._usual.begin(start)
        if seed is not None:
            self._seed, self._dealt = operator.index(seed), [0] * size
        self._starts: list[State | None] = starts
        self._rows = [self._begin(game) for game in range(size)]
        self._clear()
        self._show()

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each game, and start afresh those that this ends.

        Raises:
            IllegalMove: If the rules refuse an action. Its `.game` is the row, and no game changes.
            ValueError: If there is not one number of the action space for each game.
        """
        rows = self._rows
        steps = _steps(rows, _numbers(actions, len(rows), self._actions))
        pay = _pay(rows, steps, self._reward != "win")
        self._clear()
        for game, paid in pay:
            self.rewards[game] = paid
        for game in _keep(rows, steps):
            last = self.ended[game] = rows[game].state
            self.done[game], self.truncated[game] = True, not last.is_over
            rows[game] = self._begin(game)
        self._show()

    def _begin(self, game: int) -> _Row:
        if (start := self._starts[game]) is None:
            self._dealt[game] += 1
            # A seed deals what it did when seeds had 48 bits.
            start = self._dealer.deal(mix(mix(self._seed, game), self._dealt[game]) >> 16)
        return _Row(*self._usual.begin(start), 0, Purse(self._reward, range(self._dealer.agents)))

    def _clear(self) -> None:
        self.ended: dict[int, State] = {}
        for array in (self.rewards, self.done, self.truncated):
            array.fill(0)

    def _show(self) -> None:
        self.masks.fill(0)
        self.states = _write(self._rows, self._observations, self._masks, self._to_act)


def _steps(rows: list[_Row], numbers: list[int]) -> list[tuple[State, int]]:
    """Every move is made before any is kept, so that a refusal leaves all as it was."""
    steps, moves = [], rows[0].state.rules.catalogue()
    for game, row in enumerate(rows):
        move: Move = moves[numbers[game]]
        try:
            steps.append(row.pace.play(row.state, row.played, move))
        except IllegalMove as error:
            raise IllegalAction(error.reason, move, game) from None
    return steps


def _pay(
    rows: list[_Row], steps: list[tuple[State, int]], always: bool
) -> list[tuple[int, list[float]]]:
    paid = []
    for game, row in enumerate(rows):
        after: State = steps[game][0]
        if always or after.actor is None:
            paid.append((game, row.purse.pay(row.state, after)))
    return paid


def _keep(rows: list[_Row], steps: list[tuple[State, int]]) -> list[int]:
    """Gives the rows whose games have ended."""
    ended = []
    for game, row in enumerate(rows):
        row.state, row.played = steps[game]
        if row.pace.has_ended(row.state, row.played):
            ended.append(game)
    return ended


def _write(
    rows: list[_Row], observations: bytearray, masks: bytearray, to_act: bytearray
) -> tuple[State, ...]:
    width: int = len(masks) // len(rows)
    for game, row in enumerate(rows):
        seat = row.state.actor
        assert seat is not None
        to_act[game] = seat
        writer: Writer = row.writers[seat]
        array = writer.write(row.state)
        observations[game * len(array) : (game + 1) * len(array)] = array
        for move in row.pace.offer(row.state):
            number: int = move.number if move.number >= 0 else row.state.rules.number_of(move)
            masks[game * width + number] = 1
    return tuple([row.state for row in rows])


def _numbers(actions: ArrayLike, size: int, limit: int) -> list[int]:
    given = np.asarray(actions)
    if given.shape != (size,):
        raise ValueError(f"expected an action for each of {size} games, not shape {given.shape}")
    if given.dtype.kind not in "iu":
        raise TypeError(f"actions are whole numbers, not {given.dtype}")
    numbers: list[int] = given.tolist()
    for game, number in enumerate(numbers):
        if not 0 <= number < limit:
            raise ValueError(f"game {game}: actions run from 0 to {limit - 1}, not {number}")
    return numbers
