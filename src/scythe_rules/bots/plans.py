"""The heuristic behind `greedy` and `mcts`: what each choice in a decision is worth."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter

from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Resource,
    Section,
    Space,
    Structure,
    Terrain,
    Unit,
)
from ..components.spaces import spaces_in
from ..model.machine import Phase
from ..model.moves import PASS, Move, Verb, move_of
from ..model.state import State
from ..printed import (
    ENCOUNTER_CARDS,
    FACTORY_CARDS,
    FERTILE,
    ONE_TIME_BONUS,
    TERRAIN,
    TOUCHES,
    TUNNELS,
    VILLAGES,
    box_amount,
    range_of,
    top_cost,
)
from ..rules import production
from ..rules.control import opponents
from ..rules.fighting import combat
from ..rules.tiles import structure_bonus
from . import appraisal, fights
from .appraisal import CARDS, COINS, POPULARITY, POWER, Appraisal
from .trips import Survey, Trip

#: A choice: its worth in coins, and the moves that carry it out.
Plan = tuple[float, tuple[Move, ...]]
_Moves = Sequence[Move]

MOVE, BOLSTER, TRADE, PRODUCE, FACTORY = Section
_WORTH = itemgetter(0)
#: Here the sensible moves come in a fixed order, and the heuristic wants the best first.
IN_ANY_ORDER = frozenset({Phase.PRODUCE, Phase.MOVE, Phase.STEP})

_BOX_WORTH = {
    Box.MOVE: 2.0,
    Box.PRODUCE: 1.4,
    Box.POWER: 1.5,
    Box.POPULARITY: 1.6,
    Box.GAIN: 0.5,
    Box.CARDS: 0.4,
}
_RECRUIT_WORTH = {Bottom.UPGRADE: 0.9, Bottom.DEPLOY: 1.0, Bottom.BUILD: 1.2, Bottom.ENLIST: 0.6}
_STRUCTURE_WORTH = {
    Structure.MILL: 1.5,
    Structure.MONUMENT: 2.0,
    Structure.ARMORY: 1.0,
    Structure.MINE: 0.8,
}
#: Getting out of the home territories comes first. Any other ability is worth 1.
_ABILITY_WORTH = {
    Ability.RIVERWALK: 3.0,
    Ability.BURROW: 3.0,
    Ability.TOKA: 3.0,
    Ability.SPEED: 2.5,
    Ability.TOWNSHIP: 2.0,
    Ability.UNDERPASS: 2.0,
    Ability.SUBMERGE: 2.0,
    Ability.SUITON: 2.0,
}


def plans(state: State, moves: _Moves, most: int = 1) -> list[Plan]:
    """The best few choices of the player to act, best first.

    `moves` are the legal moves in the phases `IN_ANY_ORDER`, and otherwise the sensible ones.
    """
    if len(moves) == 1:
        return [(0.0, (moves[0],))]
    for move in moves:
        if move.verb is Verb.OBJECTIVE:
            return [(appraisal.STAR, (move,))]
    assert state.actor is not None
    prices = Appraisal(state, state.actor)
    if state.phase is Phase.MOVE or state.phase is Phase.STEP:
        found = _journeys(prices, moves, most)
    else:
        found = [(_worth(prices, move), (move,)) for move in moves]
    return sorted(found, key=_WORTH, reverse=True)[:most]


def _worth(prices: Appraisal, move: Move) -> float:
    rate = _RATINGS.get(move.verb)
    return rate(prices, *move.args) if rate else 0.0


# Choosing a section


def _bottom_row(prices: Appraisal, section: Section) -> float:
    """What the section's bottom action adds, if it can be paid from what is already there."""
    if section is FACTORY:
        return _best_trips(prices, 1)
    kind = prices.mat.by_section[section].resource
    held = prices.stock[kind.number]
    return prices.spending(kind, held) - prices.store(kind, held)


def _top(prices: Appraisal, section: Section) -> float:
    me = prices.me
    if prices.state.phase is Phase.BOTTOM:
        return _best_trips(prices, 1)  # The move of a Factory card.
    if section is FACTORY:
        assert me.factory_card
        return prices.deal(FACTORY_CARDS[me.factory_card]) + _bottom_row(prices, section)
    due = prices.mat.by_section[section].resource
    if section is MOVE:
        gain = _best_trips(prices, box_amount(me, Box.MOVE))
    elif section is PRODUCE:
        gain = _best_harvests(prices, due)
    elif section is BOLSTER:
        power = prices.asset(POWER, box_amount(me, Box.POWER))
        gain = max(power, prices.asset(CARDS, box_amount(me, Box.CARDS)))
        gain += prices.asset(POPULARITY, 1) if me.monument else 0
    else:
        goods = prices.best_resources(2, due) if me._workers & FERTILE else 0
        gain = max(goods, prices.asset(POPULARITY, box_amount(me, Box.POPULARITY)))
        gain += prices.asset(POWER, 1) if me.armory else 0
    return gain - prices.cost(top_cost(me, section)) + _bottom_row(prices, section)


def _gain(prices: Appraisal) -> float:
    return prices.asset(COINS, box_amount(prices.me, Box.GAIN)) + _bottom_row(prices, MOVE)


def _best_harvests(prices: Appraisal, due: Resource) -> float:
    me = prices.me
    crews: dict[Terrain, list[tuple[int, Space]]] = {}
    for space in spaces_in(production.producers(prices.state, me)):
        crews.setdefault(TERRAIN[space], []).append(
            (production.output(prices.state, me, space), space)
        )
    worths = []
    for sites in crews.values():
        # A second territory of one terrain only adds to what the first has made.
        made, before = 0, 0.0
        for amount, space in sorted(sites, reverse=True):
            made += amount
            if space.bit & VILLAGES:
                after = max([prices.workers(count) for count in range(made + 1)])
            else:
                after = prices.harvest(space, made, due)
            worths.append((after - before, space is me.mill))
            before = after
    chosen = sorted([worth for worth, mill in worths if not mill], reverse=True)
    return sum(chosen[: box_amount(me, Box.PRODUCE)]) + sum([w for w, mill in worths if mill])


def _best_trips(prices: Appraisal, units: int) -> float:
    """Roughly what moving so many units would bring. Each further unit finds less to do."""
    me, survey = prices.me, Survey(prices)
    everybody = [(Unit.CHARACTER, me.character)]
    everybody += [(Unit.MECH, space) for space in dict.fromkeys(me.mechs)]
    everybody += [(Unit.WORKER, space) for space in survey.crews]
    best = []
    for unit, space in everybody:
        trips = survey.trips(unit, space, range_of(me, unit))
        best.append(max([0.0, *map(_WORTH, trips)]))
    best.sort(reverse=True)
    return sum([worth * 0.7**rank for rank, worth in enumerate(best[:units])])


# Moving


def _journeys(prices: Appraisal, moves: _Moves, most: int) -> list[Plan]:
    me, now, survey = prices.me, prices.state.movement, Survey(prices)
    assert now
    trips: list[Trip] = []
    if mover := now.mover:
        steps = range_of(me, mover.unit) - mover.steps
        trips += survey.trips(mover.unit, mover.at, steps, now.cargo.count(Unit.WORKER))
    else:
        for move in moves:
            if move is not PASS:
                unit, space = move.args
                trips += survey.trips(unit, space, range_of(me, unit))
    found: list[Plan] = [(0.0, (PASS,))] if PASS in moves else []
    for trip in sorted(trips, key=_WORTH, reverse=True):
        route = survey.moves(trip)
        if not now.mover:
            route = (move_of(Verb.PICK, trip.unit, trip.origin), *route)
        if route[0] in moves:
            found.append((trip.worth, route))
            if len(found) > most:
                break
    # With no trip on offer, something has to be loaded before the unit may leave a lake.
    return found or [(0.0, (moves[0],))]


# Gains and costs


def _due(prices: Appraisal) -> Resource | None:
    """The resource for the bottom action, if that is still to come in this turn."""
    section = prices.me.section
    if section is None or section is FACTORY:
        return None
    return prices.mat.by_section[section].resource


def _collect(prices: Appraisal, *kinds: Resource) -> float:
    due = _due(prices)
    return sum([prices.resources(kind, kinds.count(kind), due) for kind in dict.fromkeys(kinds)])


def _produce(prices: Appraisal, amount: int, space: Space) -> float:
    return prices.harvest(space, amount, _due(prices))


def _safety(prices: Appraisal, space: Space) -> float:
    """Resources are best kept in company, out of the enemy's way."""
    me = prices.me
    exposed = space.bit & TUNNELS or TOUCHES[space] & opponents(prices.state, me)
    return 0.1 * me.workers.count(space) + 0.3 * (space in me.mechs) - bool(exposed)


def _pay(prices: Appraisal, amount: int, kind: Resource, space: Space) -> float:
    return prices.resources(kind, -1) + 0.01 * amount - 0.01 * _safety(prices, space)


def _pay_card(prices: Appraisal, card: int) -> float:
    return prices.asset(CARDS, -1) - 0.1 * card


# Developing


def _upgrade(prices: Appraisal, box: Box, action: Bottom) -> float:
    column = prices.mat.by_bottom[action]
    uses = prices.left[action] * (0.6 if action is Bottom.UPGRADE else 1) + column.coins / 2
    return prices.piece(Bottom.UPGRADE) + _BOX_WORTH[box] + 0.4 * uses - 3


def _deploy(prices: Appraisal, ability: Ability, space: Space) -> float:
    me = prices.me
    place = 0.2 * me.workers.count(space) + 0.3 * bool(space.bit & VILLAGES)
    place -= 0.4 * me.mechs.count(space)
    return prices.piece(Bottom.DEPLOY) + _ABILITY_WORTH.get(ability, 1.0) + place - 2


def _build(prices: Appraisal, structure: Structure, space: Space) -> float:
    state, me = prices.state, prices.me
    bonus = (structure_bonus(state, me, space.bit) or 0) - (structure_bonus(state, me) or 0)
    use = _STRUCTURE_WORTH[structure]
    if structure is Structure.MILL:
        use = 0.8 * prices.harvest(space, 1) if space.bit & FERTILE & ~VILLAGES else 0
    return prices.piece(Bottom.BUILD) + use + bonus - 2


def _enlist(prices: Appraisal, recruit: Bottom, bonus: Asset) -> float:
    triggers = sum([appraisal.left_to_do(player)[recruit] for player in prices.state.players[:3]])
    ongoing = 0.2 * triggers * _RECRUIT_WORTH[recruit]
    return prices.piece(Bottom.ENLIST) + ongoing + 0.3 * prices.asset(bonus, ONE_TIME_BONUS) - 2


def _option(prices: Appraisal, number: int) -> float:
    assert prices.state.encounter_card
    return prices.deal(ENCOUNTER_CARDS[prices.state.encounter_card][number - 1])


# Fighting


def _dial(prices: Appraisal, power: int) -> float:
    plays = combat.card_options(prices.state)
    return max([fights.commitment(prices, power, play.args) for play in plays])


def _play(prices: Appraisal, *cards: int) -> float:
    state, fight = prices.state, prices.state.combat
    assert fight
    dial = fight.attack_dial if state.actor == state.active else fight.defence_dial
    return fights.commitment(prices, dial or 0, cards)


#: Each takes the prices and the move's arguments. Any other move, such as `pass`, is worth 0.
_RATINGS: dict[Verb, Callable[..., float]] = {
    Verb.TOP: _top,
    Verb.GAIN: _gain,
    Verb.SKIP: _bottom_row,
    Verb.BOTTOM: lambda prices, action: _bottom_row(prices, prices.mat.by_bottom[action].section),
    Verb.TAKE: lambda prices, amount, asset: prices.asset(asset, amount),
    Verb.COLLECT: _collect,
    Verb.PLACE: _safety,
    Verb.PRODUCE: _produce,
    Verb.PAY: _pay,
    Verb.PAY_CARD: _pay_card,
    Verb.UPGRADE: _upgrade,
    Verb.DEPLOY: _deploy,
    Verb.BUILD: _build,
    Verb.ENLIST: _enlist,
    Verb.OPTION: _option,
    Verb.TAKE_FACTORY: lambda prices, card: prices.deal(FACTORY_CARDS[card]),
    Verb.DIAL: _dial,
    Verb.PLAY: _play,
    Verb.USE: lambda prices, ability: 1.0,
    Verb.RETREAT: lambda prices, unit, workers, lake: 1.0 + workers,
    Verb.FLAG: lambda prices: 1.0,
    Verb.TRAP: lambda prices, penalty: 2.0,
    Verb.ARM: lambda prices: 2.0,
}
