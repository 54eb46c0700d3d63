"""Laws of the game that need no second implementation."""

from itertools import pairwise
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scythe_rules as sr
from scythe_rules.testing import games, states

from .samples import by_phase, steps

positions = states(max_moves=10) | states(max_moves=10, modules=None)


def totals(state):
    return {each.faction: each.total for each in sr.score(state)}


def with_player(state, seat, **fields):
    players = [*state.players]
    players[seat] = attrs.evolve(players[seat], **fields)
    return attrs.evolve(state, players=tuple(players))


@given(positions, st.integers(0, 6))
def test_a_score_never_falls_with_more_popularity_and_a_coin_is_worth_one(state, seat):
    seat %= len(state.players)
    me, before = state.players[seat], totals(state)
    rising = [totals(with_player(state, seat, popularity=n)) for n in range(19)]
    assert all(low[me.faction] <= high[me.faction] for low, high in pairwise(rising))
    assert all(each | {me.faction: before[me.faction]} == before for each in rising)
    richer = totals(with_player(state, seat, coins=me.coins + 1))
    # Influence costs no more than a player has, so the coin may go on that.
    owes = sr.queries.influence_held(state, me.faction)
    assert richer in [before | {me.faction: before[me.faction] + x} for x in (1, not owes)]


@given(games(max_moves=25, chance="seeded", modules=None), st.integers(0, 2**16))
def test_what_is_hidden_from_a_player_never_changes_their_moves(game, seed):
    for state in game.states()[::5]:
        if state.to_act:
            otherwise = sr.determinize(sr.observe(state, state.to_act), seed)
            assert sr.legal_moves(otherwise) == sr.legal_moves(state)
            assert sr.sensible_moves(otherwise) == sr.sensible_moves(state)


@given(states(max_moves=10, chance="explicit", players=2), st.integers(0, 25))
def test_a_coin_more_takes_no_section_or_option_away(state, coins):
    state = with_player(state, state.active, coins=coins)
    richer = with_player(state, state.active, coins=coins + 1)
    # Some objectives ask for poverty.
    lost = set(sr.legal_moves(state)) - set(sr.legal_moves(richer))
    assert all(move.verb == "objective" for move in lost)


def fought(state, seed):
    """The first combat of a state that has one pending, up to the end of all that it brings."""
    seats = None
    for before, move, after in steps(state, Random(seed), 60):
        seats = seats or (after.combat and (after.active, after.combat.defender))
        if seats:
            yield seats, before, move, after
            if not after.combat and (after.phase, after.stage) != ("draw", "combat"):
                return


@pytest.mark.parametrize("modules", [(), None], ids=["base", "modules"])
def test_a_combat_makes_no_power_or_cards_but_by_an_ability_or_the_losers_draw(
    modules, effort, record_property
):
    combats = draws = 0
    for seed, start in enumerate(by_phase("explicit", effort, modules)["battle"]):
        drawn = 0
        for seats, before, move, after in fought(start, seed):
            told = sr.events(before, move)
            used = {x.ability for x in told if isinstance(x, sr.event_types.AbilityUsed)}
            for seat, (then, now) in enumerate(zip(before.players, after.players, strict=True)):
                assert seat in seats or (now.power, now.hand) == (then.power, then.hand)
                assert now.power <= then.power or used & {"shield", "ronin"}
            held = [sum(len(x.hand) for x in each.players) for each in (before, after)]
            drawn += max(0, held[1] - held[0])
        assert drawn <= 1
        combats, draws = combats + 1, draws + drawn
    assert 0 < draws < combats
    record_property("count: combats that made no power or cards", combats)
