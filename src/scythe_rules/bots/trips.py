"""Rules of thumb for the Move action: where each unit would do the most good."""

from __future__ import annotations

from collections.abc import Container
from operator import attrgetter, itemgetter

from .. import queries
from ..components.mats import MOST_WORKERS
from ..components.names import Box, Faction, Resource, Space, Terrain, Unit
from ..model.moves import Move, parse_move
from ..model.state import State
from . import fights
from .appraisal import BUILD, DEPLOY, Appraisal, cached_property, sites_of
from .geography import nearness_for

CHARACTER, MECH, WORKER = Unit

ENCOUNTER = 7.0
FACTORY_CARD = 6.0
#: How much of the next Produce counts towards where the workers stand.
INCOME = 0.85
TERRITORY = 4.0
TRAP = 2.5
#: Each Influence token that a player holds costs a coin.
TOKEN = 1.0


#: One unit's whole move: its worth, the unit, where from, its steps, and the workers that it takes.
Trip = tuple[float, Unit, Space, tuple[Space, ...], int]
_MEANS = attrgetter(
    *("faction", "mat", "power", "popularity", "coins", "hand", "abilities", "slots", "upgrades"),
    *("discounts", "recruits", "stars", "factory_card", "monument", "mill", "mine", "armory"),
)
_PLACES = attrgetter("character", "mechs", "workers", "flags", "traps")
_latest: list[tuple[object, object, Survey]] = []


def survey_of(prices: Appraisal) -> Survey:
    """Most decisions of a Move see the same board as the last, and nearly all the same prices."""
    state, me = prices.state, prices.me
    rivals = [each for each in state.players if each is not me]
    room = len(me.workers), prices.has_room(BUILD), prices.has_room(DEPLOY)
    means = state.turn, _MEANS(me), rivals, state.modules, prices.stock, room
    modules = state.modules and (queries.influence(state), prices.goals)
    places = _PLACES(me), state.encounters, prices.piles, modules
    for same_means, same_places, survey in _latest[:]:
        if same_means == means and same_places == places:
            return survey
        if same_means == means and not state.modules:
            prices.copy_prices(survey.prices)
    _latest[:] = [(means, places, survey := Survey(prices))]
    return survey


def paths(
    state: State, faction: Faction, unit: Unit, origin: Space, steps: int, stops: Container[Space]
) -> list[tuple[Space, ...]]:
    """A shortest way to each space that a unit can reach."""
    found: list[tuple[Space, ...]] = []
    edge: list[tuple[Space, ...]] = [(origin,)]
    seen = {origin}
    while edge and steps:
        steps -= 1
        starts, edge = edge, []
        for path in starts:
            for space in queries.steps(state, faction, unit, path[-1]):
                if space not in seen:
                    seen.add(space)
                    found.append((*path[1:], space))
                    if steps and space not in stops:
                        edge.append((*path, space))
    return found


class Survey:
    """The board as the player on turn sees it."""

    def __init__(self, prices: Appraisal) -> None:
        state, me = prices.state, prices.me
        self.prices, self.state, self.me, self.map = prices, state, me, prices.map
        self.enemies, self.factory = prices.enemies, state.board.factory
        self.territory = 0.2 + TERRITORY * prices.late**3
        self.crews = {space: me.workers.count(space) for space in me.workers}
        self._units = {me.character, *me.mechs, *me.workers}
        self._built = sites_of(me)
        self._stops = {x: queries.stops(state, me.faction, x) for x in (CHARACTER, MECH)}
        # Whatever stops a mech, other than a unit, is an opponent's token.
        self._snares = {space: TOKEN for space in self._stops[MECH] if space not in self.enemies}
        for rival in state.players:
            if rival.traps and rival is not me:
                self._snares |= {trap.space: TRAP for trap in rival.traps if trap.armed}
        self._trips: dict[tuple[Unit, Space, int, int], list[Trip]] = {}
        self._changes: dict[tuple[int, Space, Space | Terrain], float] = {}
        self._attractions: dict[tuple[Unit, Space], float] = {}
        self._nearness = nearness_for(state, me)

    def trips(self, unit: Unit, origin: Space, steps: int, aboard: int = 0) -> list[Trip]:
        """Every place that a unit can go, with each number of passengers worth a thought."""
        if (unit, origin, steps, aboard) in self._trips:
            return self._trips[unit, origin, steps, aboard]
        crew, loads, found = self.crews.get(origin, 0), [0], []
        if unit is MECH and crew:
            sizes = [crew] if origin in self.map.lakes else [0, 1, crew - 1, crew]
            loads = sorted({max(size, aboard) for size in sizes})
        staying = self._prospect(unit, origin)
        # Whether the territory is given up once its workers are counted out.
        others = self.me.mechs.count(origin) + (self.me.character is origin) - (unit is not WORKER)
        kept = others or origin in self._built or origin not in self.map.territories
        given_up = 0.0 if kept else -self._holding(origin)
        stops = self._stops[CHARACTER if unit is CHARACTER else MECH]
        for path in paths(self.state, self.me.faction, unit, origin, steps, stops):
            target = path[-1]
            worth = self._attractions.get((unit, target))
            if worth is None:
                worth = self._arrival(unit, target) + self._prospect(unit, target)
                self._attractions[unit, target] = worth
            worth -= staying
            for load in loads:
                workers = 1 if unit is WORKER else load
                extra = 0.0 if crew > workers else given_up
                if workers:
                    extra += self._resettling(workers, origin, target)
                found.append((worth + extra - 0.01 * len(path), unit, origin, path, load))
        self._trips[unit, origin, steps, aboard] = found
        return found

    def moves(self, trip: Trip, aboard: tuple[Unit | Resource, ...]) -> tuple[Move, ...]:
        """The loads and steps of a trip. The resources go along if nobody stays with them."""
        me, (_, _, origin, path, passengers) = self.me, trip
        cargo: list[Unit | Resource] = [WORKER] * passengers
        units = self.crews.get(origin, 0) + me.mechs.count(origin) + (me.character is origin)
        pile = self.prices.piles.get(origin)
        if pile and (units <= 1 + passengers or origin not in self.map.territories):
            cargo += [
                kind for kind, count in zip(Resource, pile, strict=True) for _ in range(count)
            ]
        loads = [f"load {item}" for item in cargo]
        texts = [text for space in path for text in (*loads, f"step to {space}")]
        for item in aboard:
            if item in cargo:
                cargo.remove(item)
                texts.remove(f"load {item}")
        return tuple(map(parse_move, texts))

    def _holding(self, space: Space) -> float:
        return self.territory * (3 if space is self.factory else 1)

    def _arrival(self, unit: Unit, space: Space) -> float:
        new = space in self.map.territories and not (space in self._units or space in self._built)
        worth = self._holding(space) if new else 0.0
        if space in self.enemies:
            worth = worth / 2 + fights.invasion(self.prices, space)
        worth -= self._snares.get(space, 0.0)
        if unit is CHARACTER:
            worth += self._errands.get(space, 0.0) + self._spreading(space)
        return worth

    def _spreading(self, space: Space) -> float:
        """Fenris sheds two Influence tokens wherever its character finds none."""
        if self.me.faction != "fenris" or space in queries.influence(self.state):
            return 0.0
        return TOKEN * min(2, queries.influence_held(self.state, self.me.faction))

    def stopping(self, unit: Unit, space: Space) -> float:
        """What a unit gets by ending its move where it has just stepped, and not by passing by."""
        if unit is not CHARACTER:
            return 0.0
        star = self.prices.progress("factory", 1) if space is self.factory else 0.0
        return star + self._spreading(space)

    @cached_property
    def _errands(self) -> dict[Space, float]:
        """What only the character can fetch."""
        prices = self.prices
        errands = dict.fromkeys(self.state.encounters, ENCOUNTER + prices.progress("encounters", 1))
        if not queries.past_factory(self.state, self.me.faction):
            errands[self.factory] = FACTORY_CARD * prices.early + prices.progress("factory", 1)
        return errands

    @cached_property
    def _quarry(self) -> list[tuple[Space, float]]:
        """What any fighter can go for: a combat worth having, and the Factory at the end."""
        quarry = []
        if self.factory not in self.enemies and self.factory not in self._units:
            quarry.append((self.factory, self._holding(self.factory)))
        if fights.victory(self.prices):
            for space, rival in self.enemies.items():
                exposed = space in self.map.territories and space not in self._units
                fight = exposed and fights.has_fighter(rival, space)
                if fight and (worth := fights.invasion(self.prices, space)) > 2:
                    quarry.append((space, worth))
        return sorted(quarry, key=itemgetter(1), reverse=True)

    @cached_property
    def _prizes(self) -> list[tuple[Space, float]]:
        """All that the character can go for. Like the quarry, the best comes first."""
        return sorted([*self._quarry, *self._errands.items()], key=itemgetter(1), reverse=True)

    def _prospect(self, unit: Unit, space: Space) -> float:
        """The best prize that a fighter could go on to from there."""
        if unit is WORKER:
            return 0.0
        best, shares = 0.0, self._nearness[space]
        for place, prize in self._prizes if unit is CHARACTER else self._quarry:
            if prize <= best:
                break
            if (worth := prize * shares.get(place, 0.0)) > best:
                best = worth
        return best

    @cached_property
    def _plots(self) -> frozenset[Space]:
        """Where a worker would make room to build, if there is none now."""
        return frozenset() if self.prices.has_room(BUILD) else self.prices.plots

    @cached_property
    def _income_now(self) -> float:
        return self._income(self.crews)

    def _resettling(self, workers: int, origin: Space, target: Space) -> float:
        # Empty territories of one terrain are all alike.
        known = target in self.crews or target is self.me.mill
        alike = target if known else self.map.terrain[target]
        change = self._changes.get((workers, origin, alike))
        if change is None:
            crews = self.crews.copy()
            crews[origin] -= workers
            crews[target] = crews.get(target, 0) + workers
            change = self._changes[workers, origin, alike] = self._income(crews) - self._income_now
        risk = workers if target in self.enemies or target not in self.map.land else 0
        relief = workers if origin not in self.map.land else 0
        if target in self._plots:
            change += self.prices.piece(BUILD) / 3
        return change + 0.5 * (relief - risk)

    def _income(self, crews: dict[Space, int]) -> float:
        """The worth of producing with the workers placed like this."""
        largest: dict[Terrain, int] = {}
        for space, crew in crews.items():
            if crew and space in self.map.fertile:
                crew += space is self.me.mill
                if crew > largest.get(terrain := self.map.terrain[space], 0):
                    largest[terrain] = crew
        yields, known = [], self.prices.yields
        for site in largest.items():
            if site not in known:
                known[site] = self._yield(*site)
            yields.append(known[site])
        yields.sort(reverse=True)
        producing = self.prices.boxes[Box.PRODUCE]
        return INCOME * (sum(yields[:producing]) + 0.3 * sum(yields[producing:]))

    def _yield(self, terrain: Terrain, crew: int) -> float:
        """Halfway between one Produce and several, so that a good place is kept."""
        if terrain is Terrain.VILLAGE:
            room = MOST_WORKERS - len(self.me.workers)
            once, twice = min(room, crew), min(room, 3 * crew)
        else:
            once, twice = crew, 2 * crew
        return (self.prices.harvest(terrain, once) + self.prices.harvest(terrain, twice)) / 2
