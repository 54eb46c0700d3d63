"""The faction Fenris."""

from __future__ import annotations

import attrs

from ...components.mats import FactionMat
from ...components.names import Ability, Asset
from ...model.module import Module
from ...model.traits import AbilityRule, Traits
from . import influence, mechs
from .influence import FENRIS as FENRIS

_INFLUENCE = Ability.add("influence")
_MAT = FactionMat(
    FENRIS,
    power=4,
    cards=2,
    ability=_INFLUENCE,
    mechs=tuple(ability.name for ability in mechs.ABILITIES),
    # fenris.recruits
    bonuses=((Asset.POWER, 3), (Asset.POPULARITY, 1), (Asset.COINS, 3), (Asset.CARDS, 3)),
)
_DOUBTS = (("record.check", "fenris.recruits"), ("turn.benefit", "fenris.recruits"))

MODULE = Module(
    "fenris",
    factions=(_MAT,),
    abilities=(
        AbilityRule(_INFLUENCE, "influence.place", attrs.evolve(influence.TRAITS, doubts=_DOUBTS)),
        *mechs.ABILITIES,
    ),
    traits=Traits(
        scores=(influence.score,),
        doubts=(("move.stop", "influence.take"), ("record.result", "influence.score")),
    ),
    rules=(*influence.RULES, *mechs.RULES),
    moves=mechs.FAMILIES,
    part=influence.Influence,
    decisions=dict.fromkeys((influence.PLACING, mechs.HANDING_OVER), influence.decision),
    invariants=(influence.add_up,),
)
