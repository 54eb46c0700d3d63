"""A made-up module. docs/extending.md quotes it."""

from scythe_rules import Ability, Ending, Faction, Star, Terrain
from scythe_rules.components import BOARD, FactionMat
from scythe_rules.model.declarations import EndingRule, Goal, Track
from scythe_rules.model.module import Module
from scythe_rules.model.ruleset import register
from scythe_rules.model.traits import AbilityRule, Traits
from scythe_rules.rules.moving.links import network
from scythe_rules.rules.stars import TRACK


def between_forests(state, player, origin):
    return network(state.board.of(Terrain.FOREST), origin)


TRAILS = AbilityRule(Ability.add("trails"), "toy.trails", Traits(links=(between_forests,)))

RANGERS = FactionMat(
    Faction.add("rangers"),
    power=2,
    cards=1,
    ability=Ability.COERCION,
    mechs=(TRAILS.name, Ability.SPEED, Ability.ARTILLERY, Ability.SCOUT),
)

RICHES = Goal(Star.add("riches"), 12, lambda state, player: player.coins, last=True)
LONGER_TRACK = Track((*TRACK.places, (RICHES.star,)))

WINTER = EndingRule(Ending.add("winter"), lambda state: state.round > 15)

FLOODED = BOARD.with_terrain({"B4": "lake", "C4": "forest"})

ENGLISH = {
    "names": {"rangers": "Rangers", "trails": "Trails"},
    "words": {"rangers": [], "trails": [], "riches": []},
    "messages": {
        "about-trails": "Your character and mechs step from any forest to any other.",
        "ending-winter": "winter has come",
    },
}

register(
    Module(
        "toy",
        abilities=(TRAILS,),
        factions=(RANGERS,),
        goals=(RICHES,),
        track=LONGER_TRACK,
        endings=(WINTER,),
        board=FLOODED,
        texts={"en": ENGLISH},
    )
)
