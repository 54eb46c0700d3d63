"""The Saxony Empire."""

from ...components.mats import MOST_STARS
from ...components.names import Ability, Asset, Space, Star, Terrain
from ...components.spaces import SpaceSet
from ...model.draft import Draft
from ...model.state import Player, State
from ...model.traits import AbilityRule, Tactic, Traits
from ...rules import tracks
from ...rules.control import controlled
from ...rules.fighting.tactics import rival_of, the_combat
from ...rules.moving.links import network, tunnels_of


def _underpass(state: State, player: Player, origin: Space) -> SpaceSet:
    mountains = state.board.of(Terrain.MOUNTAIN) & controlled(state, player)
    return network(tunnels_of(state, player) | mountains, origin)


def _in_a_tunnel(state: State, seat: int) -> SpaceSet:
    return the_combat(state).space.bit & tunnels_of(state, state.players[seat])


def weaken(game: Draft, seat: int) -> None:
    tracks.lose(game, rival_of(game, seat), Asset.POWER, 2)


DOMINATE = AbilityRule(
    Ability.DOMINATE,
    "saxony.dominate",
    Traits(star_limits=((Star.COMBAT, MOST_STARS), (Star.OBJECTIVE, 2)), keeps_objectives=True),
)
_DISARM = Tactic(Ability.DISARM, _in_a_tunnel, weaken)

ABILITIES = (
    DOMINATE,
    AbilityRule(Ability.UNDERPASS, "saxony.underpass", Traits(links=(_underpass,))),
    AbilityRule(Ability.DISARM, "saxony.disarm", Traits(tactics=(_DISARM,))),
)
