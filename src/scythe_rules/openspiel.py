"""Scythe for OpenSpiel. Importing this registers `python_scythe`. Needs the extra `openspiel`."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from .components.mats import MOST_PLAYERS
from .support import extras

if TYPE_CHECKING:
    import numpy as np

    pyspiel: Any
else:
    pyspiel = extras.require("pyspiel", extra="openspiel")
    np = extras.require("numpy", extra="openspiel")

from .components.names import Chance
from .encoding import actions, bounds, layout, to_action, to_move
from .encoding.arrays import encode_seat
from .encoding.episodes import MAX_TURNS, Pace, count_agents, require_like
from .encoding.fields import entry_names
from .encoding.rewards import payoffs
from .engine.guessing import determinize
from .engine.play import apply, chance_outcomes
from .engine.revealing import with_chance
from .engine.setup import new_game
from .engine.views import observe
from .model.moves import Move, Verb
from .model.state import State

__all__ = ["ScytheGame", "ScytheState"]

_PARAMETERS = {
    "players": 2,
    "seating": "",
    "modules": "",
    "max_turns": MAX_TURNS,
    "sensible": False,
    "skip_forced": False,
}
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _game_type(*, solo: bool) -> Any:
    """Alone or against the Automa there is one player, so the returns no longer sum to zero."""
    kind = pyspiel.GameType
    return kind(
        short_name="python_scythe",
        long_name="Python Scythe",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM if solo else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=MOST_PLAYERS,
        min_num_players=1 if solo else 2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


def _seating(players: int, text: str) -> int | list[tuple[str, str]]:
    if not text:
        return players
    pairs = [(faction, mat) for faction, _, mat in (p.partition(":") for p in text.split("+"))]
    if not all(mat for _, mat in pairs):
        raise ValueError(f"seating is written nordic:industrial+saxony:militant, not {text!r}")
    if len(pairs) != players:
        raise ValueError(f"seating names {len(pairs)} players, but players is {players}")
    return pairs


class ScytheGame(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game("python_scythe")` gives. The manual lists its parameters."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _PARAMETERS | (params or {})
        seating = _seating(given["players"], given["seating"])
        modules = given["modules"].split("+") if given["modules"] else ()
        start = new_game(seating, seed=0, chance=Chance.EXPLICIT, modules=modules)
        self._start = start
        self._settings = given["max_turns"], given["sensible"], given["skip_forced"]
        agents = count_agents(start)
        info = pyspiel.GameInfo(
            num_distinct_actions=actions(start),
            max_chance_outcomes=actions(start),
            num_players=agents,
            min_utility=-1 / max(len(start.players) - 1, 1),
            max_utility=1.0,
            utility_sum=None if agents == 1 else 0.0,
            max_game_length=min(Pace(*self._settings).max_moves, 10**9),
        )
        super().__init__(_game_type(solo=agents == 1), info, params or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return ScytheGame, (self.get_parameters(),)

    def new_initial_state(self, state: State | None = None) -> ScytheState:
        """The game before the tile and the cards are dealt, or one that goes on from a state."""
        if state is not None:
            require_like(state, self._start)
            state = with_chance(state, Chance.EXPLICIT)
        return ScytheState(self, state or self._start, *self._settings)

    def make_observer(self, *arguments: Any) -> Any:
        """OpenSpiel's own method, which would trip over a None from `make_py_observer`."""
        return self.make_py_observer(*arguments) and super().make_observer(*arguments)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer | None:
        """An observer of what one player knows, or None if another kind is asked for."""
        if isinstance(iig_obs_type, dict):
            # OpenSpiel passes the parameters alone when it asks for the default observer.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"the observer takes no parameters, but was given {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return _Observer(self._start, kind.perfect_recall)


class _Memory(NamedTuple):
    """A digest of all that one player saw before `state`, which is `actions` into the history."""

    digest: bytes
    state: State
    played: int
    actions: int


class ScytheState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. Players are numbered in turn order, and actions as in `encoding`.

    Attributes:
        state: The whole state, secrets included.
    """

    def __init__(
        self,
        game: ScytheGame,
        state: State,
        max_turns: int,
        sensible: bool,
        skip_forced: bool = False,
    ) -> None:
        super().__init__(game)
        self._begin(state, 0, Pace(max_turns, sensible, skip_forced, state.turn))

    def _begin(self, state: State, played: int, pace: Pace) -> None:
        self.state, self._played, self._pace = state, played, pace
        self._memories = [_Memory(b"", state, played, 0)] * len(state.players)

    def is_terminal(self) -> bool:
        """Whether the game is over or has reached its turn limit."""
        return self._pace.has_ended(self.state, self._played)

    def current_player(self) -> int:
        """A seat, or OpenSpiel's number for chance or for the end."""
        if self.is_terminal():
            return _TERMINAL
        return _CHANCE if self.state.actor is None else self.state.actor

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Each action that chance may take, with its probability."""
        return sorted((to_action(x, self.state), odds) for x, odds in chance_outcomes(self.state))

    def returns(self) -> list[float]:
        """The payoffs at the end. At the turn limit, the scores count as they stand."""
        agents = self.num_players()
        return payoffs(self.state)[:agents] if self.is_terminal() else [0.0] * agents

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> ScytheState:
        """A state that this player cannot tell from this one. Its `history()` starts empty."""
        digest = self._recall(player)
        seen = observe(self.state, self.state.players[player].faction)
        dealt = with_chance(determinize(seen, int(sampler() * 2**53)), Chance.EXPLICIT)
        twin: ScytheState = self.get_game().new_initial_state()
        twin._begin(dealt, self._played, self._pace)
        twin._memories[player] = _Memory(digest, dealt, self._played, 0)
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        moves = self._pace.offer(self.state)
        return sorted([x.number if x.number >= 0 else to_action(x, self.state) for x in moves])

    def _apply_action(self, action: int) -> None:
        move = to_move(action, self.state)
        self.state, self._played = self._pace.play(self.state, self._played, move)

    def _action_to_string(self, player: int, action: int) -> str:
        return str(to_move(action, self.state))

    def _recall(self, seat: int) -> bytes:
        """Bring a player's memory up to date. Left until asked for, so rollouts pay nothing."""
        digest, state, played, known = self._memories[seat]
        history = self.history()
        for action in history[known:]:
            move: Move | None = to_move(action, state)
            # Skipped moves count like any other, or their absence would tell who had no choice.
            while move is not None:
                told = str(move) if _is_told(state, move, seat) else ""
                seen = digest + encode_seat(state, seat).tobytes() + told.encode()
                digest = blake2b(seen, digest_size=16).digest()
                state, played = apply(state, move), played + 1
                move = self._pace.forced(state, played)
        self._memories[seat] = _Memory(digest, self.state, played, len(history))
        return digest

    def __str__(self) -> str:
        return str(self.state)


def _is_told(state: State, move: Move, seat: int) -> bool:
    """Others' moves are known by their effects, but those do not say who played which card."""
    return state.actor == seat or (move.verb is Verb.PLAY and state.actor != state.active)


class _Observer:
    """OpenSpiel's observer protocol, over the encoding."""

    def __init__(self, start: State, recall: bool) -> None:
        self._names, self._recall = entry_names(len(start.players), start.modules), recall
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if not recall:
            self.tensor = np.zeros(len(bounds(start)), np.float32)
            self.dict = {
                name: self.tensor[field.start : field.stop].reshape(field.shape or 1)
                for name, field in layout(start).items()
            }

    def set_from(self, state: ScytheState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = encode_seat(state.state, player)

    def string_from(self, state: ScytheState, player: int) -> str:
        values = encode_seat(state.state, player)
        found = np.flatnonzero(values)
        entries = zip(found.tolist(), values[found].tolist(), strict=True)
        text = " ".join([f"{self._names[index]}={value}" for index, value in entries])
        return f"past={state._recall(player).hex()} {text}" if self._recall else text


pyspiel.register_game(_game_type(solo=False), ScytheGame)
