"""The Automa's turn, and its side of a combat.

A combat has too many outcomes to list. So `script` stands in for two of its decisions: it is given
the sorted choices, and returns one.
"""

from functools import cache
from itertools import combinations

from . import fighting, moving
from .basics import adjust, draw, gain_up_to, send_home, transport
from .stars import end_turn, place_stars
from .world import (
    ASSETS,
    AUTOMA,
    BASES,
    BOTTOMS,
    FACTORY,
    LAKES,
    OFF_BOARD,
    RIVERS,
    TERRITORIES,
    minus,
    then,
    touching,
)

CARDS = {int(number): card for number, card in AUTOMA["cards"].items()}
NONE = frozenset()


@cache
# automa.distance
def distance(one, other):
    near, steps = {one}, 0
    while other not in near:
        bases = {base for base in BASES if touching(base) & near}
        near, steps = near.union(bases, *map(touching, near)), steps + 1
    return steps


def _distance_to(units, space):
    """Units on a base count only when none is on a territory."""
    return min(distance(space, at) for at in set(units) & set(TERRITORIES) or units)


def _shuffle(world):
    return world._replace(solo=world.solo._replace(played=NONE, top=None, fought=NONE))


def deck(world):
    """The cards that can be drawn next."""
    return sorted(set(CARDS) - world.solo.played - world.solo.fought or CARDS)


# automa.deck
def _draw_card(world, number, pile):
    if len(world.solo.played | world.solo.fought) == len(CARDS):
        world = _shuffle(world)
    solo = world.solo._replace(**{pile: getattr(world.solo, pile) | {number}})
    return world._replace(solo=solo._replace(top=number) if pile == "played" else solo)


# automa.combat, automa.as-usual
def fight(world, space, commitment, script):
    """The rest of a combat, once the human has committed."""
    (seat,) = [seat for seat, side in enumerate(world.sides) if side.is_automa]
    side, number, worlds = world.sides[seat], script(deck(world)), set()
    card, world = CARDS[number], _draw_card(world, number, "fought")
    band = 0 if side.power <= 7 else 1 if side.power <= 13 else 2
    for cards in set(combinations(side.hand, min(card["combat_cards"], len(side.hand)))):
        own = (min(card["dial"][band], side.power), cards)
        both = (own, commitment) if seat == world.active else (commitment, own)
        worlds |= fighting.resolve(world, space, *both)
    return worlds


# From here on the Automa is on turn.


# automa.level
def _tracker(world):
    return AUTOMA["trackers"][world.me.mat]


def _enemy(world):
    return world.sides[1 - world.active]


# automa.reach, automa.water
def _reach(world, space):
    near = touching(space) | {space} & set(TERRITORIES)
    if world.solo.marker in _tracker(world)["water"]:
        return {at for at in near - LAKES if frozenset((space, at)) not in RIVERS}
    return near


def _reaches(world):
    """The reach of each Automa unit that has one."""
    return [_reach(world, space) for space in world.me.where() if space in TERRITORIES]


def _in_range(world):
    return _reach(world, world.me.home).union(*_reaches(world))


# automa.enemy-reach
def enemy_reach(world):
    enemy, theirs = _enemy(world), world._replace(active=1 - world.active)
    found = set(enemy.fighters)
    for kind, space in enemy.units:
        if kind != "worker" and "long-reach" in world.modules:
            found |= moving.reach(theirs, kind, space, 1 + ("speed" in enemy.abilities))
        elif kind != "worker":
            found |= touching(space)
    return found


# automa.pick
def _pick(world, *kinds):
    units = [(kind, at) for kind, at in world.me.units if kind in kinds and at != OFF_BOARD]
    return min(
        units, key=lambda u: (distance(world.me.home, u[1]), u[1], u[0] != "mech"), default=None
    )


UNITS = {
    "worker": ["worker"],
    "mech": ["mech"],
    "character": ["character"],
    "encounter": ["character"],
    "attack": ["mech", "character"],
    "attack-worker": ["mech", "character"],
}


# automa.worker, automa.worker-safe, automa.mech, automa.character, automa.encounter,
# automa.attack, automa.attack-worker, automa.jump, automa.tie, automa.structures
def jump(world, move):
    """(unit, origin, target), or None if the move cannot be made."""
    if not (picked := _pick(world, *UNITS[move])):
        return None
    me, enemy = world.me, _enemy(world)
    lifted = world.change(world.active, units=minus(me.units, picked))
    peaceful = _in_range(world) - set(enemy.where())
    if move == "worker":
        spaces = peaceful - set(lifted.me.where("worker")) - enemy_reach(world)
        worth = {at: sum(at in reach for reach in _reaches(lifted)) for at in spaces}
    elif move in ("mech", "character"):
        spaces = peaceful - set(lifted.me.fighters)
        worth = {at: -_distance_to(enemy.fighters, at) for at in spaces}
    elif move == "encounter":
        lures = world.tokens | (set() if me.had_factory_card else {FACTORY})
        spaces = lures & peaceful & set().union(*_reaches(world)) - set(me.where("mech"))
        worth = dict.fromkeys(spaces, 0)
    elif move == "attack":
        worth = {at: -enemy.fighters.count(at) for at in _in_range(world) & set(enemy.fighters)}
    else:
        spaces = _in_range(world) & set(enemy.where("worker")) - set(enemy.fighters)
        worth = {at: len(world.goods_on(at)) for at in spaces}
    ranked = sorted(worth, key=lambda at: (-worth[at], distance(at, FACTORY), at))
    return (*picked, ranked[0]) if ranked else None


# automa.arrive
def _arrive(world):
    here = world.me.character
    world = world._replace(tokens=world.tokens - {here})
    if here != FACTORY or world.me.had_factory_card:
        return {world}
    world = world.change(world.active, past_factory=True)
    return {world._replace(offer=minus(world.offer, card)) for card in world.offer}


# automa.tokens
def _place_token(world):
    me, here = world.me, world.me.character
    if here in world.marked():
        return {world}
    if me.faction == "albion" and len(me.flags) < 4:
        return {world.add(world.active, "flags", here)}
    left = set(ASSETS) - {penalty for _, penalty, _ in me.traps} if me.faction == "togawa" else ()
    return {world.add(world.active, "traps", (here, penalty, True)) for penalty in left} or {world}


def _arm_again(world):
    me, enemies = world.me, _enemy(world).where()
    spaces = {at for at, _, armed in me.traps if not armed} - {*enemies, *me.where("mech")}
    if not spaces or me.character == OFF_BOARD:
        return None
    target = min(spaces, key=lambda at: (_distance_to(enemies, at), at))
    world = transport(world, world.active, ["character"], me.character, target)
    return {moving.set_trap(world, world.active, target, True)}


def _commit(world, space, script):
    choices = fighting.commitments(world, 1 - world.active, space)
    dial, cards = (script(sorted({each[part] for each in choices})) for part in (0, 1))
    return fight(world, space, (dial, cards), script)


def _make(world, order, script):
    """The worlds after one move of a card, or None if it cannot be made."""
    move, me = order["move"], world.me
    if order.get("only", me.faction) != me.faction or me.power < order.get("min_power", 0):
        return None
    if not (found := jump(world, move)):
        return _arm_again(world) if move == "encounter" else None
    unit, origin, target = found
    world = transport(world, world.active, [unit], origin, target)
    if move == "attack":
        world = world._replace(attacks=((unit, origin, target, ()),))
    worlds = moving.spring(world, target)
    if move == "attack":
        return then(then(worlds, fighting.before_combat, target), _commit, target, script)
    if move == "attack-worker":
        return {fighting.clear(send_home(w, 1 - w.active, target), target) for w in worlds}
    if move in ("character", "encounter"):
        worlds = then(worlds, _arrive)
    return then(worlds, _place_token) if move == "encounter" else worlds


# automa.moves, automa.ultimaszyna
def _moves(world, orders, script):
    for place, order in enumerate(orders):
        if worlds := _make(world, order, script):
            rest = orders[place + 1 :] if world.me.mat == "ultimaszyna" else ()
            return then(worlds, _moves, rest, script)
    return {world}


# automa.gain-fighter
def _gain_one(world, name):
    me, seat = world.me, world.active
    if name == "cards":
        return draw(world, seat)
    if name in ("power", "coins"):
        return {adjust(world, seat, name, 1)}
    if name == "fighters" and me.character == OFF_BOARD:
        return {transport(world, seat, ["character"], OFF_BOARD, me.home)}
    kind, most = ("mech", 4) if name == "fighters" else ("worker", 8)
    return {world.add(seat, "units", (kind, me.home)) if len(me.where(kind)) < most else world}


# automa.gain, automa.invaders-cards
def _gains(world, half):
    own = half.get("faction_gain", {}).get(world.me.faction, {})
    gains = [name for each in (half["gain"], own) for name in each for _ in range(each[name])]
    if world.me.mat == "ultimaszyna":
        gains += {"coins", "power"} & set(gains)
    worlds = {world}
    for name in gains:
        worlds = then(worlds, _gain_one, name)
    return then(worlds, place_stars, world.active)


# automa.recruit
def _recruit(world, kind):
    seat = 1 - world.active
    if kind not in [BOTTOMS[recruit][1] for recruit in _enemy(world).recruits]:
        return {world}
    return then(gain_up_to(world, seat, kind, 1), place_stars, seat)


# automa.tracker
def _advance(world):
    place, stars = world.solo.marker + 1, _tracker(world)["stars"]
    world = world._replace(solo=world.solo._replace(marker=place))
    if place not in stars:
        return {world}
    return place_stars(_shuffle(world) if place == stars[0] else world, world.active, "tracker")


# automa.scheme
def scheme(world):
    return "II" if world.solo.marker >= _tracker(world)["stars"][0] else "I"


# automa.turn, automa.skip, automa.nature
def turn(world, number, script):
    card, half = CARDS[number], CARDS[number][scheme(world)]
    worlds = {_draw_card(world, number, "played")}
    if not (card["easy_skips"] and world.me.mat == "autometta"):
        worlds = then(then(worlds, _moves, half["moves"], script), _gains, half)
        worlds = then(worlds, _recruit, half["recruit"])
        worlds = then(worlds, _advance) if card["advance"] else worlds
    return then(worlds, end_turn)
