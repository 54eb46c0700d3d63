"""Rules of thumb for combat. They count an opponent's cards, and never read them."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import tanh

from .. import Move, Phase, Player, Space, Star, apply, legal_moves, queries, score
from ..components.mats import MOST_DIAL, MOST_STARS
from .appraisal import CARDS, POPULARITY, POWER, Appraisal
from .geography import Opponents
from .tariff import band

COMMITTING = (Phase.DIAL, Phase.CARDS)
FIGHTING = (Phase.BATTLE, Phase.ABILITY, *COMMITTING)
#: In coins: losing the whole game, and the most that a band of popularity scores.
_GAME, _BAND = 40.0, 20
#: The strength with which an opponent is expected to attack.
_ATTACK = 8


def fighters_on(player: Player, space: Space) -> int:
    return (player.character is space) + player.mechs.count(space)


def threat(now: Appraisal, rival: Player, space: Space) -> float:
    """The strength that an opponent is likely to show in a combat there."""
    cards = min(len(rival.hand), max(1, queries.card_limit(now.state, rival.faction, space)))
    dial = now.prices["their dial"] * min(rival.power, MOST_DIAL)
    return dial + now.prices["their power"] * rival.power + now.prices["their card"] * cards


def odds(now: Appraisal, strength: float, against: float) -> float:
    """The chance that an attacker of this strength beats a `threat`."""
    return (1 + tanh((strength + 0.5 - against) / (0.4 + 2 * now.prices["doubt"] * against))) / 2


def _victory(now: Appraisal, shame: int) -> float:
    """The star for a combat that costs so much popularity. A sixth has to win the game."""
    me = now.me
    if Star.COMBAT not in now.tariff.needs:
        return 0.0
    if len(me.stars) < MOST_STARS - 1:
        return now.tariff.star_for(Star.COMBAT)
    falls = band(me.popularity - shame) < band(me.popularity)
    return 2 * now.tariff.star if lead(now) + 3 > _BAND * falls else -_GAME


@lru_cache(maxsize=1)  # Each combat of one appraisal asks.
def lead(now: Appraisal) -> int:
    totals = {each.faction: each.total for each in score(now.state)}
    return totals.pop(now.faction) - max(totals.values(), default=0)


def invasion(now: Appraisal, rival: Player, space: Space, fighters: int) -> float:
    """The worth of having so many fighters in a territory that an opponent holds."""
    if not fighters:
        return 0.0
    prices, shame = now.prices, rival.workers.count(space)
    spoils = prices["eviction"] + sum(queries.stock(now.state, space))
    spoils += now.asset(POPULARITY, -shame) if shame else 0
    if not fighters_on(rival, space):
        return spoils
    cards, against = sum(now.me.hand[-fighters:]), threat(now, rival, space)
    chance = odds(now, min(now.me.power, MOST_DIAL) + cards, against)
    spent = now.asset(POWER, -max(0, min(MOST_DIAL, round(against) - cards)))
    return chance * (_victory(now, shame) + spoils) - (1 - chance) * prices["defeat"] + spent / 2


def quarry(now: Appraisal, opponents: Opponents) -> list[tuple[float, Space]]:
    """The combats that are worth going to, each with its worth. The best comes first."""
    if Star.COMBAT not in now.tariff.needs:
        return []
    means = now.me.power, now.me.popularity, now.me.hand[-1:]
    if means not in opponents.quarries:
        guarded = [(rival, x) for x, rival in opponents.on.items() if fighters_on(rival, x)]
        worths = [(invasion(now, rival, space, 1), space) for rival, space in guarded]
        opponents.quarries[means] = sorted([x for x in worths if x[0] > 0], reverse=True)
    return opponents.quarries[means]


def risk_of(now: Appraisal) -> float:
    """What bad luck costs on average in the combats that are about to be fought."""
    me, risk = now.me, 0.0
    for space, rival in now.opponents().on.items():
        if (fighters := fighters_on(me, space)) and fighters_on(rival, space):
            strength = min(me.power, MOST_DIAL) + sum(me.hand[-fighters:])
            risk += 1 - odds(now, strength, threat(now, rival, space))
    return risk * (now.tariff.star_for(Star.COMBAT) + now.prices["defeat"])


def weakness(now: Appraisal) -> float:
    """The chance that one fighter loses to an ordinary attack."""
    return 1 - odds(now, min(now.me.power, MOST_DIAL) + sum(now.me.hand[-1:]), _ATTACK)


def commitments(now: Appraisal, moves: Sequence[Move]) -> Iterator[tuple[float, tuple[Move, ...]]]:
    """What each dial is worth with the best cards that could follow it, or each choice of cards."""
    state, combat = now.state, queries.decision(now.state)
    assert isinstance(combat, queries.Combat)
    attacking = now.faction is combat.attacker
    rival = state.player(combat.defender if attacking else combat.attacker)
    against = threat(now, rival, combat.space)
    stake = _victory(now, attacking * rival.workers.count(combat.space)) + now.prices["defeat"] + 2
    stake += sum(queries.stock(state, combat.space)) + now.me.workers.count(combat.space) / 2
    plays = legal_moves(apply(state, moves[0])) if state.phase is Phase.DIAL else moves
    # Of the plays that are equally strong, that with the fewest cards.
    sums = {sum(play.cards): play for play in sorted(plays, key=lambda x: -len(x.cards))}
    costs = [(x, cards, now.asset(CARDS, -len(x.cards)) / 2) for cards, x in sums.items()]
    chances = cache(lambda strength: odds(now, strength - (not attacking), against))

    def rated(dial: int) -> Iterator[tuple[float, tuple[Move, ...]]]:
        for play, cards, cost in costs:
            chance = chances(dial + cards)
            consolation = (1 - chance) * bool(dial + cards)
            yield chance * stake + consolation + cost - 0.2 * cards, (play,)

    if state.phase is Phase.CARDS:
        yield from rated(combat.dial or 0)
        return
    for dial in moves:
        worth, play = max(rated(dial.amount), key=lambda plan: plan[0])
        yield worth + now.asset(POWER, -dial.amount), (dial, *play)
