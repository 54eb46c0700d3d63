import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules import records
from tests.records.games import clean, judge, played, stopped_anywhere, text_of

seeds = st.integers(0, 2**32)


@given(seeds, st.integers(60, 250))
def test_any_game_by_api_replays_to_the_same_state(seed, decisions):
    start, moves, last = stopped_anywhere(seed, decisions)
    game = records.from_moves(start, moves)
    text = records.dumps(game)
    verdict = judge(text)
    assert verdict.verdict == "legal", verdict.message
    assert verdict.state == last
    assert verdict.finished == last.is_over
    assert records.loads(text) == [game]


@given(seeds)
def test_a_clean_record_is_left_as_it_is(seed):
    text = text_of(seed, 80)
    assert clean(text) == text


def hide(text, rng):
    """The record with some of its face-down cards left unnamed."""

    def sometimes(replacement):
        return lambda found: found.expand(replacement) if rng.random() < 0.6 else found[0]

    def some_values(found):
        return found[1] + re.sub("[0-9]+", sometimes("?"), found[2])

    text = re.sub(r"(?m)^(deal |factory:).*\n", sometimes(""), text)
    text = re.sub(r"; \w+ (draws|discards)[ 0-9]+", sometimes(""), text)
    text = re.sub(
        r"((?:draws|discards|[:,] cards|objectives|factory:) )([ 0-9]+)", some_values, text
    )
    text = re.sub(r"scout [2-5] ", sometimes(""), text)
    return re.sub(r" card [2-5]", sometimes(" card"), text)


@given(seeds, st.sampled_from(["mid", "late"]))
def test_hiding_face_down_cards_leaves_a_game_legal(seed, stage):
    start, moves, last = played(seed, 200, stage=stage, chance="seeded")
    verdict = judge(hide(records.dumps(records.from_moves(start, moves)), Random(seed)))
    assert verdict.verdict == "legal", (verdict.source, verdict.message)
    assert [len(p.hand) for p in verdict.state.players] == [len(p.hand) for p in last.players]
    assert sr.score(verdict.state) == sr.score(last)


def test_free_headers_are_kept():
    start = sr.new_game(2, seed=1)
    game = records.from_moves(start, [], {"event": "League #3", "date": "1 May"})
    assert game.headers[:2] == (("event", "League"), ("date", "1 May"))
    assert "event: League #3\n" in records.dumps(game)
    assert game.players == tuple((player.faction, player.mat) for player in start.players)
    assert repr(game).endswith(": 0 turns>")


@pytest.mark.parametrize(
    "header", [{"Nordic": "gain"}, {"bonus": "near-lakes"}, {"note": "a\nNordic: gain"}, {"": "x"}]
)
def test_a_header_that_would_be_misread_is_refused(header):
    with pytest.raises(ValueError, match="cannot be a header"):
        records.from_moves(sr.new_game(2, seed=1), [], header)


def test_a_record_cannot_start_in_the_middle_of_a_game():
    _, _, later = played(1, 30, stage="start")
    with pytest.raises(ValueError, match="middle of a game"):
        records.from_moves(later, [])


def test_a_record_needs_the_deal():
    with pytest.raises(ValueError, match="before the cards are dealt"):
        records.from_moves(sr.new_game(2, seed=1, chance="explicit"), [])


def test_an_unfinished_turn_is_judged_and_comes_last():
    head = "players: Rusviet Mechanical\nunfinished-turn: move; pick worker at C6"
    assert judge(head).state.phase == "step"
    assert judge(f"{head}; step to B6").rule == "move.river"
    assert judge(f"{head}; fly").verdict == "unreadable"
    assert judge(f"{head}\ngain").line == 3


def test_somebody_elses_draws_header_changes_nothing():
    verdict = judge("players: Nordic Industrial\ndraws: seed 3\ngain")
    assert verdict.state.players[0].hand == (0,)


@pytest.mark.parametrize(
    "call",
    [
        lambda: records.loads(None),
        lambda: records.validate(["players: Nordic Industrial"]),
        lambda: records.dumps(["text"]),
        lambda: records.replay("text"),
        lambda: records.from_moves("state", []),
        lambda: records.to_json({"a": 1}),
        lambda: records.from_json(3),
        lambda: records.score_counts([("Al", 1)]),
    ],
)
def test_a_wrong_argument_is_named(call):
    with pytest.raises(TypeError, match="expected"):
        call()


def test_loads_names_the_line_that_it_cannot_read(tmp_path):
    text = "players: Nordic Industrial\nNordic: bolstr power\n"
    with pytest.raises(records.UnreadableRecord, match='line 2: unknown word "bolstr"'):
        records.loads(text)
    path = tmp_path / "a.scythe"
    path.write_text(text, "utf-16")
    (game,) = records.read(path)
    assert records.replay(game).verdict.line == 2
    assert "Nordic: bolstr power" in records.dumps(game)


def test_a_worker_that_a_mill_produces_on_a_trap_springs_it():
    text = (
        "players: Nordic Industrial, Togawa Agricultural\n"
        "position Nordic: mill C6\nposition Togawa: trap ? C6\n\n"
        "Nordic: produce A4 C6; sprung cards; Nordic discards 3\n"
        "check Nordic: workers A4 A5 C6, hand 0\ncheck Togawa: trap cards C6 disarmed\n"
    )
    assert clean(text) == text
