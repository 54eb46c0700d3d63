"""A combat: the abilities before it, what each side may commit, and the result."""

from .basics import adjust, discard, draw, place_stars, send_home, transport
from .moving import tunnels, use_tokens
from .world import LAKES, minus, sub_bags, then, touching


def defender_at(world, space):
    seats = [seat for seat, side in enumerate(world.sides) if space in side.fighters]
    (defender,) = set(seats) - {world.active}
    return defender


def _abilities(world, seat, rival, space):
    side, attacking = world.sides[seat], seat == world.active
    if "disarm" in side.abilities and space in tunnels(side):
        return {adjust(world, rival, "power", -2)}
    if "sword" in side.abilities and attacking:
        return {adjust(world, rival, "power", -2)}
    if "shield" in side.abilities and not attacking:
        return {adjust(world, seat, "power", 2)}
    if "artillery" in side.abilities and side.power >= 1:
        return {world, adjust(adjust(world, seat, "power", -1), rival, "power", -2)}
    if "ronin" in side.abilities and side.where().count(space) == 1:
        return {world, adjust(world, seat, "power", 2)}
    hand = world.sides[rival].hand
    if "scout" in side.abilities and hand:
        return {world.change(rival, hand=minus(hand, c)).add(seat, "hand", c) for c in hand}
    return {world}


def before_combat(world, space):
    attacker, defender, worlds = world.active, defender_at(world, space), {world}
    for seat, rival in ((attacker, defender), (defender, attacker)):
        worlds = then(then(worlds, _abilities, seat, rival, space), place_stars, seat)
    return worlds


def commitments(world, seat, space):
    """Each (dial, cards) that a side may choose."""
    side = world.sides[seat]
    most = side.fighters.count(space)
    if "peoples-army" in side.abilities and space in side.where("worker"):
        most += 1
    if "suiton" in side.abilities and space in LAKES:
        most += 1
    return {(d, cards) for d in range(8) if d <= side.power for cards in sub_bags(side.hand, most)}


def _retreat(world, seat, space):
    side, worlds = world.sides[seat], {send_home(world, seat, space)}
    if "seaworthy" in side.abilities:
        loads = [("character",)] if side.character == space else []
        if space in side.where("mech"):
            workers = side.where("worker").count(space)
            loads += [("mech", *["worker"] * count) for count in range(workers + 1)]
        for lake in touching(space) & LAKES - world.enemy_spaces(seat) - world.enemy_traps(seat):
            for load in loads:
                worlds |= _retreat(transport(world, seat, load, space, lake), seat, space)
    return worlds


def resolve(world, space, attack, defence):
    attacker, defender = world.active, defender_at(world, space)
    shown = {}
    for seat, (dial, cards) in ((attacker, attack), (defender, defence)):
        world = discard(adjust(world, seat, "power", -dial), seat, *cards)
        shown[seat] = dial + sum(cards)
    winner, loser = attacker, defender
    if shown[defender] > shown[attacker]:
        winner, loser = defender, attacker
    workers = world.sides[loser].where("worker").count(space)
    if winner == attacker and workers:
        world = world._replace(routed=True)
        if "camaraderie" not in world.me.abilities:
            world = adjust(world, attacker, "popularity", -workers)
    world = world._replace(attacks=tuple(each for each in world.attacks if each[2] != space))
    worlds = _retreat(world, loser, space)
    if shown[loser] >= 1:
        worlds = then(worlds, draw, loser)
    worlds = then(worlds, place_stars, winner, "combat")
    if winner == attacker:
        unit = "character" if world.me.character == space else "mech"
        worlds = then(worlds, use_tokens, unit, space)
    return worlds
