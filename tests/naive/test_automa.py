"""The Automa's turns and combats have the same outcomes in the engine and in the naive rules."""

from itertools import count, product
from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Trap
from scythe_rules.testing import random_setup
from tests.modules import borrowing, game
from tests.rules import stocked

from . import automa
from .bridge import world_of
from .referee import Referee
from .world import AUTOMA, MATS


@pytest.fixture
def referee(effort):
    return Referee(effort, modules=None)


def about_to_draw(rng, faction, level, scheme, modules):
    """A generated position, with the whole deck to draw from."""
    human = rng.choice([each for each in MATS["factions"] if each != faction])
    pairs = [(human, "militant"), (faction, level)]
    for _ in count():
        stage = rng.choice(("early", "mid") if scheme == "I" else ("mid", "late"))
        setup = random_setup(rng, stage=stage, players=pairs, chance="explicit", modules=modules)
        own = setup.position.players[faction]
        if (own.facts["marker"] < AUTOMA["trackers"][level]["stars"][0]) == (scheme == "I"):
            break
    own = attrs.evolve(own, facts=own.facts | {"played": [], "fought": []})
    players = setup.position.players | {faction: own}
    position = attrs.evolve(setup.position, players=players, to_act=faction)
    if rng.random() < 0.5:
        # With a token nearly always in reach, the character's plain move would hardly come up.
        position = attrs.evolve(position, encounters=())
    state = attrs.evolve(setup, position=position).new_game()
    while state.phase != "automa":
        state = sr.apply(state, rng.choice(sr.legal_moves(state)))
    return state


@pytest.mark.parametrize("level", AUTOMA["trackers"])
def test_every_card_for_each_scheme_and_faction(referee, record_property, level):
    referee.expect(*(f"automa.{move}" for move in automa.UNITS), "no move", "the readings differ")
    referee.expect("tracker star", "combat star", "own past_factory")
    rng = Random(0)
    cases = list(product(MATS["factions"], ("I", "II")))
    for number, (faction, scheme) in enumerate(cases * 20):
        if number >= len(cases) * referee.effort and not referee.missing():
            break
        # The two readings in turn.
        modules = ["automa", *["long-reach", "slots"] * ((number + number // 2) % 2)]
        state = about_to_draw(rng, faction, level, scheme, modules)
        world = world_of(state)
        assert (automa.scheme(world), len(automa.deck(world))) == (scheme, 19)
        referee.check_offer(state)
        for move in sr.legal_moves(state):
            referee.check(state, move)
        for plan in sr.queries.decision(state).plans:
            referee.seen[plan.jump.rule if plan.jump else "no move"] += not plan.skipped
            if plan.jump and (name := plan.jump.rule.removeprefix("automa.")) != "tokens":
                assert attrs.astuple(plan.jump)[1:4] == automa.jump(world, name)
        short = automa.jump(world._replace(modules=()), "worker")
        referee.seen["the readings differ"] += short != automa.jump(world, "worker")
    referee.finish(record_property)


def test_turns_of_generated_games(referee, record_property):
    referee.expect("empty deck")
    for state in referee.states("automa", 40):
        referee.check_offer(state)
        referee.check(state, sr.legal_moves(state)[0])
        solo = world_of(state).solo
        referee.seen["empty deck"] += len(solo.played | solo.fought) == 19
    referee.finish(record_property)


def solo(human, level="automa", faction="nordic", against="polania", **facts):
    board = facts.pop("board", None)
    return game(**{against: human, faction: {"mat": level, "marker": 4, **facts}}, board=board)


ATTACK = "move; pick character at C3; step to B4; pass; fight at B4; dial 2; play no cards"
ITS_TURN = "skip trade; end turn; automa card"
HERE, FORT = {"character": "C3"}, {"mechs": ["B4"], "workers": ["B4", "A5"], "power": 0, "hand": []}
POWERFUL = {"mechs": ["B4"], "power": 9, "hand": [2, 3, 3, 5]}
FOUR_FLAGS = {"workers": ["A1", "A2"], "flags": ["G1", "G3", "G5", "G6"]}
SPRUNG = [Trap("A1", "power", False), Trap("G1", "coins", False), Trap("C1", "cards", False)]
#: For each: the game, the moves that are compared in turn, and what must come up.
SCENES = {
    "spoils of a combat": (solo(HERE, **FORT, played=[9]), ATTACK, ("goods", "combat star")),
    "no spoils after a shuffle": (solo(HERE, **FORT, played=list(range(1, 20))), ATTACK, ()),
    "spoils of a lone worker, and none on a lake or the Factory": (
        solo({**HERE, "abilities": ["submerge"]}, workers=["B4", "C4", "D4"], played=[5]),
        "move; pick mech at C3",
        ("goods",),
    ),
    "a beaten character": (solo(HERE, character="B4", power=0, hand=[]), ATTACK, ("combat star",)),
    "a beaten fighter of the hardest level": (solo(HERE, "ultimaszyna", **FORT), ATTACK, ()),
    "it wins in defence": (solo(HERE, **POWERFUL, board=stocked(B4=(1, 2))), ATTACK, ("goods",)),
    "it attacks on a lake": (
        solo(
            {
                "character": "C4",
                "workers": ["C4", "C4"],
                **borrowing("submerge", "scout", "artillery"),
            },
            **POWERFUL,
            board=stocked(C4=(1,)),
        ),
        f"{ITS_TURN} 17",
        ("borrowed scout", "borrowed artillery", "goods"),
    ),
    "a retreat from it": (
        solo({**HERE, **borrowing("seaworthy")}, **POWERFUL),
        f"{ITS_TURN} 17",
        ("borrowed seaworthy",),
    ),
    "a sixth star before its combat": (
        solo(
            {
                **HERE,
                "abilities": ["shield"],
                "power": 14,
                "workers": ["A1"] * 8,
                "stars": ["combat", "combat", "objective", "popularity"],
            },
            against="albion",
            **POWERFUL,
        ),
        f"{ITS_TURN} 17",
        ("sixth star",),
    ),
    "a sixth star from a recruit, before the tracker": (
        solo(
            {
                "power": 15,
                "workers": ["C1"] * 8,
                "recruits": [("upgrade", "coins")],
                "stars": ["combat", "combat", "objective", "popularity"],
            },
            marker=8,
        ),
        f"{ITS_TURN} 1",
        ("sixth star", "tracker star"),
    ),
    "its sixth star": (solo({}, marker=20), f"{ITS_TURN} 1", ("sixth star",)),
    **{
        f"a Trap for {penalty}": (
            solo({"traps": [Trap("C4", penalty)]}, against="togawa", hand=[2, 3, 4]),
            f"{ITS_TURN} 3; skip move; end turn; automa card 6",
            ("traps",),
        )
        for penalty in sr.Asset
    },
    "Togawa arms a Trap": (
        solo({}, faction="togawa", traps=SPRUNG, past_factory=1, board={"encounters": []}),
        f"{ITS_TURN} 14",
        ("traps",),
    ),
    "Togawa lays a Trap": (solo({}, faction="togawa"), f"{ITS_TURN} 14", ("traps",)),
    "Albion lays a Flag": (solo({}, faction="albion"), f"{ITS_TURN} 14", ("flags",)),
    "Albion has no Flag left": (
        solo({}, faction="albion", **FOUR_FLAGS),
        f"{ITS_TURN} 14",
        ("tokens",),
    ),
    "its character comes back first": (solo({}, character="off-board"), f"{ITS_TURN} 16", ()),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_scene(referee, record_property, name):
    referee.follow(*SCENES[name])
    referee.finish(record_property)
