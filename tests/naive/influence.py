"""Fenris's Influence tokens."""

from .world import FACTORY, LAND, TERRITORIES


def _hold(world, seat, more):
    return world.change(seat, influence=world.sides[seat].influence + more)


def _lay(world, space):
    return _hold(world, world.active, -1)._replace(lying=world.lying | {space})


# influence.place, influence.free
def place(world, space):
    """What may follow when the character of the player on turn has come to rest."""
    me = world.me
    if "influence" not in me.abilities or not me.influence:
        return {world}
    if space not in set(TERRITORIES) - world.marked():
        return {world}
    first = _lay(world, space)
    occupied = {at for side in world.sides for at in side.where()}
    others = LAND - {FACTORY} - occupied - first.marked() if me.influence > 1 else ()
    return {world, first, *(_lay(first, other) for other in others)}


# influence.own
def stopping(world, seat):
    return set() if world.sides[seat].faction == "fenris" else set(world.lying)


# influence.take
def enter(world, seat, space):
    if space not in stopping(world, seat):
        return world
    return _hold(world, seat, 1)._replace(lying=world.lying - {space})


def give_back(world, space):
    """Fanatical."""
    fenris = [side.faction for side in world.sides].index("fenris")
    return _hold(world, fenris, 1)._replace(lying=world.lying - {space})


# fenris.horrify
def horrify(world, victim, units):
    me = world.me
    most = min(units, me.influence) if "horrify" in me.abilities and me.faction == "fenris" else 0
    return {_hold(_hold(world, world.active, -count), victim, count) for count in range(most + 1)}
