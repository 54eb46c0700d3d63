"""`new_game` and `Position`."""

import pytest

import scythe_rules as sr
from tests.rules import game, stocked

TWO = [("nordic", "industrial"), ("saxony", "agricultural")]
BANNED = {("rusviet", "industrial"), ("crimea", "patriotic")}


def pairs(state):
    return [(player.faction, player.mat) for player in state.players]


def test_a_seeded_game_is_dealt_in_full():
    state = sr.new_game(TWO, seed=3)
    assert [len(player.hand) for player in state.players] == [1, 4]
    assert all(card in (2, 3, 4, 5) for player in state.players for card in player.hand)
    assert len({card for player in state.players for card in player.objectives} - {0}) == 4
    assert len(set(state.factory_offer) - {0}) == 3
    assert len(state.encounters) == 11
    assert state.bonus in sr.Tile
    assert (state.turn, state.phase, state.to_act, state.resources) == (0, "section", "nordic", {})


def test_an_unknown_game_deals_nothing():
    state = sr.new_game(TWO, chance="unknown")
    assert [(each.hand, each.objectives) for each in state.players] == [
        ((0,), (0, 0)),
        ((0, 0, 0, 0), (0, 0)),
    ]
    assert (state.bonus, state.factory_offer) == (None, (0, 0, 0))


def test_only_the_seed_changes_the_deal():
    assert sr.new_game(TWO, seed=3) == sr.new_game(TWO[::-1], seed=3)
    assert sr.new_game(TWO, seed=3).players != sr.new_game(TWO, seed=4).players
    assert sr.new_game(TWO) != sr.new_game(TWO)
    assert sr.new_game(TWO, seed=3, chance="explicit") == sr.new_game(TWO, chance="explicit")


def test_options_are_a_set():
    state = sr.new_game(TWO, options=["bribes", "base-cards", sr.Option.BRIBES])
    assert sorted(map(str, state.options)) == ["base-cards", "bribes"]


@pytest.mark.parametrize("size", range(1, 8))
def test_a_number_of_players_is_dealt_different_factions_and_mats(size):
    factions, mats = zip(*pairs(sr.new_game(size, seed=size)), strict=True)
    assert len(set(factions)) == len(set(mats)) == len(factions) == size


@pytest.mark.parametrize(("options", "count"), [((), 47), (["banned-pairs"], 49)])
def test_banned_pairs_are_dealt_only_by_agreement(options, count):
    games = (sr.new_game(7, seed=seed, options=options, chance="unknown") for seed in range(60))
    dealt = {pair for state in games for pair in pairs(state)}
    assert (len(dealt), bool(dealt & BANNED)) == (count, bool(options))


@pytest.mark.parametrize(("players", "count"), [(0, 0), (8, 8), (-1, -1), ([], 0)])
def test_a_game_has_one_to_seven_players(players, count):
    with pytest.raises(sr.IllegalSetup) as caught:
        sr.new_game(players)
    assert str(caught.value) == f"a game has one to seven players, not {count} [setup.players]"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": "nordic"}, "players must be a list, not str"),
        ({"players": 2.0}, "players must be a list, not float"),
        ({"players": True}, "players must be a whole number, not bool"),
        ({"players": ["no"]}, "each player is a (faction, mat) pair, not 'no'"),
        ({"players": [3]}, "each player is a (faction, mat) pair, not 3"),
        ({"players": [("nordic",)]}, "each player is a (faction, mat) pair, not ('nordic',)"),
        ({"seed": "1"}, "seed must be a whole number, not str"),
        ({"options": "bribes"}, "options must be a list, not str"),
        ({"position": {}}, "position must be a Position, not dict"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(arguments, message):
    with pytest.raises(TypeError) as caught:
        sr.new_game(**{"players": TWO, **arguments})
    assert str(caught.value) == message


@pytest.mark.parametrize(
    "arguments",
    [
        {"players": [("atlantis", "industrial")]},
        {"players": [("nordic", "atlantis")]},
        {"options": ["atlantis"]},
        {"chance": "atlantis"},
        {"position": sr.Position(bonus="atlantis")},
        {"position": sr.Position(to_act="atlantis")},
        {"position": sr.Position(encounters=["atlantis"])},
        {"position": sr.Position(players={"nordic": sr.PlayerPosition(character="atlantis")})},
    ],
)
def test_an_unknown_name_is_quoted(arguments):
    with pytest.raises(ValueError, match="'atlantis'"):
        sr.new_game(**{"players": TWO, **arguments})


@pytest.mark.parametrize(
    "position", [sr.Position(to_act="albion"), sr.Position(players={"albion": sr.PlayerPosition()})]
)
def test_a_position_names_only_those_who_play(position):
    with pytest.raises(ValueError, match="albion is not in this game: the players are nordic, sax"):
        sr.new_game(TWO, position=position)


@pytest.mark.parametrize("field", ["power", "popularity", "coins", "factory_card"])
def test_a_count_in_a_position_is_a_whole_number(field):
    with pytest.raises(TypeError, match=f"^{field} must be a whole number, not float$"):
        game(nordic={field: 1.0})


@pytest.mark.parametrize(
    "field",
    "hand objectives workers mechs abilities upgrades recruits stars flags traps".split(),  # noqa: SIM905
)
def test_several_things_in_a_position_are_a_list(field):
    with pytest.raises(TypeError, match=f"^{field} must be a list, not str$"):
        game(nordic={field: "A4"})


@pytest.mark.parametrize("chance", ["seeded", "explicit", "unknown"])
@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"workers": ["A4"] * 9}, "Nordic must have 2 to 8 workers"),
        ({"workers": []}, "Nordic must have 2 to 8 workers"),
        ({"power": -1}, "the power of Nordic must be from 0 to 16"),
        ({"coins": -1}, "a count of coins, resources or turns is negative"),
        ({"factory_card": 0}, "Factory card 0 is there twice, or is not in this game"),
        ({"factory_card": 19}, "Factory card 19 is there twice, or is not in this game"),
        ({"objectives": [1, 28]}, "objective 28 is there twice, or is not in this game"),
        ({"hand": [0] * 43}, "the hands, the deck and the discards must add up to 42 combat cards"),
    ],
)
def test_an_impossible_position_is_refused_however_it_is_dealt(chance, facts, message):
    with pytest.raises(sr.IllegalSetup) as caught:
        game(chance, nordic=facts)
    assert str(caught.value) == f"{message} [setup.position]"


def test_only_a_game_with_unknown_cards_has_an_unnamed_trap():
    facts = {"traps": [sr.Trap("C3", None)]}
    assert game(togawa=facts).players[0].traps == (sr.Trap(sr.Space.C3, None),)
    with pytest.raises(sr.IllegalSetup) as caught:
        game("seeded", togawa=facts)
    assert caught.value.message == "a Trap needs its penalty, unless the game has unknown cards"


def test_a_disarmed_trap_has_been_shown():
    (trap,) = game(togawa={"traps": [sr.Trap("C3", "coins", armed=False)]}).players[0].traps
    assert trap.shown


def test_a_position_sets_the_table():
    board = {"encounters": ["B5", "A3"], "bonus": "in-a-row", "to_act": "saxony"}
    state = game("seeded", nordic={"character": "B5"}, saxony={}, board=board | stocked(C3=(1, 2)))
    assert (state.encounters, state.bonus, state.to_act) == (("A3",), "in-a-row", "saxony")
    assert state.resources == {sr.Space.C3: sr.Stock(oil=1, metal=2)}


def test_the_seed_deals_the_cards_that_a_position_leaves_open():
    facts = {"hand": [5, 0], "objectives": [27, 0]}
    state = game("seeded", nordic=facts, board={"factory_offer": [18, 0]})
    (player,) = state.players
    assert [
        (len(cards), cards[0] > 0, cards[-1])
        for cards in (player.hand, player.objectives, state.factory_offer)
    ] == [(2, True, 5), (2, True, 27), (2, True, 18)]


@pytest.mark.parametrize("offer", [[1, 3], [1, 2, 3]])
def test_a_factory_card_that_is_held_is_off_the_offer(offer):
    state = game(nordic={"factory_card": 2}, saxony={}, board={"factory_offer": offer})
    assert state.factory_offer == (1, 3)


@pytest.mark.parametrize(("faction", "left"), [("nordic", 0), ("saxony", 1)])
def test_an_objective_star_takes_objectives_from_the_hand(faction, left):
    (player,) = game(**{faction: {"stars": ["objective"]}}).players
    assert len(player.objectives) == left


def test_implied_stars_give_the_same_state_as_listed_ones():
    facts = {"workers": ["A4"] * 8, "power": 16}
    assert game(nordic=facts) == game(nordic=facts | {"stars": ["workers", "power"]})
