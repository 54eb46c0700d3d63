"""The edges of the reasoning about unknown combat cards."""

import attrs
import pytest

import scythe_rules as sr
from scythe_rules.model.state import Ledger, Transfer
from scythe_rules.rules.cards import unknown_cards
from tests.rules import game, play


def test_a_card_known_to_be_in_the_deck_is_missing_from_the_hand_and_not_one_too_many():
    state = game(nordic={"hand": [0], "factory_card": 3}, saxony={"hand": [5] * 5})
    state = attrs.evolve(state, deck=(*state.deck[1:], 5))
    with pytest.raises(sr.IllegalMove) as caught:
        play(state, "factory; pay card 5")
    assert caught.value.rule == "combat.hand"


def test_a_long_search_gives_up_and_one_value_settles_it():
    piles = ((0,) * 10, (0,) * 10, (0,) * 16, (5,) * 6)
    thefts = (Transfer(0, 1, (0,)), Transfer(1, 0, (0,))) * 190
    ledger = Ledger(piles, (*thefts, Transfer(0, 0, (2, 3, 4, 5))))
    assert unknown_cards._search(ledger, (2, 3, 4, 5)) is None
    assert not unknown_cards._some_deal_fits(ledger, (2, 3, 4, 5))


def test_two_cards_too_many_are_not_excused_by_one_in_the_deck():
    nordic = {"character": "C3", "mechs": ["C3"], "abilities": ["speed"], "hand": [0, 0]}
    state = game(saxony={"character": "B4", "hand": [5] * 5}, nordic=nordic)
    state = attrs.evolve(state, deck=(*state.deck[1:], 5))
    state = play(state, "move; pick character at B4; step to C3; pass; fight at C3")
    with pytest.raises(sr.IllegalMove) as caught:
        play(state, "dial 0; play no cards; dial 0; play 5 5")
    assert caught.value.rule == "setup.cards"
