"""The dearer properties, on states drawn evenly from every phase, so that rare ones count too."""

from itertools import product
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.model.moves import CATALOGUE, MOVES

from . import laws
from .samples import by_phase, sample

each_kind_of_game = pytest.mark.parametrize(
    ("chance", "modules"),
    list(product(sr.Chance, [(), None])),
    ids=lambda value: {(): "base", None: "modules"}.get(value),
)


@each_kind_of_game
def test_the_samples_reach_every_phase(chance, modules, effort):
    never = {"seeded": {*laws.CHANCE}, "explicit": {"spring"}, "unknown": {"deal"}}[chance]
    reached, added = set(by_phase(chance, effort, modules)), set(sr.Phase.every()) - set(sr.Phase)
    if modules == ():
        assert reached == set(sr.Phase) - never
    else:
        assert reached & added == added - never - {"settle", "aftermath"}


@each_kind_of_game
def test_every_listed_move_applies_and_does_what_it_says(chance, modules, effort):
    rng = Random(0)
    for state in sample(chance, effort, 6 if modules == () else 2, modules):
        laws.every_listed_move_applies(state)
        moves = sr.legal_moves(state)
        for move in rng.sample(moves, min(3, len(moves))):
            after = sr.apply(state, move)
            laws.holdings_change_as_the_move_says(state, move, after)
            laws.turns_go_round(state, move, after)
            laws.derived_data_is_current(after)
            for law in laws.OVER_TIME:
                law(state, after)


@each_kind_of_game
def test_states_are_sound_values(chance, modules, effort):
    for state in sample(chance, effort, 5 if modules == () else 3, modules):
        for law in laws.INVARIANTS:
            if law not in laws.OVER_TIME:
                law(state)
        laws.move_lists_are_sound(state)
        laws.chance_adds_up(state)
        laws.no_draft_leaks(state)
        laws.pickle_round_trips(state)


@each_kind_of_game
def test_every_other_move_of_the_catalogue_is_refused(chance, modules, effort, record_property):
    """In the quick profile, a phase is swept with one of the kinds of chance that reach it."""
    states, worded = sample(chance, effort, 1, modules), set()
    if effort == 1:
        kinds = {
            s.phase: [c for c in sr.Chance if s.phase in by_phase(c, 1, modules)] for s in states
        }
        states = [s for s in states if Random(s.phase.number).choice(kinds[s.phase]) is chance]
    for state in states:
        laws.other_moves_are_refused(state, CATALOGUE, worded)
    refused = sum(len(CATALOGUE) - len(sr.legal_moves(state)) for state in states)
    assert refused
    record_property("count: moves refused in sweeps of the whole catalogue", refused)


@each_kind_of_game
def test_near_misses_are_refused_for_a_cause_of_their_own(chance, modules, effort):
    """Moves of a kind that is on offer have the most varied reasons, so get more states."""
    rng, worded = Random(0), set()
    for state in sample(chance, effort, 15 if modules == () else 6, modules):
        for verb in sorted({move.verb for move in sr.legal_moves(state)}):
            family = list(MOVES[verb].values())
            laws.other_moves_are_refused(state, rng.sample(family, min(60, len(family))), worded)
    assert len(worded) > 35
