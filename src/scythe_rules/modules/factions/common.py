"""The two abilities that most factions have."""

from ...components.names import Ability, Space
from ...components.spaces import SpaceSet
from ...model.state import Player, State
from ...model.traits import AbilityRule, Traits


def _riverwalk(state: State, player: Player, origin: Space) -> SpaceSet:
    board = state.rules.board
    onto: SpaceSet = 0
    for terrain in state.rules.factions[player.faction].riverwalk:
        onto |= board._of_terrain[terrain.number]
    return board._across_river[origin.number] & onto


ABILITIES = (
    AbilityRule(Ability.RIVERWALK, "ability.riverwalk", Traits(links=(_riverwalk,))),
    AbilityRule(Ability.SPEED, "ability.speed", Traits(extra_steps=1)),
)
