"""A combat: the abilities before it, what each side may commit, and the result."""

from . import influence
from .basics import adjust, discard, draw, send_home, transport
from .moving import spoils, tunnels, use_tokens
from .stars import before_the_dials, combat_star
from .world import LAKES, OFF_BOARD, minus, sub_bags, then, touching


def defender_at(world, space):
    seats = [seat for seat, side in enumerate(world.sides) if space in side.fighters]
    (defender,) = set(seats) - {world.active}
    return defender


def _use(world, seat, rival, space, ability):
    """The worlds after one ability and its star: none, if it cannot be used."""
    side, attacking, hand = world.sides[seat], seat == world.active, world.sides[rival].hand
    worlds = set()
    if (ability == "disarm" and space in tunnels(side)) or (ability == "sword" and attacking):
        worlds = {adjust(world, rival, "power", -2)}
    if ability == "shield" and not attacking:
        worlds = {adjust(world, seat, "power", 2)}
    if ability == "ronin" and side.where().count(space) == 1:
        worlds = {adjust(world, seat, "power", 2)}
    if ability == "artillery" and side.power >= 1:
        worlds = {adjust(adjust(world, seat, "power", -1), rival, "power", -2)}
    if ability == "scout":
        worlds = {world.change(rival, hand=minus(hand, c)).add(seat, "hand", c) for c in hand}
    return then(worlds, before_the_dials, seat)


def _by_choice(world, seat, rival, space, left):
    worlds = {world}
    for ability in left:
        used = _use(world, seat, rival, space, ability)
        worlds |= then(used, _by_choice, seat, rival, space, left - {ability})
    return worlds


def before_combat(world, space):
    attacker, defender, worlds = world.active, defender_at(world, space), {world}
    for seat, rival in ((attacker, defender), (defender, attacker)):
        held = set(world.sides[seat].abilities)
        for ability in sorted(held & {"disarm", "scout", "shield", "sword"}):
            worlds = then(
                worlds, lambda w, *args: _use(w, *args) or {w}, seat, rival, space, ability
            )
        worlds = then(worlds, _by_choice, seat, rival, space, held & {"artillery", "ronin"})
        worlds = then(worlds, before_the_dials, seat)
    return worlds


# fenris.death-ray
def commitments(world, seat, space):
    """Each (dial, cards) that a side may choose."""
    side = world.sides[seat]
    most = side.fighters.count(space)
    if "peoples-army" in side.abilities and space in side.where("worker"):
        most += 1
    if "suiton" in side.abilities and space in LAKES:
        most += 1
    plays = sub_bags(side.hand, most)
    if "death-ray" in side.abilities:
        plays = {()} | {(c,) * (n + 1) for c in side.hand for n in range(side.hand.count(c))}
    return {(dial, cards) for dial in range(8) if dial <= side.power for cards in plays}


# automa.wins
def clear(world, space):
    """The resources there leave the board."""
    return world._replace(goods=tuple(token for token in world.goods if token[0] != space))


# automa.loses
def _fall(world, seat, space):
    """A beaten fighter of the Automa leaves the board."""
    for kind in ("character", "mech"):
        if space in world.sides[seat].where(kind) and world.sides[seat].mat != "ultimaszyna":
            world = world.change(seat, units=minus(world.sides[seat].units, (kind, space)))
            world = world.add(seat, "units", (kind, OFF_BOARD)) if kind == "character" else world
    return world


def _retreat(world, seat, space):
    side, worlds = world.sides[seat], {send_home(world, seat, space)}
    if "seaworthy" in side.abilities:
        loads = [("character",)] if side.character == space else []
        if space in side.where("mech"):
            workers = side.where("worker").count(space)
            loads += [("mech", *["worker"] * count) for count in range(workers + 1)]
        for lake in touching(space) & LAKES - world.enemy_spaces(seat) - world.enemy_traps(seat):
            for load in loads:
                afloat = influence.enter(transport(world, seat, load, space, lake), seat, lake)
                worlds |= _retreat(afloat, seat, space)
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
        if "camaraderie" not in world.me.abilities and not world.me.is_automa:
            world = adjust(world, attacker, "popularity", -workers)
    world = world._replace(attacks=tuple(each for each in world.attacks if each[2] != space))
    beaten = world.sides[loser]
    if world.sides[winner].is_automa:
        world = clear(world, space)
    worlds = _retreat(_fall(world, loser, space) if beaten.is_automa else world, loser, space)
    if winner == attacker:
        worlds = {spoils(each, loser, space) for each in worlds}
        worlds = then(worlds, influence.horrify, loser, beaten.where().count(space))
    if shown[loser] >= 1:
        worlds = then(worlds, draw, loser)
    worlds = then(worlds, combat_star, winner, beaten.faction)
    if winner == attacker:
        unit = "character" if world.me.character == space else "mech"
        worlds = then(worlds, use_tokens, unit, space)
    return worlds
