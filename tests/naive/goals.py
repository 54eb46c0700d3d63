"""Objectives and the score."""

from itertools import pairwise, permutations

from .basics import controlled
from .stars import can_place, place_stars
from .world import (
    BASES,
    ENCOUNTERS,
    FACTORY,
    LAKES,
    RESOURCES,
    TERRITORIES,
    TUNNELS,
    minus,
    of_terrain,
    terrain,
    then,
    touching,
)


def objectives_met(world):
    """The cards whose condition holds for the player on turn."""
    me, mine = world.me, controlled(world, world.active)
    workers, mechs, goods = me.where("worker"), me.where("mech"), world.goods_on(*mine)
    pieces, here = me.where() + list(me.sites), me.character
    piles = [world.goods_on(space) for space in mine]
    conditions = {
        1: len(mine & of_terrain("mountain")) >= 3,
        2: len(mine & TUNNELS) >= 3,
        3: len(mine & of_terrain("farm")) >= 3,
        4: len(mine & of_terrain("tundra")) >= 3,
        5: FACTORY in mine and me.power == max(side.power for side in world.sides),
        6: me.power >= 7 and world.routed,
        7: me.factory_card and mechs and len(workers) <= 3,
        8: me.coins <= 2 and len(workers) >= 4 and me.popularity >= 7,
        9: any(len(pile) >= 9 and len(set(pile)) == 4 for pile in piles),
        10: len(mine & of_terrain("forest")) >= 3,
        11: len(mine & of_terrain("village")) >= 3,
        12: me.coins >= 20,
        13: any(pieces.count(space) >= 6 for space in TERRITORIES),
        14: me.upgrades and mechs and me.structures and me.recruits and len(set(goods)) == 4,
        15: len(workers) == len(me.recruits),
        16: here in TERRITORIES
        and mechs.count(here) == workers.count(here) == 1
        and len(world.goods_on(here)) >= 5,
        17: not me.factory_card and len(mine & touching(FACTORY)) >= 2,
        18: me.power == 0 and me.popularity >= 13 and len(workers) >= 5,
        19: any(len(mine & touching(lake)) >= 5 for lake in LAKES),
        20: len(me.structures) >= 3 and me.popularity >= 7 and not mechs,
        21: any(goods.count(kind) >= 9 for kind in RESOURCES),
        22: me.factory_card and not me.upgrades,
        23: len(me.hand) >= 8 and "combat" in me.stars,
        24: any(workers.count(space) >= 5 for space in touching(FACTORY)),
        25: me.popularity <= 3 and me.power >= 13 and len(mechs) >= 2,
        26: {"farm", "forest", "mountain", "tundra", "village"} <= set(map(terrain, workers)),
        27: len(me.sites - touching(me.home)) >= 3,
    }
    return {card for card, holds in conditions.items() if holds}


# triumph.no-tile
def revealable(world):
    return objectives_met(world) if can_place(world, world.active, "objective") else set()


# peace.objectives
def _draw_objective(world):
    me, deck = world.me, world.objective_deck
    if "dominate" not in me.abilities and me.stars.count("objective") == 2:
        return {world}
    return {
        world._replace(objective_deck=minus(deck, card)).add(world.active, "objectives", card)
        for card in deck
    } or {world}


def reveal(world, card):
    peace = "peace-track" in world.modules
    kept = minus(world.me.objectives, card) if peace or "dominate" in world.me.abilities else ()
    worlds = place_stars(world.change(world.active, objectives=kept), world.active, "objective")
    return then(worlds, _draw_objective) if peace else worlds


def _is_a_row(spaces):
    points = [(TERRITORIES[space]["x"], TERRITORIES[space]["y"]) for space in spaces]
    gaps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(points)}
    return len(gaps) <= 1 and all(b in touching(a) for a, b in pairwise(spaces))


#: Two touching territories, and the two that touch both.
DIAMONDS = [
    {one, other} | both
    for one in TERRITORIES
    for other in touching(one)
    if len(both := touching(one) & touching(other)) == 2
]
BY_TWO, BY_THREE = (2, 4, 6, 9), (3, 6, 9, 9)
#: For seven of the eight further tiles: the groups, of which the best counts, and what 1 to 4 pay.
MORE_TILES = {
    "near-base-or-factory": ([touching(FACTORY).union(*map(touching, BASES))], BY_THREE),
    "near-one-lake": ([touching(lake) for lake in LAKES], BY_TWO),
    "on-villages": ([of_terrain("village")], BY_THREE),
    "on-mountains-and-forests": ([of_terrain("mountain") | of_terrain("forest")], BY_TWO),
    "on-encounters": ([ENCOUNTERS], BY_THREE),
    "in-a-diamond": (DIAMONDS, (2, 3, 4, 9)),
    "near-one-encounter": ([touching(space) for space in ENCOUNTERS], BY_TWO),
}


# tiles.more
def structure_bonus(tile, sites, everybodys):
    if tile == "apart":
        return (0, 2, 4, 6, 6)[sum(not touching(site) & everybodys for site in sites)]
    if tile in MORE_TILES:
        groups, coins = MORE_TILES[tile]
        return (0, *coins)[max(len(sites & group) for group in groups)]
    near = {space for site in sites for space in touching(site)}
    rows = [row for size in range(5) for row in permutations(sites, size) if _is_a_row(row)]
    count, needed = {
        "near-tunnels": (len(near & TUNNELS), (1, 2, 4, 6)),
        "near-lakes": (len(near & LAKES), (1, 2, 4, 6)),
        "near-encounters": (len(near & ENCOUNTERS), (1, 2, 4, 6)),
        "on-tunnels": (len(sites & TUNNELS), (1, 2, 3)),
        "in-a-row": (max(map(len, rows)), (1, 2, 3, 4)),
        "on-farms-and-tundras": (
            sum(terrain(s) in ("farm", "tundra") for s in sites),
            (1, 2, 3, 4),
        ),
    }[tile]
    earned = [coins for least, coins in zip(needed, (2, 4, 6, 9), strict=False) if count >= least]
    return max(earned, default=0)


# automa.score, influence.score
def _breakdown(world, seat):
    side, mine = world.sides[seat], controlled(world, seat)
    mine |= side.armed - {space for other in world.others(seat) for space in other.sites}
    territories = sum(3 if space == FACTORY else 1 for space in mine)
    territories += len(set(side.flags) & mine - touching(side.home))
    resources = 0 if side.is_automa else len(world.goods_on(*mine))
    built = {space for each in world.sides for space in each.sites}
    rates = (3, 2, 1) if side.popularity <= 6 else (4, 3, 2) if side.popularity <= 12 else (5, 4, 3)
    meanders = "meander" in side.abilities and len(world.sides) >= 6
    earned = {
        "coins": side.coins,
        "for_stars": rates[0] * len(side.stars),
        "for_territories": rates[1] * territories,
        "for_resources": rates[2] * (resources // 2),
        "structure_bonus": structure_bonus(world.tile, side.sites, built) if world.tile else None,
        "encounter_bonus": 3 * len(mine & ENCOUNTERS) if meanders else 0,
    }
    gross = sum(coins or 0 for coins in earned.values())
    return earned | {
        "faction": side.faction,
        "total": max(0, gross - side.influence) - side.bid + side.adjustment,
        "influence": min(gross, side.influence),
        "bid": side.bid,
        "adjustment": side.adjustment,
        "resigned": side.resigned,
        "popularity": side.popularity,
        "stars": len(side.stars),
        "territories": territories,
        "resources": resources,
    }


def standings(world):
    """For each seat, what ranks it: staying to the end, the total, then each tie-break."""
    keys = []
    for seat, side in enumerate(world.sides):
        row = _breakdown(world, seat)
        pieces = len(side.where("worker", "mech")) + len(side.structures)
        later = [row[name] for name in ("popularity", "resources", "territories", "stars")]
        keys.append((not side.resigned, row["total"], pieces, side.power, *later))
    return keys


def score(world):
    keys = standings(world)
    best_first = sorted(keys, reverse=True)
    rows = [
        _breakdown(world, seat) | {"place": best_first.index(key) + 1}
        for seat, key in enumerate(keys)
    ]
    return sorted(rows, key=lambda row: row["place"])
