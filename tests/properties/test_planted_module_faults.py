"""The modules' invariants can fail: each catches a state that was broken on purpose."""

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Ability, Faction, Space, Star
from tests.modules import game

from . import laws

CROWD = game(
    "war-track",
    "rivals",
    fenris={"character": "C3", "influence_at": ["C3", "A6"], "rivals": ["vesna"] * 2},
    vesna={"factory_cards": [1, 2], "past_factory": 1, "influence": 2, "encounters": 1},
    nordic={"stars": ["combat"] * 3},
    board={"factory_offer": [4, 5, 6]},
)
SOLO = game(
    "slots",
    polania={},
    nordic={"mat": "automa", "marker": 9, "mechs": ["B4"], "played": [3, 1], "past_factory": 1},
)


def broken(state, faction=None, **changes):
    """With other values for a player's fields, or else for those of a module's part."""
    if faction:
        players = (attrs.evolve(p, **changes) if p.faction == faction else p for p in state.players)
        return attrs.evolve(state, players=tuple(players))
    has = [all(hasattr(part, name) for name in changes) for part in state.parts]
    parts = (
        attrs.evolve(x, **changes) if mine else x for x, mine in zip(state.parts, has, strict=True)
    )
    return attrs.evolve(state, parts=tuple(parts))


def by_seat(default, **values):
    return tuple(values.get(player.faction, default) for player in CROWD.players)


FOUR = CROWD.player("vesna").slots
VESNA, NORDIC = Faction("vesna"), Faction.NORDIC
FAULTS = {
    laws.mats_have_four_abilities: [
        broken(CROWD, "vesna", slots=FOUR[1:]),
        broken(CROWD, "nordic", slots=FOUR[1:]),
        broken(CROWD, "nordic", slots=(Ability.SPEED,) * 4),
        broken(CROWD, "nordic", slots=(*FOUR[1:], Ability.SWIM)),
        broken(SOLO, "nordic", slots=FOUR),
    ],
    laws.stars_on_bases_are_allowed: [
        broken(CROWD, stars=by_seat((), fenris=(VESNA,) * 5)),
        broken(CROWD, stars=by_seat((), nordic=(NORDIC,))),
        broken(CROWD, stars=by_seat((), nordic=(Faction.SAXONY,))),
        broken(CROWD, stars=by_seat((), nordic=(VESNA,) * 4)),
    ],
    laws.vesna_has_her_cards: [
        broken(CROWD, cards=(0, 0, 1, 2)),
        broken(CROWD, "vesna", factory_card=4),
    ],
    laws.influence_adds_up: [
        broken(CROWD, lying=(Space.C3,)),
        broken(CROWD, held=by_seat(0, fenris=15, vesna=-1)),
        *(
            broken(CROWD, lying=(Space.C3, space))
            for space in (Space.C3, Space.B2, Space.A4, Space.SAXONY_BASE)
        ),
    ],
    laws.the_automa_spreads_out: [
        broken(SOLO, "nordic", workers=(Space.A4,) * 2),
        broken(SOLO, "nordic", character=Space.B4),
    ],
    laws.the_automa_has_no_mat: [
        broken(SOLO, "nordic", popularity=9),
        broken(SOLO, "nordic", mill=Space.A4),
        broken(SOLO, "nordic", abilities=(Ability.SPEED,)),
        broken(SOLO, "nordic", mechs=(Space.NORDIC_BASE,) * 5),
        broken(SOLO, "nordic", mechs=(Space("off-board"),)),
    ],
    laws.the_automas_deck_adds_up: [
        broken(SOLO, fought=(3,)),
        broken(SOLO, played=(20,)),
        broken(SOLO, marker=8),
        broken(SOLO, marker=14),
    ],
    # The base invariants, where a module gives them more to say.
    laws.stars_match_their_goals: [
        broken(CROWD, "nordic", stars=(Star.COMBAT,) * 5),
        broken(CROWD, "nordic", stars=(Star.POPULARITY,), popularity=18),
        broken(SOLO, "nordic", stars=(Star.COMBAT,) * 3 + (Star("tracker"),)),
    ],
    laws.cards_add_up: [broken(CROWD, cards=(1, 4))],
    laws.bases_are_private: [broken(CROWD, "fenris", character=Space.ALBION_BASE)],
    laws.pieces_add_up: [broken(SOLO, "polania", character=Space("off-board"))],
}


@pytest.mark.parametrize("law", FAULTS, ids=lambda law: law.__name__)
def test_a_broken_state_is_caught(law):
    law(CROWD)
    law(SOLO)
    for state in FAULTS[law]:
        with pytest.raises(AssertionError):
            law(state)
        with pytest.raises(sr.IllegalSetup):
            sr.check_invariants(state)


def returned(card):
    cards = attrs.evolve(CROWD.cards, factory_deck=CROWD.cards.factory_deck[1:])
    return broken(attrs.evolve(CROWD, cards=cards), cards=(1, 2, card))


@pytest.mark.parametrize(
    ("law", "before", "after"),
    [
        (laws.module_progress_lasts, CROWD, broken(CROWD, taken=by_seat(0))),
        (laws.module_progress_lasts, CROWD, broken(CROWD, past_factory=False)),
        (laws.module_progress_lasts, SOLO, broken(SOLO, past_factory=False)),
        (laws.module_progress_lasts, CROWD, broken(CROWD, held=by_seat(0, fenris=14))),
        (laws.module_progress_lasts, CROWD, broken(CROWD, stars=by_seat((), nordic=(VESNA,)))),
        (laws.module_progress_lasts, CROWD, broken(CROWD, stars=by_seat((), fenris=(NORDIC,)))),
        (laws.module_progress_lasts, CROWD, returned(CROWD.cards.factory_deck[0])),
        (laws.the_marker_never_goes_back, broken(SOLO, marker=10), SOLO),
    ],
)
def test_lost_progress_is_caught(law, before, after):
    sr.check_invariants(after)
    law(before, before)
    with pytest.raises(AssertionError):
        law(before, after)
    with pytest.raises(sr.IllegalSetup):
        sr.check_invariants(after, before)


def test_each_invariant_of_a_module_has_a_fault():
    assert set(laws.INVARIANTS[10:]) - set(FAULTS) == set(laws.OVER_TIME[1:])
