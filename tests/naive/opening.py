"""What the modules do to the setup."""

from itertools import combinations, combinations_with_replacement

from .world import AUTOMA, BASES, FACTIONS, MATS

VESNA_TOKENS = {"artillery", "camaraderie", "disarm", "peoples-army", "ronin", "scout", "seaworthy"}
VESNA_TOKENS |= {"shield", "submerge", "suiton", "sword", "township", "underpass", "wayfare"}
TRACKS = {"war-track", "peace-track", "triumph-tiles"}


# fenris.modules
def go_together(modules):
    named = set(modules)
    if named & {"automa", "long-reach"}:
        return not named & {*TRACKS, "rivals", "fenris", "vesna"}
    return len(named & TRACKS) <= 1 and not {"rivals", "peace-track"} <= named


# automa.setup, fenris.start, vesna.start, vesna.factory-cards, peace.setup
def start(world, seat):
    """What a player has once all is dealt."""
    side = world.sides[seat]
    faction, mat = FACTIONS[side.faction], MATS["player_mats"].get(side.mat, AUTOMA["start"])
    workers = [("worker", space) for space in BASES[side.home]["starting_workers"]]
    third = side.faction == "saxony" and "peace-track" in world.modules
    return {
        "power": faction["power"],
        "coins": mat["coins"],
        "popularity": mat["popularity"],
        "units": (("character", side.home), *workers),
        "influence": 16 if side.faction == "fenris" else 0,
        "hand": faction["combat_cards"],
        "objectives": 0 if side.is_automa else 2 + third,
        "own_cards": 3 if side.faction == "vesna" else 0,
    }


# fenris.base
def turn_order(world):
    """The lowest mat starts, or the Automa's opponent. Play follows the bases clockwise."""
    ring = sorted(world.sides, key=lambda side: list(BASES).index(side.home))
    humans = [side for side in ring if not side.is_automa]
    first = ring.index(min(humans, key=lambda side: MATS["player_mats"][side.mat]["number"]))
    return tuple(ring[first:] + ring[:first])


# vesna.abilities, vesna.tokens
def vesnas_choices(drawn):
    kept = [(), ("riverwalk",), ("speed",), ("riverwalk", "speed")]
    return {frozenset((*own, *new)) for own in kept for new in combinations(drawn, 4 - len(own))}


# rivals.declare
def declarations(world, seat):
    """Each way for a player to put stars on bases."""
    others = sorted(side.faction for side in world.others(seat))
    most = 4 if "war-track" in world.modules else 2
    return {
        each for size in range(most + 1) for each in combinations_with_replacement(others, size)
    }
