"""Clan Albion."""

from ...components.names import Ability, Asset, Space
from ...components.spaces import SpaceSet, mask_of
from ...model.draft import Draft
from ...model.state import Player, State
from ...model.traits import AbilityRule, Holdings, Tactic, Traits
from ...rules import tracks
from ...rules.control import home_of
from ...rules.moving.links import tunnels_of
from ..factions.saxony import weaken
from . import tokens


def _flags(state: State, player: Player) -> SpaceSet:
    return mask_of(player.flags)


def _exalt(state: State, player: Player, has: Holdings) -> None:
    beside_home = state.board._touches[home_of(state, player).number]
    has.further_territories += (_flags(state, player) & has.held & ~beside_home).bit_count()


def _burrow(state: State, player: Player, origin: Space) -> SpaceSet:
    tunnels, across = tunnels_of(state, player), state.rules.board._across_river[origin.number]
    return across if origin.bit & tunnels else across & tunnels


def _rally(state: State, player: Player, origin: Space) -> SpaceSet:
    return (player._workers | _flags(state, player)) & state.rules.board._territories


def _shield(game: Draft, seat: int) -> None:
    tracks.gain(game, seat, Asset.POWER, 2)


#: What Flags do once they lie, whoever decides where.
FLAGS = Traits(marks=(_flags,), scores=(_exalt,))
_SWORD = Tactic(Ability.SWORD, lambda state, seat: seat == state.active, weaken)
_SHIELD = Tactic(Ability.SHIELD, lambda state, seat: seat != state.active, _shield)

ABILITIES = (
    AbilityRule(Ability.EXALT, "albion.exalt", tokens.placing(FLAGS)),
    AbilityRule(Ability.BURROW, "albion.burrow", Traits(links=(_burrow,))),
    AbilityRule(Ability.SWORD, "albion.sword", Traits(tactics=(_SWORD,))),
    AbilityRule(Ability.SHIELD, "albion.shield", Traits(tactics=(_SHIELD,))),
    AbilityRule(Ability.RALLY, "albion.rally", Traits(links=(_rally,))),
)
