"""One learner against bots or the Automa, for Gymnasium. Needs the extra `gymnasium`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from .support import extras

if TYPE_CHECKING:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
else:
    gymnasium = extras.require("gymnasium", extra="gymnasium")
    np = extras.require("numpy", extra="gymnasium")

from .bots.entrants import Entrant, make_bot
from .components.names import Faction
from .encoding import actions, bounds, mask, to_move
from .encoding.episodes import MAX_TURNS, Dealer, Pace, Players, Writer, require_like, state_in
from .encoding.pixels import MODES, checked_render_mode, rendered
from .encoding.rewards import Purse, Reward, result
from .engine.play import apply
from .engine.seating import random_pairs
from .engine.views import observe
from .errors import IllegalMove
from .model.state import State, seat_of
from .modules.automa.cards import TRACKERS

__all__ = ["ScytheEnv"]


class _AutomaDealer(Dealer):
    """Deals both factions and the learner's mat, and keeps the Automa's level."""

    def players(self, seed: int) -> Players:
        like = self.sample
        learner, (faction, _) = random_pairs(like.rules, 2, seed, like.options)
        return learner, (faction, like.players[1].mat)


def _dealer(
    opponents: list[Any], players: Players | None, options: Iterable[str], modules: Iterable[str]
) -> Dealer:
    players = len(opponents) + 1 if players is None else players
    if players == 2 and (levels := _levels(opponents)):
        return _AutomaDealer([("nordic", "industrial"), ("saxony", levels[0])], options, modules)
    return Dealer(players, options, modules)


def _levels(names: Iterable[Any]) -> list[str]:
    return [name.lower() for name in names if isinstance(name, str) and name.lower() in TRACKERS]


def _bots(opponents: list[Any], dealer: Dealer) -> list[Entrant]:
    """One for each opponent that decides."""
    seats, named = len(dealer.sample.players) - 1, len(opponents)
    if named not in (1, seats):
        raise ValueError(f"{seats + 1} players need {seats} opponents, or one for all, not {named}")
    if _levels(opponents) != _levels(player.mat for player in dealer.sample.players):
        raise ValueError("the Automa's level must be the only opponent, and its mat in any pairs")
    return (opponents * seats)[: dealer.agents - 1]


class ScytheEnv(gymnasium.Env[Any, Any]):
    """An environment in which a step is one decision of the learner, and all up to its next.

    Args:
        opponents: Anything that `make_bot` takes, for all the other seats; a list with one for
            each, which is empty to train alone; or a level of the Automa, such as `"autometta"`.
        players: How many play, with factions, mats and the learner's seat dealt at each reset; or
            (faction, mat) pairs, the learner's first. By default, one more than the opponents.
        reward: `"win"`, paid at the end; the change at each step in the learner's `"score"`, or in
            its `"lead"` over the best opponent; or a function `reward(before, after, faction)`.
        max_turns: The episode is truncated after this many whole turns, by all players together.
        options: As for `new_game`.
        modules: As for `new_game`.
        sensible: Whether the mask holds only the sensible moves. Any legal move is accepted.
        skip_forced: Whether a decision whose mask would hold one move is played without asking.
        render_mode: `"human"` prints the board after each step. Otherwise `render()` returns it:
            as pixels with `"rgb_array"`, and else as text.

    Attributes:
        game: The whole state, secrets included. It is for logging, and not for the learner's eyes.
        faction: The learner's faction in this episode.
    """

    metadata = {"render_modes": MODES, "render_fps": 4}  # noqa: RUF012
    game: State
    faction: Faction
    _seat: int
    _played: int

    def __init__(
        self,
        opponents: Entrant | Sequence[Entrant] = "random",
        *,
        players: Players | None = None,
        reward: Reward = "win",
        max_turns: int = MAX_TURNS,
        options: Iterable[str] = (),
        modules: Iterable[str] = (),
        sensible: bool = False,
        skip_forced: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._usual, self._reward = Pace(max_turns, sensible, skip_forced), reward
        named = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
        pairs = tuple(players) if isinstance(players, Iterable) else ()
        self._dealer = _dealer(named, pairs or players, options, modules)
        self._entrants = _bots(named, self._dealer)
        self._factions = [Faction(faction) for faction, _ in pairs]
        sample = self._dealer.sample
        self.action_space = gymnasium.spaces.Discrete(actions(sample))
        self.observation_space = gymnasium.spaces.Box(0, bounds(sample), dtype=np.uint8)
        self.render_mode = checked_render_mode(render_mode)
        self._begin(None)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Deal a game, and play up to the learner's first decision.

        A seed settles this game and the later ones, with the bots' choices. With
        `options={"state": state}`, go on from that state instead. The learner is then the player
        to act, unless pairs have fixed its faction.
        """
        if (start := state_in(options)) is not None:
            require_like(start, self._dealer.sample)
        super().reset(seed=seed)
        self._begin(start)
        return self._shown({})

    def _begin(self, given: State | None) -> None:
        rng, agents = self.np_random, self._dealer.agents
        deal, *seeds = rng.integers(2**48, size=agents).tolist()
        start = self._dealer.deal(deal) if given is None else given
        seats = [x for faction in self._factions if (x := seat_of(start, faction)) < agents]
        if not seats and given is not None:
            seats = sorted(range(agents), key=lambda seat: seat != start.actor)
        self._seat, *others = seats or rng.permutation(agents).tolist()
        self._bots = {
            seat: make_bot(entrant, seed=seed)
            for seat, entrant, seed in zip(others, self._entrants, seeds, strict=True)
        }
        self.faction = start.players[self._seat].faction
        self._run_on(self._usual.opening(start), start, 0)
        self._pace = self._usual.since(start, self.game)
        self._writer = Writer(self.game, self._seat)
        self._purse = Purse(self._reward, range(self._seat, self._seat + 1))

    def _shown(self, info: dict[str, Any]) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation = np.frombuffer(self._writer.write(self.game), np.uint8)
        return observation, {"action_mask": self.action_masks(), **info}

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Play an action, and then the opponents' moves.

        An illegal action changes nothing and pays 0, and `info["illegal"]` says why. It counts
        towards the limit of moves, so a learner that ignores the mask is truncated in the end.

        Raises:
            ValueError: If the action is outside the action space.
        """
        before, move, info = self.game, to_move(action, self.game), dict[str, Any]()
        reward = 0.0
        if not self._has_ended():
            try:
                after = apply(before, move)
            except IllegalMove as error:
                self._played, info["illegal"] = self._played + 1, str(error)
            else:
                self._run_on(self._pace, after, self._played + 1)
                (reward,) = self._purse.pay(before, self.game)
        ended, over = self._has_ended(), self.game.is_over
        observation, info = self._shown(info | result(self.game, self._seat) if ended else info)
        return observation, reward, over, ended and not over, info

    def _run_on(self, pace: Pace, state: State, played: int) -> None:
        """A bot is asked even its forced decisions, so that it plays as it does in the arena."""
        while state.actor is not None and not pace.has_ended(state, played):
            if state.actor != self._seat:
                move = self._bots[state.actor].choose(observe(state, state.to_act))
            elif forced := pace.forced(state, played):
                move = forced
            else:
                break
            state, played = apply(state, move), played + 1
        self.game, self._played = state, played

    def _has_ended(self) -> bool:
        return self._pace.has_ended(self.game, self._played)

    def action_masks(self) -> NDArray[np.int8]:
        """What `encoding.mask` gives for the learner's moves. All 0 once the episode has ended."""
        return mask(() if self._has_ended() else self._pace.offer(self.game), self.game)

    def render(self) -> Any:
        """The board, in the way that `render_mode` says."""
        return rendered(self.game, self.render_mode)


gymnasium.register("Scythe-v0", f"{__name__}:ScytheEnv")
