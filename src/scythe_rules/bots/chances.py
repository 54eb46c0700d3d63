"""From what each player's position is worth to the chance that it wins."""

from math import exp

from .. import queries, score
from ..components.names import Faction
from ..engine.guessing import determinize
from ..engine.play import apply_unchecked
from ..engine.views import Observation
from ..model.machine import Phase
from ..model.state import ByName, State
from .lines import reflex
from .valuation import Portrait, Valuer
from .weights import Weights, fitted

_DEALS = 4


def signs(state: State, weights: Weights) -> list[dict[str, float]]:
    """What speaks for each player between two turns. Each counts for more as the end nears."""
    totals, size = {each.faction: each.total for each in score(state)}, len(state.players)
    automa, found = queries.automa(state), []
    late = max([len(player.stars) for player in state.players]) / 5
    for seat, player in enumerate(state.players):
        sign: dict[str, float] = {"score": totals[player.faction]}
        if automa and automa.faction is player.faction:
            sign |= {automa.level: 10, "its score": sign["score"], "its marker": automa.marker}
        else:
            sign["worth"] = Portrait(Valuer(state, seat, weights), state).worth()
            sign["wait"] = 10 * ((seat - state.turn) % size) / size
            sign["stars"] = 3 * len(player.stars)
        found.append(sign | {f"{name} late": late * count for name, count in sign.items()})
    return found


def chances(state: State, faction: Faction | None = None, coins: float = 0) -> list[float]:
    """For each seat, with every secret dealt, and one player's position worth so much more."""
    while state.phase is not Phase.SECTION and not state.is_over:
        state = apply_unchecked(state, reflex(state))
    if state.is_over:
        winners = [each.faction for each in score(state) if each.place == 1]
        return [(each.faction in winners) / len(winners) for each in state.players]
    odds, leads = fitted().odds, []
    for player, sign in zip(state.players, signs(state, fitted()), strict=True):
        lead = sum([odds.get(name, 0.0) * count for name, count in sign.items()])
        leads.append(lead + coins * odds["worth"] * (player.faction is faction))
    shares = [exp(lead - max(leads)) for lead in leads]
    return [share / sum(shares) for share in shares]


def evaluate(observation: Observation) -> ByName[Faction, float]:
    """Each faction's chance to win, as far as the observer can tell. They add up to 1.

    Args:
        observation: A player's view or a spectator's, at any moment.
    """
    deals = [chances(determinize(observation, seed)) for seed in range(_DEALS)]
    seats = zip(observation.state.players, *deals, strict=True)
    return ByName((player.faction, sum(shares) / _DEALS) for player, *shares in seats)
