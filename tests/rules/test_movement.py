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


@pytest.mark.parametrize("site", ["F5", "G5"])
@pytest.mark.parametrize(("cargo", "may_arm"), [("character", True), ("worker", False)])
def test_only_an_airlifted_character_may_arm_a_trap(site, cargo, may_arm):
    traps = [sr.Trap(site, "coins", armed=False)]
    pieces = {"character": "G6", "mechs": ["G6"], "workers": ["F6", "F7"]}
    state = game(togawa={**pieces, "abilities": ["shinobi"], "traps": traps})
    state = play(state, "move; pick character at G6; step to F6; pass; encounter 42; option 2")
    state = play(state, f"load {cargo}; step to {site}")
    assert ("arm" in texts(sr.legal_moves(state))) == may_arm


def test_an_airlift_offers_one_flag_and_no_further_move():
    state = game(albion={"character": "A1", "workers": ["A2", "A2"]})
    state = play(state, "move; pick character at A1; step to B2; pass; encounter 42; option 2")
    state = play(state, "load character; step to C2")
    assert state.movement.units_left == 0
    assert texts(sr.legal_moves(state)) == ["flag", "pass"]
    assert play(state, "pass").phase is sr.Phase.BOTTOM


@pytest.mark.parametrize(("power", "phase"), [(15, "ability"), (16, "dial")])
def test_ronin_is_offered_only_if_there_is_room_for_its_power(power, phase):
    stars = ["power"] * (power == 16)
    togawa = {"mechs": ["C3"], "abilities": ["ronin"], "power": power, "stars": stars}
    state = game(togawa=togawa, saxony={"character": "B4"})
    assert play(state, "move; pick mech at C3; step to B4; pass; fight at B4").phase == phase
