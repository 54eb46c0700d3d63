"""What the places of a player's units are worth, and so the whole position."""

from .. import Box, Section, Space, Star, Terrain, queries
from ..components import YIELDS
from ..components.mats import BOX_AMOUNT
from . import efforts, fights
from .appraisal import Appraisal
from .geography import nearness_for
from .tariff import band

#: What is left of an objective for each action that it still takes.
_FADING = 0.7


class Yields(dict[tuple[Terrain, int], float]):
    """The worth of a crew on a terrain. Two harvests count, so that a good place is kept."""

    def __init__(self, now: Appraisal) -> None:
        me, prices, self._now = now.me, now.prices, now
        harvests = min((2, me.power, me.popularity, me.coins)[: max(1, len(me.workers) // 2)])
        self._upkeep = (prices["no upkeep"], prices["little upkeep"], 1.0)[harvests]

    def __missing__(self, site: tuple[Terrain, int]) -> float:
        worth = self[site] = self._upkeep * self._unhindered(*site)
        return worth

    def _unhindered(self, terrain: Terrain, crew: int) -> float:
        now, prices = self._now, self._now.prices
        if terrain is Terrain.VILLAGE:
            return prices["village"] * max(0, now.workers(crew) + now.workers(3 * crew)) / 2
        number = YIELDS[terrain].number
        cost, pay, piece, left, _ = now.bargains[number]
        need = max(0, (left or 1) * cost - now.stock[number])
        first = min(crew, need)
        share = prices["harvest"] * first + prices["second harvest"] * min(crew, need - first)
        if now.tariff.mat.columns[number].section is Section.PRODUCE:
            share *= prices["due harvest"]
        return share * (pay + piece) / cost + prices["resource"] * crew / 2


class Income:
    """The worth of being able to produce. The best crew on each terrain counts."""

    def __init__(self, now: Appraisal, crews: dict[Space, int], yields: Yields) -> None:
        mill, fertile = now.me.mill, now.map.fertile
        self._yields, self._idle = yields, now.prices["idle harvest"]
        self._best = best = {fertile[mill]: yields[fertile[mill], 1]} if mill in fertile else {}
        for space, crew in crews.items():
            if crew and space in fertile:
                worth = yields[fertile[space], crew + (space is mill)]
                if worth > best.get(fertile[space], 0):
                    best[fertile[space]] = worth
        ranked = sorted(best.values(), reverse=True)
        producing = BOX_AMOUNT[Box.PRODUCE] + (Box.PRODUCE in now.me.upgrades) + bool(mill)
        self._least = ranked[producing - 1] if len(ranked) >= producing else 0.0
        self.worth = sum(ranked[:producing]) + self._idle * sum(ranked[producing:])

    def gain(self, terrain: Terrain, crew: int) -> float:
        """What a further crew would add."""
        new, old = self._yields[terrain, crew], self._best.get(terrain, 0.0)
        if new <= old:
            return 0.0
        ousted = old if old > self._least else min(new, self._least)
        return new - ousted + self._idle * (ousted - old)


class Survey:
    """The board as one player sees it."""

    def __init__(self, now: Appraisal) -> None:
        state, me, prices = now.state, now.me, now.prices
        self.now, self.me, self.prices, self.map = now, me, prices, now.map
        self.crews = {space: me.workers.count(space) for space in me.workers}
        self.opponents = now.opponents()
        self.built = {x for x in now.sites if x and x not in self.opponents.on}
        self.held = {me.character, *me.mechs, *me.workers, *self.built}
        self.yields = Yields(now)
        self.income = Income(now, self.crews, self.yields)
        self.quarry, self._nearness = fights.quarry(now, self.opponents), nearness_for(state, me)
        #: What each fighter has in sight, best first.
        self.lures = sorted([0.0, *map(self.lure, (me.character, *me.mechs))], reverse=True)
        self._territory = prices["territory"] * (2 + band(me.popularity)) / 3
        self._weakness = 0.3 + fights.weakness(now)
        # What only the character can fetch.
        self.encounters, self.card = set(state.encounters), 0.0
        self.encounter = prices["encounter"] + now.progress("encounters", 1)
        if not queries.past_factory(state, me.faction):
            self.card = prices["factory card"] + now.progress("factory", 1)

    def holding(self, space: Space) -> float:
        return self._territory * self.map.counts[space]

    def site(self, space: Space, mechs: int, character: bool) -> tuple[float, float]:
        """What it is worth to have these fighters on a space, and each worker that is with them."""
        prices, exposed = self.prices, space in self.opponents.reach
        worker = 0.0 if space in self.map.land else -prices["worker adrift"]
        if not (mechs or character):
            return 0.0, worker - exposed * prices["worker exposed"]
        shares = self._nearness[space]
        centre = shares.get(self.map.factory, 0.0)
        worth = prices["fighter central"] * (mechs + character) * centre
        if character:
            errand = 0.0 if space is self.map.factory else self.card * centre
            for place in shares:  # The nearest comes first.
                if place in self.encounters and place is not space:
                    errand = max(errand, self.encounter * shares[place])
                    break
            worth += prices["errand"] * errand
        if mechs:
            worker += prices["worker with a mech"]
        if exposed:
            worth -= self._weakness * prices["fighter exposed"]
            worker -= self._weakness * prices["worker exposed"]
        return worth, worker

    def lure(self, space: Space) -> float:
        """The best combat that a fighter could go on to from there."""
        best, shares = 0.0, self._nearness[space]
        for prize, place in self.quarry:
            if prize <= best:
                break
            if place is not space and place in shares and prize * shares[place] > best:
                best = prize * shares[place]
        return self.prices["near combat"] * best

    def worth(self) -> float:
        """Of the whole position, in coins."""
        now, me, tariff = self.now, self.me, self.now.tariff
        worth = now.means() + self.income.worth
        rivals = self.opponents.players
        rivalry = self.prices["eviction"] * len(self.opponents.on)
        worth -= (rivalry + 3 * sum([len(x.stars) for x in rivals])) / max(1, len(rivals))
        # In a fixed order, since a sum of floats depends on it.
        for space in sorted(self.held):
            fighters, worker = self.site(space, me.mechs.count(space), me.character is space)
            worth += self.holding(space) + fighters + worker * self.crews.get(space, 0)
        worth += self._territory * (len(me.flags) + len(me.traps))
        worth += self.lures[0]
        if Star.OBJECTIVE in tariff.needs:
            share = self.prices["near objective"] * _FADING ** efforts.objective(now, self.held)
            worth += tariff.star_for(Star.OBJECTIVE) * share
        return worth
