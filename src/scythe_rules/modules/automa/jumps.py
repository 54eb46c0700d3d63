"""Which of the Automa's units a move takes, and where to. Nothing here changes the game."""

from collections.abc import Callable

import attrs

from ...components.names import Ability, Space, Unit
from ...components.spaces import SpaceSet, mask_of, spaces_in
from ...model.draft import freeze, thaw, thaw_player
from ...model.parts import part_of
from ...model.state import Player, State
from ...rules.moving.reach import routes
from ...rules.moving.steps import range_of
from ...rules.pieces import CHARACTER, MECH, WORKER, count_fighters, without
from .cards import Order
from .part import Automa, is_landlocked, its_seat

#: The module that names the second reading of automa.enemy-reach.
LONG_REACH = "long-reach"
ARMING = "automa.tokens"


@attrs.frozen
class Jump:
    """One move of the Automa, and why it ends where it does.

    Attributes:
        rule: The id of the move's rule, such as `"automa.worker"`.
        unit: The unit, which is lifted from `origin` and put on `target`. They may be the same.
        qualifying: The territories that the rule allows.
        best: Those of them that it likes best. Of these, `target` is the nearest to the Factory,
            and then the first in reading order.
    """

    rule: str
    unit: Unit
    origin: Space
    target: Space
    qualifying: tuple[Space, ...]
    best: tuple[Space, ...]


class _Survey:
    """The board in the words of the Automa's rules."""

    def __init__(self, state: State) -> None:
        self.state, self.board, seat = state, state.board, its_seat(state)
        self.me, self.enemy_seat = state.players[seat], 1 - seat
        self.enemy: Player = state.players[self.enemy_seat]
        self.home, self.landlocked = self.board.home(self.me.faction), is_landlocked(state)
        self.units = (self.me.character, *self.me.mechs, *self.me.workers)
        self.near_units: SpaceSet = 0
        for space in self.units:
            self.near_units |= self.reach(space)
        self.in_range = self.near_units | self.around(self.home)

    def around(self, space: Space) -> SpaceSet:
        """automa.water"""
        if self.landlocked:
            return self.board._same_bank[space.number] & self.board._land
        return self.board._touches[space.number]

    def reach(self, space: Space) -> SpaceSet:
        """automa.reach"""
        return space.bit | self.around(space) if space.bit & self.board._territories else 0

    def enemy_reach(self) -> SpaceSet:
        """automa.enemy-reach"""
        enemy = self.enemy
        if LONG_REACH not in self.state.modules:
            return enemy._fighters | self.board.around(enemy._fighters)
        # In mid-move a player may be a draft, which the trial steps would write into.
        copy = thaw(self.state)
        copy.players = tuple([thaw_player(each) for each in copy.players])
        found, state = enemy._fighters, freeze(copy)
        for unit, space in ((CHARACTER, enemy.character), *((MECH, x) for x in enemy.mechs)):
            steps = range_of(enemy, unit, False)
            found |= mask_of(routes(state, self.enemy_seat, unit, space, steps))
        return found

    def distance_from(self, sources: SpaceSet) -> Callable[[Space], int]:
        """automa.distance"""
        rings = [sources]
        while (wider := rings[-1] | self.board.around(rings[-1])) != rings[-1]:
            rings.append(wider)
        return lambda space: sum(not ring & space.bit for ring in rings)

    def distance_from_enemy(self, units: SpaceSet) -> Callable[[Space], int]:
        """Those on a base count only when none is on a territory."""
        return self.distance_from(units & self.board._territories or units)

    def pick(self, *kinds: Unit) -> tuple[Unit, Space] | None:
        """automa.pick. Among equals, the kind that is named first."""
        me, distance = self.me, self.distance_from(self.home.bit)
        spaces = {CHARACTER: (me.character,), MECH: me.mechs, WORKER: me.workers}
        units = [(kind, space) for kind in kinds for space in spaces[kind] if space.bit]
        return min(units, key=lambda unit: (distance(unit[1]), unit[1].number), default=None)


#: What a move makes of its unit's place: the territories that qualify, and a cost to keep low.
_Choice = tuple[SpaceSet, Callable[[Space], int]]


def _worker(at: _Survey, origin: Space) -> _Choice:
    """automa.worker-safe, automa.structures"""
    taken = at.enemy._units | mask_of(without(at.me.workers, origin)) | at.enemy_reach()
    others = [at.reach(space) for space in without(at.units, origin)]
    return at.in_range & ~taken, lambda space: -sum(bool(each & space.bit) for each in others)


def _fighter(at: _Survey, origin: Space) -> _Choice:
    others = mask_of(without((at.me.character, *at.me.mechs), origin))
    return at.in_range & ~at.enemy._units & ~others, at.distance_from_enemy(at.enemy._fighters)


def _encounter(at: _Survey, origin: Space) -> _Choice:
    factory = 0 if part_of(at.state, Automa).past_factory else at.board._factory.bit
    free = at.near_units & ~at.enemy._units & ~mask_of(at.me.mechs)
    return free & (at.state.encounter_tokens | factory), lambda space: 0


def _attack(at: _Survey, origin: Space) -> _Choice:
    return at.in_range & at.enemy._fighters, lambda space: count_fighters(at.enemy, space)


def _attack_worker(at: _Survey, origin: Space) -> _Choice:
    lone = at.enemy._workers & ~at.enemy._fighters
    return at.in_range & lone, lambda space: -sum(at.state.stocks[space.number])


def _arming(at: _Survey, origin: Space) -> _Choice:
    sprung = mask_of(trap.space for trap in at.me.traps if not trap.armed)
    free = sprung & ~at.enemy._units & ~mask_of(at.me.mechs)
    return free, at.distance_from_enemy(at.enemy._units)


_MOVES: dict[str, tuple[tuple[Unit, ...], Callable[[_Survey, Space], _Choice]]] = {
    "automa.worker": ((WORKER,), _worker),
    "automa.mech": ((MECH,), _fighter),
    "automa.character": ((CHARACTER,), _fighter),
    "automa.encounter": ((CHARACTER,), _encounter),
    "automa.attack": ((MECH, CHARACTER), _attack),
    "automa.attack-worker": ((MECH, CHARACTER), _attack_worker),
    ARMING: ((CHARACTER,), _arming),
}


def _jump(at: _Survey, rule: str) -> Jump | None:
    """automa.jump, automa.tie"""
    kinds, choose = _MOVES[rule]
    picked = at.pick(*kinds)
    if picked is None:
        return None
    allowed, cost = choose(at, picked[1])
    qualifying = spaces_in(allowed)
    if not qualifying:
        return None
    least = min(map(cost, qualifying))
    best = tuple([space for space in qualifying if cost(space) == least])
    target = best[0] if rule is ARMING else min(best, key=at.distance_from(at.board._factory.bit))
    return Jump(rule, *picked, target, qualifying, best)


def first_jump(state: State, orders: tuple[Order, ...]) -> tuple[int, Jump] | None:
    """automa.moves: the first of these that can be made, and its place among them."""
    at = _Survey(state)
    has_traps = state.rules.factions[at.me.faction].ability is Ability.MAIFUKU
    for place, order in enumerate(orders):
        if order.only in (None, at.me.faction) and at.me.power >= order.min_power:
            jump = _jump(at, order.rule)
            if jump is None and has_traps and order.rule == "automa.encounter":
                jump = _jump(at, ARMING)
            if jump:
                return place, jump
    return None
