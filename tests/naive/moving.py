"""Steps, a unit's whole move, and a whole Move action."""

from . import influence
from .basics import adjust, controlled, discard_any, send_home, transport
from .stars import after_move
from .world import (
    ASSETS,
    AUTOMA,
    BASES,
    FACTIONS,
    FACTORY,
    LAKES,
    RIVERS,
    TERRITORIES,
    TUNNELS,
    YIELDS,
    minus,
    of_terrain,
    plus,
    sub_bags,
    terrain,
    then,
    touching,
    xy,
)


def tunnels(side):
    return TUNNELS | {space for kind, space in side.structures if kind == "mine"}


# fenris.leap
def _leaps(origin):
    x, y = xy(origin)
    beyond = {(2 * across - x, 2 * down - y) for across, down in map(xy, touching(origin))}
    return {space for space in TERRITORIES if xy(space) in beyond}


def _fighter_links(world, origin):
    me, mine = world.me, controlled(world, world.active)
    networks = {
        "township": {FACTORY} | (of_terrain("village") & mine),
        "underpass": tunnels(me) | (of_terrain("mountain") & mine),
        "submerge": LAKES,
    }
    found = set()
    for ability, network in networks.items():
        if ability in me.abilities and origin in network:
            found |= network
    if "rally" in me.abilities:
        found |= {space for space in [*me.where("worker"), *me.flags] if space in TERRITORIES}
    if "shinobi" in me.abilities:
        found |= {space for side in world.sides for space, _, _ in side.traps}
    if "leap" in me.abilities:
        found |= _leaps(origin)
    if "wayfare" in me.abilities and len(world.sides) >= 6:
        found |= of_terrain("farm") - {space for side in world.sides for space in side.where()}
    elif "wayfare" in me.abilities:
        homes = {side.home for side in world.others(world.active)}
        found |= set(BASES) - homes - world.enemy_spaces(world.active)
    return found


# vesna.riverwalk
def _crosses(world, unit, origin, target):
    me = world.me
    if unit == "worker":
        return "swim" in me.abilities
    if "burrow" in me.abilities and {origin, target} & tunnels(me):
        return True
    if "riverwalk" in me.abilities and me.faction == "vesna":
        return any({origin, target} & side.sites for side in world.sides)
    onto = FACTIONS[me.faction].get("riverwalk_onto", ())
    return "riverwalk" in me.abilities and terrain(target) in onto


# fenris.fanatical
def steps(world, unit, origin):
    """Each space that one step reaches, with the ability that it takes if it is not free."""
    me, enemies = world.me, world.enemy_spaces(world.active)
    free, dear = set(), {}
    for target in touching(origin):
        if frozenset((origin, target)) not in RIVERS or _crosses(world, unit, origin, target):
            free.add(target)
        elif unit != "worker" and "toka" in me.abilities and "toka" not in world.used:
            dear[target] = "toka"
    if origin in tunnels(me):
        free |= tunnels(me)
    if unit == "worker":
        if origin in LAKES or origin in enemies:
            return {}
        barred = LAKES | enemies
    else:
        free |= _fighter_links(world, origin)
        if "fanatical" in me.abilities:
            dear |= dict.fromkeys(world.lying - touching(origin), "fanatical")
        barred = set() if {"seaworthy", "submerge", "suiton"} & set(me.abilities) else LAKES
    ways = dear | dict.fromkeys(free)
    return {target: ways[target] for target in set(ways) - barred - {origin}}


def _abandons(world, space):
    me = world.me
    workers_left = space in me.where("worker") and space not in me.where("mech")
    goods_left = world.goods_on(space) and space not in me.fighters
    return space in LAKES and (workers_left or goods_left)


def set_trap(world, seat, space, armed):
    traps = [(at, cost, armed if at == space else was) for at, cost, was in world.sides[seat].traps]
    return world.change(seat, traps=tuple(traps))


# automa.traps
def spring(world, space):
    """What an opponent's token does to a unit of the player on turn."""
    world = influence.enter(world, world.active, space)
    for seat, side in enumerate(world.sides):
        for at, penalty, armed in side.traps:
            if at == space and armed and seat != world.active:
                world = set_trap(world, seat, space, False)
                if penalty == "popularity" and world.me.is_automa:
                    return {world}
                if penalty != "cards":
                    loss = {"popularity": 2, "power": 3, "coins": 4}[penalty]
                    return {adjust(world, world.active, penalty, -loss)}
                worlds = {world}
                for _ in range(min(2, len(world.me.hand))):
                    worlds = then(worlds, discard_any, world.active)
                return worlds
    return {world}


def use_tokens(world, unit, space):
    """What Albion, Togawa and Fenris may do where a unit has come to rest."""
    me, seat, worlds = world.me, world.active, {world}
    if unit != "worker" and "shinobi" in me.abilities:
        worlds.add(set_trap(world, seat, space, True))
    if unit == "character" and space in set(TERRITORIES) - world.marked():
        worlds |= influence.place(world, space)
        if "exalt" in me.abilities and len(me.flags) < 4:
            worlds.add(world.add(seat, "flags", space))
        if "maifuku" in me.abilities:
            for penalty in set(ASSETS) - {penalty for _, penalty, _ in me.traps}:
                worlds.add(world.add(seat, "traps", (space, penalty, True)))
    return worlds


# automa.spoils
def spoils(world, loser, space):
    """What appears where the player on turn has driven the Automa off."""
    if not world.sides[loser].is_automa or not world.solo.top or terrain(space) not in YIELDS:
        return world
    count = AUTOMA["cards"][str(world.solo.top)]["resources"]
    return world.put(space, [YIELDS[terrain(space)]] * count)


def _come_to_rest(world, unit, origin, target, cargo):
    for seat, side in enumerate(world.sides):
        if seat != world.active and target in side.fighters:
            return {world._replace(attacks=plus(world.attacks, (unit, origin, target, cargo)))}
        if seat != world.active and target in side.where():
            workers = side.where().count(target)
            world = adjust(world, world.active, "popularity", -workers)
            world = spoils(send_home(world, seat, target)._replace(routed=True), seat, target)
            return then(influence.horrify(world, seat, workers), use_tokens, unit, target)
    return use_tokens(world, unit, target)


def _pay_for(world, toll, target):
    if toll == "fanatical":
        return influence.give_back(world, target)
    return world._replace(used=plus(world.used, toll)) if toll else world


def _stops(world, unit):
    seat = world.active
    stops = world.enemy_spaces(seat) | world.enemy_traps(seat) | influence.stopping(world, seat)
    return stops | world.tokens if unit == "character" else stops


def _journeys(world, moved, unit, origin, steps_left):
    """Yields (world, moved), where `moved` has a (kind, space) for each unit that had its move."""
    seat, me = world.active, world.me
    passengers = me.where("worker").count(origin) if unit == "mech" else 0
    tired = moved.count(("worker", origin))
    loads = sub_bags(world.goods_on(origin) + ["worker"] * passengers)
    for target, toll in steps(world, unit, origin).items():
        for cargo in loads:
            after = transport(world, seat, (unit, *cargo), origin, target)
            if _abandons(after, origin):
                continue
            after = _pay_for(after, toll, target)
            rested = then(spring(after, target), _come_to_rest, unit, origin, target, cargo)
            aboard = cargo.count("worker")
            # The workers aboard may be any of those there, moved already or not.
            for lifted in range(tired + 1) if aboard else [0]:
                if aboard and not 0 <= aboard - lifted <= passengers - tired:
                    continue
                marks = minus(moved, *[("worker", origin)] * lifted)
                marks = plus(marks, *[("worker", target)] * lifted)
                for result in rested:
                    yield result, plus(marks, (unit, target))
                if steps_left > 1 and target not in _stops(after, unit):
                    yield from _journeys(after, marks, unit, target, steps_left - 1)


def _range(me, unit):
    fast = unit != "worker" and "speed" in me.abilities
    return (2 if fast else 1) + (1 if me.section == "factory" else 0)


def unit_move(world, unit, origin):
    return {after for after, _ in _journeys(world, (), unit, origin, _range(world.me, unit))}


def reach(world, unit, origin, steps_left):
    """Where a fighter's move could end."""
    found = set()
    for target, toll in steps(world, unit, origin).items():
        found.add(target)
        after = _pay_for(transport(world, world.active, [unit], origin, target), toll, target)
        if steps_left > 1 and target not in _stops(after, unit):
            found |= reach(after, unit, target, steps_left - 1)
    return found


def units_allowed(me):
    if me.section == "factory":
        return 1
    return 3 if "move" in me.upgrades else 2


def move_action(world):
    """Every outcome of a Move in which at least one unit moves."""
    outcomes, frontier = set(), {(world, ())}
    for _ in range(units_allowed(world.me)):
        frontier = {
            result
            for now, moved in frontier
            for unit, origin in set(minus(now.me.units, *moved))
            for result in _journeys(now, moved, unit, origin, _range(now.me, unit))
        }
        outcomes |= {now for now, _ in frontier}
    return outcomes


def wind_up(world):
    return after_move(world) if what_follows(world) in ("bottom", "end") else {world}


def what_follows(world):
    """The name of the phase that comes when no more units move and no combat is under way."""
    me = world.me
    if world.over:
        return "over"
    if set(me.fighters) & world.enemy_spaces(world.active):
        return "battle"
    if me.character in world.tokens:
        return "reveal"
    if me.character == FACTORY and not me.had_factory_card:
        return "factory"
    return "end" if me.section == "factory" else "bottom"
