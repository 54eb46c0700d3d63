"""Rules of thumb for combat. They count an opponent's cards, and never read them."""

from __future__ import annotations

from ..components.mats import MOST_DIAL
from ..components.names import Space, Star
from ..model.state import Player, State
from ..rules.control import occupant
from ..rules.fighting.combat import card_limit
from ..rules.stars import most_of
from .appraisal import POPULARITY, POWER, Appraisal

#: A guess at the best cards of a hand that cannot be seen.
HIDDEN_CARD = 3.5
DEFEAT = 3.5


def threat(state: State, rival: Player, space: Space) -> float:
    """The most that an opponent is likely to show in a combat there."""
    cards = min(len(rival.hand), max(1, card_limit(state, rival, space)))
    return min(rival.power, MOST_DIAL) + HIDDEN_CARD * cards


def odds(margin: float) -> float:
    """The chance of winning with so much more strength than the `threat`."""
    return max(0.0, min(1.0, 0.6 + margin / 5))


def victory(prices: Appraisal) -> float:
    me = prices.me
    return (
        prices.star if me.stars.count(Star.COMBAT) < most_of(prices.state, me, Star.COMBAT) else 0.0
    )


def invasion(prices: Appraisal, space: Space) -> float:
    """The worth of sending one fighter into a territory that an opponent holds."""
    state, me = prices.state, prices.me
    rival = state.players[occupant(state, space)]
    spoils = 1 + sum(state.stocks[space.number])
    spoils_less_shame = spoils + prices.asset(POPULARITY, -rival.workers.count(space))
    if not rival._fighters & space.bit:
        return spoils_less_shame - 1
    if me._fighters & space.bit:
        return 1.0  # A second fighter brings a second card.
    against = threat(state, rival, space)
    card = me.hand[-1] if me.hand else 0
    dial = min(me.power, MOST_DIAL)
    chance = odds(dial + card - against)
    spent = prices.asset(POWER, -max(0, min(dial, round(against) - card)))
    return chance * (victory(prices) + spoils_less_shame + 1) - (1 - chance) * DEFEAT + spent / 2


def commitment(prices: Appraisal, dial: int, cards: tuple[int, ...]) -> float:
    """The worth of committing this power and these cards to the combat being fought."""
    state, combat = prices.state, prices.state.combat
    assert combat
    attacking = state.actor == state.active
    rival = state.players[combat.defender if attacking else state.active]
    strength = dial + sum(cards)
    chance = odds(strength - threat(state, rival, combat.space) - (0 if attacking else 1))
    stake = victory(prices) + DEFEAT + 2 + sum(state.stocks[combat.space.number])
    consolation = (1 - chance) * bool(strength)
    return chance * stake + consolation + prices.asset(POWER, -dial) - 0.3 * sum(cards)
