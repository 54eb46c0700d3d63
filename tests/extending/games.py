"""Games with the toy module. `test_toy.py` runs these tests in a process of their own."""

import random

import pytest

from tests.extending import toy  # noqa: F401

# isort: split
import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, encoding, queries, records, render, testing
from scythe_rules import extending as ex

PAIRS = [("rangers", "industrial"), ("nordic", "patriotic")]


def game(seed=1, **rangers):
    position = Position(players={"rangers": PlayerPosition(**rangers)})
    return sr.new_game(PAIRS, seed=seed, modules=["toy"], position=position)


def played(state, *moves):
    match = sr.Match(state)
    for move in moves:
        match.push(move)
    return match.state


@pytest.mark.parametrize("seed", range(4))
def test_whole_games_keep_the_invariants_and_validate_from_their_records(seed):
    start = state = sr.new_game([*PAIRS, ("togawa", "militant")], seed=seed, modules=["toy"])
    moves, told = [], []
    for move, after in testing.random_walk(start, random.Random(seed)):
        sr.check_invariants(after)
        events = sr.events(state, move, "rangers")
        told += map(str, events)
        if state.phase == "camping":
            view = sr.observe(state, "rangers")
            for value in (state, view, events, move, queries.decision(state)):
                assert records.from_json(records.to_json(value)) == value
        moves.append(move)
        state = after
        if len(moves) % 40 == 0:
            view = sr.observe(state, "rangers")
            assert records.from_json(records.to_json(state)) == state
            assert encoding.encode(view).any()
            assert "Rangers" in render.board_svg(state)
    assert (state.ending, state.turn) == ("winter", 45)
    assert "winter has come" in told[-1]
    assert any(each.startswith("Rangers camp for") for each in told)
    (verdict,) = records.validate(records.dumps(records.from_moves(start, moves)))
    assert (verdict.verdict, verdict.state) == ("legal", state), verdict.message


RECORD = """players: Rangers Industrial, Nordic Patriotic
base Rangers: Saxony
position Rangers: camps 3
1. Rangers: move character home-F1; camp 2
check Rangers: coins 6, camps 4
"""


@pytest.mark.parametrize(
    ("old", "new", "verdict", "rule"),
    [
        ("", "", "legal", None),
        ("camps 4", "camps 3", "illegal", "record.check"),
        ("camp 2", "camp 3", "illegal", "toy.camp"),
        ("move character home-F1", "gain", "illegal", "toy.camp"),
        ("camp 2", "camp much", "unreadable", None),
    ],
)
def test_its_clause_and_its_fact_are_judged(old, new, verdict, rule):
    (found,) = records.validate(RECORD.replace(old, new))
    assert (found.verdict, found.rule) == (verdict, rule), found.message


def test_its_record_is_written_drawn_and_saved():
    (written,) = records.loads(RECORD)
    assert records.dumps(records.from_json(records.to_json(written))).split() == RECORD.split()
    assert "; camp for 2 coins" in render.replay_html(written)
    match = sr.Match.loads(RECORD)
    assert sr.Match.loads(match.dumps()).state == match.state
    assert Position.from_state(match.state).players["rangers"].facts == {"camps": (4,)}
    assert records.describe(sr.parse_move("camp 2")) == "camp, for 2 coins"


def test_its_moves_are_actions_of_its_games_alone():
    state, camp = game(), sr.parse_move("camp 1")
    assert encoding.to_move(encoding.to_action(camp, state), state) is camp
    for other in (None, sr.new_game(2), sr.new_game(2, modules=["rivals"])):
        with pytest.raises(ValueError, match="has no number"):
            encoding.mask([camp], other)
    batch, rng, phases = encoding.Batch(2, PAIRS, modules=["rivals"]), random.Random(0), set()
    for _ in range(150):
        for now, mask in zip(batch.states, batch.masks, strict=True):
            assert {encoding.to_move(x, now) for x in mask.nonzero()[0]} == {*sr.legal_moves(now)}
            phases.add(now.phase)
        batch.step([rng.choice(mask.nonzero()[0]) for mask in batch.masks])
    assert {"camping", "rivals"} <= phases


def test_a_module_that_comes_too_late_is_refused():
    with pytest.raises(RuntimeError, match="comes too late"):
        ex.register(ex.Module("late"))
    with pytest.raises(ValueError, match="unknown module 'late'"):
        sr.new_game(2, modules=["late"])


def test_a_bot_plays_it_and_its_games_are_counted(tmp_path):
    (outcome,) = sr.bots.selfplay(["greedy", "random"], players=PAIRS, modules=["toy"], seed=0)
    (verdict,) = records.validate(outcome.record)
    assert (verdict.verdict, verdict.state.is_over) == ("legal", True)
    (tmp_path / "game.scythe").write_text(outcome.record, "utf-8")
    assert all(word in str(records.stats(tmp_path)) for word in ("Rangers", "winter"))


def test_the_ability_works_for_whoever_holds_it():
    own = PlayerPosition(mechs=["C1"], abilities=["trails"])
    borrowed = PlayerPosition(
        mechs=["C1"], abilities=["trails"], slots=["trails", "speed", "scout", "disarm"]
    )
    without = PlayerPosition(mechs=["C1"], abilities=["artillery"])
    for faction, player, reaches in (
        ("rangers", own, True),
        ("nordic", borrowed, True),
        ("rangers", without, False),
    ):
        state = sr.new_game(PAIRS, seed=0, position=Position(players={faction: player}))
        assert ("C4" in queries.reach(state, faction, "mech", "C1")) == reaches


def test_the_goal_earns_its_star():
    assert played(game(coins=10), "gain", "take 1 coins", "end turn").player("rangers").stars == ()
    assert played(game(coins=11), "gain", "take 1 coins", "end turn").player("rangers").stars == (
        "riches",
    )


def test_the_map_is_that_of_the_game():
    alone, moves = [("nordic", "industrial")], ("move", "pick worker at A4")
    state = played(sr.new_game(alone, modules=["toy"]), *moves)
    with pytest.raises(sr.IllegalMove, match=r"move\.lake"):
        played(state, "step to B4")
    assert played(sr.new_game(alone), *moves, "step to B4").players[0].workers == ("A5", "B4")
