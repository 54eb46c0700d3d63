"""Many games, stepped in one call."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..engine.chance import mix
from ..engine.play import offered
from ..engine.refusals import why_not
from ..errors import IllegalMove, Reason
from ..model.moves import Move
from ..model.state import State
from . import action_space
from .encoder import Encoder, encoder_for
from .episodes import (
    MAX_TURNS,
    Dealer,
    Pace,
    Players,
    Writer,
    at_least_one,
    count_agents,
    require_like,
    state_in,
)
from .rewards import Purse, Reward


class IllegalAction(IllegalMove):
    """An illegal move in the game of a batch that has the index `game`."""

    def __init__(self, reason: Reason, move: Move, game: int) -> None:
        super().__init__(reason, move)
        self.args, self.game = (reason, move, game), game

    def __str__(self) -> str:
        return f"game {self.game}: {self.move}: {super().__str__()}"


class _Row:
    """The game in one row."""

    __slots__ = ("pace", "played", "state", "writers")

    def __init__(self, pace: Pace, state: State, played: int = 0) -> None:
        self.pace: Pace = pace
        self.state: State = state
        self.played: int = played
        self.writers: list[Writer] = [Writer(state, seat) for seat in range(count_agents(state))]

    def __reduce__(self) -> tuple[Any, ...]:
        return _Row, (self.pace, self.state, self.played)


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
        self._usual, self._pays_at_end = Pace(max_turns, sensible, skip_forced), reward == "win"
        self._purses = [Purse(reward, range(self._dealer.agents)) for _ in range(size)]
        self.rewards = np.zeros((size, self._dealer.agents), np.float32)
        self.done = np.zeros(size, np.bool_)
        self.truncated = np.zeros(size, np.bool_)
        self._allocate()
        self.reset(seed=operator.index(seed))

    def _allocate(self) -> None:
        """Bytes to write to, which is quicker than to NumPy, and arrays over the same memory."""
        size, sample = len(self.done), self._dealer.sample
        encoder: Encoder = encoder_for(len(sample.players), sample.modules)
        widths = encoder.size, action_space.actions(sample), 1
        self._bytes = observations, masks, to_act = [bytearray(size * each) for each in widths]
        self.observations = np.frombuffer(observations, np.uint8).reshape(size, -1)
        self.masks = np.frombuffer(masks, np.int8).reshape(size, -1)
        self.to_act = np.frombuffer(to_act, np.int8)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        # A copied array no longer shares its memory with the copied bytes.
        vars(self).update(attributes)
        self._allocate()
        self._show(range(len(self._rows)))

    @property
    def states(self) -> tuple[State, ...]:
        """Each game's whole state, secrets included."""
        return tuple([row.state for row in self._rows])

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
        self._show(range(size))

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each game, and start afresh those that this ends.

        Raises:
            IllegalMove: If the rules refuse an action. Its `.game` is the row, and no game changes.
            ValueError: If there is not one number of the action space for each game.
        """
        rows, moves = self._rows, _moves(self._rows, actions)
        befores = None if self._pays_at_end else self.states
        self._clear()
        for game in _play(rows, moves, self._bytes):
            last = self.ended[game] = rows[game].state
            self.done[game], self.truncated[game] = True, not last.is_over
            rows[game] = self._begin(game)
        self._show(self.ended)
        for game in range(len(rows)) if befores else self.ended:
            before = befores[game] if befores else self._dealer.sample
            after = self.ended.get(game, rows[game].state)
            self.rewards[game] = self._purses[game].pay(before, after)

    def _begin(self, game: int) -> _Row:
        if (start := self._starts[game]) is None:
            self._dealt[game] += 1
            # A seed deals what it did when seeds had 48 bits.
            start = self._dealer.deal(mix(mix(self._seed, game), self._dealt[game]) >> 16)
        return _Row(*self._usual.begin(start))

    def _clear(self) -> None:
        self.ended: dict[int, State] = {}
        for array in (self.rewards, self.done, self.truncated, self.masks):
            array.fill(0)

    def _show(self, games: Iterable[int]) -> None:
        for game in games:
            _write(self._rows[game], game, self._bytes)


def _moves(rows: list[_Row], actions: ArrayLike) -> list[Move]:
    """Every move is checked before any is made, so that a refusal leaves all as it was."""
    given, catalogue = np.asarray(actions), rows[0].state.rules.catalogue()
    size, last, moves = len(rows), len(catalogue) - 1, []
    if given.shape != (size,):
        raise ValueError(f"expected an action for each of {size} games, not shape {given.shape}")
    if given.dtype.kind not in "iu":
        raise TypeError(f"actions are whole numbers, not {given.dtype}")
    numbers = given.tolist()
    for game, row in enumerate(rows):
        if not 0 <= (number := numbers[game]) <= last:
            raise ValueError(f"game {game}: actions run from 0 to {last}, not {number}")
        move: Move = catalogue[number]
        if move not in offered(row.state):
            raise IllegalAction(why_not(row.state, move), move, game)
        moves.append(move)
    return moves


def _play(rows: list[_Row], moves: list[Move], arrays: list[bytearray]) -> list[int]:
    """Gives the games that have ended. Each other is shown at once, while it is in the cache."""
    ended = []
    for game, row in enumerate(rows):
        row.state, row.played = row.pace.play(row.state, row.played, moves[game])
        if row.pace.has_ended(row.state, row.played):
            ended.append(game)
        else:
            _write(row, game, arrays)
    return ended


def _write(row: _Row, game: int, arrays: list[bytearray]) -> None:
    observations: bytearray = arrays[0]
    masks: bytearray = arrays[1]
    to_act: bytearray = arrays[2]
    seat = row.state.actor
    assert seat is not None
    to_act[game] = seat
    writer: Writer = row.writers[seat]
    array = writer.write(row.state)
    observations[game * len(array) : (game + 1) * len(array)] = array
    first: int = len(masks) // len(to_act) * game
    for move in row.pace.offer(row.state):
        masks[first + (move.number if move.number >= 0 else row.state.rules.number_of(move))] = 1
