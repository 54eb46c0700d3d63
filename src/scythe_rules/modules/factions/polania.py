"""The Republic of Polania."""

from ...components.mats import CROWDED
from ...components.names import Ability, Space
from ...components.spaces import SpaceSet
from ...model.state import Player, State
from ...model.traits import AbilityRule, Holdings, Traits
from ...rules.moving.links import network


def _submerge(state: State, player: Player, origin: Space) -> SpaceSet:
    return network(state.rules.board._lakes, origin)


def _meander(state: State, player: Player, has: Holdings) -> None:
    if len(state.players) >= CROWDED:
        has.encounter_bonus = 3 * (has.held & state.board._encounters).bit_count()


ABILITIES = (
    AbilityRule(Ability.MEANDER, "polania.meander", Traits(extra_options=1, scores=(_meander,))),
    AbilityRule(
        Ability.SUBMERGE, "polania.submerge", Traits(enters_lakes=True, links=(_submerge,))
    ),
    AbilityRule(Ability.CAMARADERIE, "polania.camaraderie", Traits(spares_popularity=True)),
)
