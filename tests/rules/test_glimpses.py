"""What a player knows of another's hand, and when that knowledge lapses."""

import pytest

from scythe_rules.model.state import Glimpse
from tests.rules import dealt, game, play

LOOK = "move; pick character at A4; step to B5; pass; encounter 31; option 3; look at saxony"
NORDIC = {"character": "A4", "popularity": 5, "coins": 5}
SCOUT = {"mechs": ["C3"], "abilities": ["scout"]}
STEAL = "move; pick mech at C3; step to B4; pass; fight at B4; card 5"


def known(state):
    return {(each.viewer, each.holder): each.cards for each in state.cards.glimpses}


def test_the_victim_of_scout_knows_which_card_the_thief_now_holds():
    state = play(dealt(crimea=SCOUT, saxony={"character": "B4", "hand": [2, 5]}), STEAL)
    assert state.cards.glimpses == (Glimpse(viewer=1, holder=0, cards=(5,)),)


@pytest.mark.parametrize(("hand", "seen"), [([2, 5], {(0, 1): (2, 5)}), ([0, 4], {(0, 1): (4,)})])
def test_a_look_shows_the_cards_that_have_a_name(hand, seen):
    assert known(play(game(nordic=NORDIC, saxony={"hand": hand}), LOOK)) == seen


def test_a_discard_takes_only_that_card_out_of_what_is_known():
    state = play(dealt(nordic=NORDIC, saxony={"hand": [2, 5], "factory_card": 3}), LOOK)
    state = play(finished(state), "factory; pay card 5")
    assert known(state) == {(0, 1): (2,)}


def test_a_theft_that_an_onlooker_cannot_see_ends_what_they_know():
    saxony = {"character": "B4", "hand": [2, 5]}
    state = dealt(nordic=NORDIC, saxony=saxony, crimea=SCOUT)
    state = finished(play(state, LOOK))
    while state.to_act != "crimea":
        state = play(state, "skip move; end turn")
    saxony, crimea = (state.players.index(state.player(name)) for name in ("saxony", "crimea"))
    assert known(play(state, STEAL)) == {(saxony, crimea): (5,)}


def finished(state):
    """Decline whatever is left of the turn."""
    while state.phase != "bottom":
        state = play(state, "pass")
    return play(state, "end turn")
