"""Bids, adjustments, time and resignation; and the modules that a game can name."""

import pytest

import scythe_rules as sr
from scythe_rules import records
from tests.properties.samples import sample
from tests.rules import play

PAIRS = [("saxony", "industrial"), ("nordic", "agricultural")]


def totals(state):
    return [(each.faction, each.total) for each in sr.score(state)]


def test_a_bid_comes_off_the_total_and_not_off_the_coins():
    state = sr.new_game(PAIRS, chance="unknown", bids={"nordic": 20})
    assert state.player("nordic").coins == 7
    assert totals(state) == [("saxony", 8), ("nordic", -9)]


def test_a_tie_is_broken_after_the_bids_and_the_break_is_named():
    first, second = sr.score(sr.new_game(PAIRS, chance="unknown", bids={"nordic": 3}))
    assert (first.faction, first.total, first.tie_break) == ("nordic", 8, "power")
    assert (second.total, second.place, second.tie_break) == (8, 2, None)


def test_a_bid_is_not_negative_and_is_a_players():
    with pytest.raises(sr.IllegalSetup, match=r"score\.bid"):
        sr.new_game(PAIRS, bids={"nordic": -1})
    with pytest.raises(ValueError, match="albion is not in this game"):
        sr.new_game(PAIRS, bids={"albion": 0})


def test_adjustments_add_up_also_after_the_end():
    state = sr.adjust(sr.new_game(PAIRS, chance="unknown"), "nordic", -2)
    assert totals(sr.adjust(sr.call_time(state), "nordic", -3)) == [("saxony", 8), ("nordic", 6)]


def test_whoever_resigns_is_last():
    state = sr.resign(sr.new_game(PAIRS, chance="unknown"), "nordic")
    assert (state.ending, totals(state)) == ("resignation", [("saxony", 8), ("nordic", 11)])
    with pytest.raises(sr.IllegalMove, match=r"Nordic has resigned \[end\.called\]"):
        play(state, "gain")
    with pytest.raises(sr.ScytheError, match="the game is over"):
        sr.call_time(state)


def test_time_can_be_called_in_every_phase(effort):
    for state in sample("explicit", effort, 10):
        if not state.is_over and state.phase != "deal":
            ended = sr.call_time(state)
            sr.check_invariants(ended, state)
            assert ended.is_over
            assert ended.ending == "time" or any(len(each.stars) == 6 for each in ended.players)
            assert records.from_json(records.to_json(ended)) == ended


def test_without_invaders_a_seed_deals_the_five_factions():
    state = sr.new_game(5, seed=1, modules=["no-invaders"])
    assert {each.faction for each in state.players} == set(sr.Faction) - {"albion", "togawa"}
    with pytest.raises(sr.IllegalSetup, match=r"Albion belongs to a module.*setup\.modules"):
        sr.new_game([("albion", "industrial")], modules=["no-invaders"])
    with pytest.raises(sr.IllegalSetup, match="at most 5 players, not 6"):
        sr.new_game(6, modules=["no-invaders"])


@pytest.mark.parametrize("name", ["Wind Gambit", "modular-board", "mad_tesla"])
def test_what_is_not_built_is_refused_as_such(name):
    with pytest.raises(sr.IllegalSetup, match="not covered"):
        sr.new_game(2, modules=[name])
