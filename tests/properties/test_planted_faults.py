"""The invariants can fail: each catches a state that was broken on purpose."""

from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Ability, Asset, Bottom, Box, Space, Star, Stock, Trap
from scythe_rules.testing import random_setup
from tests.seeds import seeds

from . import laws
from .samples import duel, steps

SOUND = duel(
    "togawa",
    "crimea",
    mechs=["G6"],
    abilities=["toka"],
    workers=["F7", "F7", "G6"],
    structures={"mill": "F7"},
    upgrades=[("move", "deploy")],
    recruits=[("build", "coins")],
    stars=["combat"],
    traps=[Trap("G5", "power")],
    character="F6",
)


def broken(mine=None, theirs=None, stock=None, **fields):
    me, rival = SOUND.players
    players = (attrs.evolve(me, **mine or {}), attrs.evolve(rival, **theirs or {}))
    stocks = tuple((stock or {}).get(space, Stock()) for space in Space)
    return attrs.evolve(SOUND, players=players, stocks=stocks, **fields)


FAULTS = {
    laws.one_structure_on_a_territory: [
        broken(theirs={"mine": Space.F7}),
        broken({"mine": Space.B1}),
        broken({"mine": Space.TOGAWA_BASE}),
        broken({"traps": (Trap(Space.G5, Asset.POWER), Trap(Space.G5, Asset.COINS))}),
        broken({"traps": (Trap(Space.TOGAWA_BASE, Asset.POWER),)}),
    ],
    laws.pieces_add_up: [
        broken({"workers": (Space.F7,)}),
        broken({"workers": (Space.F7,) * 9}),
        broken({"mechs": ()}),
        broken({"abilities": (Ability.SPEED,)}),
        broken({"upgrades": (Box.GAIN, Box.MOVE)}),
        broken({"recruits": (Bottom.BUILD, Bottom.ENLIST)}),
    ],
    laws.units_share_a_space_only_for_a_combat: [
        broken(theirs={"character": Space.G6}),
        broken(theirs={"workers": (Space.F7, Space.H1)}),
        broken(theirs={"character": Space.G5}),
    ],
    laws.bases_are_private: [
        broken({"character": Space.NORDIC_BASE}),
        broken(theirs={"character": Space.TOGAWA_BASE}),
    ],
    laws.lakes_need_a_carrier: [
        broken({"character": Space.E7}),
        broken({"abilities": (Ability.SUITON,), "character": Space.E7, "workers": (Space.E7,) * 2}),
        broken(stock={Space.E7: Stock(food=1)}),
    ],
    laws.tracks_are_in_bounds: [
        *(broken({"power": power}) for power in (-1, 17)),
        *(broken({"popularity": popularity}) for popularity in (-1, 19)),
        broken(theirs={"coins": -1}),
        broken(stock={Space.A1: Stock(wood=-1)}),
    ],
    laws.cards_add_up: [
        broken(deck=SOUND.deck[1:]),
        broken(deck=SOUND.deck[1:], discards=(5,)),
        broken(theirs={"objectives": SOUND.players[0].objectives}),
        broken({"factory_card": SOUND.factory_offer[0]}),
        broken(cards=attrs.evolve(SOUND.cards, encounter_deck=(1, 1))),
    ],
    laws.stars_match_their_goals: [
        broken({"stars": (Star.MECHS,)}),
        broken({"stars": (Star.COMBAT,) * 3}),
        broken({"power": 16}),
        broken(phase=sr.Phase.OVER, actor=None),
    ],
}


@pytest.mark.parametrize("law", FAULTS, ids=lambda law: law.__name__)
def test_a_broken_state_is_caught(law):
    law(SOUND)
    for state in FAULTS[law]:
        with pytest.raises(AssertionError):
            law(state)
        with pytest.raises(sr.IllegalSetup):
            sr.check_invariants(state)


@pytest.mark.parametrize(
    "after",
    [
        broken({"stars": ()}),
        broken({"mechs": (), "abilities": ()}),
        broken({"workers": (Space.F7,) * 2}),
        broken({"mill": None}),
        broken({"mill": Space.G6}),
        broken({"upgrades": (Box.GAIN,)}),
        broken({"discounts": (Bottom.BUILD,)}),
        broken({"recruits": (Bottom.ENLIST,)}),
        broken(encounter_tokens=SOUND.encounter_tokens | Space.F6.bit),
    ],
)
def test_lost_progress_is_caught(after):
    sr.check_invariants(after)
    with pytest.raises(AssertionError):
        laws.progress_lasts(SOUND, after)
    with pytest.raises(sr.IllegalSetup):
        sr.check_invariants(after, SOUND)


def test_a_dead_end_is_caught():
    stuck = broken(phase=sr.Phase.BATTLE)
    with pytest.raises(AssertionError):
        laws.somebody_can_move(stuck)
    with pytest.raises(sr.IllegalSetup, match="nobody can move"):
        sr.check_invariants(stuck)


def test_a_garbled_position_is_refused_or_plays_soundly(effort):
    """Fields taken from somebody else's game make positions that the generator never would."""
    refused = played = 0
    fields = [field.name for field in attrs.fields(sr.PlayerPosition)]
    for seed in seeds(200 * effort):
        rng = Random(seed)
        setup = random_setup(rng, stage="mid", players=rng.randint(1, 3))
        donor = random_setup(rng, stage="late", players=1).position
        (gift,), faction = donor.players.values(), rng.choice(setup.players)[0]
        changes = {name: getattr(gift, name) for name in rng.sample(fields, 2)}
        players = dict(setup.position.players)
        players[faction] = attrs.evolve(players[faction], **changes)
        position = attrs.evolve(setup.position, players=players, encounters=None, to_act=faction)
        try:
            start = attrs.evolve(setup, position=position).new_game()
        except sr.IllegalSetup as error:
            refused += error.rule.startswith("setup.")
            continue
        played += 1
        for before, _, after in steps(start, rng, 40):
            sr.check_invariants(after, before)
    assert refused + played == 200 * effort
    assert min(refused, played) > 30
