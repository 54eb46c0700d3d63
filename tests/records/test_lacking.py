"""What we lack is not illegal: stated encounters, and expansions that are not covered."""

import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules import components, records
from tests.records.games import clean, judge, told

HEAD = "players: Polania Agricultural\nposition Polania: character D1\nposition board: C1 3 wood\n"
THERE = f"{HEAD}Polania: move character D1-D2; encounter "
UNSURE = "unverified"
PRINTED = [option for card in range(1, 43) for option in components.encounter(card).options]


def at_an_encounter(**how):
    position = sr.Position(players={"polania": sr.PlayerPosition(character="D1")})
    state = sr.new_game([("polania", "agricultural")], position=position, **how)
    while state.to_act is None:
        state = sr.apply(state, sr.legal_moves(state)[0])
    match = sr.Match(state)
    for move in ("move", "pick character at D1", "step to D2", "pass"):
        match.push(move)
    return match


@given(st.sampled_from(PRINTED), st.sampled_from([None, 55]), st.integers(0, 99))
def test_a_stated_option_is_stored_at_every_step_and_replays(deal, card, seed):
    match, rng = at_an_encounter(chance="unknown"), Random(seed)
    match.push(sr.stated_encounter(dict(deal.pay), dict(deal.gain), card))
    while not match.state.turn:
        sr.check_invariants(match.state)
        assert records.from_json(records.to_json(match.state)) == match.state
        assert sr.Match.loads(match.dumps()).history == match.history
        match.push(rng.choice(sr.legal_moves(match.state)))
    verdict = judge(records.dumps(match.record()))
    assert verdict.state.players == match.state.players, told(verdict)
    assert verdict.state.resources == match.state.resources
    assert card is None or verdict.verdict == "unverified"


def test_the_move_is_a_value_with_a_text():
    move = sr.stated_encounter({"popularity": 1}, {"wood": 3, "build": 1}, 55)
    assert str(move) == "encounter 55 costs 1 popularity gives 3 wood 1 build"
    assert move is sr.parse_move(str(move)) is pickle.loads(pickle.dumps(move))
    assert records.from_json(records.to_json([move])) == (move,)
    assert "3 wood" in records.describe(move)
    with pytest.raises(ValueError, match="cannot have 1 'airship'"):
        sr.stated_encounter({}, {"airship": 1})


@pytest.mark.parametrize(
    ("how", "card", "rule"),
    [
        ({"seed": 1}, 55, "encounter.stated"),
        ({"chance": "explicit"}, 12, "encounter.stated"),
        ({"chance": "explicit"}, 75, "setup.cards"),
        ({"chance": "explicit", "options": ["base-cards"]}, 55, "setup.cards"),
    ],
)
def test_where_it_is_refused(how, card, rule):
    with pytest.raises(sr.IllegalMove) as refusal:
        at_an_encounter(**how).push(sr.stated_encounter({}, {"coins": 9}, card))
    assert refusal.value.rule == rule


@pytest.mark.parametrize(
    ("written", "meant", "verdict"),
    [
        ("? (pay $2, 4 food)", "? (pay 2 coins, 4 food)", "legal"),
        ("? (pay 2 coins, 5 food)", "? (pay 2 coins, 5 food)", UNSURE),
        ("(pay 2 coins for 4 food)", "? (pay 2 coins, 4 food)", "legal"),
        ("? (gain 2 food and 1 popularity)", "? (1 popularity, 2 food)", "legal"),
        ("? (4 food)", "? (4 food)", UNSURE),
        ("1 (pay 2 coins to gain 4 food)", "1 option 2", "legal"),
        ("55 option 2 (payer 1 popularité, 3 bois)", "55 (pay 1 popularity, 3 wood)", UNSURE),
        ("60 (7 coins, 2 workers)", "60 (7 coins, worker, worker)", UNSURE),
        ("60 (pay 1 wood, no build)", "60 (pay 1 resources, no build) paying 1 wood C1", UNSURE),
    ],
)
def test_ways_to_state_one(written, meant, verdict):
    assert clean(THERE + written).endswith(f"encounter {meant}\n")
    assert judge(THERE + written).verdict == judge(THERE + meant).verdict == verdict


@pytest.mark.parametrize("written", ["? (pay 2 coins and 4 food)", "1 (4 food)", "? (99 oil)", "?"])
def test_a_statement_that_is_not_clear_is_unreadable(written):
    assert judge(THERE + written).verdict == "unreadable"


@pytest.mark.parametrize(("second", "line"), [("2 option 1", None), ("4 option 1", 4)])
def test_one_card_cannot_stand_for_two_encounters(second, line):
    deal = components.encounter(4).options[0]
    assert PRINTED.count(deal) == 1
    gains = ", ".join(f"{count} {name}" for name, count in deal.gain)
    later = "skip trade\ncorrect Polania: character F1\nmove character F1-F2; encounter "
    verdict = judge(f"{THERE}? ({gains})\n{later}{second}")
    assert not verdict.is_refused
    assert [x.line for x in verdict.unchecked if x.cause == "not-covered"] == [line] * bool(line)


GAME = "players: Nordic Industrial, Rusviet Patriotic\n{}\n1. Nordic: produce A4 A5\n"


@pytest.mark.parametrize(
    "header",
    [
        "modules: wind-gambit",
        "modules: war-track, The Wind Gambit",
        "expansions: Invaders from Afar, The Wind Gambit",
        "options: draft",
        "slots Nordic: riverwalk armor speed artillery",
    ],
)
def test_a_game_with_what_is_not_covered_is_judged_as_far_as_it_goes(header):
    text = GAME.format(header)
    verdict = judge(clean(text))
    assert (verdict.verdict, verdict.line, verdict.state.turn) == ("unverified", 2, 1)
    assert [each.cause for each in verdict.unchecked] == ["not-covered"]
    verdict = judge(f"{text}1. Rusviet: move worker C6-B6\n2. Nordic: gain\nended: time")
    assert (verdict.verdict, verdict.line, verdict.finished) == ("unverified", 2, False)
    assert (verdict.further[0].rule, verdict.unchecked[1].line) == ("move.river", 4)
    assert "may explain" in verdict.unchecked[1].message


@pytest.mark.parametrize(
    "text", [f"{HEAD}Polania: move airship C1-C2", f"{THERE}55 option 2", f"{THERE}55"]
)
def test_play_stops_at_what_cannot_be_known(text):
    verdict = judge(f"{text}\nPolania: gain")
    assert (verdict.verdict, verdict.line, verdict.stops_early) == ("unverified", 4, True)
    assert len(verdict.unchecked) == 1
    assert "Polania: gain" in clean(f"{text}\nPolania: gain")
    with pytest.raises(records.UnreadableRecord, match="not covered"):
        sr.Match.loads(text)


def test_a_result_that_an_expansion_may_explain_names_no_winner():
    verdict = judge(GAME.format("modules: resolutions") + "ended: time\nwinner: Nordic")
    assert (verdict.verdict, verdict.finished) == ("unverified", False)
