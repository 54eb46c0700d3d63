"""The Rusviet Union."""

from ...components.names import Ability, Space
from ...components.spaces import SpaceSet
from ...model.state import Player, State
from ...model.traits import AbilityRule, Traits
from ...rules.control import controlled
from ...rules.moving.links import network


def _township(state: State, player: Player, origin: Space) -> SpaceSet:
    board = state.rules.board
    return network(board._factory.bit | (board._villages & controlled(state, player)), origin)


def _peoples_army(state: State, player: Player, space: Space) -> int:
    return space in player.workers


ABILITIES = (
    AbilityRule(Ability.RELENTLESS, "turn.section", Traits(repeats_section=True)),
    AbilityRule(Ability.TOWNSHIP, "rusviet.township", Traits(links=(_township,))),
    AbilityRule(Ability.PEOPLES_ARMY, "rusviet.peoples-army", Traits(extra_cards=(_peoples_army,))),
)
