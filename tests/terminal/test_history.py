import random

import pytest

import scythe_rules as sr
from scythe_rules.terminal.console import Refusal
from scythe_rules.terminal.history import History, seeded
from scythe_rules.testing import random_setup
from tests.terminal.desk import begun, position


def resumed(lines, seed=1):
    return History(seeded(sr.Notebook.open(lines), seed))


@pytest.mark.parametrize("seed", range(6))
def test_a_game_resumes_from_any_decision(seed):
    rng, start = random.Random(seed), random_setup(random.Random(seed), chance="seeded").new_game()
    game, match = begun(start), sr.Match(start)
    while len(match.moves) < 120 and not match.state.is_over:
        match.push(rng.choice(sr.sensible_moves(match.state)))
        game.play(match.moves[-1])
        if rng.random() < 0.05:
            game = resumed(game.now.lines, seed=99)
            assert game.now.state == match.state
    whole = sr.records.dumps(match.record()).splitlines()
    assert game.now.lines == [line for line in whole if line and not line.startswith("result")]


def test_a_record_that_names_every_card_needs_no_seed():
    lines = [line for line in begun(position()).now.lines if not line.startswith("draws")]
    game = resumed(lines, seed=7)
    assert game.now.state.players == position().players
    assert "draws: seed 7" in game.now.lines


def test_a_record_with_unknown_cards_is_refused():
    with pytest.raises(Refusal, match="does not name every face-down card"):
        resumed(["players: Nordic Industrial", "1. Nordic: gain"])


def test_an_unfinished_turn_keeps_its_notes_and_can_be_taken_back():
    tail = ["unfinished-turn: trade # hmm", "check Nordic: coins 3"]
    game = resumed([*begun(position()).now.lines, *tail])
    assert game.now.lines[-3:] == ["# hmm", "# check Nordic: coins 3", "unfinished-turn: trade"]
    assert [game.undo(any_line=False) for _ in range(2)] == [True, False]
    assert game.now.state == position()
