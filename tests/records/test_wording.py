"""A turn in the words that people use is the turn that the clean notation says."""

import attrs
import pytest

from scythe_rules import bots, records
from scythe_rules.notation.moving import Leg, Moving
from tests.records.games import judge

FARM = """players: Polania Agricultural
position Polania: workers C1 C1 D1, mechs C1, abilities speed, character D1, coins 9
position board: C1 4 metal 4 oil 4 wood 4 food
Polania: """
FORESTS = "players: Polania Agricultural\nposition Polania: workers C1 C1 C3 A4 A4\nPolania: "
FRONT = """players: Saxony Industrial, Nordic Patriotic
position Saxony: mechs E2, character E2, abilities speed, power 9, cards 3 4
position Nordic: mechs E3, abilities speed, power 5, cards 2 5
Saxony: move mech and hero to E3; """
COERCION = """players: Crimea Industrial
position Crimea: cards 3
position board: G3 2 oil
Crimea: bolster power; upgrade move to deploy """
CARD = "players: Polania Agricultural\nposition Polania: factory 7, cards 3\nPolania: "
MEETING = "move character D1-D2; encounter 5 "
CARRYING = "move mech C1-D1 with 2 workers"

#: For each position: the clean turn, and then the same in other words.
SAME = {
    FARM: [
        (
            "move mech C1-D1-D2",
            *("move mech C1 to D2 via D1", "move mech via D1 to D2"),
            *("move mech from C1 through D1 to D2", "déplacement mécha de C1 à D2 par D1"),
        ),
        ("move mech C1-D1-D2 with 1 worker", "move mech from C1 to D2 with a worker"),
        (
            CARRYING,
            *("move mech with both workers C1 to D1", "move mech from C1 with 2 workers to D1"),
            *("move mech with 2 workers, to D1", "move mech and 2 workers to D1"),
            "déplacement mécha avec les deux ouvriers de C1 à D1",
            "déplacement 2 ouvriers et mécha vers D1",
        ),
        (
            "move mech C1-D1 with 2 wood, worker C1-D1",
            "move mech to D1 with 2 wood tokens, worker with 0 oil from C1 to D1",
        ),
        ("move character D1-C1, worker D1-C1", "déplacement héros et ouvrier de D1 à C1"),
        (
            "produce C1 D1",
            *("produce 2 wood 1 food", "produce wood and food", "produce wood wood, food"),
            *("produce C1 (2 wood) D1 (1 food)", "produce 2 wood at C1 and 1 food at D1"),
            "production 2 pions de bois et une nourriture",
        ),
        ("produce C1=1", "produce 1 wood", "production de 1 bois"),
        ("gain", "take a coin", "prend une pièce"),
        ("bolster cards", "take a card", "bolster cards; Polania draws a card"),
        (
            "trade 2 wood at C1",
            "take 2 wood at C1",
            "commerce 2 pions bois en C1",
            "trade a coin for 2 wood at C1",
            "trade for wood and wood at C1",
        ),
        (
            MEETING + "option 2 (deploy riverwalk)",
            *(
                MEETING + words
                for words in (
                    *("option 2 deploy riverwalk", "option 2: deploy riverwalk"),
                    *("option 2, deploy riverwalk", "choix 2 déployer traversée"),
                )
            ),
        ),
        (
            MEETING + "option 1 option 2 (deploy riverwalk)",
            *(
                MEETING + words
                for words in ("options 1 and 2 deploy riverwalk", "choix 1 et 2 (déploie gué)")
            ),
        ),
        (
            "gain; upgrade popularity to build",
            *("gain; upgrade trade to build", "gain ; amélioration commerce vers construction"),
            "gain; upgrade popularity to build with 2 oil from C1, and take a coin",
        ),
        (
            "bolster power; enlist upgrade for coins",
            "bolster power; enlist upgrade (coins)",
            "bolster power; enlist the upgrade recruit and take 2 coins",
        ),
    ],
    FARM.replace("coins 9", "upgraded power to deploy"): [
        ("gain; upgrade cards to enlist", "gain; upgrade bolster to enlist"),
    ],
    FORESTS: [
        ("produce C1 C3", "produce wood at C1, wood at C3"),
        ("produce C3", "produce 1 wood"),
    ],
    FRONT: [
        (
            "combat E3 5+3+4 vs 2+5",
            "combat: Saxony 5 power + cards 3 4 vs Nordic 2 power + a 5 card",
            "attack Nordic at E3 with 5 power and a 3 and a 4 against 2 using card 5",
            "fight E3, Nordic dials 2 and plays 5, Saxony dials 5 and plays 3, 4; Saxony wins",
            "combat E3 5+3+4 vs 2+5; Nordic retreats home",
            "combat E3 5+3+4 vs 2+5; Nordic retreats",
            "combat en E3 : Saxe engage 5 et joue les cartes 3 et 4 contre Nordique 2 avec un 5",
        ),
        ("combat E3 5 vs 2", "combat 5 and no cards vs 2 power"),
    ],
    COERCION: [
        (
            "paying 2 G3 card 3",
            *("using a card", "with a combat card", "paying 2 oil using a card"),
            *("en utilisant une carte", "avec une carte"),
        )
    ],
    CARD: [
        (
            "factory (build mill at C1)",
            "factory build mill at C1",
            "use Factory card 7: build mill at C1",
        )
    ],
}


@pytest.mark.parametrize(
    ("position", "clean", "typed"),
    [
        pytest.param(position, clean, each, id=each)
        for position, turns in SAME.items()
        for clean, *typed in turns
        for each in typed
    ],
)
def test_the_same_turn(position, clean, typed):
    expected, found = judge(position + clean), judge(position + typed)
    assert (expected.verdict, found.verdict) == ("legal", "legal"), (
        expected.message,
        found.message,
    )
    assert found.state == expected.state
    assert judge(records.dumps(records.loads(position + typed))).state == expected.state


@pytest.mark.parametrize(
    ("text", "rule", "told"),
    [
        (FARM + "move mech C1-E2-E3-E4", "move.adjacent", "C1 has no way to E2"),
        (FARM + "move worker C1-E1", "move.adjacent", "C1 has no way to E1"),
        (FARM + "move mech C1-C1", "move.adjacent", "C1 has no way to C1"),
        (FARM + "produce 3 wood", "produce.amount", "at most 2 wood"),
        (FARM + "produce 1 wood at D1", "produce.amount", "at most 0 wood"),
        (FARM + "gain; upgrade bolster to enlist", None, "which box"),
        (FARM + "gain; upgrade move to build, gain 3 coins", None, "needs no clause"),
        (FARM + "pay 1 coin, bolster power", None, "needs no clause"),
        (FARM + "trade for oil at C1", None, "trade 2 oil"),
        (FORESTS + "produce 2 wood", None, "which territories"),
        (FRONT + "combat 5 with 2 cards vs 2", None, "value of each card"),
        (FRONT + "combat 5 using a card vs 2", None, "value of each card"),
        (FRONT + "combat Saxony 5 vs Crimea 2", "combat.required", "Crimea is not on that side"),
        (FRONT + "combat 5 vs 2; Nordic wins", "record.check", "won by Saxony"),
        (FRONT + "combat 5 vs 2; Saxony retreats home", "record.check", "won by Saxony"),
    ],
    ids=lambda value: str(value).rpartition(": ")[2],
)
def test_what_is_not_taken(text, rule, told):
    found = judge(text)
    assert (found.verdict, found.rule) == ("illegal" if rule else "unreadable", rule)
    assert told in found.message


def test_a_step_is_not_taken_for_the_ends_of_a_longer_move():
    position = "players: Saxony Mechanical\nposition: mechs E2 C3, abilities speed disarm\n"
    assert judge(position + "move mech E2-C2").verdict == "legal"
    found = judge(position + "move mech to C2")
    assert (found.verdict, found.state) == ("legal", judge(position + "move mech C3-C2").state)


def by_its_ends(clause):
    def shortened(leg):
        there_and_back = leg.path[-1] == leg.start
        return leg if there_and_back else Leg(leg.start, leg.path[-1:], leg.cargo)

    if type(clause) is not Moving:
        return clause
    return Moving(tuple(attrs.evolve(x, legs=(*map(shortened, x.legs),)) for x in clause.journeys))


def test_the_moves_of_a_whole_game_by_their_ends():
    (played,) = bots.selfplay(["greedy"] * 4, games=1, seed=3)
    (game,) = records.loads(played.record)
    lines = [
        attrs.evolve(
            x, content=attrs.evolve(x.content, clauses=(*map(by_its_ends, x.content.clauses),))
        )
        if hasattr(x.content, "clauses")
        else x
        for x in game.lines
    ]
    text = records.dumps(records.Game(tuple(lines)))
    assert text != played.record
    assert judge(text).state == judge(played.record).state
