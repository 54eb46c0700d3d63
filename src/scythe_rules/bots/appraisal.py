"""What things are worth to a player, in coins at the end of the game. All of it is rule of thumb.

Nothing here reads a hidden card, so it may be handed an observed state or a whole one.
"""

from __future__ import annotations

import math
from functools import cached_property

from ..components.board import YIELDS
from ..components.cards import Amounts, Deal
from ..components.mats import (
    MOST_DIAL,
    MOST_POPULARITY,
    MOST_POWER,
    MOST_WORKERS,
    PAID_IN,
    RECRUIT_BONUS,
)
from ..components.names import Ability, Asset, Bottom, Box, Resource, Space, Star, Structure
from ..components.spaces import spaces_in
from ..model.state import Player, State
from ..printed import FACTIONS, INNATE, MATS, TERRAIN, VILLAGES
from ..rules.bottom_actions import bottom_cost
from ..rules.control import built_on, controlled

UPGRADE, DEPLOY, BUILD, ENLIST = Bottom
POWER, POPULARITY, COINS, CARDS = Asset

#: A star scores 3 to 5, and also brings the end nearer.
STAR = 8.0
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
_BOXES, _STRUCTURES = len(Box), len(Structure)


def lateness(state: State) -> float:
    """From 0 at the start to 1 when the game may end at any moment."""
    by_stars = max([len(player.stars) for player in state.players]) / 5
    return min(1.0, max(by_stars, state.turn / len(state.players) / LENGTH))


def left_to_do(player: Player) -> dict[Bottom, int]:
    """How many more of each bottom action its star needs."""
    return {
        UPGRADE: _BOXES - len(player.upgrades),
        DEPLOY: len(FACTIONS[player.faction].mechs) - len(player.mechs),
        BUILD: _STRUCTURES - player._built.bit_count(),
        ENLIST: len(PAID_IN) - len(player.recruits),
    }


class Appraisal:
    """One player's prices at one moment."""

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.me = state.players[seat]
        self.mat = MATS[self.me.mat]
        self.late = lateness(state)
        self.early = 1 - self.late
        self.left = left_to_do(self.me)
        # Stars grow dearer in a game that drags on, or a rich player would never end it.
        self.overtime = max(0.0, state.turn / len(state.players) - LENGTH)
        self.star = STAR + self.overtime

    @cached_property
    def stock(self) -> list[int]:
        """The resources under control, by `Resource.number`."""
        stocks = self.state.stocks
        held = [stocks[space.number] for space in spaces_in(controlled(self.state, self.me))]
        return [sum(kind) for kind in zip(*held, strict=True)] or [0] * len(Resource)

    # Tracks

    def popularity(self, level: int) -> float:
        bands = (level >= 7) + (level >= 13)
        climb = POPULARITY_POINT * min(level, 13) + (0.5 + self.overtime / 8) * max(0, level - 13)
        return climb + POPULARITY_BAND * self.late * bands + self.star * (level == MOST_POPULARITY)

    def power(self, level: int) -> float:
        fighting = POWER_POINT * min(level, MOST_DIAL) + 0.1 * level
        if Star.POWER in self.me.stars:
            return fighting
        return fighting + self.star * (level / MOST_POWER) ** 2

    def asset(self, asset: Asset, change: int) -> float:
        """The worth of gaining so much, or of losing it if `change` is negative."""
        me = self.me
        if asset is POWER:
            return self.power(max(0, min(MOST_POWER, me.power + change))) - self.power(me.power)
        if asset is POPULARITY:
            level = max(0, min(MOST_POPULARITY, me.popularity + change))
            return self.popularity(level) - self.popularity(me.popularity)
        if asset is COINS:
            # The last two coins also keep Trade and Bolster open.
            return change + 1.5 * (min(2, me.coins + change) - min(2, me.coins))
        spendable = INNATE[me.faction] is Ability.COERCION
        return change * (1.6 if spendable else 1.0 if len(me.hand) < 3 else 0.3)

    # Bottom actions, and the resources that buy them

    def piece(self, action: Bottom) -> float:
        """One more upgrade, mech, structure or recruit. The nearer its star, the better."""
        left = self.left[action]
        if not left:
            return 0.0
        if action is UPGRADE:
            use = UPGRADE_USE
        elif action is DEPLOY:
            use = MECH_USE + (0 if self.me.mechs else FIRST_MECH_USE)
        else:
            use = STRUCTURE_USE if action is BUILD else RECRUIT_USE
        return (
            self.star / math.pow(left, 0.7) + use * self.early + (0 if action is UPGRADE else 1.5)
        )

    def has_room(self, action: Bottom) -> bool:
        """Whether a worker stands where the piece could go."""
        if action is not DEPLOY and action is not BUILD:
            return True
        room = self.me._workers & self.state.board._land
        return bool(room & ~built_on(self.state) if action is BUILD else room)

    @cached_property
    def _bargains(self) -> dict[Resource, tuple[int, float, float, int]]:
        """For each resource: its action's cost, pay, piece, and number of pieces left."""
        return {
            column.resource: (
                bottom_cost(self.me, column),
                column.coins + (action in self.me.recruits and RECRUIT_BONUS[action] is not CARDS),
                self.piece(action) if self.has_room(action) else 0.0,
                self.left[action],
            )
            for action, column in self.mat.by_bottom.items()
        }

    def store(self, kind: Resource, count: int) -> float:
        """Holding so many of a resource: a share of the actions that they will pay for."""
        cost, pay, piece, left = self._bargains[kind]
        worth, share = SPARE_RESOURCE * count, READY
        while count > 0:
            part = 1.0 if count >= cost else 0.85 * count / cost
            worth += share * part * (pay + piece if left > 0 else pay / 2)
            count, left, share = count - cost, left - 1, share * LATER
        return worth

    def spending(self, kind: Resource, count: int) -> float:
        """Like `store`, when this resource's bottom action is still to come in this turn."""
        cost, pay, piece, _ = self._bargains[kind]
        means = count + (INNATE[self.me.faction] is Ability.COERCION and bool(self.me.hand))
        if means < cost or not pay + piece:
            return self.store(kind, count)
        return pay + piece + self.store(kind, max(0, count - cost))

    def resources(self, kind: Resource, change: int, due: Resource | None = None) -> float:
        """The worth of so many more. `due` pays for the bottom action that is still to come."""
        worth, held = self.spending if kind is due else self.store, self.stock[kind.number]
        return worth(kind, held + change) - worth(kind, held)

    def best_resources(self, count: int, due: Resource | None = None) -> float:
        return max([self.resources(kind, count, due) for kind in _RESOURCES.values()])

    # Workers

    def workforce(self, size: int) -> float:
        """Five workers produce cheaply, and eight are a star. Six and seven only cost."""
        if size >= MOST_WORKERS:
            return self.workforce(5) + self.star * EIGHTH_WORKER * (0.3 + self.late)
        on_the_way = max(0, size - 5) * (self.overtime / 4 - 0.2)
        return (WORKER_USE * self.early + 1) * min(size, 5) + on_the_way

    def workers(self, change: int) -> float:
        now = len(self.me.workers)
        return self.workforce(now + change) - self.workforce(now)

    def harvest(self, space: Space, amount: int, due: Resource | None = None) -> float:
        """Producing so much on a territory."""
        if space.bit & VILLAGES:
            return self.workers(amount)
        return self.resources(YIELDS[TERRAIN[space]], amount, due)

    # Cards

    def cost(self, amounts: Amounts) -> float:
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
