"""Many games, stepped in one call."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..engine.chance import mix
from ..engine.views import view
from ..errors import IllegalMove, Reason
from ..model.moves import Move
from ..model.ruleset import Ruleset
from ..model.state import State
from . import action_space
from .encoder import Encoder, encoder_for
from .episodes import MAX_TURNS, Dealer, Pace, Players, at_least_one, payoffs


class IllegalAction(IllegalMove):
    """An illegal move in the game of a batch that has the index `game`."""

    def __init__(self, reason: Reason, move: Move, game: int) -> None:
        super().__init__(reason, move)
        self.args, self.game = (reason, move, game), game

    def __str__(self) -> str:
        return f"game {self.game}: {self.move}: {super().__str__()}"


class Batch:
    """Games that each make one decision at each step. Every array has a row for each game.

    The arrays are written over by each step, so copy what you keep.

    Args:
        size: How many games.
        players: 2 to 7, with factions and mats dealt for each game; or (faction, mat) pairs.
        seed: Settles every deal. A row's deals depend neither on `size` nor on the other rows.
        max_turns: A game is cut off after this many whole turns, by all players together.
        options: As for `new_game`.
        modules: As for `new_game`.
        sensible: Whether the masks hold only the sensible moves. Any legal move is accepted.
        skip_forced: Whether a decision whose mask would hold one move is played without asking.

    Attributes:
        observations: What `encode` gives for the player to act.
        masks: What `mask` gives for that player's moves.
        to_act: That player's seat, in turn order from 0.
        rewards: For each seat but the Automa's, what the last step paid: 0 unless it finished the
            game.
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
        max_turns: int = MAX_TURNS,
        options: Iterable[str] = (),
        modules: Iterable[str] = (),
        sensible: bool = False,
        skip_forced: bool = False,
    ) -> None:
        size = at_least_one(size, "size")
        self._seed = operator.index(seed)
        self._dealer = Dealer(players, options, modules)
        self._pace = Pace(max_turns, sensible, skip_forced)
        #: For each row, the games dealt, and the moves played in the last of them.
        self._dealt, self._played = [0] * size, [0] * size
        self.states: tuple[State, ...] = tuple([self._deal(game) for game in range(size)])
        self.ended: dict[int, State] = {}
        self.rewards = np.zeros((size, self._dealer.agents), np.float32)
        self.done = np.zeros(size, np.bool_)
        self.truncated = np.zeros(size, np.bool_)
        self._allocate()

    def _allocate(self) -> None:
        """Bytes to write to, which is quicker than to NumPy, and arrays over the same memory."""
        size, sample = len(self.states), self._dealer.sample
        self._actions = action_space.actions(sample)
        self._observations = bytearray(size * encoder_for(len(sample.players), sample.modules).size)
        self._masks = bytearray(size * self._actions)
        self._to_act = bytearray(size)
        self.observations = np.frombuffer(self._observations, np.uint8).reshape(size, -1)
        self.masks = np.frombuffer(self._masks, np.int8).reshape(size, -1)
        self.to_act = np.frombuffer(self._to_act, np.int8)
        self._show()

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        # A copied array no longer shares its memory with the copied bytes.
        vars(self).update(attributes)
        self._allocate()

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each game, and start afresh those that this ends.

        Raises:
            IllegalMove: If the rules refuse an action. Its `.game` is the row, and no game changes.
            ValueError: If there is not one number of the action space for each game.
        """
        numbers, played = _numbers(actions, len(self.states), self._actions), [*self._played]
        states = _after(self._pace, self.states, played, numbers)
        self.ended = {}
        for array in (self.rewards, self.done, self.truncated):
            array.fill(0)
        for game in _ended(self._pace, states, played):
            self._pay(game, states[game])
            states[game], played[game] = self._deal(game), 0
        self.states, self._played = tuple(states), played
        self._show()

    def _deal(self, game: int) -> State:
        self._dealt[game] += 1
        # 48 bits, like the seeds that `new_game` takes for itself.
        return self._dealer.deal(mix(mix(self._seed, game), self._dealt[game]) >> 16)

    def _pay(self, game: int, last: State) -> None:
        self.ended[game] = last
        self.done[game], self.truncated[game] = True, not last.is_over
        if last.is_over:
            self.rewards[game] = payoffs(last)[: self._dealer.agents]

    def _show(self) -> None:
        self.masks.fill(0)
        _write_views(self._observations, self._to_act, self.states)
        _write_masks(self._masks, self.states[0].rules, [*map(self._pace.offer, self.states)])


def _after(
    pace: Pace, before: tuple[State, ...], played: list[int], numbers: list[int]
) -> list[State]:
    """Every move is made before any is kept, so that a refusal leaves all as it was."""
    states, moves = [*before], before[0].rules.catalogue()
    for game, number in enumerate(numbers):
        try:
            states[game], played[game] = pace.play(states[game], played[game], moves[number])
        except IllegalMove as error:
            raise IllegalAction(error.reason, moves[number], game) from None
    return states


def _ended(pace: Pace, states: list[State], played: list[int]) -> list[int]:
    return [game for game, state in enumerate(states) if pace.has_ended(state, played[game])]


def _write_views(observations: bytearray, to_act: bytearray, states: tuple[State, ...]) -> None:
    encoder: Encoder = encoder_for(len(states[0].players), states[0].modules)
    for game, state in enumerate(states):
        seat = state.actor
        assert seat is not None
        to_act[game] = seat
        row = encoder.encode(view(state, seat), seat)
        observations[game * encoder.size : (game + 1) * encoder.size] = row


def _write_masks(masks: bytearray, rules: Ruleset, offers: list[Sequence[Move]]) -> None:
    width = len(rules.catalogue())
    for game, moves in enumerate(offers):
        for move in moves:
            masks[game * width + (move.number if move.number >= 0 else rules.number_of(move))] = 1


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
