"""The Crimean Khanate."""

from ...components.mats import CROWDED
from ...components.names import Ability, Space, Terrain
from ...components.spaces import SpaceSet, mask_of
from ...model.agenda import Job
from ...model.draft import Draft, task
from ...model.state import Player, State
from ...model.traits import AbilityRule, Tactic, Traits
from ...rules.control import home_of, occupied, opponents
from ...rules.fighting.tactics import rival_of


def _wayfare(state: State, player: Player, origin: Space) -> SpaceSet:
    if len(state.players) >= CROWDED:
        return state.board.of(Terrain.FARM) & ~occupied(state)
    taken = mask_of([home_of(state, other) for other in state.players if other is not player])
    # Where several hold Wayfare, a base is free for one at a time: nobody fights there.
    return state.board._bases & ~taken & ~opponents(state, player)


def _scout(game: Draft, seat: int) -> None:
    game.agenda = (task(Job.STEAL, seat, 1), *game.agenda)


_SCOUT = Tactic(
    Ability.SCOUT, lambda state, seat: state.players[rival_of(state, seat)].hand, _scout
)

ABILITIES = (
    AbilityRule(Ability.COERCION, "crimea.coercion", Traits(card_pays=(Ability.COERCION,))),
    AbilityRule(Ability.WAYFARE, "crimea.wayfare", Traits(links=(_wayfare,), visits_bases=True)),
    AbilityRule(Ability.SCOUT, "crimea.scout", Traits(tactics=(_SCOUT,))),
)
