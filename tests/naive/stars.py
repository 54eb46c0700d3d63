"""The stars, on each track, and the end."""

from .basics import adjust, controlled, transport
from .world import minus, then


def _places(text):
    return [tuple(place.split("/")) for place in text.split()]


STANDARD = _places("upgrades mechs structures recruits workers objective popularity power")
STANDARD += _places("combat combat")
WAR = _places(
    "upgrades/structures mechs recruits objective combat combat combat combat power cards"
)
PEACE = _places("upgrades structures mechs/recruits workers objective objective popularity")
PEACE += _places("encounters factory resources")
TILES = STANDARD + _places("combat combat cards encounters factory resources")
AUTOMA = _places("combat combat power") + _places("tracker") * 6


# war.track, peace.track, triumph.tiles, triumph.saxony, automa.stars
def places(world, seat):
    side = world.sides[seat]
    if side.is_automa:
        return AUTOMA
    track = [(goal,) for goal in world.goals] or STANDARD
    track = (
        WAR if "war-track" in world.modules else PEACE if "peace-track" in world.modules else track
    )
    if "dominate" in side.abilities:
        # Only the cards that Saxony holds limit its objective stars.
        return track + _places("objective" if track is PEACE else "objective combat") * 6
    return track


def free_places(world, seat, goal):
    taking = [place for place in places(world, seat) if goal in place]
    stars = {goal, *(star for place in taking for star in place)}
    return len(taking) - sum(star in stars for star in world.sides[seat].stars)


# rivals.locked
def supply(side):
    return 6 - len(side.stars) - len(side.rivals)


def can_place(world, seat, goal):
    return free_places(world, seat, goal) > 0 and supply(world.sides[seat]) > 0


# goal.encounters, goal.resources
def goals_reached(world, seat):
    side = world.sides[seat]
    counts = {
        "upgrades": len(side.upgrades) - 6,
        "mechs": len(side.where("mech")) - 4,
        "structures": len(side.structures) - 4,
        "recruits": len(side.recruits) - 4,
        "workers": len(side.where("worker")) - 8,
        "popularity": side.popularity - (13 if "peace-track" in world.modules else 18),
        "power": side.power - 16,
        "encounters": side.encounters - 3,
        "resources": len(world.goods_on(*controlled(world, seat))) - 16 if world.modules else -1,
    }
    return [goal for goal, beyond in counts.items() if beyond >= 0]


# automa.end
def _place(world, seat, goals):
    for goal in goals:
        if can_place(world, seat, goal):
            world = world.add(seat, "stars", goal)
            if len(world.sides[seat].stars) == 6:
                return {end(world)}
    return {world}


def place_stars(world, seat, *deeds):
    return _place(world, seat, [*deeds, *goals_reached(world, seat)])


def before_the_dials(world, seat):
    return _place(world, seat, [x for x in goals_reached(world, seat) if x != "resources"])


# rivals.win, rivals.rival
def combat_star(world, seat, beaten):
    """From the supply, or from a base."""
    side, worlds = world.sides[seat], {world}
    if side.rivals and free_places(world, seat, "combat") > 0:
        taken = {name: world.change(seat, rivals=minus(side.rivals, name)) for name in side.rivals}
        if beaten in taken:
            worlds = {adjust(taken[beaten], seat, "coins", 5)}
        else:
            worlds = set(taken.values()) | (worlds if supply(side) else set())
    return then(worlds, place_stars, seat, "combat")


def after_move(world):
    """Control has changed hands, so everybody looks at their goals."""
    worlds, size = {world}, len(world.sides)
    for later in range(size) if world.modules else ():
        worlds = then(worlds, place_stars, (world.active + later) % size)
    return worlds


def _hand_on(world):
    return {world._replace(active=(world.active + 1) % len(world.sides), used=(), routed=False)}


# goal.cards, goal.factory
def end_turn(world):
    last = {"cards": len(world.me.hand) >= 8, "factory": world.me.had_factory_card}
    return then(_place(world, world.active, [goal for goal in last if last[goal]]), _hand_on)


def end(world):
    for unit, origin, target, cargo in world.attacks:
        back = world.me.home if origin in world.enemy_spaces(world.active) else origin
        world = transport(world, world.active, (unit, *cargo), target, back)
    return world._replace(over=True, attacks=(), used=(), routed=False)
