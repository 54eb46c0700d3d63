"""Hypothesis plays games of any stage and modules, and every named property always holds."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import scythe_rules as sr
from scythe_rules.model.moves import CATALOGUE
from scythe_rules.testing import states

from . import laws
from .manual import INVARIANTS


def holds(law):
    if law in laws.OVER_TIME:
        return invariant()(lambda self: law(self.before, self.state))
    return invariant()(lambda self: law(self.state))


class Game(RuleBasedStateMachine):
    @initialize(state=states(max_moves=30, modules=None) | states(max_moves=30))
    def start(self, state):
        self.before = self.state = state
        self.move = None

    def play(self, moves, choice):
        self.before, self.move = self.state, moves[choice % len(moves)]
        self.state = sr.apply(self.before, self.move)

    @precondition(lambda self: not self.state.is_over)
    @rule(choice=st.integers(0, 999), listed=st.sampled_from([sr.sensible_moves, sr.legal_moves]))
    def play_a_move(self, choice, listed):
        self.play(listed(self.state), choice)

    @precondition(lambda self: self.state.is_over)
    @rule(move=st.sampled_from(CATALOGUE), state=states(max_moves=0, modules=None))
    def try_to_play_on_then_start_again(self, move, state):
        laws.other_moves_are_refused(self.state, [move], set())
        self.start(state)

    one_structure_on_a_territory = holds(laws.one_structure_on_a_territory)
    pieces_add_up = holds(laws.pieces_add_up)
    units_share_a_space_only_for_a_combat = holds(laws.units_share_a_space_only_for_a_combat)
    bases_are_private = holds(laws.bases_are_private)
    lakes_need_a_carrier = holds(laws.lakes_need_a_carrier)
    tracks_are_in_bounds = holds(laws.tracks_are_in_bounds)
    cards_add_up = holds(laws.cards_add_up)
    stars_match_their_goals = holds(laws.stars_match_their_goals)
    progress_lasts = holds(laws.progress_lasts)
    somebody_can_move = holds(laws.somebody_can_move)

    mats_have_four_abilities = holds(laws.mats_have_four_abilities)
    stars_on_bases_are_allowed = holds(laws.stars_on_bases_are_allowed)
    vesna_has_her_cards = holds(laws.vesna_has_her_cards)
    influence_adds_up = holds(laws.influence_adds_up)
    module_progress_lasts = holds(laws.module_progress_lasts)
    the_automa_spreads_out = holds(laws.the_automa_spreads_out)
    the_automa_has_no_mat = holds(laws.the_automa_has_no_mat)
    the_automas_deck_adds_up = holds(laws.the_automas_deck_adds_up)
    the_marker_never_goes_back = holds(laws.the_marker_never_goes_back)

    move_lists_are_sound = holds(laws.move_lists_are_sound)
    derived_data_is_current = holds(laws.derived_data_is_current)

    @invariant()
    def the_engines_own_check_agrees(self):
        sr.check_invariants(self.state, self.before)

    @precondition(lambda self: self.move)
    @invariant()
    def the_move_did_what_it_says(self):
        laws.holdings_change_as_the_move_says(self.before, self.move, self.state)
        laws.turns_go_round(self.before, self.move, self.state)


TestGame = Game.TestCase
TestGame.settings = settings(stateful_step_count=40)


def test_each_invariant_of_the_manual_is_a_named_property():
    assert len(INVARIANTS) == len(laws.INVARIANTS)
    assert all(hasattr(Game, law.__name__) for law in laws.INVARIANTS)
