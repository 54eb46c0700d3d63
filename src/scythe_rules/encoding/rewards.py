"""What the environments pay."""

from collections.abc import Callable

from ..components.names import Faction
from ..model.state import State
from ..rules.scoring import score

#: A name, or a function of the states before and after a step and of the faction that is paid.
Reward = str | Callable[[State, State, Faction], float]


def payoffs(state: State) -> list[float]:
    """By seat: 1 for a sole winner, and -1 shared among the others. Alone, 1 for the end."""
    winners = [each.faction for each in score(state) if each.place == 1]
    size = len(state.players)
    if size == 1:
        return [float(state.is_over)]
    return [
        ((size / len(winners) if player.faction in winners else 0) - 1) / (size - 1)
        for player in state.players
    ]


def result(state: State, seat: int) -> dict[str, int]:
    """What an agent's `info` holds at the end."""
    (final,) = (each for each in score(state) if each.faction is state.players[seat].faction)
    return {"score": final.total, "place": final.place}


def _totals(state: State) -> list[float]:
    totals = {each.faction: each.total for each in score(state)}
    return [totals[player.faction] for player in state.players]


def _leads(state: State) -> list[float]:
    totals = _totals(state)
    return [x - max(totals[:n] + totals[n + 1 :], default=0) for n, x in enumerate(totals)]


def _wins(state: State) -> list[float]:
    return payoffs(state) if state.is_over else [0] * len(state.players)


#: What a state is worth to each seat. A step pays the change in it.
_WORTH = {"win": _wins, "score": _totals, "lead": _leads}


class Purse:
    """Pays these seats for the steps of one game. It remembers a worth, since scoring is slow."""

    def __init__(self, reward: Reward, seats: range) -> None:
        if not callable(reward) and reward not in _WORTH:
            names = ", ".join(_WORTH)
            raise ValueError(f"unknown reward {reward!r}: choose from {names}, or give a function")
        self._reward, self._seats = reward, seats
        self._last: tuple[State, list[float]] | None = None

    def pay(self, before: State, after: State) -> list[float]:
        if not isinstance(reward := self._reward, str):
            return [float(reward(before, after, after.players[n].faction)) for n in self._seats]
        was = self._last[1] if self._last and self._last[0] is before else _WORTH[reward](before)
        _, now = self._last = after, _WORTH[reward](after)
        return [float(now[seat] - was[seat]) for seat in self._seats]
