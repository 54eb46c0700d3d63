"""The dearer properties, on states drawn evenly from every phase, so that rare ones count too."""

from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.model.moves import CATALOGUE, MOVES

from . import laws
from .samples import by_phase, sample

each_kind_of_chance = pytest.mark.parametrize("chance", sr.Chance)


@each_kind_of_chance
def test_the_samples_reach_every_phase(chance, effort):
    never = {"seeded": {*laws.CHANCE}, "explicit": {"spring"}, "unknown": {"deal"}}[chance]
    assert set(by_phase(chance, effort)) == set(sr.Phase) - never


@each_kind_of_chance
def test_every_listed_move_applies_and_does_what_it_says(chance, effort):
    rng = Random(0)
    for state in sample(chance, effort, 8):
        laws.every_listed_move_applies(state)
        moves = sr.legal_moves(state)
        for move in rng.sample(moves, min(3, len(moves))):
            after = sr.apply(state, move)
            laws.holdings_change_as_the_move_says(state, move, after)
            laws.turns_go_round(state, move, after)
            laws.progress_lasts(state, after)
            laws.derived_data_is_current(after)


@each_kind_of_chance
def test_states_are_sound_values(chance, effort):
    for state in sample(chance, effort, 8):
        for law in laws.INVARIANTS:
            if law is not laws.progress_lasts:
                law(state)
        laws.move_lists_are_sound(state)
        laws.chance_adds_up(state)
        laws.no_draft_leaks(state)
        laws.pickle_round_trips(state)


@each_kind_of_chance
def test_every_other_move_of_the_catalogue_is_refused(chance, effort, record_property):
    states, worded = sample(chance, effort, 1), set()
    for state in states:
        laws.other_moves_are_refused(state, CATALOGUE, worded)
    refused = sum(len(CATALOGUE) - len(sr.legal_moves(state)) for state in states)
    record_property("count: moves refused in sweeps of the whole catalogue", refused)


@each_kind_of_chance
def test_near_misses_are_refused(chance, effort):
    """Moves of a kind that is on offer have the most varied reasons, so get more states."""
    rng, worded = Random(0), set()
    for state in sample(chance, effort, 20):
        for verb in sorted({move.verb for move in sr.legal_moves(state)}):
            family = list(MOVES[verb].values())
            laws.other_moves_are_refused(state, rng.sample(family, min(60, len(family))), worded)
    assert len(worded) > 40
