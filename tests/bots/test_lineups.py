"""Runs with fixed factions and mats, with modules, and against the Automa."""

import pytest

from scythe_rules import bots

PAIRS = [("rusviet", "patriotic"), ("nordic", "industrial")]


def tables(entrants, **settings):
    """Each game of an arena, as a (bot, faction, mat) for each seat."""
    outcomes = []
    bots.arena(entrants, on_game=outcomes.append, max_turns=1, seed=0, **settings)
    return [[(s.bot, s.faction, s.mat) for s in outcome.seats] for outcome in outcomes]


def test_self_play_seats_the_bots_in_the_order_of_the_pairs():
    for outcome in bots.selfplay(["greedy", "random"], players=PAIRS, games=2, max_turns=1):
        seats = [(seat.bot, seat.faction, seat.mat) for seat in outcome.seats]
        assert seats == [("random", *PAIRS[1]), ("greedy", *PAIRS[0])]


def test_in_the_arena_each_bot_plays_each_pair():
    first, second = tables(["greedy", "random"], players=PAIRS, games=2)
    assert {*first, *second} == {(bot, *pair) for bot in ("greedy", "random") for pair in PAIRS}


def test_a_module_brings_its_faction_into_the_deal():
    games = tables(["random"] * 4, modules=["vesna", "fenris"], games=24)
    assert {"vesna", "fenris"} <= {faction for game in games for _, faction, _ in game}


def test_each_bot_meets_each_level_on_the_same_deal():
    games = tables(["greedy", "random"], automa=["autometta", "Automa"], games=4)
    assert [(own[0], other[0], other[2]) for own, other in games] == [
        (f"{bot} vs {level}", level, level)
        for bot in ("greedy", "random")
        for level in ("autometta", "automa")
    ]
    assert len({(*own[1:], other[1]) for own, other in games}) == 1


def test_against_the_automa_every_faction_and_mat_is_dealt():
    own, other = zip(*tables(["random"], automa="automa", games=50), strict=True)
    assert [len({seat[1] for seat in side}) for side in (own, other)] == [7, 7]
    assert len({mat for _, _, mat in own}) == 7


@pytest.mark.parametrize("own", [[], PAIRS[:1]])
@pytest.mark.parametrize("other", [[], [("saxony", "automa")]])
def test_either_side_of_a_solo_game_can_be_fixed(own, other):
    games = tables(["random"], players=other + own, automa=["automa", "autometta"], games=24)
    mine, its = {game[0][1:] for game in games}, {game[1][1] for game in games}
    assert mine == set(own) if own else len(mine) > 1
    assert its == {"saxony"} if other else len(its) > 1


def test_self_play_meets_the_levels_in_turn():
    outcomes = bots.selfplay(["random"], automa=["automa", "ultimaszyna"], games=3, max_turns=1)
    assert [each.seats[1].bot for each in outcomes] == ["automa", "ultimaszyna", "automa"]


def test_greedy_does_worse_against_a_higher_level():
    table = bots.arena(["greedy"], automa=["autometta", "ultimaszyna"], games=12, seed=1).bots
    assert table["greedy vs autometta"].wins > table["greedy vs ultimaszyna"].wins


@pytest.mark.parametrize("run", [bots.arena, bots.selfplay])
@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"players": "Nordic Industrial"}, TypeError, "players must be a list"),
        ({"players": 2}, TypeError, "players must be a list"),
        ({"players": ["nordic", "saxony"]}, TypeError, r"\(faction, mat\) pair"),
        ({"players": PAIRS[:1]}, ValueError, "bots: 2, players: 1"),
        ({"players": PAIRS[:1] * 2}, ValueError, "Rusviet is in the game twice"),
        ({"modules": "rivals"}, TypeError, "modules must be a list"),
        ({"modules": ["wind-gambit"]}, ValueError, "not covered"),
        ({"modules": ["automa"]}, ValueError, "automa.setup"),
        ({"automa": None}, TypeError, "automa must be a list"),
        ({"automa": "hard"}, ValueError, 'no level "hard"'),
        ({"automa": "automa", "players": PAIRS}, ValueError, "with no other player"),
        ({"automa": "automa", "players": [("saxony", "autometta")]}, ValueError, "not among"),
        ({"automa": "automa", "modules": ["rivals"], "bots": ["random"]}, ValueError, "covered"),
    ],
)
def test_a_mistake_is_an_error_before_any_game(run, settings, error, message):
    with pytest.raises(error, match=message):
        run(**{"bots": ["random", "random"], **settings})
