"""The strongest bot: a tree search over whole turns, with the hidden cards dealt at random."""

from math import isqrt
from random import Random
from statistics import fmean

from .. import Faction, Observation, Phase, State, determinize
from .appraisal import Appraisal
from .baselines import GreedyBot, decider
from .efforts import turns_left
from .fights import FIGHTING
from .lines import VALUE, Line, Search, distinct
from .plans import Route
from .prices import FITTED, Table

BUDGET = 36
_MOST_DEPTH = 6
#: With more turns than this left to it, a game is in its opening.
_OPENING = 19
#: The ways of playing a later turn that are tried.
WIDE = 8
#: A first turn that runs into a card or a combat is tried on so many further deals.
_DEALS = 4


def checked_budget(budget: int) -> int:
    if isinstance(budget, bool) or not isinstance(budget, int):
        raise TypeError(f"budget must be a whole number, not {type(budget).__name__}")
    if budget < 1:
        raise ValueError(f"budget must be at least 1, not {budget}")
    return budget


class MCTSBot(GreedyBot):
    """Searches its own next turns, and judges where they lead at prices fitted to self-play.

    Args:
        budget: The most positions whose turns are simulated, for one plan.
        seed: Settles the deals.
    """

    def __init__(self, *, budget: int = BUDGET, seed: int = 0) -> None:
        super().__init__()
        self._table = FITTED
        self._budget, self._rng = checked_budget(budget), Random(seed)

    def _plan(self, observation: Observation, faction: Faction, moves: Route) -> Route:
        state = observation.state
        if state.phase in FIGHTING or state.on_turn is not faction:
            return super()._plan(observation, faction, moves)
        return ranked(observation, self._budget, self._rng, self._table)[0]


def search_of(observation: Observation, rng: Random, table: Table = FITTED) -> Search:
    """On a fresh deal of the secrets."""
    state = determinize(observation, rng.getrandbits(48))
    left = min([turns_left(state, each.faction) for each in state.players])
    late = min(1, max(0, 1 - (left - 1) / _OPENING))
    return Search(Appraisal(state, decider(observation), table.at(state, late)))


def ranked(
    observation: Observation, budget: int, rng: Random, table: Table = FITTED
) -> list[Route]:
    """The search's favourite, and then the others as they look without a search."""
    search, state = search_of(observation, rng, table), observation.state
    # What is left of a turn has fewer ways to go.
    budget = budget if state.phase is Phase.SECTION else (budget + 2) // 3
    depth = min(_MOST_DEPTH, isqrt(budget - 1)) * (state.on_turn is state.to_act)
    lines = distinct(search.first_turns(WIDE + 4 * depth), 8 + budget // 4)
    lines = beam = _averaged(search, observation, lines, rng)
    for _ in range(depth):
        beam = distinct(beam, (budget - 1) // depth)
        if len({line.turns[0] for line in beam}) == 1:
            break
        beam = [longer for line in beam for longer in search.following(line, WIDE)]
    best = max(beam, key=VALUE)
    return list(dict.fromkeys(line.turns[0] for line in (best, *distinct(lines, len(lines)))))


def _averaged(search: Search, seen: Observation, lines: list[Line], rng: Random) -> list[Line]:
    """One deal flatters some risks and hides others."""
    deals, found = list[State](), []
    for line in lines:
        if line.last.is_open and len(lines) > 1:
            deals = deals or [determinize(seen, rng.getrandbits(48)) for _ in range(_DEALS)]
            others = [search.finished(deal, line.turns[0]).value for deal in deals]
            line = line._replace(value=fmean([line.value, *others]))
        found.append(line)
    return found
