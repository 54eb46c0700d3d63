"""Games with the toy module. `test_toy.py` runs these tests in a process of their own."""

import random

import pytest

from tests.extending import toy  # noqa: F401

# isort: split
import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, encoding, queries, records, render, testing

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
        told += map(str, sr.events(state, move, "rangers"))
        moves.append(move)
        state = after
        if len(moves) % 40 == 0:
            view = sr.observe(state, "rangers")
            assert records.from_json(records.to_json(state)) == state
            assert encoding.encode(view).any()
            assert "Rangers" in render.board_svg(state)
    assert (state.ending, state.turn) == ("winter", 45)
    assert "winter has come" in told[-1]
    (verdict,) = records.validate(records.dumps(records.from_moves(start, moves)))
    assert (verdict.verdict, verdict.state) == ("legal", state), verdict.message


def test_a_bot_plays_it():
    (outcome,) = sr.bots.selfplay(["greedy", "random"], players=PAIRS, modules=["toy"], seed=0)
    (verdict,) = records.validate(outcome.record)
    assert (verdict.verdict, verdict.state.is_over) == ("legal", True)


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
        state = sr.new_game(PAIRS, modules=["toy"], position=Position(players={faction: player}))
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
