"""What each choice in a decision is worth, by the change that it would make to the appraisal."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import dist
from operator import itemgetter

from .. import Bottom, Box, Move, Phase, Resource, Section, Space, Terrain, Unit, Verb, queries
from ..components import YIELDS, encounter, faction_mat, factory_card
from ..model.moves import PASS, move_of
from . import fights
from .appraisal import BUILD, CARDS, COINS, DEPLOY, ENLIST, POPULARITY, POWER, UPGRADE, Appraisal
from .trips import TOKEN, Scout, Trip

Route = tuple[Move, ...]
#: A choice: its worth in coins, and the moves that carry it out.
Plan = tuple[float, Route]

MOVE, BOLSTER, TRADE, PRODUCE, FACTORY = Section
_MARCH = move_of(Verb.TOP, MOVE)
#: Here the sensible moves come in a fixed order, and a plan wants the best first.
IN_ANY_ORDER = frozenset({Phase.PRODUCE, Phase.MOVE, Phase.STEP})
#: Two stars on a rival's base win more games than one or none.
_RIVAL_STARS = 2
#: Vesna loses a Factory card even if she skips its top action.
_WASTED_CARD = 3.0


def plans(now: Appraisal, moves: Sequence[Move], most: int = 1) -> list[Plan]:
    """The best few choices of the player to act, best first.

    `moves` are the legal moves in the phases `IN_ANY_ORDER`, and otherwise the sensible ones.
    """
    phase, found = now.state.phase, list[Plan]()
    if phase is Phase.SECTION:
        found += _sections(now, moves, most)
    elif phase is Phase.MOVE:
        found += _journeys(now, moves, most)
    elif phase is Phase.STEP:
        found += _going_on(now, moves)
    elif phase in fights.COMMITTING:
        found += fights.commitments(now, moves)
    else:
        found += [_plan(now, move) for move in moves]
    return sorted(found, key=itemgetter(0), reverse=True)[:most]


def _plan(now: Appraisal, move: Move) -> Plan:
    rate = _RATINGS.get(move.verb)
    return rate(now, move) if rate else 0.0, (move,)


# Choosing a section


def _sections(now: Appraisal, moves: Sequence[Move], most: int) -> list[Plan]:
    """Trips take long to weigh, so that is done only where it could settle the choice."""
    found = [_plan(now, move) for move in moves if move is not _MARCH]
    if _MARCH not in moves:
        return found
    bottom, hope = _bottom_row(now, MOVE), now.prices["good trips"]
    if most > 1 or any(worth > bottom + hope for worth, _ in found):
        return [*found, (bottom + hope, (_MARCH,))]
    scout = Scout(now)
    trips = _outings(scout)[: _top_row(now)[0][Box.MOVE]]
    # Each further unit finds less to do.
    gain = sum([trip.worth * now.prices["further trip"] ** n for n, trip in enumerate(trips)])
    first = scout.route(trips[0]) if trips else ()
    return [*found, (bottom + gain, (_MARCH, *first))]


def _bottom_row(now: Appraisal, action: Section | Bottom) -> float:
    """What the section's bottom action adds, if it can be paid from what is already there."""
    if action is FACTORY:
        return _best_trip(now)
    kind = now.tariff.mat.column(action).resource
    return now.spending(kind, now.stock[kind.number]) - now.store(kind, now.stock[kind.number])


@lru_cache(maxsize=1)  # Each section of one decision asks.
def _top_row(now: Appraisal) -> tuple[dict[Box, int], dict[Section | Bottom, dict[str, int]]]:
    return queries.boxes(now.state, now.faction), queries.costs(now.state, now.faction)


def _top(now: Appraisal, move: Move) -> float:
    me, section = now.me, move.section
    if now.state.phase is Phase.BOTTOM:
        return _best_trip(now)  # The move of a Factory card.
    if section is FACTORY:
        assert me.factory_card
        return now.deal(factory_card(me.factory_card).top) + _bottom_row(now, section)
    due, (boxes, costs) = now.tariff.mat.column(section).resource, _top_row(now)
    if section is PRODUCE:
        gain = _best_harvests(now, due, boxes[Box.PRODUCE])
    elif section is BOLSTER:
        gain = max(now.asset(POWER, boxes[Box.POWER]), now.asset(CARDS, boxes[Box.CARDS]))
        gain += now.asset(POPULARITY, 1) if me.monument else 0
    else:
        goods = 0 if now.map.territories.isdisjoint(me.workers) else now.best_resources(2, due)
        gain = max(goods, now.asset(POPULARITY, boxes[Box.POPULARITY]))
        gain += now.asset(POWER, 1) if me.armory else 0
    return gain - now.cost(costs[section].items()) + _bottom_row(now, section)


def _gain(now: Appraisal, move: Move) -> float:
    return now.asset(COINS, _top_row(now)[0][Box.GAIN]) + _bottom_row(now, MOVE)


def _best_harvests(now: Appraisal, due: Resource, territories: int) -> float:
    made: dict[Terrain, tuple[int, float]] = {}
    mill, worths = 0.0, []
    sites = queries.production(now.state, now.faction).items()
    for space, amount in sorted(sites, key=itemgetter(1), reverse=True):
        # A second territory of one terrain only adds to what the first has made.
        terrain = now.map.terrain[space]
        count, before = made.get(terrain, (0, 0.0))
        after = now.harvest(terrain, count + amount, due)
        if terrain is Terrain.VILLAGE:
            after = max(map(now.workers, range(count + amount + 1)))
        made[terrain] = count + amount, after
        if space is now.me.mill:
            mill = after - before
        else:
            worths.append(after - before)
    return mill + sum(sorted(worths, reverse=True)[:territories])


@lru_cache(maxsize=1)  # Several moves of one decision ask.
def _best_trip(now: Appraisal) -> float:
    return sum([trip.worth for trip in _outings(Scout(now))[:1]])


def _outings(scout: Scout) -> list[Trip]:
    """Each unit's best trip, if that is worth making. The best comes first."""
    me, best = scout.me, list[Trip]()
    everybody = {Unit.CHARACTER: [me.character], Unit.MECH: me.mechs, Unit.WORKER: me.workers}
    for unit, spaces in everybody.items():
        steps = queries.step_limit(scout.now.state, me.faction, unit)
        for space in dict.fromkeys(spaces):
            best += [trip for trip in scout.trips(unit, space, steps)[:1] if trip.worth > 0]
    return sorted(best, key=itemgetter(0), reverse=True)


# Moving


def _journeys(now: Appraisal, moves: Sequence[Move], most: int) -> Iterable[Plan]:
    """A unit's second and third trips rank lower than their worth, since they are much alike."""
    scout, found = Scout(now), []
    for pick in moves:
        if pick is PASS:
            yield 0.0, (PASS,)
        else:
            unit, origin = pick.args
            trips = scout.trips(unit, origin, queries.step_limit(now.state, now.faction, unit))
            found += [(trip.worth - 0.3 * rank, trip) for rank, trip in enumerate(trips)]
    for worth, trip in sorted(found, key=itemgetter(0), reverse=True)[:most]:
        yield worth, scout.route(trip)
    if not found and PASS not in moves:
        yield 0.0, (moves[0],)


def _going_on(now: Appraisal, moves: Sequence[Move]) -> list[Plan]:
    """A trip is planned whole, so a unit that may stop has arrived. Any other has lost its way."""
    if PASS in moves:
        return [(0.0, (PASS,))]
    step, scout = queries.decision(now.state), Scout(now)
    assert isinstance(step, queries.Step)
    trips = scout.trips(step.unit, step.space, step.steps_left) if step.unit else ()
    routes = [(trip.worth, scout.route(trip)[1 + len(step.cargo) :]) for trip in trips]
    return [plan for plan in routes if plan[1] and plan[1][0] in moves] or [(0.0, (moves[-1],))]


# Gains and costs


def _due(now: Appraisal) -> Resource | None:
    """The resource for the bottom action, if that is still to come in this turn."""
    section = now.me.section
    return now.tariff.mat.column(section).resource if section and section is not FACTORY else None


def _collect(now: Appraisal, move: Move) -> float:
    kinds = move.resources
    # Each kind is priced as if its action came next, which is true of one at most.
    return sum([_collected(now, x, kinds.count(x)) - 0.3 for x in dict.fromkeys(kinds)]) + 0.3


@lru_cache(maxsize=16)  # The ten trades of one decision have eight parts.
def _collected(now: Appraisal, kind: Resource, count: int) -> float:
    return now.resources(kind, count, _due(now))


def _produce(now: Appraisal, move: Move) -> float:
    return now.harvest(now.map.terrain[move.space], move.amount, _due(now))


def _safety(now: Appraisal, space: Space) -> float:
    """Resources are best kept in company, out of the enemy's way."""
    company = 0.1 * now.me.workers.count(space) + 0.3 * (space in now.me.mechs)
    return company - (space in now.opponents().reach)


def _place(now: Appraisal, move: Move) -> float:
    if now.state.phase != "influence":
        return _safety(now, move.space)
    # An opponent who walks into the token pays for it too.
    return TOKEN + 0.1 * len(now.map.around[move.space].intersection(now.opponents().on))


def _pay(now: Appraisal, move: Move) -> float:
    return now.resources(move.resource, -1) + 0.01 * (move.amount - _safety(now, move.space))


# Developing


def _upgrade(now: Appraisal, move: Move) -> float:
    box, action = move.args
    left = now.bargains[action.number].left - (action is UPGRADE)
    return now.tariff.piece(UPGRADE, box) + now.tariff.discount(action, left)


def _deploy(now: Appraisal, move: Move) -> float:
    me, space = now.me, move.space
    place = 0.2 * me.workers.count(space) + 0.3 * (now.map.terrain[space] is Terrain.VILLAGE)
    return 2 + now.tariff.piece(DEPLOY, move.ability) + place - 0.4 * me.mechs.count(space)


def _build(now: Appraisal, move: Move) -> float:
    worth = now.tariff.piece(BUILD, move.structure)
    terrain = now.map.terrain[move.space]
    if move.structure == "mill" and terrain in YIELDS:
        worth += now.prices["harvest"] * now.harvest(terrain, 1)
    return worth + (queries.structure_bonus(now.state, now.faction, move.space) or 0)


def _enlist(now: Appraisal, move: Move) -> float:
    once = now.asset(move.asset, dict(faction_mat(now.faction).bonuses)[move.asset])
    uses = now.bargains[move.action.number].left
    return now.tariff.piece(ENLIST, move.action) + 0.15 * uses + 0.3 * once


def _option(now: Appraisal, move: Move) -> float:
    assert now.state.encounter_card
    return now.deal(encounter(now.state.encounter_card).options[move.option - 1])


def _factory_card(now: Appraisal, move: Move) -> float:
    return now.deal(factory_card(move.card).top)


# The modules


def _rivals(now: Appraisal, move: Move) -> float:
    """Stars go on the nearest base, but never more than the combats that could bring them back."""
    board, combats = now.state.board, queries.star_progress(now.state, now.faction).get("combat")
    wanted = min(_RIVAL_STARS, combats.open if combats else 0)
    home, *bases = (board.xy(board.home(each)) for each in (now.faction, *move.factions))
    return -abs(len(move.factions) - wanted) - 0.001 * sum([dist(home, base) for base in bases])


def _swap(now: Appraisal, move: Move) -> float:
    return now.tariff.piece(DEPLOY, move.ability) - now.tariff.piece(DEPLOY, move.replaced)


#: By verb. Any other move, such as `pass` or one that only an unknown module has, is worth 0.
_RATINGS: dict[str, Callable[[Appraisal, Move], float]] = {
    Verb.OBJECTIVE: lambda now, move: 10 * now.tariff.star,
    Verb.TOP: _top,
    Verb.GAIN: _gain,
    Verb.SKIP: lambda now, move: _bottom_row(now, move.section),
    Verb.BOTTOM: lambda now, move: _bottom_row(now, move.action),
    Verb.TAKE: lambda now, move: now.asset(move.asset, move.amount),
    Verb.COLLECT: _collect,
    Verb.PLACE: _place,
    Verb.PRODUCE: _produce,
    Verb.PAY: _pay,
    Verb.PAY_CARD: lambda now, move: now.asset(CARDS, -1) - 0.1 * move.card,
    Verb.UPGRADE: _upgrade,
    Verb.DEPLOY: _deploy,
    Verb.BUILD: _build,
    Verb.ENLIST: _enlist,
    Verb.OPTION: _option,
    Verb.TAKE_FACTORY: _factory_card,
    Verb.RETREAT: lambda now, move: 1.0 + move.workers,
    **dict.fromkeys((Verb.USE, Verb.FLAG, "star-from"), lambda now, move: 1.0),
    **dict.fromkeys((Verb.TRAP, Verb.ARM), lambda now, move: 2.0),
    "rivals": _rivals,
    "horrify": lambda now, move: 2 * TOKEN * move.amount,
    "choose": lambda now, move: now.tariff.piece(DEPLOY, move.ability),
    "swap": _swap,
    "use-factory": lambda now, move: _factory_card(now, move) + _best_trip(now),
    "skip-factory": lambda now, move: _best_trip(now) - _WASTED_CARD,
}
