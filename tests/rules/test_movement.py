"""Steps and tokens, where a record cannot tell what was on offer."""

import pytest

import scythe_rules as sr
from scythe_rules.rules.moving.links import destinations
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


def steps_of(state, unit):
    moves = sr.legal_moves(play(state, f"move; pick {unit}"))
    return {move.args[0] for move in moves if move.verb == "step"}


def test_wayfare_with_six_players_leads_to_every_empty_farm():
    factions = ("crimea", "nordic", "rusviet", "togawa", "saxony", "polania")
    crimea = sr.PlayerPosition(mechs=["H1"], abilities=["wayfare"])
    position = sr.Position(players={"crimea": crimea}, to_act="crimea")
    state = sr.new_game(list(zip(factions, sr.Mat, strict=False)), seed=1, position=position)
    farms, neighbours = {"A2", "B6", "B7", "E3"}, {"G3", "G4"}
    assert steps_of(state, "mech at H1") == farms | neighbours


def test_underpass_leads_from_a_mountain_that_has_a_tunnel():
    state = game(saxony={"mechs": ["C2"], "abilities": ["underpass"]})
    assert "F1" in steps_of(state, "mech at C2")


def test_rally_leads_to_no_worker_on_the_base():
    state = game(albion={"mechs": ["H1"], "abilities": ["rally"], "workers": ["home", "C3"]})
    assert steps_of(state, "mech at H1") == {"C3", "G3", "G4"}
    with pytest.raises(sr.IllegalMove, match=r"move\.adjacent"):
        play(state, "move; pick mech at H1; step to B1")


def test_a_worker_that_can_only_swim_may_be_picked():
    state = game(nordic={"workers": ["A5", "A5"]}, saxony={"workers": ["A4", "B5"]})
    assert steps_of(state, "worker at A5") == {"A6", "B6"}
