"""The Move action in a search: the few trips that look best, out of some hundred."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from .. import queries
from ..components.names import Resource, Space, Star, Unit
from ..model.moves import PASS, Move, Verb, move_of
from ..model.state import State
from . import fights
from .trips import ENCOUNTER, FACTORY_CARD, paths
from .valuation import Portrait

CHARACTER, MECH, WORKER = Unit
#: For the territories that an objective still lacks, together. Their own facts do not show that.
_WANTED = 4.0
#: So many of each unit's trips are weighed again once another unit has moved.
_KEPT = 3


class March(NamedTuple):
    """One unit's whole move: its steps, and the workers that a mech carries on each."""

    pick: Move
    path: tuple[Space, ...]
    loads: tuple[int, ...]


class Scout:
    """Weighs the trips of one Move action by the spaces that they change, without playing them."""

    def __init__(self, portrait: Portrait) -> None:
        self.portrait, self.state, self.me = portrait, portrait.state, portrait.me
        self._sites: dict[tuple[Space, int, int, bool], float] = {}
        self._kept: dict[Move, list[March]] = {}
        self._wanted: dict[Space, float] = {}
        for card in self.me.objectives if Star.OBJECTIVE in portrait.setting.stars else ():
            for spaces, needed in portrait.valuer.regions(card):
                missing = max(1, needed - len(spaces & portrait.spaces))
                self._wanted |= {x: max(_WANTED / missing, self._wanted.get(x, 0)) for x in spaces}

    def routes(self, state: State, moves: Sequence[Move], most: int) -> list[tuple[Move, ...]]:
        """The best few ways to move the next unit."""
        self.state, self.me, found = state, state.players[self.portrait.valuer.seat], []
        for pick in moves:
            if pick is not PASS:
                crew, marches = self.me.workers.count(pick.args[1]), self._kept.get(pick)
                rated = [
                    (self._worth(each), each)
                    for each in marches or self._marches(pick, crew)
                    if each.loads[0] <= crew
                ]
                rated = sorted(rated, key=itemgetter(0), reverse=True)[:_KEPT]
                self._kept.setdefault(pick, [march for _, march in rated])
                found += [(worth - 0.3 * rank, x) for rank, (worth, x) in enumerate(rated)]
        best = sorted(found, key=itemgetter(0), reverse=True)[:most]
        routes = [self._route(march) for _, march in best]
        return routes + [(PASS,)] * (PASS in moves and (not best or best[0][0] < 0.3))

    def _marches(self, pick: Move, crew: int) -> Iterator[March]:
        state, faction, (unit, origin) = self.state, self.me.faction, pick.args
        land, steps = self.portrait.valuer.map.land, queries.step_limit(state, faction, unit)
        sizes = [0]
        if unit is MECH and crew:
            on_a_lake = origin in self.portrait.valuer.map.lakes
            sizes = [crew] if on_a_lake else sorted({0, 1, crew // 2, crew - 1, crew})
        for path in paths(state, faction, unit, origin, steps, queries.stops(state, faction, unit)):
            for size in sizes:
                yield March(pick, path, (size,) * len(path))
                if size and size >= crew - 1 and len(path) > 1 and path[-2] in land:
                    yield March(pick, path, (*[size] * (len(path) - 1), size - 1))

    def _change(self, space: Space, workers: int, unit: Unit | None, sign: int) -> float:
        """What it is worth if a fighter and workers come to a space, or leave it."""
        me, sites = self.me, self._sites
        crew, mechs, hero = me.workers.count(space), me.mechs.count(space), me.character is space
        now = space, crew, mechs, hero
        then = (
            space,
            crew + sign * workers,
            mechs + sign * (unit is MECH),
            hero ^ (unit is CHARACTER),
        )
        for site in (now, then):
            if site not in sites:
                sites[site] = self.portrait.valuer.weights.total(self.portrait.site(*site))
                held = any(site[1:]) or space in self.portrait.sites
                sites[site] += self._wanted.get(space, 0.0) * held
        return sites[then] - sites[now]

    def _worth(self, march: March) -> float:
        (unit, origin), target, loads = march.pick.args, march.path[-1], march.loads
        worth = self._change(origin, loads[0] + (unit is WORKER), unit, -1)
        worth += self._change(target, loads[-1] + (unit is WORKER), unit, 1)
        if loads[0] > loads[-1]:
            worth += self._change(march.path[-2], 1, None, 1)
        setting = self.portrait.setting
        if target in setting.prey:
            joins = fights.has_fighter(self.me, target)
            chance = fights.odds(self.portrait.strength + 1 + 3 * joins - setting.prey[target])
            worth += chance * ((10 if Star.COMBAT in setting.stars else 5) - 4 * joins) - 2
        elif target in setting.enemies:
            worth -= 0.5
        if unit is CHARACTER:
            worth += 0.8 * ENCOUNTER * (target in setting.encounters)
            worth += 0.7 * FACTORY_CARD * (target is setting.factory and not setting.past_factory)
        return worth

    def _route(self, march: March) -> tuple[Move, ...]:
        """Resources go along unless somebody stays with them, on land that is safe."""
        me, origin, route = self.me, march.pick.space, [march.pick]
        units = (me.character, *me.mechs, *me.workers).count(origin)
        goods = []
        if units <= 1 + march.loads[0] or origin not in self.portrait.valuer.map.land:
            for kind, count in zip(Resource, self.state.resources.get(origin, ()), strict=False):
                goods += [move_of(Verb.LOAD, kind)] * count
        for space, workers in zip(march.path, march.loads, strict=True):
            route += *goods, *[move_of(Verb.LOAD, WORKER)] * workers, move_of(Verb.STEP, space)
        return tuple(route)
