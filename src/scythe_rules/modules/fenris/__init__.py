"""The faction Fenris."""

from typing import Any

import attrs

from ...components.mats import FactionMat
from ...components.names import Ability, Asset
from ...model.module import Module
from ...model.state import Player, State
from ...model.traits import AbilityRule, Doubt, Traits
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


def _is_a_bonus(state: State, player: Player, facts: dict[str, Any]) -> bool:
    """Whether the refusal is about a one-time bonus that Fenris has enlisted for."""
    if "claim" in facts:
        return facts["claim"].split()[0].replace("hand", "cards") in player.bonuses
    return facts["what"] in player.bonuses and (facts["what"], facts["count"]) in _MAT.bonuses


_DOUBTS = (Doubt("fenris.recruits", ("turn.benefit",), (*Asset, "hand"), _is_a_bonus),)

MODULE = Module(
    "fenris",
    factions=(_MAT,),
    abilities=(
        AbilityRule(_INFLUENCE, "influence.place", attrs.evolve(influence.TRAITS, doubts=_DOUBTS)),
        *mechs.ABILITIES,
    ),
    traits=Traits(scores=(influence.score,), doubts=influence.DOUBTS),
    rules=(*influence.RULES, *mechs.RULES),
    moves=mechs.FAMILIES,
    part=influence.Influence,
    decisions=dict.fromkeys((influence.PLACING, mechs.HANDING_OVER), influence.decision),
    kinds=(*influence.KINDS, mechs.InfluenceGiven),
    invariants=(influence.add_up,),
)
