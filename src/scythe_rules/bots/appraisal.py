"""What a position is worth to one player, in coins, and what any one change to it would add.

Nothing here reads a hidden card, so it may be handed an observed state or a whole one.
"""

from collections.abc import Iterable

from .. import Asset, Bottom, Faction, Resource, Space, Star, State, Terrain, queries
from ..components import YIELDS, Deal
from ..components.mats import MOST_POPULARITY, MOST_POWER, MOST_WORKERS
from .geography import Opponents, geography_of
from .prices import Prices
from .tariff import ACTIONS, STRUCTURES, Tariff

UPGRADE, DEPLOY, BUILD, ENLIST = Bottom
POWER, POPULARITY, COINS, CARDS = _ASSETS = tuple(Asset)
_RESOURCES = tuple(Resource)
#: The goals whose progress is priced with what they count. Only modules have others.
_PRICED = frozenset({*Star, "cards"})


class Appraisal:
    """One player's means at one moment. `earlier` lends whatever still holds."""

    def __init__(
        self, state: State, faction: Faction, prices: Prices, earlier: "Appraisal | None" = None
    ) -> None:
        self.state, self.faction, self.prices = state, faction, prices
        self.me = me = state.player(faction)
        self.map, self.stock = geography_of(state.board), queries.spendable(state, faction)
        game = state.modules, queries.goals(state), queries.draws(state)
        self._terms: object = prices, game, faction, me.mat, me.stars, me.slots
        same = earlier if earlier and earlier._terms == self._terms else None
        self.tariff: Tariff = same.tariff if same else Tariff(state, me, prices)
        self._opponents: Opponents | None = same._opponents if same else None
        #: For each unit, the few paths that seemed best when this turn first asked.
        self.paths: dict[object, list[tuple[Space, ...]]] = {}
        if same and same.state.turn == state.turn:
            self.paths = same.paths
        self.sites = me.monument, me.mill, me.mine, me.armory
        built = tuple([kind for kind, site in zip(STRUCTURES, self.sites, strict=True) if site])
        placed = zip(ACTIONS, (me.upgrades, me.abilities, built, me.recruits), strict=True)
        #: In the order of the bottom actions, which is also that of their resources.
        self.bargains = [self.tariff.bargain(action, pieces, me) for action, pieces in placed]

    def after(self, state: State) -> "Appraisal":
        """A later moment, at the same prices."""
        return self if state is self.state else Appraisal(state, self.faction, self.prices, self)

    def opponents(self) -> Opponents:
        others = [each for each in self.state.players if each is not self.me]
        if not self._opponents or self._opponents.players != others:
            self._opponents = Opponents(self.state, self.me)
        return self._opponents

    def progress(self, star: str, change: int) -> float:
        """What a change in the count of a module's goal does for its star."""
        if star not in self.tariff.needs:
            return 0.0
        count = queries.star_progress(self.state, self.faction)[star].count
        return self.tariff.towards(star, count + change) - self.tariff.towards(star, count)

    def asset(self, asset: Asset, change: int) -> float:
        """The worth of gaining so much, or of losing it if `change` is negative."""
        me, tariff = self.me, self.tariff
        if asset is POWER:
            return tariff.power(max(0, min(MOST_POWER, me.power + change))) - tariff.power(me.power)
        if asset is POPULARITY:
            level = max(0, min(MOST_POPULARITY, me.popularity + change))
            return tariff.popularity(level) - tariff.popularity(me.popularity)
        worth, now = (tariff.coins, me.coins) if asset is COINS else (tariff.cards, len(me.hand))
        return worth(max(0, now + change)) - worth(now)

    # Bottom actions, and the resources that buy them

    def plots(self) -> frozenset[Space]:
        """Where a structure could still be built."""
        sites = [(x.monument, x.mill, x.mine, x.armory) for x in self.state.players]
        return self.map.land.difference(*sites)

    def has_room(self, action: Bottom) -> bool:
        """Whether a worker stands where the piece could go."""
        if action is not DEPLOY and action is not BUILD:
            return True
        return not (self.plots() if action is BUILD else self.map.land).isdisjoint(self.me.workers)

    def _purchase(self, kind: Resource) -> float:
        _, pay, piece, _, _ = self.bargains[kind.number]
        return pay + piece * self.has_room(ACTIONS[kind.number])

    def store(self, kind: Resource, count: int) -> float:
        """Holding so many of a resource: a share of the actions that they will pay for."""
        if count <= 0:
            return 0.0
        prices, purchase = self.prices, self._purchase(kind)
        cost, pay, _, left, _ = self.bargains[kind.number]
        worth, share = prices["resource"] * count, prices["ready"]
        while count > 0:
            part = 1.0 if count >= cost else prices["unready"] * count / cost
            worth += share * part * (purchase if left > 0 else pay / 2)
            count, left, share = count - cost, left - 1, share * prices["later"]
        return worth

    def spending(self, kind: Resource, count: int) -> float:
        """Like `store`, when this resource's bottom action is still to come in this turn."""
        cost = self.bargains[kind.number].cost
        means = count + (self.tariff.coerces and bool(self.me.hand))
        if means < cost or not (purchase := self._purchase(kind)):
            return self.store(kind, count)
        setback = self.progress("resources", -cost) if count >= cost else self.asset(CARDS, -1)
        return purchase + self.store(kind, count - cost) + setback

    def resources(self, kind: Resource, change: int, due: Resource | None = None) -> float:
        """The worth of so many more. `due` pays for the bottom action that is still to come."""
        worth, held = self.spending if kind is due else self.store, self.stock[kind.number]
        return worth(kind, held + change) - worth(kind, held) + self.progress("resources", change)

    def best_resources(self, count: int, due: Resource | None = None) -> float:
        return max([self.resources(kind, count, due) for kind in _RESOURCES])

    # Workers

    def workers(self, change: int) -> float:
        now = len(self.me.workers)
        return self.tariff.workers[min(now + change, MOST_WORKERS)] - self.tariff.workers[now]

    def harvest(self, terrain: Terrain, amount: int, due: Resource | None = None) -> float:
        """Producing so much on a territory."""
        if terrain is Terrain.VILLAGE:
            return self.workers(amount)
        return self.resources(YIELDS[terrain], amount, due)

    # Cards

    def cost(self, amounts: Iterable[tuple[str, int]]) -> float:
        return sum([-self._item(name, -amount) for name, amount in amounts])

    def deal(self, deal: Deal) -> float:
        """An encounter option, or the top action of a Factory card."""
        gains = [self._item(name, amount) for name, amount in deal.gain]
        return (max(gains) if deal.one_of else sum(gains)) - self.cost(deal.pay)

    def _item(self, name: str, amount: int) -> float:
        if name in _ASSETS:
            return self.asset(Asset(name), amount)
        if name in ACTIONS:
            return self.bargains[Bottom(name).number].piece * self.has_room(Bottom(name))
        if name in _RESOURCES:
            return self.resources(Resource(name), amount)
        if name in ("workers", "worker_with_mech"):
            return self.workers(amount)
        if name in ("any_resources", "different_resources", "produce"):
            return self.best_resources(amount) if amount > 0 else amount
        return 0.0

    def means(self) -> float:
        """The worth of all that the player has, wherever it stands."""
        me, tariff = self.me, self.tariff
        bonus = queries.structure_bonus(self.state, self.faction) or 0
        worth = sum(map(tariff.star_for, me.stars)) + tariff.coins(me.coins) + bonus
        worth += tariff.power(me.power) + tariff.popularity(me.popularity)
        worth += tariff.cards(len(me.hand)) + tariff.workers[len(me.workers)]
        worth += self.prices["factory card"] * bool(me.factory_card)
        for kind, count, bargain in zip(_RESOURCES, self.stock, self.bargains, strict=True):
            worth += bargain.worth + self.store(kind, count)
        for star in tariff.needs:
            if star not in _PRICED:
                count = queries.star_progress(self.state, self.faction)[star].count
                worth += tariff.towards(star, count)
        return worth
