"""Rules of thumb for combat. They count an opponent's cards, and never read them."""

from collections.abc import Sequence

from .. import queries
from ..components.mats import MOST_DIAL
from ..components.names import Space, Star
from ..model.moves import Move, Verb
from ..model.state import Player, State
from .appraisal import POPULARITY, POWER, Appraisal

#: A guess at the best cards of a hand that cannot be seen.
HIDDEN_CARD = 3.5
DEFEAT = 3.5


def has_fighter(player: Player, space: Space) -> bool:
    return player.character is space or space in player.mechs


def threat(state: State, rival: Player, space: Space) -> float:
    """The most that an opponent is likely to show in a combat there."""
    cards = min(len(rival.hand), max(1, queries.card_limit(state, rival.faction, space)))
    return min(rival.power, MOST_DIAL) + HIDDEN_CARD * cards


def odds(margin: float) -> float:
    """The chance of winning with so much more strength than the `threat`."""
    return max(0.0, min(1.0, 0.6 + margin / 5))


def victory(prices: Appraisal) -> float:
    return prices.star if Star.COMBAT in prices.open_goals else 0.0


def invasion(prices: Appraisal, space: Space) -> float:
    """The worth of sending one fighter into a territory that an opponent holds."""
    me, rival = prices.me, prices.enemies[space]
    spoils = 1 + sum(prices.piles.get(space, ()))
    spoils_less_shame = spoils + prices.asset(POPULARITY, -rival.workers.count(space))
    if not has_fighter(rival, space):
        return spoils_less_shame - 1
    if has_fighter(me, space):
        return 1.0  # A second fighter brings a second card.
    against = threat(prices.state, rival, space)
    card = me.hand[-1] if me.hand else 0
    dial = min(me.power, MOST_DIAL)
    chance = odds(dial + card - against)
    spent = prices.asset(POWER, -max(0, min(dial, round(against) - card)))
    return chance * (victory(prices) + spoils_less_shame + 1) - (1 - chance) * DEFEAT + spent / 2


def commitment(
    prices: Appraisal, combat: queries.Combat, dial: int, cards: tuple[int, ...]
) -> float:
    """The worth of committing this power and these cards."""
    state, attacking = prices.state, prices.faction is combat.attacker
    rival = state.player(combat.defender if attacking else combat.attacker)
    strength = dial + sum(cards)
    chance = odds(strength - threat(state, rival, combat.space) - (0 if attacking else 1))
    stake = victory(prices) + DEFEAT + 2 + sum(prices.piles.get(combat.space, ()))
    consolation = (1 - chance) * bool(strength)
    worth = chance * stake + consolation + prices.asset(POWER, -dial) - 0.3 * sum(cards)
    return worth + prices.progress("cards", -len(cards))


def quick_commitment(state: State, moves: Sequence[Move]) -> Move:
    """Enough to beat the `threat`. A defender who cannot match it keeps the power."""
    combat, me = queries.decision(state), state.player(state.to_act)
    assert isinstance(combat, queries.Combat)
    attacking = me.faction is combat.attacker
    rival = state.player(combat.defender if attacking else combat.attacker)
    needed = threat(state, rival, combat.space) + 1.5
    if dial := combat.dial:
        return min(moves, key=lambda x: abs(needed + 1 - dial - sum(x.cards)) - 0.1 * len(x.cards))
    if dial == 0:
        return max(moves, key=lambda move: len(move.cards))
    needed -= sum(me.hand[::-1][: queries.card_limit(state, me.faction, combat.space)])
    dials = [move for move in moves if move.verb is Verb.DIAL]
    if not attacking and needed > dials[-1].amount + 5:
        return dials[0]
    return dials[max(0, min(len(dials) - 1, max(1, round(needed))))]
