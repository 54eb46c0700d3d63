"""What being asked tells an onlooker, where decisions with one move are skipped."""

import pytest

import scythe_rules as sr
from scythe_rules import Verb
from tests import secretive_games as sample
from tests.training_games import WITH_MODULES, states

#: The manual lists these.
TELLING = {Verb.OBJECTIVE, Verb.PAY_CARD}


def paying_with_a_card():
    position = sr.Position(players={"crimea": sr.PlayerPosition(hand=[5, 5], factory_card=3)})
    state = sr.new_game(sample.PAIRS, seed=1, position=position)
    return sr.apply(state, sr.parse_move("factory"))


@pytest.mark.parametrize("offer", [sr.legal_moves, sr.sensible_moves])
def test_a_secret_decides_whether_there_is_a_choice_only_as_the_manual_says(offer):
    found, modular = set(), [state for game in WITH_MODULES for state in states(game)]
    for seed, state in enumerate([*sample.states(), *modular, *[paying_with_a_card()] * 5]):
        if state.actor is None or len(moves := set(offer(state))) > 3:
            continue
        own = sr.determinize(sr.observe(state, state.to_act), seed)
        assert set(offer(own)) == moves
        guessed = set(offer(sr.determinize(sr.observe(state, None), seed)))
        if (len(moves) == 1) != (len(guessed) == 1):
            found |= {move.verb for move in moves ^ guessed}
    assert found == TELLING
