"""Costs and gains: the top and bottom actions, encounters and Factory cards."""

from itertools import combinations, combinations_with_replacement, product

from . import influence
from .basics import adjust, controlled, discard_any, gain_up_to, transport
from .moving import spring, use_tokens
from .stars import place_stars
from .world import (
    ASSETS,
    BOTTOMS,
    CARDS,
    FACTIONS,
    FACTORY,
    LAND,
    MATS,
    RESOURCES,
    TERRITORIES,
    YIELDS,
    minus,
    plus,
    sub_bags,
    terrain,
    then,
    touching,
)

BOXES = {"move": 2, "gain": 1, "power": 2, "cards": 1, "popularity": 1, "produce": 2}


def columns(side):
    return MATS["player_mats"][side.mat]["sections"]


def _pay_token(world, kind):
    """One resource of a cost: a token, or a card by Coercion."""
    mine = controlled(world, world.active)
    worlds = {
        world._replace(goods=minus(world.goods, token))
        for token in set(world.goods)
        if token[0] in mine and token[1] == kind
    }
    if "coercion" in world.me.abilities and "coercion" not in world.used:
        worlds |= discard_any(world._replace(used=plus(world.used, "coercion")), world.active)
    return worlds


def _pay_one(world, name, price):
    if name == "cards":
        assert price == 1
        return discard_any(world, world.active)
    if name in ASSETS:
        enough = getattr(world.me, name) >= price
        return {adjust(world, world.active, name, -price)} if enough else set()
    bills = {
        "any_resources": combinations_with_replacement(RESOURCES, price),
        "different_resources": combinations(RESOURCES, price),
    }.get(name, [[name] * price])
    paid = set()
    for bill in bills:
        worlds = {world}
        for kind in bill:
            worlds = then(worlds, _pay_token, kind)
        paid |= worlds
    return paid


def pay(world, cost):
    """Every way to pay in full: none, if the player cannot."""
    worlds = {world}
    for name, price in cost.items():
        worlds = then(worlds, _pay_one, name, price)
    return worlds


def _yield(world, space, most):
    """Up to `most` of what a territory makes."""
    if terrain(space) == "village":
        return {world} | then(_add_workers(world, [space], most) - {world}, spring, space)
    return {world.put(space, [YIELDS[terrain(space)]] * count) for count in range(most + 1)}


def _add_workers(world, spaces, most):
    room = 8 - len(world.me.where("worker"))
    return {world} | {
        world.add(world.active, "units", *[("worker", space)] * count)
        for space in spaces
        for count in range(min(most, room) + 1)
    }


def produce(world, count, mill):
    makers = world.me.where("worker") + ([mill] if mill else [])
    able = set(makers) & controlled(world, world.active) & LAND - {FACTORY}
    results = set()
    for chosen in sub_bags(able - {mill}, count):
        worlds = {world}
        for space in set(chosen) | (able & {mill}):
            worlds = then(worlds, _yield, space, makers.count(space))
        results |= worlds
    return results


def _upgrade(world):
    me, seat = world.me, world.active
    return {
        world.add(seat, "upgrades", box).add(seat, "discounts", column["bottom"])
        for box, column in product(BOXES, columns(me))
        if box not in me.upgrades and me.discounts.count(column["bottom"]) < column["upgrade_slots"]
    }


# slots.four
def _deploy(world, spaces):
    left = set(world.me.slots) - set(world.me.abilities)
    return {
        world.add(world.active, "abilities", ability).add(world.active, "units", ("mech", space))
        for ability, space in product(left, spaces & LAND)
    }


def _build(world, spaces):
    left = [kind for kind in ("monument", "mill", "mine", "armory") if not world.me.site(kind)]
    free = spaces & LAND - {space for side in world.sides for space in side.sites}
    return {world.add(world.active, "structures", pair) for pair in product(left, free)}


# fenris.recruits
def _enlist(world):
    me, seat, worlds = world.me, world.active, set()
    for recruit, bonus in product(set(BOTTOMS) - set(me.recruits), set(ASSETS) - set(me.bonuses)):
        enlisted = world.add(seat, "recruits", recruit).add(seat, "bonuses", bonus)
        most = FACTIONS[me.faction].get("bonuses", {}).get(bonus, 2)
        worlds |= gain_up_to(enlisted, seat, bonus, most)
    return worlds


def _airlift(world, origin):
    taken = {at for side in world.sides for at in [*side.where(), *side.sites, *side.armed]}
    there = [kind for kind, at in world.me.units if at == origin] + world.goods_on(origin)
    return {
        influence.enter(transport(world, world.active, load, origin, target), world.active, target)
        for load, target in product(sub_bags(there), touching(origin) & LAND - taken)
        if set(load) & {"character", "mech", "worker"}
    }


def gain(world, name, amount, here=None):
    """All of a gain, less, or nothing. It arrives `here`, or else with a worker."""
    spaces = {here} if here else set(world.me.where("worker")) & set(TERRITORIES)
    if name in ASSETS:
        return gain_up_to(world, world.active, name, amount)
    if name in (*RESOURCES, "any_resources"):
        bags = sub_bags((RESOURCES if name == "any_resources" else (name,)) * amount, amount)
        return {world} | {world.put(space, bag) for space, bag in product(spaces, bags)}
    mechs = set(world.me.where("mech")) & set(TERRITORIES)
    return {world} | {
        "workers": lambda: _add_workers(world, spaces, amount),
        "worker_with_mech": lambda: _add_workers(world, mechs, amount),
        "produce": lambda: produce(world, amount, None),
        "upgrade": lambda: _upgrade(world),
        "deploy": lambda: _deploy(world, spaces),
        "build": lambda: _build(world, spaces),
        "enlist": lambda: _enlist(world),
        "airlift": lambda: _airlift(world, here),
        "look_at_one_opponents_cards": set,
    }[name]()


def _deal(world, deal, here=None):
    paid, results = pay(world, deal["pay"]), set()
    for gains in deal.get("gain_one_of") or [deal["gain"]]:
        worlds = paid
        for name, amount in gains.items():
            worlds = then(worlds, gain, name, amount, here)
        results |= worlds
    return then(results, place_stars, world.active)


def open_sections(me):
    sections = {"move", "bolster", "trade", "produce"}
    if "relentless" not in me.abilities:
        sections.discard(me.section)
    if "technophile" in me.abilities:
        return sections | {card for card in (*me.own_cards, me.factory_card) if card}
    return sections | ({"factory"} if me.factory_card and me.section != "factory" else set())


# vesna.technophile
def use_up(world, card):
    """Vesna picks one of her Factory cards as the turn's section."""
    me, world = world.me, world.change(world.active, section="factory")
    if card in me.own_cards:
        return {world.change(world.active, own_cards=minus(me.own_cards, card))}
    return {world.change(world.active, factory_card=None, past_factory=True)}


def top_action(world, action):
    """Every outcome of a top action other than Move. One of Vesna's cards goes by its number."""
    me, seat = world.me, world.active
    section = "move" if action == "gain" else action
    if section not in open_sections(me):
        return set()
    if isinstance(action, int):
        return then(use_up(world, action), _deal, CARDS["factory"][str(action)])
    world = world.change(seat, section=section)
    box = {name: amount + (name in me.upgrades) for name, amount in BOXES.items()}
    if action == "gain":
        return gain(world, "coins", box["gain"])
    if action == "factory":
        return _deal(world, CARDS["factory"][str(me.factory_card)])
    if action == "produce":
        workers = len(me.where("worker"))
        cost = {"power": workers >= 4, "popularity": workers >= 6, "coins": workers >= 8}
        worlds = then(pay(world, cost), produce, box["produce"], me.site("mill"))
        return then(worlds, place_stars, seat)
    if action == "bolster":
        gains = [{"power": box["power"]}, {"cards": box["cards"]}]
        extra = {"popularity": 1} if me.site("monument") else {}
    else:
        gains = [{"any_resources": 2}, {"popularity": box["popularity"]}]
        extra = {"power": 1} if me.site("armory") else {}
    return _deal(world, {"pay": {"coins": 1}, "gain_one_of": [each | extra for each in gains]})


def bottom_action(world, action):
    me, seat, size = world.me, world.active, len(world.sides)
    (column,) = [each for each in columns(me) if each["bottom"] == action]
    if column["top"] != me.section:
        return set()
    resource, bonus = BOTTOMS[action]
    worlds = pay(world, {resource: column["cost"] - me.discounts.count(action)})
    worlds = then(then(worlds, gain, action, 1), gain, "coins", column["coins"])
    for other in [seat, (seat + 1) % size, (seat - 1) % size][:size]:
        if action in world.sides[other].recruits:
            worlds = then(worlds, gain_up_to, other, bonus, 1)
        worlds = then(worlds, place_stars, other)
    return worlds


def _option(world, deal):
    return _deal(world, deal, world.me.character)


def _mark(world, began):
    """Flags and Traps after an encounter. An airlifted character arrives as after a move."""
    here = world.me.character
    on_old_trap = here == began and any(space == here for space, _, _ in world.me.traps)
    return {world} if on_old_trap else use_tokens(world, "character", here)


def _count_token(world):
    if not world.goals and not {"war-track", "peace-track"} & set(world.modules):
        return {world}
    return place_stars(world.change(world.active, encounters=world.me.encounters + 1), world.active)


def encounter(world, card, first):
    """Every outcome of an encounter that begins with the option numbered `first`."""
    deals = dict(enumerate(CARDS["encounters"][str(card)], 1))
    worlds = once = _option(world, deals.pop(first))
    if "meander" in world.me.abilities:
        for deal in deals.values():
            worlds = worlds | then(once, _option, deal)
    return then(then(worlds, _count_token), _mark, world.me.character)


def stated_encounter(world, deal):
    """From before the card is drawn, when its token still lies there."""
    world = world._replace(tokens=world.tokens - {world.me.character})
    return then(then(_option(world, deal), _count_token), _mark, world.me.character)


def take_factory_card(world, card):
    return {world.change(world.active, factory_card=card)._replace(offer=minus(world.offer, card))}
