import random
from types import SimpleNamespace

import pytest

import scythe_rules as sr
from scythe_rules.matches.notebook import Notebook
from scythe_rules.terminal.console import Refusal
from scythe_rules.terminal.seats import sit_down
from scythe_rules.testing import random_setup
from tests.terminal.desk import begun, position


def resumed(lines, seed=1):
    wishes = SimpleNamespace(seed=seed, factions=[], people=None, bots=())
    return sit_down(Notebook.open(lines), wishes, "en")[0]


@pytest.mark.parametrize("seed", range(6))
def test_a_game_resumes_from_any_decision(seed):
    rng, start = random.Random(seed), random_setup(random.Random(seed), chance="seeded").new_game()
    game, match = begun(start), sr.Match(start)
    while len(match.moves) < 120 and not match.state.is_over:
        match.push(rng.choice(sr.sensible_moves(match.state)))
        game = game.play(match.moves[-1])
        if rng.random() < 0.05:
            game = resumed(game.lines, seed=99)
            assert game.state == match.state
    whole = sr.records.dumps(match.record()).splitlines()
    played = [line for line in game.lines if not line.startswith("seats")]
    assert played == [line for line in whole if line and not line.startswith("result")]


def test_a_record_that_names_every_card_needs_no_seed():
    lines = [line for line in begun(position()).lines if not line.startswith("draws")]
    game = resumed(lines, seed=7)
    assert game.state.players == position().players
    assert "draws: seed 7" in game.lines


def test_a_record_with_unknown_cards_is_refused():
    with pytest.raises(Refusal, match="does not name every face-down card"):
        resumed(["players: Nordic Industrial", "1. Nordic: gain"])


def test_an_unfinished_turn_keeps_its_notes_and_can_be_taken_back():
    tail = ["unfinished-turn: trade # hmm", "check Nordic: coins 3"]
    game = resumed([*begun(position()).lines, *tail])
    assert game.lines[-3:] == ["# hmm", "# check Nordic: coins 3", "unfinished-turn: trade"]
    earlier = game.without_last(any_line=False)
    assert (earlier.state, earlier.without_last(any_line=False)) == (position(), None)
