import random

import pytest

import scythe_rules as sr
from scythe_rules.terminal import history
from scythe_rules.terminal.news import news
from scythe_rules.terminal.reopening import Refusal
from scythe_rules.testing import random_setup
from tests.terminal.desk import position


@pytest.mark.parametrize("seed", range(6))
def test_a_game_resumes_from_any_decision(seed):
    rng, start = random.Random(seed), random_setup(random.Random(seed), chance="seeded").new_game()
    game, state, moves = history.begun(start), start, []
    while len(moves) < 120 and not state.is_over:
        moves.append(rng.choice(sr.sensible_moves(state)))
        game.play(moves[-1])
        state = sr.apply(state, moves[-1])
        assert max(map(len, "\n".join(news(game.steps(-1), None)).split("\n"))) <= 80
        if rng.random() < 0.05:
            game = history.resumed(game.lines(), seed=99)
            assert game.state == state
    assert sr.records.loads("\n".join(game.lines())) == [sr.records.from_moves(start, moves)]


def test_a_record_that_names_every_card_needs_no_seed():
    lines = [line for line in history.begun(position()).lines() if not line.startswith("draws")]
    game = history.resumed(lines, seed=7)
    assert game.state.players == position().players
    assert "draws: seed 7" in game.lines()


def test_a_record_with_unknown_cards_is_refused():
    with pytest.raises(Refusal, match="does not name every face-down card"):
        history.resumed(["players: Nordic Industrial", "1. Nordic: gain"], seed=1)


def test_notes_on_an_unfinished_turn_are_kept():
    tail = ["unfinished-turn: trade # hmm", "check Nordic: coins 3"]
    game = history.resumed([*history.begun(position()).lines(), *tail], seed=1)
    assert game.lines()[-3:] == ["# hmm", "# check Nordic: coins 3", "unfinished-turn: trade"]


def test_an_unfinished_turn_with_other_draws_is_refused():
    game = history.begun(position())
    for text in ("bolster", "take 1 cards"):
        game.play(sr.parse_move(text))
    *lines, last = game.lines()
    with pytest.raises(Refusal, match="not those of the seed"):
        history.resumed([*lines, last[:-1] + ("2" if last[-1] != "2" else "3")], seed=1)
