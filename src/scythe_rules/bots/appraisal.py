"""What things are worth to a player, in coins at the end of the game. All of it is rule of thumb.

Nothing here reads a hidden card, so it may be handed an observed state or a whole one.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from .. import queries, score
from ..components import RECRUIT_BONUS, YIELDS, Deal, player_mat
from ..components.mats import MOST_DIAL, MOST_POPULARITY, MOST_POWER, MOST_STARS, MOST_WORKERS
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Faction,
    Resource,
    Section,
    Space,
    Star,
    Terrain,
)
from ..model.state import Player, State, Stock
from .geography import geography_of

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property:
        """As in `functools`, where before Python 3.12 a lock slows it down."""

        def __init__(self, function):
            self.function = function

        def __get__(self, owner, kind):
            value = vars(owner)[self.function.__name__] = self.function(owner)
            return value


UPGRADE, DEPLOY, BUILD, ENLIST = Bottom
POWER, POPULARITY, COINS, CARDS = Asset

#: A star scores 3 to 5, and also brings the end nearer.
STAR = 8.0
#: The most that a turn with the sixth star is likely to add.
LAST_TURN = 10
#: The rounds that a game is expected to last.
LENGTH = 25
#: What each upgrade, mech, structure and recruit does for the rest of a whole game.
UPGRADE_USE = 2.5
MECH_USE = 5.5
FIRST_MECH_USE = 6.0
STRUCTURE_USE = 1.0
RECRUIT_USE = 4.0
WORKER_USE = 4.0
#: The share of a bottom action's worth that lies in holding its cost, and then each cost more.
READY = 0.6
LATER = 0.5
POPULARITY_POINT = 1.3
POPULARITY_BAND = 5.0
POWER_POINT = 0.7
SPARE_RESOURCE = 0.1
EIGHTH_WORKER = 0.8

_ACTIONS = {action.value: action for action in Bottom}
_ASSETS = {asset.value: asset for asset in Asset}
_RESOURCES = {kind.value: kind for kind in Resource}
_STARS = {UPGRADE: Star.UPGRADES, DEPLOY: Star.MECHS, BUILD: Star.STRUCTURES, ENLIST: Star.RECRUITS}
_POSITION = ("state", "me", "piles", "enemies")
_BOXES, _RECRUITS = len(Box), len(Bottom)


def sites_of(player: Player) -> tuple[Space | None, ...]:
    """Where each structure stands, or None."""
    return player.monument, player.mill, player.mine, player.armory


def lateness(state: State) -> float:
    """From 0 at the start to 1 when the game may end at any moment."""
    by_stars = max([len(player.stars) for player in state.players]) / 5
    return min(1.0, max(by_stars, state.turn / len(state.players) / LENGTH))


def left_to_do(state: State, player: Player) -> dict[Bottom, int]:
    """How many more pieces each bottom action can bring."""
    return {
        UPGRADE: _BOXES - len(player.upgrades),
        DEPLOY: len(queries.slots(state, player.faction)) - len(player.abilities),
        BUILD: sites_of(player).count(None),
        ENLIST: _RECRUITS - len(player.recruits),
    }


@lru_cache(maxsize=1024)
def _store(count: int, cost: int, pay: float, piece: float, left: int) -> float:
    worth, share = SPARE_RESOURCE * count, READY
    while count > 0:
        part = 1.0 if count >= cost else 0.85 * count / cost
        worth += share * part * (pay + piece if left > 0 else pay / 2)
        count, left, share = count - cost, left - 1, share * LATER
    return worth


class Appraisal:
    """One player's prices at one moment. Each question to the rules is asked once at most."""

    def __init__(self, state: State, faction: Faction) -> None:
        self.state, self.faction = state, faction
        self.me = state.player(faction)
        self.mat = player_mat(self.me.mat)
        self.map = geography_of(state.board)
        self.late = lateness(state)
        self.early = 1 - self.late
        # Stars grow dearer in a game that drags on, or a rich player would never end it.
        self.overtime = max(0.0, state.turn / len(state.players) - LENGTH)
        self.star = STAR + self.overtime
        self._assets: dict[tuple[Asset, int], float] = {}
        #: What so many workers on a terrain are worth.
        self.yields: dict[tuple[Terrain, int], float] = {}

    def copy_prices(self, earlier: Appraisal) -> None:
        """From a moment when nothing differed but where the units stood."""
        vars(self).update({x: y for x, y in vars(earlier).items() if x not in _POSITION})

    # The position

    @cached_property
    def left(self) -> dict[Bottom, int]:
        return left_to_do(self.state, self.me)

    @cached_property
    def costs(self) -> dict[Section | Bottom, dict[str, int]]:
        return queries.costs(self.state, self.faction)

    @cached_property
    def boxes(self) -> dict[Box, int]:
        return queries.boxes(self.state, self.faction)

    @cached_property
    def stock(self) -> dict[Resource, int]:
        """The resources under control."""
        held = queries.spendable(self.state, self.faction)
        return dict(zip(_RESOURCES.values(), held, strict=True))

    @cached_property
    def piles(self) -> dict[Space, Stock]:
        return self.state.resources

    @cached_property
    def enemies(self) -> dict[Space, Player]:
        """The opponent on each space that has one."""
        rivals = [each for each in self.state.players if each is not self.me]
        return {x: each for each in rivals for x in (each.character, *each.mechs, *each.workers)}

    @cached_property
    def plots(self) -> frozenset[Space]:
        """Where a structure could still be built."""
        return self.map.land.difference(*map(sites_of, self.state.players))

    @cached_property
    def coerces(self) -> bool:
        return Ability.COERCION in queries.abilities(self.state, self.faction)

    # Stars

    @cached_property
    def goals(self) -> dict[str, queries.Progress]:
        """The goals of this game, which need not be those on the board."""
        return {**queries.star_progress(self.state, self.faction)}

    @cached_property
    def open_goals(self) -> dict[str, queries.Progress]:
        """Those that can still give a star. One on a rival's base is only for a combat,
        and a sixth is not worth going for while it would lose."""
        if len(self.me.stars) == MOST_STARS - 1:
            totals = {each.faction: each.total for each in score(self.state)}
            if totals[self.faction] + LAST_TURN < max(totals.values()):
                return {}
        spare = len(self.me.stars) + len(queries.rivals(self.state, self.faction)) < MOST_STARS
        return {x: goal for x, goal in self.goals.items() if goal.open and (spare or x == "combat")}

    def towards(self, star: str, count: int) -> float:
        """The part of a star that lies in so high a count. The last steps are worth the most."""
        goal = self.open_goals.get(star)
        return self.star * min(1.0, count / goal.needed) ** 2 if goal else 0.0

    def progress(self, star: str, change: int) -> float:
        """What a change in a goal's count does for its star."""
        goal = self.open_goals.get(star)
        if not goal:
            return 0.0
        return self.towards(star, goal.count + change) - self.towards(star, goal.count)

    # Tracks

    def popularity(self, level: int) -> float:
        goal = self.goals.get(Star.POPULARITY)
        bands, beyond = (level >= 7) + (level >= 13), 0.5 + (self.overtime / 8 if goal else 0)
        climb = POPULARITY_POINT * min(level, 13) + beyond * max(0, level - 13)
        star = self.star if goal and level >= goal.needed else 0.0
        return climb + POPULARITY_BAND * self.late * bands + star

    def power(self, level: int) -> float:
        return POWER_POINT * min(level, MOST_DIAL) + 0.1 * level + self.towards(Star.POWER, level)

    def asset(self, asset: Asset, change: int) -> float:
        """The worth of gaining so much, or of losing it if `change` is negative."""
        if (asset, change) not in self._assets:
            self._assets[asset, change] = self._asset(asset, change) if change else 0.0
        return self._assets[asset, change]

    def _asset(self, asset: Asset, change: int) -> float:
        me = self.me
        if asset is POWER:
            return self.power(max(0, min(MOST_POWER, me.power + change))) - self.power(me.power)
        if asset is POPULARITY:
            level = max(0, min(MOST_POPULARITY, me.popularity + change))
            return self.popularity(level) - self.popularity(me.popularity)
        if asset is COINS:
            # The last two coins also keep Trade and Bolster open.
            return change + 1.5 * (min(2, me.coins + change) - min(2, me.coins))
        each = 1.6 if self.coerces else 1.0 if len(me.hand) < 3 else 0.3
        return change * each + self.progress("cards", change)

    # Bottom actions, and the resources that buy them

    def piece(self, action: Bottom) -> float:
        """One more upgrade, mech, structure or recruit. The nearer its star, the better."""
        if not self.left[action]:
            return 0.0
        if action is UPGRADE:
            use = UPGRADE_USE
        elif action is DEPLOY:
            use = MECH_USE + (0 if self.me.mechs else FIRST_MECH_USE)
        else:
            use = STRUCTURE_USE if action is BUILD else RECRUIT_USE
        if goal := self.open_goals.get(_STARS[action]):
            star = self.star / math.pow(max(1, goal.needed - goal.count), 0.7)
        else:
            # Mechs that earn no star still lead to those that lie across the river.
            star = self.overtime if action is DEPLOY else 0.0
        return star + use * self.early + (0 if action is UPGRADE else 1.5)

    def has_room(self, action: Bottom) -> bool:
        """Whether a worker stands where the piece could go."""
        if action is not DEPLOY and action is not BUILD:
            return True
        return not (self.plots if action is BUILD else self.map.land).isdisjoint(self.me.workers)

    @cached_property
    def bargains(self) -> dict[Resource, tuple[int, float, float, int]]:
        """For each resource: its action's cost, pay, piece, and number of pieces left."""
        return {
            column.resource: (
                self.costs[action][column.resource],
                column.coins + (action in self.me.recruits and RECRUIT_BONUS[action] is not CARDS),
                self.piece(action) if self.has_room(action) else 0.0,
                self.left[action],
            )
            for column in self.mat.columns
            for action in [column.bottom]
        }

    def store(self, kind: Resource, count: int) -> float:
        """Holding so many of a resource: a share of the actions that they will pay for."""
        return _store(count, *self.bargains[kind])

    def spending(self, kind: Resource, count: int) -> float:
        """Like `store`, when this resource's bottom action is still to come in this turn."""
        cost, pay, piece, _ = self.bargains[kind]
        means = count + (self.coerces and bool(self.me.hand))
        if means < cost or not pay + piece:
            return self.store(kind, count)
        rest = self.store(kind, max(0, count - cost))
        setback = self.progress("resources", -cost) if count >= cost else self.progress("cards", -1)
        return pay + piece + rest + setback

    def resources(self, kind: Resource, change: int, due: Resource | None = None) -> float:
        """The worth of so many more. `due` pays for the bottom action that is still to come."""
        worth, held = self.spending if kind is due else self.store, self.stock[kind]
        return worth(kind, held + change) - worth(kind, held) + self.progress("resources", change)

    def best_resources(self, count: int, due: Resource | None = None) -> float:
        return max([self.resources(kind, count, due) for kind in _RESOURCES.values()])

    # Workers

    def workforce(self, size: int) -> float:
        """Five workers produce cheaply, and eight may be a star. Six and seven only cost."""
        goal, size = self.open_goals.get(Star.WORKERS), min(size, MOST_WORKERS)
        crew = (WORKER_USE * self.early + 1) * min(size, 5)
        if goal and size >= goal.needed:
            return crew + self.star * EIGHTH_WORKER * (0.3 + self.late)
        return crew + max(0, size - 5) * (self.overtime / 4 - 0.2 if goal else -1.0)

    def workers(self, change: int) -> float:
        now = len(self.me.workers)
        return self.workforce(now + change) - self.workforce(now)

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
            return self.asset(_ASSETS[name], amount)
        if name in _ACTIONS:
            return self.piece(_ACTIONS[name])
        if name in _RESOURCES:
            return self.resources(_RESOURCES[name], amount)
        if name in ("workers", "worker_with_mech"):
            return self.workers(amount)
        if name in ("any_resources", "different_resources", "produce"):
            return self.best_resources(amount) if amount > 0 else amount
        return 0.0
