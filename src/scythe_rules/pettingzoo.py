"""Scythe as a PettingZoo AEC environment. Needs the extra `pettingzoo`."""

import operator
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any, SupportsIndex

from .support import extras

if TYPE_CHECKING:
    import numpy as np
    from gymnasium import spaces

    AECEnv: Any
else:
    AECEnv = extras.require("pettingzoo", extra="pettingzoo").AECEnv
    spaces = extras.require("gymnasium.spaces", extra="pettingzoo")
    np = extras.require("numpy", extra="pettingzoo")

from .encoding import actions, bounds, mask, to_move
from .encoding.episodes import MAX_TURNS, Dealer, Pace, Players, Writer, require_like, state_in
from .encoding.pixels import MODES, checked_render_mode, rendered
from .encoding.rewards import Purse, Reward, result
from .model.state import State

__all__ = ["ScytheEnv", "env", "raw_env"]

_UINT8 = np.dtype(np.uint8)
#: What PettingZoo's `api_test` passes to see that `reset` takes options. It asks for nothing.
_PROBE = {"options": 1}


class ScytheEnv(AECEnv):  # type: ignore[misc]
    """An environment whose agents are `player_0` and so on, in turn order. The Automa is none.

    Args:
        players: 1 to 7, with factions and mats dealt at each reset; or (faction, mat) pairs.
        reward: As for Gymnasium's `ScytheEnv`. Every agent is paid at every step.
        max_turns: The episode is truncated after this many whole turns, by all players together.
        options: As for `new_game`.
        modules: As for `new_game`.
        sensible: Whether the mask holds only the sensible moves. Any legal move is accepted.
        skip_forced: Whether a decision whose mask would hold one move is played without asking.
        render_mode: As for Gymnasium's `ScytheEnv`.

    Attributes:
        game: The whole state, secrets included. It is for logging, and not for an agent's eyes.
    """

    metadata = {  # noqa: RUF012
        "name": "scythe_v0",
        "render_modes": MODES,
        "is_parallelizable": False,
    }
    game: State

    def __init__(
        self,
        players: Players = 2,
        *,
        reward: Reward = "win",
        max_turns: int = MAX_TURNS,
        options: Iterable[str] = (),
        modules: Iterable[str] = (),
        sensible: bool = False,
        skip_forced: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._dealer = Dealer(players, options, modules)
        self._usual, self._reward = Pace(max_turns, sensible, skip_forced), reward
        self._seeds = Random()
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._dealer.agents)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        start = self._dealer.sample
        most, size = bounds(start), actions(start)
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, most, dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (size,), np.int8),
            )
            for agent in self._seats
        }
        self.state_space = spaces.Box(0, np.tile(most, len(self._seats)), dtype=np.uint8)
        self._begin(start)

    def observation_space(self, agent: str) -> Any:
        """A `Dict` of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """`Discrete(encoding.actions(game))`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game that `new_game` makes from this seed, which settles later games too.

        With `options={"state": state}`, go on from that state instead.
        """
        if (start := state_in(None if options == _PROBE else options)) is None:
            start = self._dealer.deal(self._seeds.getrandbits(48) if seed is None else seed)
        require_like(start, self._dealer.sample)
        self._begin(start)
        if seed is not None:
            self._seeds.seed(operator.index(seed))

    def _begin(self, start: State) -> None:
        self._pace, self.game = self._usual.begin(start)
        self._played, self._ended, seats = 0, False, self._seats
        self._writers = [Writer(self.game, seat) for seat in seats.values()]
        self._purse = Purse(self._reward, range(len(seats)))
        self.agents = list(seats)
        assert self.game.actor is not None
        self.agent_selection = self.agents[self.game.actor]
        self.rewards = dict.fromkeys(seats, 0.0)
        self._cumulative_rewards = dict.fromkeys(seats, 0.0)
        self.terminations = dict.fromkeys(seats, False)
        self.truncations = dict.fromkeys(seats, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in seats}

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's encoded observation, and its mask: all 0 unless the decision is its own."""
        try:
            seat = self._seats[agent]
        except KeyError:
            known = ", ".join(self._seats)
            raise ValueError(f"unknown agent {agent!r}: choose from {known}") from None
        game = self.game
        deciding = game.actor == seat and not self._ended
        return {
            "observation": np.frombuffer(self._writers[seat].write(game), _UINT8),
            "action_mask": mask(self._pace.offer(game) if deciding else (), game),
        }

    def state(self) -> Any:
        """Every agent's observation in turn order, end to end. It is for a critic, not an agent."""
        return np.concatenate([np.frombuffer(x.write(self.game), _UINT8) for x in self._writers])

    def step(self, action: SupportsIndex | None) -> None:
        """Play an action for the selected agent, or None once its episode has ended.

        Raises:
            IllegalMove: If the rules refuse the action. Nothing changes.
        """
        if self._ended:
            if not self.agents:
                raise ValueError("the episode has ended: call reset() to start another")
            self._was_dead_step(action)
            return
        move = to_move(action, self.game)  # type: ignore[arg-type]
        game, played = self._pace.play(self.game, self._played, move)
        if game.actor is None or self._reward != "win":
            self.rewards = dict(zip(self._seats, self._purse.pay(self.game, game), strict=True))
            self._cumulative_rewards[self.agent_selection] = 0.0
            self._accumulate_rewards()
        self.game, self._played = game, played
        if game.actor is None or self._pace.has_ended(game, self._played):
            self._end()
        else:
            self.agent_selection = self.possible_agents[game.actor]
        if self.render_mode == "human":
            self.render()

    def _end(self) -> None:
        self._ended, game = True, self.game
        for agent, seat in self._seats.items():
            self.infos[agent] = result(game, seat)
            self.terminations[agent], self.truncations[agent] = game.is_over, not game.is_over

    def render(self) -> Any:
        """The board, in the way that `render_mode` says."""
        return rendered(self.game, self.render_mode)

    def close(self) -> None:
        """Does nothing: there is nothing to release."""


env = ScytheEnv
"""Makes an environment."""
raw_env = ScytheEnv
"""The same, since `env` needs no wrapper."""
