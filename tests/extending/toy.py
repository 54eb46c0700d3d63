"""A made-up module. docs/extending.md quotes it."""

from typing import ClassVar

import attrs

from scythe_rules import extending as ex


def between_forests(state, player, origin):
    return ex.network(state.board.of(ex.Terrain.FOREST), origin)


TRAILS = ex.AbilityRule(ex.Ability.add("trails"), "toy.trails", ex.Traits(links=(between_forests,)))
CAMP = ex.Job.add("camp")
CAMPER = ex.AbilityRule(ex.Ability.add("camper"), "toy.camp", ex.Traits(after_move=(CAMP,)))
MECHS = (TRAILS.name, ex.Ability.SPEED, ex.Ability.ARTILLERY, ex.Ability.SCOUT)
RANGERS = ex.FactionMat(ex.Faction.add("rangers"), 2, 1, CAMPER.name, MECHS)

RICHES = ex.Goal(ex.Star.add("riches"), 12, lambda state, player: player.coins, last=True)
WINTER = ex.EndingRule(ex.Ending.add("winter"), lambda state: state.round > 15)


@attrs.frozen
class Camps(ex.Part):
    count: int
    FACTS: ClassVar = {"camps": int}

    @classmethod
    def start(cls, game, facts):
        return cls(sum(n for each in facts for n in each.get("camps", ())))

    def facts(self, state, seat):
        return {"camps": (self.count,)} if state.players[seat].faction is RANGERS.name else {}


@attrs.frozen
class Camped(ex.Event):
    amount: int


CAMPING = ex.new_phase("camping")
PITCH = ex.new_verb("camp", "camp {}", "amount")


def offer(state, task):
    return (*ex.moves_of(PITCH, (1, 2)), ex.PASS)


def pitch(game, amount):
    ex.keep(game, Camps(ex.part_of(game, Camps).count + 1))
    game.report(Camped(game.on_turn, amount))
    ex.gain(game, game.active, ex.Asset.COINS, amount)
    ex.answer(game)


RULES = (
    ex.question(CAMP, CAMPING, offer).within(),
    ex.Action(PITCH, (CAMPING,), pitch, lambda *_: ex.Reason("toy.camp"), "toy.camp"),
)


@ex.node
class Camping(ex.Note):
    PATTERN = ex.pattern("camp", ex.NUMBER)
    VERBS, PHASES = (PITCH,), (CAMPING,)
    amount: int


ex.declare_facts(ex.FactForm("camps", ex.pattern(ex.NUMBER), "facts.camps"))

ENGLISH = {
    "names": {"rangers": "Rangers", "trails": "Trails", "camper": "Camper"},
    "words": {word: [] for word in ("rangers", "trails", "riches", "camp", "camps")},
    "messages": {
        "about-trails": "Your character and mechs step from any forest to any other.",
        "about-camper": "After each Move you may camp, for up to 2 coins.",
        "toy.camp": "Only the Rangers camp, after a Move and for up to 2 coins.",
        "do-camp": "camp, for {a:coin|coins}",
        "phase-camping": "camp",
        "event-camped": "{faction} camp for {amount:coin|coins}.",
        "ending-winter": "winter has come",
    },
}
ex.register(
    ex.Module(
        "toy",
        abilities=(TRAILS, CAMPER),
        factions=(RANGERS,),
        goals=(RICHES,),
        track=ex.Track((*ex.TRACK.places, (RICHES.star,))),
        endings=(WINTER,),
        board=ex.BOARD.with_terrain({"B4": "lake", "C4": "forest"}),
        part=Camps,
        rules=RULES,
        moves=(ex.family(PITCH, (1, 2)),),
        kinds=(Camped,),
        texts={"en": ENGLISH},
    )
)
