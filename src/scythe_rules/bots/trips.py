"""Rules of thumb for the Move action: where each unit would do the most good."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import attrs

from ..components.mats import MOST_WORKERS
from ..components.names import Ability, Box, Faction, Mat, Resource, Space, Terrain, Unit
from ..components.spaces import spaces_in
from ..engine.setup import new_game
from ..model.moves import Move, Verb, move_of
from ..model.state import NO_STOCK, State
from ..printed import (
    FACTORY,
    FERTILE,
    HOME,
    LAKES,
    LAND,
    TERRAIN,
    TERRITORIES,
    VILLAGES,
    box_amount,
    halts,
)
from ..rules.control import built_on, opponents
from ..rules.moving import snares
from ..rules.moving.links import destinations
from . import fights
from .appraisal import BUILD, Appraisal

CHARACTER, MECH, WORKER = Unit

ENCOUNTER = 7.0
FACTORY_CARD = 6.0
#: What is left of a prize for each further move that it takes to get there.
DISTANCE = 0.55
#: How much of the next Produce counts towards where the workers stand.
INCOME = 0.85
TERRITORY = 4.0
TRAP = 2.5


class Trip(NamedTuple):
    """One unit's whole move."""

    worth: float
    unit: Unit
    origin: Space
    path: tuple[Space, ...]
    #: The workers that a mech takes along.
    passengers: int


@cache
def _empty_board(faction: Faction) -> State:
    return new_game([(faction, Mat.AGRICULTURAL)], seed=0)


@lru_cache(maxsize=8192)
def _rings(faction: Faction, abilities: tuple[Ability, ...], origin: Space) -> tuple[int, ...]:
    """The territories that a fighter first reaches in 1, 2, 3... steps on an empty board."""
    state = _empty_board(faction)
    lasting = tuple(each for each in abilities if each is not Ability.WAYFARE)
    player = attrs.evolve(state.players[0], abilities=lasting, workers=(HOME[faction],) * 2)
    state = attrs.evolve(state, players=(player,))
    (player,) = state.players
    rings: list[int] = []
    seen = edge = origin.bit
    while edge and len(rings) < 6:
        reach = 0
        for space in spaces_in(edge):
            reach |= destinations(state, player, CHARACTER, space)
        edge, seen = reach & ~seen, seen | reach
        rings.append(edge)
    return tuple(rings)


class Survey:
    """The board as the player on turn sees it."""

    def __init__(self, prices: Appraisal) -> None:
        self.prices, self.state, self.me = prices, prices.state, prices.me
        self.enemies = opponents(self.state, self.me)
        self.traps = snares.against(self.state, self.me)
        self.territory = 0.2 + TERRITORY * prices.late**3
        self.crews = {space: self.me.workers.count(space) for space in self.me.workers}
        self._yields: dict[tuple[Terrain, int], float] = {}
        self._changes: dict[tuple[int, Space, Space | Terrain], float] = {}
        self._attractions: dict[tuple[Unit, Space], float] = {}
        #: Where a worker would make room to build, if there is none now.
        self._plots = 0 if prices.has_room(BUILD) else LAND & ~built_on(self.state)
        self._producing = box_amount(self.me, Box.PRODUCE)
        self._income_now = self._income(self.crews)

    def trips(self, unit: Unit, origin: Space, steps: int, aboard: int = 0) -> Iterator[Trip]:
        """Every place that a unit can go, with each number of passengers worth a thought."""
        crew = self.crews.get(origin, 0)
        loads = [0]
        if unit is MECH and crew:
            sizes = [crew] if origin.bit & LAKES else [0, 1, crew - 1, crew]
            loads = sorted({max(size, aboard) for size in sizes})
        staying = self._prospect(unit, origin)
        # Whether the territory is given up once its workers are counted out.
        others = self.me.mechs.count(origin) + (self.me.character is origin) - (unit is not WORKER)
        kept = others or origin.bit & (self.me._built | ~TERRITORIES)
        for path in self._paths(unit, origin, steps):
            target = path[-1]
            worth = self._attractions.get((unit, target))
            if worth is None:
                worth = self._arrival(unit, target) + self._prospect(unit, target)
                self._attractions[unit, target] = worth
            worth -= staying
            for load in loads:
                workers = 1 if unit is WORKER else load
                extra = 0.0 if kept or crew > workers else -self._holding(origin)
                if workers:
                    extra += self._resettling(workers, origin, target)
                yield Trip(worth + extra - 0.01 * len(path), unit, origin, path, load)

    def moves(self, trip: Trip) -> tuple[Move, ...]:
        """The loads and steps of a trip. The resources go along if nobody stays with them."""
        me, origin, now = self.me, trip.origin, self.state.movement
        aboard = now.cargo if now else ()
        cargo: list[Unit | Resource] = [WORKER] * trip.passengers
        units = self.crews.get(origin, 0) + me.mechs.count(origin) + (me.character is origin)
        stock = self.state.stocks[origin.number]
        if stock != NO_STOCK and (units <= 1 + trip.passengers or origin.bit & ~TERRITORIES):
            cargo += [kind for kind in Resource for _ in range(stock[kind.number])]
        loads = [move_of(Verb.LOAD, item) for item in cargo]
        first = loads.copy()
        for item in aboard:
            if item in cargo and move_of(Verb.LOAD, item) in first:
                first.remove(move_of(Verb.LOAD, item))
        moves = [*first, move_of(Verb.STEP, trip.path[0])]
        for space in trip.path[1:]:
            moves += [*loads, move_of(Verb.STEP, space)]
        return tuple(moves)

    def _paths(self, unit: Unit, origin: Space, steps: int) -> list[tuple[Space, ...]]:
        state, me = self.state, self.me
        paths: list[tuple[Space, ...]] = []
        edge: list[tuple[Space, ...]] = [(origin,)]
        seen = origin.bit
        while edge and steps:
            steps -= 1
            starts, edge = edge, []
            for path in starts:
                reach = destinations(state, me, unit, path[-1]) & ~seen
                seen |= reach
                for space in spaces_in(reach):
                    paths.append((*path[1:], space))
                    if steps and not halts(state, me, unit, space):
                        edge.append((*path, space))
        return paths

    def _holding(self, space: Space) -> float:
        return self.territory * (3 if space is FACTORY else 1)

    def _arrival(self, unit: Unit, space: Space) -> float:
        me, bit = self.me, space.bit
        worth = self._holding(space) if bit & TERRITORIES & ~(me._units | me._built) else 0.0
        if bit & self.enemies:
            worth = worth / 2 + fights.invasion(self.prices, space)
        if bit & self.traps:
            worth -= TRAP
        if unit is CHARACTER:
            worth += sum([prize for goals, prize in self._errands if bit & goals])
        return worth

    @cached_property
    def _errands(self) -> list[tuple[int, float]]:
        """What only the character can fetch: sets of territories, each with its prize."""
        errands = [(self.state.encounter_tokens, ENCOUNTER)]
        if self.me.factory_card is None:
            errands.append((FACTORY.bit, FACTORY_CARD * self.prices.early))
        return errands

    @cached_property
    def _quarry(self) -> list[tuple[int, float]]:
        """What any fighter can go for: a combat worth having, and the Factory at the end."""
        quarry = []
        if not FACTORY.bit & (self.enemies | self.me._units):
            quarry.append((FACTORY.bit, self._holding(FACTORY)))
        if fights.victory(self.prices):
            for rival in self.state.players:
                if rival is not self.me:
                    for space in spaces_in(rival._fighters & TERRITORIES & ~self.me._units):
                        if (worth := fights.invasion(self.prices, space)) > 2:
                            quarry.append((space.bit, worth))
        return quarry

    def _prospect(self, unit: Unit, space: Space) -> float:
        """The best prize that a fighter could go on to from there."""
        if unit is WORKER:
            return 0.0
        goals = self._quarry + self._errands if unit is CHARACTER else self._quarry
        best, share = 0.0, DISTANCE
        if goals:
            fading = DISTANCE**0.5 if Ability.SPEED in self.me.abilities else DISTANCE
            for ring in _rings(self.me.faction, self.me.abilities, space):
                for places, prize in goals:
                    if ring & places and prize * share > best:
                        best = prize * share
                share *= fading
        return best

    def _resettling(self, workers: int, origin: Space, target: Space) -> float:
        # Empty territories of one terrain are all alike.
        alike = target if target in self.crews or target is self.me.mill else TERRAIN[target]
        change = self._changes.get((workers, origin, alike))
        if change is None:
            crews = self.crews.copy()
            crews[origin] -= workers
            crews[target] = crews.get(target, 0) + workers
            change = self._changes[workers, origin, alike] = self._income(crews) - self._income_now
        risk = workers if target.bit & (self.enemies | LAKES | ~TERRITORIES) else 0
        relief = workers if origin.bit & (LAKES | ~TERRITORIES) else 0
        if target.bit & self._plots:
            change += self.prices.piece(BUILD) / 3
        return change + 0.5 * (relief - risk)

    def _income(self, crews: dict[Space, int]) -> float:
        """The worth of producing with the workers placed like this."""
        largest: dict[Terrain, tuple[int, Space]] = {}
        for space, crew in crews.items():
            if crew and space.bit & FERTILE:
                crew += space is self.me.mill
                terrain = TERRAIN[space]
                if terrain not in largest or crew > largest[terrain][0]:
                    largest[terrain] = crew, space
        yields = []
        for terrain, (crew, space) in largest.items():
            if (terrain, crew) not in self._yields:
                self._yields[terrain, crew] = self._yield(space, crew)
            yields.append(self._yields[terrain, crew])
        yields.sort(reverse=True)
        return INCOME * (sum(yields[: self._producing]) + 0.3 * sum(yields[self._producing :]))

    def _yield(self, space: Space, crew: int) -> float:
        """Halfway between one Produce and several, so that a good place is kept."""
        if space.bit & VILLAGES:
            room = MOST_WORKERS - len(self.me.workers)
            once, twice = min(room, crew), min(room, 3 * crew)
        else:
            once, twice = crew, 2 * crew
        return (self.prices.harvest(space, once) + self.prices.harvest(space, twice)) / 2
