"""From what each player's position is worth to the chance that it wins."""

from math import exp

from .. import Faction, Observation, Phase, apply_unchecked, determinize, queries, score
from ..model.state import ByName, State
from .appraisal import Appraisal
from .prices import FITTED, WEIGHTS, lateness
from .survey import Survey
from .turns import reflex

_DEALS = 4


def signs(state: State) -> list[dict[str, float]]:
    """What speaks for each player between two turns. Each counts for more as the end nears."""
    totals, size = {each.faction: each.total for each in score(state)}, len(state.players)
    automa, found = queries.automa(state), []
    late, prices = lateness(state), FITTED.at(state)
    for seat, player in enumerate(state.players):
        sign: dict[str, float] = {"score": totals[player.faction]}
        if automa and automa.faction is player.faction:
            sign |= {automa.level: 10, "its score": sign["score"], "its marker": automa.marker}
        else:
            sign["worth"] = Survey(Appraisal(state, player.faction, prices)).worth()
            sign["wait"] = 10 * ((seat - state.turn) % size) / size
            sign |= {"stars": 3 * len(player.stars), "coins": player.coins}
        found.append(sign | {f"{name} late": late * count for name, count in sign.items()})
    return found


def chances(state: State, faction: Faction | None = None, coins: float = 0) -> list[float]:
    """For each seat, with every secret dealt, and one player's position worth so much more."""
    while state.phase is not Phase.SECTION and not state.is_over:
        state = apply_unchecked(state, reflex(state))
    if state.is_over:
        winners = [each.faction for each in score(state) if each.place == 1]
        return [(each.faction in winners) / len(winners) for each in state.players]
    odds, leads = WEIGHTS["odds"], []
    bonus = coins * (odds["worth"] + lateness(state) * odds["worth late"])
    for player, sign in zip(state.players, signs(state), strict=True):
        lead = sum([odds.get(name, 0.0) * count for name, count in sign.items()])
        leads.append(lead + bonus * (player.faction is faction))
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
