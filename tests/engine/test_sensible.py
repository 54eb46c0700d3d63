"""What `sensible_moves` keeps at each kind of decision."""

import pytest

import scythe_rules as sr
from tests.modules import game as modules_game
from tests.rules import game, play, stocked, texts

PLAIN = game("seeded", nordic={"objectives": [1, 2]})
TOPS = ["move", "gain", "bolster", "trade", "produce"]
RECRUITS = [("upgrade", "power"), ("deploy", "coins"), ("build", "cards"), ("enlist", "popularity")]
ATTACK = "move; pick mech at C3; step to B4; pass; fight at B4"


def nordic(board=None, **facts):
    return game("seeded", nordic={"objectives": [1, 2], **facts}, board=board)


def duel(faction, ability, power):
    fighter = {"mechs": ["C3"], "abilities": [ability]}
    return game(**{faction: fighter}, saxony={"character": "B4", "power": power})


KEPT = {
    "no skip without a bottom action to take": (PLAIN, "", TOPS),
    "a skip that saves a coin": (nordic(stocked(A4=(3,))), "", [*TOPS, "skip bolster"]),
    "no skip of a free action": (nordic(stocked(A4=(0, 3, 3))), "", TOPS),
    "a skip of a Produce that costs": (
        nordic(stocked(A4=(0, 3)), workers=["A4"] * 4),
        "",
        [*TOPS, "skip produce"],
    ),
    "a skip to the Factory card's move": (
        nordic(factory_card=6),
        "",
        [*TOPS, "factory", "skip factory"],
    ),
    "every skip when nothing else is left": (
        nordic(coins=0, power=0, workers=["A4"] * 4, section="move"),
        "",
        ["skip bolster", "skip trade", "skip produce"],
    ),
    "a bottom action with no coins but a benefit": (
        nordic(stocked(A4=(0, 0, 0, 4))),
        "skip trade",
        ["enlist", "end turn"],
    ),
    "a finished bottom action for its recruit": (
        nordic(stocked(A4=(0, 0, 0, 4)), recruits=RECRUITS),
        "skip trade",
        ["enlist", "end turn"],
    ),
    "no bottom action that gives nothing": (
        game(
            "seeded",
            saxony={},
            nordic={"character": "A4", "workers": ["home"] * 2, "objectives": [1, 2]},
            board={"to_act": "nordic", **stocked(A4=(0, 4))},
        ),
        "skip trade",
        ["end turn"],
    ),
    "no bribes": (game("seeded", ["bribes"], nordic={"objectives": [1, 2]}, saxony={}), "", TOPS),
    "no bribes when invited": (
        game(options=["bribes"], nordic={}, saxony={}),
        "invite saxony",
        ["pass"],
    ),
    "each gain in full": (PLAIN, "bolster", ["take 2 power", "take 1 cards"]),
    "as much as the track holds": (nordic(power=15), "bolster", ["take 1 power", "take 1 cards"]),
    "all of an encounter's resources": (
        game(nordic={"character": "A4"}),
        "move; pick character at A4; step to B5; pass; encounter 1; option 2",
        ["take food food food food"],
    ),
    "a look at some hand": (
        game(nordic={"character": "A4"}, saxony={}),
        "move; pick character at A4; step to B5; pass; encounter 31; option 3",
        ["look at saxony"],
    ),
    "a structure once it is paid for": (
        nordic(stocked(A4=(0, 0, 3)), structures={"mill": "A5", "mine": "C3"}),
        "skip move; build; pay 3 wood from A4",
        ["build monument at A4", "build armory at A4"],
    ),
    "production in board order": (
        nordic(workers=["A4", "A4", "A5"]),
        "produce",
        ["produce 2 at A4"],
    ),
    "any two of three territories": (
        nordic(workers=["A4", "A5", "B5"]),
        "produce",
        ["produce 1 at A4", "produce 1 at A5"],
    ),
    "the second territory comes later on the board": (
        nordic(workers=["A4", "A5", "B5"]),
        "produce; produce 1 at A5",
        ["produce 1 at B5"],
    ),
    "any number of workers, or none": (
        nordic(workers=["A4", "A6", "A6"]),
        "produce; produce 1 at A4",
        ["produce 1 at A6", "produce 2 at A6", "pass"],
    ),
    "a village may be passed over": (
        nordic(workers=["A3", "A4"]),
        "produce",
        ["produce 1 at A3", "produce 1 at A4"],
    ),
    "the Mill first": (nordic(structures={"mill": "C3"}), "produce", ["produce 1 at C3"]),
    "the Mill does not shut out earlier territories": (
        nordic(structures={"mill": "C3"}),
        "produce; produce 1 at C3",
        ["produce 1 at A4"],
    ),
    "nor does a Mill in the first row": (
        nordic(workers=["A1", "A4"], structures={"mill": "A2"}),
        "produce; produce 1 at A2",
        ["produce 1 at A1"],
    ),
    "cargo in one order": (
        game(saxony={}, board=stocked(G1=(2, 1, 1))),
        "move; pick worker at G1; load oil",
        ["load oil", "load wood", "step to F1", "step to F2"],
    ),
    "what must leave a lake, from the first": (
        nordic(stocked(C4=(1, 0, 1)), mechs=["C4"], abilities=["seaworthy"]),
        "move; pick mech at C4",
        ["load oil"],
    ),
    "Artillery is a choice": (duel("nordic", "artillery", 1), ATTACK, ["use artillery", "pass"]),
    "no Artillery against no power": (duel("nordic", "artillery", 0), ATTACK, ["pass"]),
    "Ronin is free": (duel("togawa", "ronin", 0), ATTACK, ["use ronin"]),
}


@pytest.mark.parametrize("name", KEPT)
def test_sensible_moves(name):
    start, script, kept = KEPT[name]
    assert sorted(texts(sr.sensible_moves(play(start, script)))) == sorted(kept)


def test_producing_with_nowhere_to_produce_is_pointless():
    def offered(**pieces):
        position = sr.Position(
            players={"nordic": sr.PlayerPosition(workers=["home", "D4"], **pieces)}
        )
        state = sr.new_game([("nordic", "industrial")], seed=1, position=position)
        return sr.parse_move("produce") in sr.sensible_moves(state)

    assert not offered()
    assert offered(structures={"mill": "C3"})


FOUR = ["combat", "combat", "objective", "popularity"]
FIVE = [*FOUR, "power"]
LAST_STAR = {
    "power": ((), {"power": 14, "stars": [*FOUR, "recruits"], "recruits": RECRUITS}, "bolster"),
    "worker": (
        (),
        {"workers": ["A3"] * 6 + ["home"], "power": 1, "popularity": 1, "stars": FIVE},
        "produce",
    ),
    "recruit": (
        (),
        {"recruits": RECRUITS[:3], "stars": FIVE},
        "skip trade; enlist; pay 4 food from A4",
    ),
    "cards": (
        ["war-track"],
        {"hand": [2] * 7, "stars": ["combat"] * 4 + ["objective"]},
        "bolster",
    ),
    "resources": (
        ["peace-track"],
        {"stars": ["objective"] * 2 + ["popularity", "encounters"], "recruits": RECRUITS},
        "trade",
    ),
}


@pytest.mark.parametrize("goal", LAST_STAR)
def test_taking_less_is_sensible_just_where_the_gain_would_place_a_sixth_star(goal):
    modules, facts, moves = LAST_STAR[goal]
    for stars, is_last in ((facts["stars"], True), (facts["stars"][1:], False)):
        mine = facts | {"stars": stars}
        state = modules_game(*modules, nordic=mine, board=stocked(A4=(0, 0, 0, 14)))
        while state.phase != "section":
            state = sr.apply(state, sr.legal_moves(state)[0])
        for text in moves.split("; "):
            state = sr.apply(state, sr.parse_move(text))
        assert ("pass" in map(str, sr.sensible_moves(state))) == is_last, sr.legal_moves(state)


def test_a_gain_that_stays_short_of_the_sixth_star_is_taken_in_full():
    state = play(nordic(power=13, stars=[*FOUR, "recruits"], recruits=RECRUITS), "bolster")
    assert [*map(str, sr.sensible_moves(state))] == ["take 2 power", "take 1 cards"]


@pytest.mark.parametrize(("power", "kept"), [(13, ["use ronin"]), (14, ["use ronin", "pass"])])
def test_an_ability_may_be_declined_where_it_would_place_a_sixth_star(power, kept):
    me = {"mechs": ["C3"], "abilities": ["ronin"], "stars": FOUR, "recruits": RECRUITS}
    state = game("seeded", togawa=me | {"power": power}, saxony={"character": "B4"})
    assert texts(sr.sensible_moves(play(state, ATTACK))) == kept
