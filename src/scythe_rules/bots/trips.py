"""The Move action: where each unit would do the most good."""

from math import inf
from operator import itemgetter
from typing import NamedTuple

from .. import Move, Resource, Space, Star, Unit, Verb, queries
from ..model.moves import move_of
from . import efforts, fights
from .appraisal import BUILD, Appraisal
from .survey import Income, Survey

CHARACTER, MECH, WORKER = Unit
Path = tuple[Space, ...]

TRAP = 2.5
#: Each Influence token that a player holds costs a coin.
TOKEN = 1.0
#: So many of a unit's paths are weighed again once another unit has moved.
_KEPT = 3


class Trip(NamedTuple):
    """One unit's whole move. `load` counts the workers that move."""

    worth: float
    unit: Unit
    origin: Space
    path: Path
    load: int


class Scout(Survey):
    """Weighs trips by the spaces that they change, without playing them."""

    def __init__(self, now: Appraisal) -> None:
        super().__init__(now)
        state, me, self._enemies = now.state, now.me, self.opponents.on
        self._stops = set(queries.stops(state, me.faction, MECH))
        # Whatever stops a mech, other than a unit, is an opponent's token.
        self._snares = {space: TOKEN for space in self._stops if space not in self._enemies}
        for rival in state.players:
            if rival.traps and rival is not me:
                self._snares |= {trap.space: TRAP for trap in rival.traps if trap.armed}
        self._wanted: dict[Space, float] = {}
        if Star.OBJECTIVE in now.tariff.needs:
            prize = now.tariff.star * now.prices["region"]
            self._wanted = {x: prize * share for x, share in efforts.wanted(now, self.held)}
        self._plots = frozenset() if now.has_room(BUILD) else now.plots()
        self._arrivals: dict[tuple[Unit, Space], tuple[float, float, int]] = {}

    def trips(self, unit: Unit, origin: Space, steps: int) -> list[Trip]:
        """The best trip to each of a few places, best first."""
        paths = self.now.paths.get((unit, origin, steps)) or self._paths(unit, origin, steps)
        crew, loads = self.crews.get(origin, 0), [int(unit is WORKER)]
        if unit is MECH and crew:
            sizes = [crew] if origin in self.map.lakes else [0, (crew + 1) // 2, crew - 1, crew]
            loads = sorted(set(sizes))
        departures = [(load, *self._departure(unit, origin, load)) for load in loads]
        fertile, found = self.map.fertile, []
        for path, stalking in zip(paths, self._stalking(unit, origin, paths), strict=True):
            arrival, worker, there = self._arrival(unit, path[-1])
            terrain, best, taken = fertile.get(path[-1]), -inf, 0
            for load, worth, income in departures:
                if load:
                    worth += load * worker + (income.gain(terrain, there + load) if terrain else 0)
                if worth > best:
                    best, taken = worth, load
            found.append((best + arrival + stalking - 0.01 * len(path), path, taken))
        found = sorted(found, key=itemgetter(0), reverse=True)[:_KEPT]
        self.now.paths.setdefault((unit, origin, steps), [path for _, path, _ in found])
        return [Trip(worth, unit, origin, path, load) for worth, path, load in found]

    def route(self, trip: Trip) -> tuple[Move, ...]:
        """The pick, loads and steps of a trip. The resources go along if nobody stays with them."""
        workers, path = trip.load if trip.unit is MECH else 0, trip.path
        cargo: list[Unit | Resource] = [WORKER] * workers
        units = (self.me.character, *self.me.mechs, *self.me.workers).count(trip.origin)
        if units <= 1 + workers or trip.origin not in self.map.land:
            pile = zip(Resource, queries.stock(self.now.state, trip.origin), strict=True)
            cargo += [kind for kind, count in pile for _ in range(count)]
        loads = [move_of(Verb.LOAD, item) for item in cargo]
        moves = [move for space in path[:-1] for move in (*loads, move_of(Verb.STEP, space))]
        moves += *loads[self._drops(trip) :], move_of(Verb.STEP, path[-1])
        return move_of(Verb.PICK, trip.unit, trip.origin), *moves

    def _drops(self, trip: Trip) -> bool:
        """Whether a mech had better leave one of its workers on the way."""
        if len(trip.path) < 2 or not trip.load or trip.unit is not MECH:
            return False
        worths = []
        for space, crew, unit in (trip.path[-2], 1, WORKER), (trip.path[-1], trip.load, MECH):
            arrival, worker, there = self._arrival(unit, space)
            if terrain := self.map.fertile.get(space):
                more, less = (self.yields[terrain, there + size] for size in (crew, crew - 1))
                worker += (more - less) * (self.prices["idle harvest"] if unit is WORKER else 1)
            worths.append(worker + arrival * (unit is WORKER))
        return worths[0] > worths[1] + 0.3

    def _paths(self, unit: Unit, origin: Space, steps: int) -> list[Path]:
        """A shortest way to each space that a unit can reach."""
        state, faction = self.now.state, self.me.faction
        paths: dict[Space, Path] = {origin: ()}
        edge = [origin]
        for _ in range(steps):
            starts, edge = edge, []
            for start in starts:
                for space in queries.steps(state, faction, unit, start):
                    if space not in paths:
                        paths[space] = (*paths[start], space)
                        edge += () if space in self._stops else (space,)
        return [*paths.values()][1:]

    def _stalking(self, unit: Unit, origin: Space, paths: list[Path]) -> list[float]:
        """What each path does for the next combat. Only the fighter that is nearest counts."""
        if unit is WORKER or not self.quarry:
            return [0.0] * len(paths)
        now, second = self.lures[:2]
        rest = second if self.lure(origin) == now else now
        return [max(rest, self.lure(path[-1])) - now for path in paths]

    def _departure(self, unit: Unit, origin: Space, workers: int) -> tuple[float, Income]:
        """What it costs to leave a space with so many workers, and what the others then make."""
        mechs, character = self.me.mechs.count(origin), self.me.character is origin
        crew, income = self.crews.get(origin, 0), self.income
        fighters, worker = self.site(origin, mechs, character)
        worth = -fighters - crew * worker
        if unit is not WORKER:
            mechs, character = mechs - (unit is MECH), character and unit is MECH
            fighters, worker = self.site(origin, mechs, character)
        worth += fighters + (crew - workers) * worker
        if not (crew > workers or mechs or character or origin in self.built):
            worth -= self.holding(origin) + self._wanted.get(origin, 0.0)
        if workers and origin in self.map.fertile:
            income = Income(self.now, self.crews | {origin: crew - workers}, self.yields)
        return worth + income.worth - self.income.worth, income

    def _arrival(self, unit: Unit, space: Space) -> tuple[float, float, int]:
        """What it brings to come to a space, what each worker adds, and who produces there now."""
        if known := self._arrivals.get((unit, space)):
            return known
        now, me, crew, mechs, character = self.now, self.me, 0, 0, False
        if space in self.held:
            crew, mechs = self.crews.get(space, 0), me.mechs.count(space)
            character = me.character is space
            fighters, worker = self.site(space, mechs, character)
            worth = -fighters - crew * worker
        else:
            worth = self.holding(space) + self._wanted.get(space, 0.0)
        fighters, worker = self.site(space, mechs + (unit is MECH), character or unit is CHARACTER)
        worth += fighters + crew * worker - self._snares.get(space, 0.0)
        if rival := self._enemies.get(space):
            fight = fights.invasion(now, rival, space, mechs + character + 1)
            fight -= fights.invasion(now, rival, space, mechs + character)
            worth, worker = worth / 2 + fight, worker - 0.5
        if unit is CHARACTER:
            worth += self._errand(space)
        elif unit is WORKER and space in self._plots:
            worth += now.bargains[BUILD.number].piece / 3
        found = self._arrivals[unit, space] = worth, worker, crew + (space is me.mill)
        return found

    def _errand(self, space: Space) -> float:
        """What the character gets by ending its move there."""
        state, faction = self.now.state, self.me.faction
        worth = self.card if space is self.map.factory else 0.0
        worth += self.encounter * (space in self.encounters)
        # Fenris sheds two Influence tokens wherever its character finds none.
        if faction == "fenris" and space not in queries.influence(state):
            worth += TOKEN * min(2, queries.influence_held(state, faction))
        return worth
