"""Steps and tokens, where a record cannot tell what was on offer."""

import pytest

import scythe_rules as sr
from scythe_rules.rules.links import destinations
from tests.rules import game, play, texts


def test_a_worker_on_a_lake_has_no_step():
    state = game(nordic={"mechs": ["C4"], "abilities": ["seaworthy"], "workers": ["C4", "A4"]})
    assert destinations(state, state.players[0], sr.Unit.WORKER, sr.Space.C4) == 0


@pytest.mark.parametrize("character", ["A1", "F5"])
def test_a_mechs_victory_offers_no_flag_to_a_character_elsewhere(character):
    state = game(
        albion={"character": character, "mechs": ["C3"], "abilities": ["rally"], "hand": []},
        saxony={"character": "B4", "hand": []},
    )
    state = play(state, "move; pick mech at C3; step to B4; pass; fight at B4")
    state = play(state, "dial 1; play no cards; dial 0; play no cards")
    assert state.players[0].stars == ("combat",)
    assert "end turn" in texts(sr.legal_moves(state))


def test_a_sprung_trap_lies_face_up():
    state = game(nordic={}, togawa={"traps": [sr.Trap("B5", "coins")]})
    state = play(state, "move; pick worker at A4; step to B5")
    assert state.player("togawa").traps == (sr.Trap("B5", "coins", armed=False, shown=True),)
