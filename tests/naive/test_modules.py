"""The engine and the naive rules reach the same outcomes with any combination of modules.

Generated games give breadth. The scenes are for what they seldom reach.
"""

from itertools import combinations
from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Trap
from scythe_rules.model.ruleset import MODULES
from scythe_rules.testing import random_setup
from scythe_rules.testing.positions import _any_modules
from tests.modules import borrowing, game
from tests.rules import stocked
from tests.seeds import seeds

from . import moving, opening, stars
from .bridge import assert_same, explore, world_of
from .referee import Referee
from .test_goals import assert_same_score
from .world import LAKES, minus


@pytest.fixture
def referee(effort):
    return Referee(effort, modules=None)


def test_every_step(referee):
    links = "seaworthy township toka suiton shinobi wayfare submerge burrow"
    referee.expect(*(f"borrowed {name}" for name in [*links.split(), "rally", "leap", "fanatical"]))
    referee.expect("leap", "fanatical", "vesna's riverwalk")
    for state in referee.states("step"):
        now, world = state.movement.mover, world_of(state)
        offered = {move.space for move in sr.legal_moves(state) if move.verb == "step"}
        if offered or now.at not in LAKES:
            assert offered == set(moving.steps(world, now.unit, now.at)), world
            referee.compared += len(offered)
            for name, seat, ability in referee.unseen_abilities(world):
                lacking = world.change(seat, abilities=minus(world.sides[seat].abilities, ability))
                referee.seen[name] += offered != set(moving.steps(lacking, now.unit, now.at))
    assert referee.missing() == []


#: For each phase: how many states at least, and what must come up in them.
PHASES = {
    "section": (8, "own own_cards"),
    "move": (8, "own influence", "borrowed speed"),
    "battle": (40, "borrowed scout", "borrowed sword", "borrowed shield", "borrowed disarm"),
    "cards": (80, "death-ray", "own rivals", "solo"),
    "encounter": (4, "own encounters"),
    "factory": (5,),
    "bottom": (40, "cards star"),
}


@pytest.mark.parametrize("phase", PHASES)
def test_generated_games(referee, record_property, phase):
    least, *events = PHASES[phase]
    referee.expect(*events)
    for count, state in enumerate(referee.states(phase)):
        if count >= least * referee.effort and not referee.missing():
            break
        referee.check_offer(state)
        moves = sr.legal_moves(state)
        for move in Random(count).sample(moves, min(len(moves), 2 if phase == "cards" else 9)):
            referee.check(state, move)
    referee.finish(record_property)


def attack(unit, origin, target):
    return f"move; pick {unit} at {origin}; step to {target}; pass; fight at {target}"


WIN = "dial 0; play no cards; dial 0; play no cards"
FIGHT = f"{attack('character', 'C3', 'B4')}; {WIN}"
HERE, THERE = {"character": "C3"}, {"character": "B4"}
FIVE = {
    "stars": ["objective", "objective", "popularity", "factory", "resources"],
    "factory_card": 1,
}
MEET = "move; pick character at A1; step to B2; pass; encounter"
THREE_BUILT = {"structures": {"mill": "B4", "mine": "B5", "armory": "C5"}}
SIX_UPGRADES = list(
    zip(sr.Box, ["upgrade", "deploy", "deploy", "build", "enlist", "enlist"], strict=True)
)
#: For each: the game, the moves that are compared in turn, and what must come up.
SCENES = {
    "Toka with Coercion": (
        game(
            crimea={"character": "G3", "hand": [2], **borrowing("toka")},
            board=stocked(H1=(0, 0, 2)),
        ),
        "move; pick character at G3; step to F4; pass; build",
        ("borrowed toka", "coercion"),
    ),
    "Artillery with Ronin, either first": (
        game(
            saxony={**HERE, "power": 14, "mechs": ["F1", "F1"], **borrowing("artillery", "ronin")},
            nordic=THERE,
        ),
        attack("character", "C3", "B4"),
        ("borrowed artillery", "borrowed ronin", "power star"),
    ),
    "Shield's star before Artillery": (
        game(
            saxony=HERE, nordic={**THERE, "power": 14, **borrowing("shield", "artillery", "scout")}
        ),
        attack("character", "C3", "B4"),
        ("artillery", "borrowed shield", "borrowed scout", "power star"),
    ),
    "People's Army with Suiton, on a lake": (
        game(
            saxony={
                "character": "C4",
                **borrowing("peoples-army", "suiton"),
                "workers": ["C4"] * 2,
                "hand": [2, 2, 3, 3, 4, 5],
            },
            nordic={"character": "C3", "abilities": ["seaworthy"]},
            board={"to_act": "nordic"},
        ),
        f"{attack('character', 'C3', 'C4')}; dial 0; play no cards; dial 0; play 2 2 3 3 4",
        ("borrowed peoples-army", "borrowed suiton", "combat star"),
    ),
    "two who hold Wayfare": (
        game(
            crimea={"abilities": ["wayfare"]},
            nordic={**borrowing("wayfare"), "character": "albion-base"},
            fenris={},
        ),
        "move; pick mech at crimea-base",
        ("wayfare",),
    ),
    "Shinobi onto another's Trap": (
        game(
            saxony=borrowing("shinobi"),
            togawa={"traps": [Trap("C3", "coins"), Trap("A1", "power", False)]},
        ),
        "move; pick mech at saxony-base",
        ("borrowed shinobi",),
    ),
    "Underpass, then Township": (
        game(
            polania={
                **THERE,
                "workers": ["A1", "H1"],
                **borrowing("underpass", "township", "speed"),
            },
            nordic={"workers": ["A4", "F2"]},
        ),
        "move; pick mech at B4",
        ("borrowed underpass", "borrowed township"),
    ),
    "two Leaps by a Factory card": (
        game(
            fenris={**HERE, "abilities": ["leap"], "factory_card": 1},
            nordic={"workers": ["C5", "C5"]},
        ),
        "skip factory; move; pick mech at C3",
        ("leap",),
    ),
    "Fanatical, and a tunnel that spares the token": (
        game(
            fenris={**THERE, "abilities": ["fanatical"], "influence_at": ["C3", "E3", "G1", "G2"]}
        ),
        "move; pick mech at B4",
        ("fanatical", "own influence"),
    ),
    "another's Fanatical, and Speed stopped by a token": (
        game(
            saxony={**THERE, **borrowing("fanatical", "speed")},
            fenris={"influence_at": ["C3", "A1"]},
        ),
        "move; pick mech at B4",
        ("borrowed fanatical", "own influence", "other's influence"),
    ),
    "the last tokens of the supply": (
        game(
            fenris={**HERE, "abilities": ["horrify"]},
            nordic={"workers": ["B4"] * 3, "influence": 14},
        ),
        "move; pick character at C3",
        ("horrify", "influence"),
    ),
    "Horrify after a retreat onto a token": (
        game(
            fenris={**HERE, "abilities": ["horrify"], "influence_at": ["C4"]},
            nordic={**THERE, "abilities": ["seaworthy"], "workers": ["B4", "A4"], "influence": 13},
        ),
        FIGHT,
        ("horrify", "seaworthy", "other's influence"),
    ),
    "Horrify without a supply": (
        game(saxony={**HERE, **borrowing("horrify"), "influence": 3}, fenris=THERE),
        FIGHT,
        ("combat star",),
    ),
    "a Mill's worker on a token": (
        game(saxony={"structures": {"mill": "A6"}}, fenris={"influence_at": ["A6"]}),
        "produce",
        ("own influence",),
    ),
    "an airlift onto a token": (
        game(polania={"character": "A1"}, fenris={"influence_at": ["C2"]}),
        f"{MEET} 42; option 2",
        ("own influence",),
    ),
    "Fenris's recruits": (
        game(fenris={"hand": []}, board=stocked(G6=(0, 0, 0, 4))),
        "skip trade; enlist",
        (),
    ),
    "Vesna's card from the Factory is her last": (
        game(
            vesna={"character": "D4", "factory_card": 1, "factory_cards": [], "section": "factory"}
        ),
        "skip factory 1; move; pick character at D4; step to C3; step to D4",
        ("own past_factory",),
    ),
    "Vesna's starting cards give no star": (
        game("peace-track", vesna={**HERE, "factory_cards": [3]}, board={"factory_offer": [1, 2]}),
        "skip factory 3; end turn; move; pick character at C3; step to D4; pass; take factory 1; "
        "end turn",
        ("factory star",),
    ),
    "a third encounter, before the Flag": (
        game("peace-track", albion={"character": "A1", "encounters": 2, **FIVE}),
        f"{MEET} 1; option 1",
        ("encounters star", "sixth star"),
    ),
    "a third encounter, after Meander": (
        game("peace-track", polania={"character": "A1", "encounters": 2, **FIVE}),
        f"{MEET} 1; option 1",
        ("meander", "sixth star"),
    ),
    "resources for a player who is not on turn": (
        game(
            "peace-track",
            saxony=HERE,
            nordic={"structures": {"mill": "C3"}},
            board=stocked(C3=(1,), A4=(15,)),
        ),
        "move; pick worker at F1; step to G1; pick character at C3",
        ("resources star",),
    ),
    "resources gathered before a combat": (
        game(
            "peace-track",
            saxony={**HERE, "workers": ["F1", "F1"]},
            nordic=THERE,
            board=stocked(F1=(1,), G1=(15,)),
        ),
        f"move; pick worker at F1; step to G1; pick character at C3; step to B4; "
        f"fight at B4; {WIN}",
        ("resources star",),
    ),
    "resources by a top action": (
        game("peace-track", nordic={}, board=stocked(A4=(14,))),
        "produce",
        ("resources star",),
    ),
    "Saxony's third objective": (
        game(
            "peace-track",
            saxony={"objectives": [8, 12, 15], "coins": 20, "stars": ["objective"] * 2},
        ),
        "skip trade; objective 12",
        ("dominate", "objective_deck"),
    ),
    "nothing is drawn after the second objective": (
        game("peace-track", nordic={"objectives": [8, 12], "coins": 20, "stars": ["objective"]}),
        "skip trade; objective 12",
        ("objective star",),
    ),
    "no tile for objectives or combat": (
        game(
            "triumph-tiles",
            saxony={**HERE, "objectives": [8, 12], "coins": 20},
            nordic={
                **THERE,
                "objectives": [1, 15],
                "recruits": [("build", "coins"), ("enlist", "power")],
            },
            board={
                "goals": [x for (x,) in stars.TILES if x not in ("combat", "objective", "power")]
            },
        ),
        f"{FIGHT}; objective 12; end turn; skip trade",
        ("dominate", "combat star", "objective star"),
    ),
    "a fourth combat star": (
        game("war-track", polania={**HERE, "stars": ["combat"] * 3}, nordic=THERE),
        FIGHT,
        ("combat star",),
    ),
    "one place for two goals": (
        game(
            "war-track",
            nordic={**THREE_BUILT, "upgrades": SIX_UPGRADES},
            board=stocked(A4=(0, 0, 2)),
        ),
        "skip move; build",
        (),
    ),
    "a star from the beaten rival": (
        game("rivals", saxony={**HERE, "rivals": ["nordic", "albion"]}, nordic=THERE, albion={}),
        FIGHT,
        ("own rivals",),
    ),
    "a defender's star from either base, or the supply": (
        game(
            "rivals",
            "war-track",
            saxony=HERE,
            nordic={**THERE, "rivals": ["albion"] * 2},
            albion={},
        ),
        f"{attack('character', 'C3', 'B4')}; dial 0; play no cards; dial 1; play no cards",
        ("other's rivals",),
    ),
    "an empty supply": (
        game(
            "rivals",
            "war-track",
            saxony={
                **HERE,
                "rivals": ["albion"] * 4,
                "stars": ["combat"] * 2,
                "power": 15,
                "coins": 20,
                "objectives": [12, 1],
            },
            nordic={**THERE, "section": "move"},
            albion={},
        ),
        f"bolster; take 1 power; end turn; skip trade; end turn; skip trade; end turn; {FIGHT}",
        ("own rivals",),
    ),
    "no combat place for a star on a base": (
        game(
            "rivals", polania={**HERE, "rivals": ["nordic"], "stars": ["combat"] * 2}, nordic=THERE
        ),
        FIGHT,
        (),
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_scene(referee, record_property, name):
    referee.follow(*SCENES[name])
    referee.finish(record_property)


def test_which_modules_go_together(effort):
    names = list(MODULES)[2:]
    for size in range(3 if effort == 1 else len(names) + 1):
        for modules in combinations(names, size):
            try:
                random_setup(Random(0), stage="start", modules=modules).new_game()
            except sr.IllegalSetup:
                assert not opening.go_together(modules), modules
            else:
                assert opening.go_together(modules), modules


def test_generated_games_draw_every_allowed_combination():
    names, rng = list(MODULES)[2:], Random(0)
    every = (set(x) for size in range(len(names) + 1) for x in combinations(names, size))
    allowed = {frozenset(x) for x in every if "long-reach" not in x or "automa" in x}
    drawn = {frozenset(_any_modules(rng)) for _ in range(50_000)}
    assert set(filter(opening.go_together, allowed)) == set(filter(opening.go_together, drawn))


def test_the_start_of_a_game(referee):
    referee.expect("slots", "rivals", "section")
    for seed in seeds(40 * referee.effort):
        state = random_setup(Random(seed), stage="start", chance="seeded", modules=None).new_game()
        world = world_of(state)
        assert world.sides == opening.turn_order(world)
        assert len({side.home for side in world.sides}) == len(world.sides)
        assert len(world.offer) == len(world.sides) + 1
        assert len(world.goals) == 10 * ("triumph-tiles" in world.modules)
        assert len(minus([goal for (goal,) in stars.TILES], *world.goals)) in (6, 16)
        held = [card for side in world.sides for card in side.objectives]
        assert (23 in [*held, *world.objective_deck]) != ("peace-track" in world.modules)
        for seat, side in enumerate(world.sides):
            sizes = {name: len(getattr(side, name)) for name in ("hand", "objectives", "own_cards")}
            assert opening.start(world, seat).items() <= (side._asdict() | sizes).items()
        if state.phase == "slots" and not referee.seen["slots"]:
            drawn = {move.ability for move in sr.legal_moves(state)}
            assert len(drawn & opening.VESNA_TOKENS) == 6
            firsts = sr.legal_moves(state)
            ends = [end for x in firsts for end in explore(state, x, {"section", "rivals"}, 999)]
            chosen = {frozenset(end.player("vesna").slots) for end in ends}
            assert chosen == opening.vesnas_choices(drawn)
        referee.seen[state.phase] += 1
        while state.phase == "rivals":
            choices = {move.factions for move in sr.legal_moves(state)}
            assert choices == opening.declarations(world, state.actor)
            state = sr.apply(state, sr.legal_moves(state)[-1])
    assert referee.missing() == []


def test_scores_with_bids_and_rulings(referee, record_property):
    referee.expect("influence", "the floor of 0", "below 0", "a leader resigns", "undone", "automa")
    rng = Random(0)
    for state in [*referee.states("battle", 40), *referee.states("section", 120)]:
        factions = [player.faction for player in state.players]
        bids = tuple((each, rng.randint(1, 40)) for each in sorted(factions) if rng.random() < 0.5)
        state = attrs.evolve(state, table=attrs.evolve(state.table, bids=bids))
        state = sr.adjust(state, rng.choice(factions), rng.randint(-5, 5))
        assert_same_score(state)
        world, quitter = world_of(state), rng.choice([None, *range(len(factions))])
        ended = sr.call_time(state) if quitter is None else sr.resign(state, factions[quitter])
        called = world if quitter is None else world.change(quitter, resigned=True)
        assert_same(world, {world_of(ended)._replace(used=(), routed=False)}, {stars.end(called)})
        assert_same_score(ended)
        scores = sr.score(ended)
        referee.compared += 2
        referee.seen["undone"] += bool(world.attacks)
        referee.seen["automa"] += world.solo is not None
        referee.seen["a leader resigns"] += scores[-1].total > scores[0].total
        for row in scores:
            held = world.sides[factions.index(row.faction)].influence
            referee.seen["influence"] += row.influence > 0
            referee.seen["the floor of 0"] += row.influence < held
            referee.seen["below 0"] += row.total < 0
    assert referee.missing() == []
    record_property("count: scores compared with the naive rules", referee.compared)
