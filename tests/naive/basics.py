"""Control, tracks and cards."""

from .world import TERRITORIES, minus, plus, then

TOP_OF_TRACK = {"power": 16, "popularity": 18, "coins": float("inf")}


def controlled(world, seat):
    side, enemies = world.sides[seat], world.enemy_spaces(seat)
    held = set()
    for space in side.where():
        attacking = seat == world.active and space in enemies
        if space in TERRITORIES and not attacking:
            held.add(space)
    return held | (side.sites - enemies)


def adjust(world, seat, track, amount):
    value = getattr(world.sides[seat], track) + amount
    return world.change(seat, **{track: max(0, min(value, TOP_OF_TRACK[track]))})


def draw(world, seat):
    if not world.deck:
        world = world._replace(deck=world.discards, discards=())
    drawn = {
        world._replace(deck=minus(world.deck, card)).add(seat, "hand", card)
        for card in set(world.deck)
    }
    return drawn or {world}


def discard(world, seat, *cards):
    world = world.change(seat, hand=minus(world.sides[seat].hand, *cards))
    return world._replace(discards=plus(world.discards, *cards))


def discard_any(world, seat):
    return {discard(world, seat, card) for card in set(world.sides[seat].hand)}


def gain_up_to(world, seat, asset, most):
    if asset != "cards":
        return {adjust(world, seat, asset, amount) for amount in range(most + 1)}
    worlds = {world}
    for _ in range(most):
        worlds |= then(worlds, draw, seat)
    return worlds


def transport(world, seat, load, origin, target):
    """Take units and resources, named by kind, from one space to another."""
    units, goods = world.sides[seat].units, world.goods
    for kind in load:
        if kind in ("character", "mech", "worker"):
            units = plus(minus(units, (kind, origin)), (kind, target))
        else:
            goods = plus(minus(goods, (origin, kind)), (target, kind))
    return world.change(seat, units=units)._replace(goods=goods)


def send_home(world, seat, space):
    side = world.sides[seat]
    return transport(world, seat, [k for k, at in side.units if at == space], space, side.home)
