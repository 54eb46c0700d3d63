"""Writing a real game down by tapping."""

from random import Random
from statistics import median

import pytest

import scythe_rules as sr
from scythe_rules.render.words import Words
from scythe_rules.table.game import read
from scythe_rules.table.questions import Question
from tests.table.fingers import WITH_MODULES, Page, buttons, greedys_game, public, tap_in

START = "players: Nordic Industrial, Rusviet Patriotic\nbonus: near-lakes\n"
OPENING = START + "1. Nordic: produce A4 A5\n1. Rusviet: trade 2 oil at C6\n2. Nordic: gain\n"


def lines(page):
    return [line for line in page.record.splitlines() if line][2:]


def taps_of(*game):
    setup, moves, end = greedys_game(*game)
    page = Page(setup)
    taps = tap_in(page, setup, moves)
    assert (page.verdict.verdict, public(page.verdict.state)) == ("legal", public(end))
    return taps


def test_greedys_games_take_a_median_of_six_taps_a_turn_at_most(effort):
    seeds = range(20) if effort > 1 else (0,)
    assert median(n for seed in seeds for n in taps_of(2 + seed % 4, seed)) <= 6


@pytest.mark.parametrize("name", WITH_MODULES)
def test_each_module_can_be_tapped_in(name):
    assert taps_of(*WITH_MODULES[name], 16)


def reachable(game, keys=(), depth=0):
    """The single moves on offer, behind any number of keys."""
    question = Question(game, Words("fr"), [*keys], "", every=True)
    screen = question.asked(question.game.state)
    screen["spots"] = [x | {"lit": True} for x in screen["buttons"] if x.get("space")]
    requests = [x["tap"] for x in (*buttons(screen), *buttons(screen, True)) if x.get("lit", True)]
    found = {x["moves"][0] for x in requests if x.get("moves")}
    for held in {tuple(x["keys"]) for x in requests if len(x.get("keys", ())) > len(keys)}:
        if depth == 0 or held[-1] >= keys[-1] or len({x.split()[0] for x in held}) == 1:
            found |= reachable(game, held, depth + 1)
    return found


def test_any_legal_move_can_be_reached():
    setup, moves, _ = greedys_game(*WITH_MODULES["vesna-fenris-war"])
    game, phases = read(setup), set()
    for move in moves:
        if game.state.phase not in phases:
            phases.add(game.state.phase)
            assert reachable(game) == {*map(str, sr.legal_moves(game.state))}
        game = game.play(move)
    assert len(phases) > 15


def test_the_mat_shows_the_present_costs():
    page = Page(OPENING)
    page.tap("Gain", "Upgrade", "Power", "Deploy", "Bolster", "Take 2 power")
    bolster = page.screen["mat"][1]
    assert bolster["bottom"]["chips"][0] == ["metal", "\N{MINUS SIGN}3"]
    assert ["power", 3] in bolster["top"][0]["chips"]


SPEEDY = START + (
    "position Nordic: mechs B4, abilities speed, workers B4 B4 C2\nposition board: B4 2 oil\n"
)


@pytest.mark.parametrize(
    ("taps", "written"),
    [
        ("B4, D4", "mech B4-C3-D4"),
        ("B4, Take all, D4", "mech B4-C3-D4 with 2 workers 2 oil"),
        ("B4, Oil, Oil, Oil, Oil, C3", "mech B4-C3 with 1 oil"),
        ("B4, B4, C2, C3", "worker C2-C3"),
        ("B4, Step by step, C2, Worker, E3", "mech B4-C2 then C2-E3 with 1 worker"),
    ],
)
def test_a_unit_and_its_goal_make_a_move(taps, written):
    page = Page(SPEEDY)
    page.tap(*taps.split(", "), "Move no more")
    assert f"1. Nordic: move {written}" in page.record


def test_an_objective_is_added_to_a_turn_that_has_ended_by_itself():
    page = Page(START + "position Nordic: coins 19\n")
    page.tap("Gain", "Nordic's objective", "Reveal objective 12")
    assert lines(page)[-1] == "1. Nordic: gain; objective 12"


def test_one_of_many_cards_is_tapped_by_its_number():
    page = Page(
        "players: Vesna Industrial\nbase Vesna: Albion\nslots Vesna: riverwalk speed sword scout\n"
    )
    numbered = [x for x in page.screen["buttons"] if "caption" in x]
    assert {x["row"] for x in numbered} == {"numbers use-factory", "numbers skip-factory"}
    assert all(x["label"] in x["tap"]["moves"][0].split() for x in numbered)


def test_a_section_can_be_picked_for_nothing_even_if_its_bottom_action_is_affordable():
    page = Page(START + "position board: A4 3 oil\n")
    alone = next(
        x["tap"] for x in buttons(page.screen, True) if "skip bolster" in x["tap"]["moves"]
    )
    page.send(alone)
    page.tap("End the turn")
    assert lines(page)[-1] == "1. Nordic: skip bolster"


def test_cards_stay_unknown():
    page = Page(START)
    page.tap("Bolster", "Take 1 combat card")
    assert page.verdict.state.player("nordic").hand == (0, 0)


MEETING = "players: Polania Industrial\nposition Polania: character D1\n"


def test_an_encounter_that_we_lack_is_given_by_its_cost_and_gain():
    page = Page(MEETING)
    page.tap("D1", "D2", "Move no more")
    other = next(x for x in buttons(page.screen) if x["label"].startswith("Another card"))
    card, pay, gain = page.ask(other["tap"])["form"]
    assert ["55", "55"] in card["options"]
    assert ["2 coins", "2 coins"] in pay["options"]
    assert ["1 build", "a structure"] in gain["options"]
    assert "coins" in page.ask({"do": "encounter", "values": {"pay": ["6 coins"]}})["error"]
    page.fill(other["tap"], card="55", pay=["1 popularity"], gain=["3 wood"])
    page.fill(other["tap"], gain=["1 power", "1 power"])
    page.tap("End the turn")
    assert "encounter 55 (pay 1 popularity, 3 wood) (2 power)" in page.record
    assert (page.verdict.verdict, page.screen["status"]) == ("unverified", "Round 2, unverified")
    page.send({"do": "undo"})
    assert page.screen["status"] == "Round 1"


def test_a_unit_that_may_not_move_says_why():
    page = Page(OPENING)
    page.tap("C6", "D6", "D6")
    assert page.screen["aside"]["detail"].endswith("[move.count]")
    page = Page(OPENING + "2. Rusviet: gain\n")
    page.tap("A4")
    assert page.screen["aside"]["detail"].endswith("[turn.section]")


def test_a_lake_says_why_it_does_not_produce():
    page = Page("players: Rusviet Patriotic\n")
    page.tap("Produce")
    lake = next(spot for spot in page.screen["spots"] if spot["space"] == "D3")
    assert "on a lake" in page.ask(lake["tap"])["error"]


def test_a_slip_that_would_explain_a_fault_is_one_tap():
    page = Page(START + "position Nordic: coins 0\n1. Nordic: bolster power\n")
    page.tap("A slip")
    assert lines(page)[-2:] == ["correct Nordic: coins 1", "1. Nordic: bolster power"]
    assert page.verdict.verdict == "unverified"


def test_a_fault_that_an_expansion_may_explain_is_mended_before_the_game_goes_on():
    page = Page(START + "modules: airships\n1. Nordic: move worker A4-D4\n")
    page.tap("Let it stand", "Gain")
    assert page.verdict.state.turn == 2


def test_an_illegal_step_names_its_rule_and_can_stand():
    page = Page(OPENING)
    page.tap("D7", "D6", "C6", "Take all")
    before = page.record
    page.tap("B6")
    assert (page.record, page.screen["aside"]["detail"][-12:]) == (before, "[move.river]")
    page.fill(page.screen["aside"]["buttons"][0]["tap"], Rusviet_popularity=4)
    assert lines(page)[-3:] == [
        "2. Rusviet: ?",
        "correct Rusviet: popularity 4, workers B6 D6, last move",
        "correct board: C6 empty, B6 2 oil",
    ]
    assert (page.verdict.verdict, page.screen["status"]) == ("unverified", "Round 3, unverified")
    page.send({"do": "undo"})
    page.send({"do": "undo"})
    assert page.verdict.state == Page(OPENING).verdict.state


def test_the_same_section_twice_can_stand_and_be_tapped_through():
    page = Page(START + "1. Nordic: gain\n1. Rusviet: gain\n")
    page.tap("Gain", "Let it stand")
    assert lines(page)[-2:] == ["correct Nordic: last none", "2. Nordic: gain"]


def test_a_missed_turn_and_a_correction_in_the_middle_of_the_next():
    page = Page(START)
    page.tap("Missed turn", "Trade")
    changes = {"Nordic_upgraded": ["gain to build"], "Nordic_mill": "A4", "B5_encounter": False}
    page.fill({"do": "facts", "kind": "correct"}, **changes)
    page.tap("Take 1 popularity")
    assert lines(page) == [
        "1. Nordic: ?",
        "correct Nordic: mill A4, upgraded gain to build",
        "correct board: no encounter B5",
        "1. Rusviet: trade popularity",
    ]
    page.fill({"do": "facts", "kind": "correct"}, Nordic_upgraded=["move to build"])
    assert page.verdict.state.player("nordic").upgrades == ("move",)


def test_a_correction_that_no_game_can_have_is_refused():
    values = {"Nordic mill": "A4", "Nordic mine": "A4"}
    assert "A4" in Page(OPENING).ask({"do": "correct", "values": values})["error"]


def test_a_game_starts_from_a_position_and_is_legal():
    page = Page(START)
    page.fill(
        {"do": "facts", "kind": "position"}, Rusviet_mechs=["D4"], Rusviet_abilities=["speed"]
    )
    page.tap("Gain")
    assert (page.verdict.verdict, page.verdict.state.player("rusviet").mechs) == ("legal", ("D4",))


def change(page, number):
    page.send(page.screen["turns"][number]["tap"])


def test_an_earlier_turn_is_changed_or_kept():
    page = Page(OPENING)
    page.tap("C6")
    before = page.record
    change(page, 1)
    page.tap("Trade", "Keep the turn")
    assert page.record == before
    change(page, 1)
    page.tap("Trade", "Take 2 wood", "D7")
    assert page.record == before.replace("2 oil at C6", "2 wood at D7")


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        (["Let it stand"], "2. Nordic: ?  # 2. Nordic: gain"),
        (["Enter this turn again", "Produce"], "2. Nordic: produce A4 A5"),
    ],
)
def test_what_follows_a_change_is_judged_again(taps, line):
    page = Page(OPENING + "2. Rusviet: gain\n")
    change(page, 0)
    page.tap("Gain")
    assert "turn.section" in page.screen["news"]
    page.tap(*taps)
    assert lines(page)[-2:] == [line, "2. Rusviet: gain"]


def test_the_automas_card_is_entered_or_drawn_and_its_move_is_an_arrow_with_a_reason():
    page = Page("players: Polania Industrial, Nordic Automa\nPolania: gain\n")
    page.tap("3")
    assert "step: A4 to B5" in page.screen["board"]
    assert "of those in the reach of the most Automa units" in page.screen["news"]
    page.send({"do": "undo"})
    page.tap("Draw one")
    assert lines(page)[-1].startswith("1. Nordic: card")


@pytest.mark.parametrize("kind", ["record", "play"])
def test_random_taps_never_fail_and_undo_takes_each_back(kind, effort):
    for seed in range(effort):
        page, rng = Page(seed=seed, lang=["en", "fr"][seed % 2]), Random(seed)
        seats = {"faction_0": "vesna", "faction_1": "fenris", "module_rivals": seed % 2 == 0}
        page.fill({"do": "form", "kind": kind}, mat_0="industrial", mat_1="militant", **seats)
        for _ in range(100):
            page.wait()
            if page.screen.get("over"):
                break
            spots = [x for x in rng.sample(page.screen["spots"], 1) if x["tap"]]
            shown = [*buttons(page.screen), *buttons(page.screen, True)[:1], *spots]
            before = page.record
            page.send(rng.choice(shown)["tap"])
            if len(page.record) > len(before) and rng.random() < 0.2 and page.screen["turns"]:
                assert len(page.ask({"do": "undo"})["game"]) < len(page.record)
        assert not page.verdict.is_refused
        assert page.verdict.state == read(page.record).state
