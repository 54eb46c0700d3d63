"""The odds of explicit chance, and what a seed draws."""

from collections import Counter
from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules.engine.chance import mix
from tests.rules import dealt, game, play


def odds(state):
    return {str(move): chance for move, chance in sr.chance_outcomes(state)}


def evenly(form, values):
    return pytest.approx({form.format(value): 1 / len(values) for value in values})


@pytest.mark.parametrize(
    ("options", "factory", "objectives"), [((), 18, 27), (["base-cards"], 12, 23)]
)
def test_the_deal(options, factory, objectives):
    state = game("explicit", options, nordic={})
    assert state.to_act is None
    assert odds(state) == evenly("deal tile {}", sr.Tile)
    state = play(state, "deal tile near-lakes; deal factory 1")
    assert odds(state) == evenly("deal factory {}", range(2, factory + 1))
    state = play(state, "deal factory 2")
    deck = {"card 2": 16 / 42, "card 3": 12 / 42, "card 4": 8 / 42, "card 5": 6 / 42}
    assert odds(state) == pytest.approx(deck)
    state = play(state, "card 4; deal objective 1")
    assert odds(state) == evenly("deal objective {}", range(2, objectives + 1))
    state = play(state, "deal objective 9")
    (player,) = state.players
    assert (state.bonus, state.factory_offer) == ("near-lakes", (1, 2))
    assert (player.hand, player.objectives, state.to_act) == ((4,), (1, 9), "nordic")
    assert sr.chance_outcomes(state) == ()


def test_a_draw_leaves_out_the_cards_in_hands():
    state = dealt(nordic={"hand": [5] * 6}, saxony={"hand": [2] * 6})
    deck = {"card 2": 10 / 30, "card 3": 12 / 30, "card 4": 8 / 30}
    assert odds(play(state, "bolster; take 1 cards")) == pytest.approx(deck)


def test_the_discards_become_the_deck_when_a_card_is_needed():
    rest = [2] * 16 + [3] * 12 + [4] * 8 + [5] * 5
    state = dealt(nordic={"hand": [5], "factory_card": 3}, saxony={"hand": rest})
    state = play(state, "factory; pay card 5; pass; end turn; bolster")
    assert state.discards == (5,)
    state = play(state, "take 1 cards")
    assert odds(state) == {"card 5": 1}
    assert play(state, "card 5").discards == ()


def test_scout_draws_from_the_opponents_hand():
    state = dealt(
        crimea={"mechs": ["C3"], "abilities": ["scout"], "hand": [4]},
        saxony={"character": "B4", "hand": [2, 2, 5]},
    )
    state = play(state, "move; pick mech at C3; step to B4; pass; fight at B4")
    assert odds(state) == pytest.approx({"card 2": 2 / 3, "card 5": 1 / 3})
    assert [player.hand for player in play(state, "card 5").players] == [(4, 5), (2, 2)]


def test_a_trap_draws_twice_from_its_victims_hand():
    state = dealt(nordic={"hand": [2, 3, 3]}, togawa={"traps": [sr.Trap("B5", "cards")]})
    state = play(state, "move; pick worker at A4; step to B5")
    assert odds(state) == pytest.approx({"card 2": 1 / 3, "card 3": 2 / 3})
    state = play(state, "card 3")
    assert odds(state) == evenly("card {}", (2, 3))
    assert play(state, "card 2").discards == (2, 3)


def test_an_encounter_is_any_card():
    state = dealt(nordic={"character": "A4"}, saxony={})
    state = play(state, "move; pick character at A4; step to B5; pass")
    assert odds(state) == evenly("encounter {}", range(1, 43))
    assert play(state, "encounter 9").encounter_card == 9


def test_unknown_cards_have_no_odds():
    with pytest.raises(ValueError, match=r'^unknown cards have no odds: .* chance="explicit"$'):
        sr.chance_outcomes(play(game(nordic={}), "bolster; take 1 cards"))


def test_the_stirring_of_a_seed_is_splitmix64():
    from_zero = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [mix(0, salt) for salt in range(3)] == from_zero


def test_a_playout_draws_by_the_odds():
    rest = [3] * 12 + [4] * 8 + [5] * 5
    state = play(dealt(nordic={}, saxony={"hand": rest}), "bolster; take 1 cards")
    ends = [sr.playout(state, Random(seed), max_turns=1) for seed in range(170)]
    hands = Counter(end.players[0].hand for end in ends)
    assert hands == pytest.approx({(2,): 160, (5,): 10}, abs=9)


@pytest.mark.parametrize("chance", ["explicit", "unknown"])
def test_only_a_seeded_game_keeps_its_seed(chance):
    one, other = (sr.new_game([("saxony", "industrial")], seed=n, chance=chance) for n in (1, 2))
    assert one == other


def test_seeds_draw_by_the_odds():
    games = [sr.new_game([("saxony", "industrial")], seed=seed) for seed in range(420)]
    cards = Counter(card for state in games for card in state.players[0].hand)
    assert cards == pytest.approx({2: 640, 3: 480, 4: 320, 5: 240}, abs=60)
    assert Counter(state.bonus for state in games) == pytest.approx(
        dict.fromkeys(sr.Tile, 70), abs=25
    )
    assert {card for state in games for card in state.factory_offer} == set(range(1, 19))
    assert {card for state in games for card in state.players[0].objectives} == set(range(1, 28))


def test_no_two_turns_share_their_draws():
    def draws(turn):
        starts = (
            attrs.evolve(sr.new_game([("saxony", "industrial")], seed=n), turn=turn)
            for n in range(20)
        )
        return tuple(play(start, "bolster; take 1 cards").players[0].hand for start in starts)

    turns = (0, 1, 2, 32, 33, 64, 256)
    assert len(set(map(draws, turns))) == len(turns)


def test_a_seed_keeps_dealing_the_same_factions_and_mats():
    pairs = [(player.faction, player.mat) for player in sr.new_game(3, seed=1).players]
    assert pairs == [("togawa", "industrial"), ("crimea", "mechanical"), ("rusviet", "innovative")]
