import re
from itertools import islice
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.records import describe
from scythe_rules.testing import random_setup, random_walk

PAIRS = [("nordic", "industrial"), ("rusviet", "patriotic")]


def game(*moves, pairs=PAIRS, stock=None, chance="seeded", modules=(), **players):
    given = {name: sr.PlayerPosition(**facts) for name, facts in players.items()}
    position = sr.Position(players=given, resources={"A4": stock} if stock else {})
    state = sr.new_game(pairs, seed=1, chance=chance, modules=modules, position=position)
    while state.phase == "deal" or (chance == "explicit" and state.phase == "draw"):
        state = sr.apply(state, sr.legal_moves(state)[0])
    for text in moves:
        state = sr.apply(state, sr.parse_move(text))
    return state


def words(text, state, lang="en"):
    return describe(sr.parse_move(text), lang, state=state)


GROWN = {
    "upgrades": [("power", "deploy")],
    "recruits": [("deploy", "power")],
    "workers": ["A4"] * 6,
    "structures": {"monument": "A4", "mill": "A5"},
    "factory_card": 13,
}


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ("bolster", "Bolster: pay 1 coin for 3 power or 1 combat card, plus 1 popularity"),
        ("trade", "Trade: pay 1 coin for 2 resources or 1 popularity"),
        (
            "produce",
            "Produce: pay 1 power and 1 popularity to produce on 2 territories and at the Mill",
        ),
        ("factory", "Factory: pay 2 different resources for one of: a mech, a structure"),
        ("deploy", "Deploy: pay 2 metal for a mech and 3 coins"),
        (
            "upgrade move to build",
            "upgrade Move: move up to 3 units, not 2; Build costs 2 wood, not 3",
        ),
        (
            "deploy riverwalk at A5",
            "deploy Riverwalk: your character and mechs cross rivers onto: forest, mountain; "
            "on A5 (tundra; Nordic: Mill)",
        ),
        ("step to A4", "go to A4 (forest; Nordic: 6 workers, Monument; 1 oil and 2 food)"),
        ("trap coins", "lay the Trap that costs 4 coins"),
        ("objective 3", "reveal objective 3: needs control of 3 farms, at the end of your turn"),
        ("option 2", "option 2"),
    ],
)
def test_a_move_says_what_it_costs_and_gives_now(move, expected):
    assert words(move, game(stock=sr.Stock(oil=1, food=2), nordic=GROWN)) == expected


def test_an_option_is_that_of_the_open_card():
    moves = ("move", "pick character at A4", "step to B5", "pass", "encounter 16")
    state = game(*moves, chance="explicit", nordic={"character": "A4"})
    assert words("option 2", state) == "option 2: pay 2 coins for 1 worker, 2 resources"
    assert (
        words("option 2", state, "fr") == "option 2 : payez 2 pièces pour 1 ouvrier, 2 ressources"
    )


def test_a_recruits_bonus_is_the_factions_own():
    state = game(pairs=[("fenris", "industrial")])
    assert words("enlist build for cards", state).endswith("; take 3 combat cards now")
    assert words("enlist build for cards", None) == "enlist the Build recruit for cards"


def test_an_automa_card_says_what_it_would_do():
    pairs = [("polania", "industrial"), ("nordic", "automa")]
    state = game("skip trade", "end turn", pairs=pairs, chance="explicit")
    expected = "Automa card 3: the worker on A4 goes to B5, and it gains 3 power"
    assert words("automa card 3", state) == expected


def test_a_trap_costs_what_the_query_says():
    pairs = [("nordic", "industrial"), ("togawa", "patriotic")]
    togawa = {"traps": [sr.Trap(sr.Space.B5, sr.Asset.POWER)]}
    state = game("move", "pick worker at A4", "step to B5", pairs=pairs, togawa=togawa)
    assert state.player("nordic").power == 4 - sr.queries.trap_cost("power")


def test_pass_has_words_wherever_the_manual_allows_it(pytestconfig):
    rows = (pytestconfig.rootpath / "docs/moves.md").read_text().splitlines()
    passing = {row.split("`")[1] for row in rows if "`PASS` | `" in row[3:]}
    worded = {key.removeprefix("does-pass-") for key in sr.languages.language("en").messages}
    assert {"move", "bribe"} <= passing <= worded


def starts():
    yield from (random_setup(Random(seed), chance="seeded").new_game() for seed in range(6))
    yield sr.new_game([("togawa", "militant"), ("albion", "ultimaszyna")], chance="explicit")
    pairs = [("fenris", "industrial"), ("vesna", "militant")]
    yield sr.new_game(pairs, seed=1, modules=["rivals"], chance="explicit")


@pytest.mark.parametrize("start", list(starts()), ids=range(8))
def test_the_moves_on_offer_differ_in_words_and_tell_no_secret(start):
    for _, state in islice(random_walk(start, Random(1)), 100):
        moves, seen = sr.legal_moves(state)[-4:], sr.observe(state, state.to_act).state
        for lang in ("en", "fr"):
            texts = [describe(move, lang, state=state) for move in moves]
            assert texts == [describe(move, lang, state=seen) for move in moves]
            assert len(set(texts)) == len(moves)
            assert not [text for text in texts if re.search(r"[_{]|None|passe?r?$", text)]


def test_any_move_has_words_in_any_state():
    some = {move.verb: move for move in sr.model.moves.CATALOGUE}.values()
    automa = game(pairs=[("polania", "industrial"), ("nordic", "automa")], chance="explicit")
    drawing = sr.apply(sr.apply(automa, sr.parse_move("skip trade")), sr.parse_move("end turn"))
    for state in (automa, drawing, sr.call_time(automa)):
        assert len({describe(move, state=state) for move in some}) == len(some)
