"""The heuristic behind `greedy` and `mcts`: what each choice in a decision is worth."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import dist
from operator import itemgetter

from .. import queries
from ..components import YIELDS, encounter, faction_mat, factory_card
from ..components.names import (
    Ability,
    Bottom,
    Box,
    Resource,
    Section,
    Space,
    Star,
    Structure,
    Terrain,
    Unit,
)
from ..engine.play import apply, legal_moves
from ..model.machine import Phase
from ..model.moves import Move, Verb, parse_move
from ..model.state import State
from . import appraisal, fights
from .appraisal import CARDS, COINS, POPULARITY, POWER, Appraisal
from .trips import TOKEN, Trip, survey_of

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
    **dict.fromkeys(("riverwalk", "burrow", "toka", "leap"), 3.0),
    "speed": 2.5,
    **dict.fromkeys(("township", "underpass", "submerge", "suiton"), 2.0),
}
#: Two stars on a rival's base win more games than one or none.
RIVAL_STARS = 2
#: Vesna loses a Factory card even if she skips its top action.
WASTED_CARD = 3.0


def plans(state: State, moves: _Moves, most: int = 1) -> list[Plan]:
    """The best few choices of the player to act, best first.

    `moves` are the legal moves in the phases `IN_ANY_ORDER`, and otherwise the sensible ones.
    """
    if len(moves) == 1:
        return [(0.0, (moves[0],))]
    objectives = [(appraisal.STAR, (move,)) for move in moves if move.verb is Verb.OBJECTIVE]
    if objectives:
        others = [move for move in moves if move.verb is not Verb.OBJECTIVE]
        return [*objectives, *(plans(state, others, most) if most > 1 else ())][:most]
    assert state.to_act
    prices = Appraisal(state, state.to_act)
    if state.phase is Phase.MOVE or state.phase is Phase.STEP:
        found = _journeys(prices, moves, most)
    else:
        found = [(_worth(prices, move), (move,)) for move in moves]
    return sorted(found, key=_WORTH, reverse=True)[:most]


def _worth(prices: Appraisal, move: Move) -> float:
    rate = _RATINGS.get(move.verb)
    return rate(prices, move) if rate else 0.0


# Choosing a section


def _bottom_row(prices: Appraisal, action: Section | Bottom) -> float:
    """What the section's bottom action adds, if it can be paid from what is already there."""
    if action is FACTORY:
        return _best_trips(prices, 1)
    kind = prices.mat.column(action).resource
    return prices.spending(kind, prices.stock[kind]) - prices.store(kind, prices.stock[kind])


def _factory_card(prices: Appraisal, card: int) -> float:
    return prices.deal(factory_card(card).top)


def _top(prices: Appraisal, move: Move) -> float:
    me, section = prices.me, move.section
    if prices.state.phase is Phase.BOTTOM:
        return _best_trips(prices, 1)  # The move of a Factory card.
    if section is FACTORY:
        assert me.factory_card
        return _factory_card(prices, me.factory_card) + _bottom_row(prices, section)
    due, boxes = prices.mat.column(section).resource, prices.boxes
    if section is MOVE:
        gain = _best_trips(prices, boxes[Box.MOVE])
    elif section is PRODUCE:
        gain = _best_harvests(prices, due)
    elif section is BOLSTER:
        gain = max(prices.asset(POWER, boxes[Box.POWER]), prices.asset(CARDS, boxes[Box.CARDS]))
        gain += prices.asset(POPULARITY, 1) if me.monument else 0
    else:
        goods = 0 if prices.map.fertile.isdisjoint(me.workers) else prices.best_resources(2, due)
        gain = max(goods, prices.asset(POPULARITY, boxes[Box.POPULARITY]))
        gain += prices.asset(POWER, 1) if me.armory else 0
    return gain - prices.cost(prices.costs[section].items()) + _bottom_row(prices, section)


def _gain(prices: Appraisal, move: Move) -> float:
    return prices.asset(COINS, prices.boxes[Box.GAIN]) + _bottom_row(prices, MOVE)


def _after_factory(prices: Appraisal) -> bool:
    """Whether the last turn's section was a Factory card.

    The next is then judged as if the card's further step and idle Mill still held. That is a little
    off, but to mend it would change the games that a seed gives.
    """
    return prices.state.phase is Phase.SECTION and prices.me.section is FACTORY


def _best_harvests(prices: Appraisal, due: Resource) -> float:
    me = prices.me
    crews: dict[Terrain, list[tuple[int, Space]]] = {}
    for space, amount in queries.production(prices.state, me.faction).items():
        amount = min(amount, me.workers.count(space)) if _after_factory(prices) else amount
        crews.setdefault(prices.map.terrain[space], []).append((amount, space))
    worths = []
    for terrain, sites in crews.items():
        # A second territory of one terrain only adds to what the first has made.
        made, before = 0, 0.0
        for amount, space in sorted(sites, reverse=True):
            made += amount
            if terrain is Terrain.VILLAGE:
                after = max([prices.workers(count) for count in range(made + 1)])
            else:
                after = prices.harvest(terrain, made, due)
            worths.append((after - before, space is me.mill))
            before = after
    chosen = sorted([worth for worth, mill in worths if not mill], reverse=True)
    return sum(chosen[: prices.boxes[Box.PRODUCE]]) + sum([w for w, mill in worths if mill])


def _best_trips(prices: Appraisal, units: int) -> float:
    """Roughly what moving so many units would bring. Each further unit finds less to do."""
    return sum([worth * 0.7**rank for rank, worth in enumerate(_outings(prices)[:units])])


@lru_cache(maxsize=1)  # Several moves of one decision ask.
def _outings(prices: Appraisal) -> list[float]:
    """The worth of each unit's best trip, best first."""
    me, survey = prices.me, survey_of(prices)
    everybody = {Unit.CHARACTER: [me.character], Unit.MECH: me.mechs, Unit.WORKER: me.workers}
    best = []
    for unit, spaces in everybody.items():
        steps = queries.step_limit(prices.state, me.faction, unit) + _after_factory(prices)
        for space in dict.fromkeys(spaces):
            best.append(max([0.0, *map(_WORTH, survey.trips(unit, space, steps))]))
    return sorted(best, reverse=True)


# Moving


def _journeys(prices: Appraisal, moves: _Moves, most: int) -> list[Plan]:
    now, survey = queries.decision(prices.state), survey_of(prices)
    step = now if isinstance(now, queries.Step) else None
    trips: list[Trip] = []
    stopping = 0.0
    if step and step.unit:
        stopping = survey.stopping(step.unit, step.space)
        trips += survey.trips(step.unit, step.space, step.steps_left, step.cargo.count(Unit.WORKER))
    found: list[Plan] = []
    for move in moves:
        if move.verb is Verb.PICK:
            steps = queries.step_limit(prices.state, prices.faction, move.unit)
            trips += survey.trips(move.unit, move.space, steps)
        elif move.verb is Verb.PASS:
            found.append((stopping, (move,)))
    for trip in sorted(trips, key=_WORTH, reverse=True):
        route = survey.moves(trip, step.cargo if step else ())
        if not step:
            route = (parse_move(f"pick {trip[1]} at {trip[2]}"), *route)
        if route[0] in moves:
            found.append((trip[0], route))
            if len(found) > most:
                break
    # With no trip on offer, something has to be loaded before the unit may leave a lake.
    return found or [(0.0, (moves[0],))]


# Gains and costs


def _due(prices: Appraisal) -> Resource | None:
    """The resource for the bottom action, if that is still to come in this turn."""
    section = prices.me.section
    return None if section is None or section is FACTORY else prices.mat.column(section).resource


def _collect(prices: Appraisal, move: Move) -> float:
    kinds, due = move.resources, _due(prices)
    return sum([prices.resources(kind, kinds.count(kind), due) for kind in dict.fromkeys(kinds)])


def _produce(prices: Appraisal, move: Move) -> float:
    return prices.harvest(prices.map.terrain[move.space], move.amount, _due(prices))


def _safety(prices: Appraisal, space: Space) -> float:
    """Resources are best kept in company, out of the enemy's way."""
    me, beside_enemy = prices.me, not prices.map.around[space].isdisjoint(prices.enemies)
    exposed = beside_enemy or space in prices.state.board.tunnels
    return 0.1 * me.workers.count(space) + 0.3 * (space in me.mechs) - exposed


def _place(prices: Appraisal, move: Move) -> float:
    if prices.state.phase != "influence":
        return _safety(prices, move.space)
    # An opponent who walks into the token pays for it too.
    return TOKEN + 0.1 * len(prices.map.around[move.space].intersection(prices.enemies))


def _pay(prices: Appraisal, move: Move) -> float:
    worth = prices.resources(move.resource, -1)
    return worth + 0.01 * move.amount - 0.01 * _safety(prices, move.space)


# Developing


def _upgrade(prices: Appraisal, move: Move) -> float:
    action, column = move.action, prices.mat.column(move.action)
    uses = prices.left[action] * (0.6 if action is Bottom.UPGRADE else 1) + column.coins / 2
    return prices.piece(Bottom.UPGRADE) + _BOX_WORTH[move.box] + 0.4 * uses - 3


def _ability(ability: Ability) -> float:
    return _ABILITY_WORTH.get(ability, 1.0)


def _deploy(prices: Appraisal, move: Move) -> float:
    me, space = prices.me, move.space
    place = 0.2 * me.workers.count(space) + 0.3 * (prices.map.terrain[space] is Terrain.VILLAGE)
    place -= 0.4 * me.mechs.count(space)
    return prices.piece(Bottom.DEPLOY) + _ability(move.ability) + place - 2


def _build(prices: Appraisal, move: Move) -> float:
    now, then = (
        queries.structure_bonus(prices.state, prices.faction, x) for x in (None, move.space)
    )
    use = _STRUCTURE_WORTH[move.structure]
    if move.structure is Structure.MILL:
        terrain = prices.map.terrain[move.space]
        use = 0.8 * prices.harvest(terrain, 1) if terrain in YIELDS else 0
    return prices.piece(Bottom.BUILD) + use + ((then or 0) - (now or 0)) - 2


def _enlist(prices: Appraisal, move: Move) -> float:
    state, recruit = prices.state, move.action
    triggers = sum([appraisal.left_to_do(state, player)[recruit] for player in state.players[:3]])
    ongoing = 0.2 * triggers * _RECRUIT_WORTH[recruit]
    once = prices.asset(move.asset, dict(faction_mat(prices.faction).bonuses)[move.asset])
    return prices.piece(Bottom.ENLIST) + ongoing + 0.3 * once - 2


def _option(prices: Appraisal, move: Move) -> float:
    assert prices.state.encounter_card
    return prices.deal(encounter(prices.state.encounter_card).options[move.option - 1])


# Fighting


def _commitment(prices: Appraisal, move: Move) -> float:
    """Cards, or a dial with the best cards that could follow it."""
    combat = queries.decision(prices.state)
    assert isinstance(combat, queries.Combat)
    if move.verb is Verb.PLAY:
        return fights.commitment(prices, combat, combat.dial or 0, move.cards)
    plays = legal_moves(apply(prices.state, move))
    return max([fights.commitment(prices, combat, move.amount, play.cards) for play in plays])


def _rivals(prices: Appraisal, move: Move) -> float:
    """Stars go on the nearest base, but never more than the combats that could bring them back."""
    board, combats = prices.state.board, prices.open_goals.get(Star.COMBAT)
    wanted = min(RIVAL_STARS, combats.open if combats else 0)
    home, *bases = (board.xy(board.home(each)) for each in (prices.faction, *move.factions))
    return -abs(len(move.factions) - wanted) - 0.001 * sum([dist(home, base) for base in bases])


#: By verb. Any other move, such as `pass` or one that only an unknown module has, is worth 0.
_RATINGS: dict[str, Callable[[Appraisal, Move], float]] = {
    Verb.TOP: _top,
    Verb.GAIN: _gain,
    Verb.SKIP: lambda prices, move: _bottom_row(prices, move.section),
    Verb.BOTTOM: lambda prices, move: _bottom_row(prices, move.action),
    Verb.TAKE: lambda prices, move: prices.asset(move.asset, move.amount),
    Verb.COLLECT: _collect,
    Verb.PLACE: _place,
    Verb.PRODUCE: _produce,
    Verb.PAY: _pay,
    Verb.PAY_CARD: lambda prices, move: prices.asset(CARDS, -1) - 0.1 * move.card,
    Verb.UPGRADE: _upgrade,
    Verb.DEPLOY: _deploy,
    Verb.BUILD: _build,
    Verb.ENLIST: _enlist,
    Verb.OPTION: _option,
    Verb.TAKE_FACTORY: lambda prices, move: _factory_card(prices, move.card),
    Verb.DIAL: _commitment,
    Verb.PLAY: _commitment,
    Verb.USE: lambda prices, move: 1.0,
    Verb.RETREAT: lambda prices, move: 1.0 + move.workers,
    Verb.FLAG: lambda prices, move: 1.0,
    Verb.TRAP: lambda prices, move: 2.0,
    Verb.ARM: lambda prices, move: 2.0,
    "rivals": _rivals,
    "star-from": lambda prices, move: 1.0,
    "horrify": lambda prices, move: 2 * TOKEN * move.amount,
    "choose": lambda prices, move: _ability(move.ability),
    "swap": lambda prices, move: _ability(move.ability) - _ability(move.replaced),
    "use-factory": lambda prices, move: _factory_card(prices, move.card) + _best_trips(prices, 1),
    "skip-factory": lambda prices, move: _best_trips(prices, 1) - WASTED_CARD,
}
