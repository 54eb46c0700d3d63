"""The Togawa Shogunate."""

from ...components.mats import MOST_POWER
from ...components.names import Ability, Asset, Space, Unit
from ...components.spaces import SpaceSet
from ...model.agenda import Job, Task
from ...model.draft import Draft, task
from ...model.state import Player, State
from ...model.traits import AbilityRule, Tactic, TollLink, Traits
from ...rules import tracks
from ...rules.fighting.tactics import the_combat
from ...rules.pieces import including, units_on
from . import tokens, traps

_TOKA = Ability.TOKA


def _toka(state: State, player: Player, origin: Space) -> SpaceSet:
    spent = _TOKA in state.used and player is state.players[state.active]
    return 0 if spent else state.rules.board._across_river[origin.number]


def _use_toka(game: Draft, target: Space) -> None:
    game.used = including(game.used, _TOKA)


def _suiton(state: State, player: Player, space: Space) -> int:
    return space.bit & state.board._lakes != 0


def _is_alone(state: State, seat: int) -> bool:
    player = state.players[seat]
    return len(units_on(player, the_combat(state).space)) == 1 and player.power < MOST_POWER


def _ronin(game: Draft, seat: int) -> None:
    tracks.gain(game, seat, Asset.POWER, 2)


def _shinobi(state: State, player: Player, origin: Space) -> SpaceSet:
    return sum([traps.laid(state, each) for each in state.players])


def _may_arm(state: State, unit: Unit, space: Space) -> tuple[Task, ...]:
    rearms = traps.can_be_armed(state, space)
    return (task(Job.ARM, state.active, space=space),) if rearms else ()


_RONIN = Tactic(Ability.RONIN, _is_alone, _ronin, sensible=lambda state, seat: (False, True))

ABILITIES = (
    AbilityRule(Ability.MAIFUKU, "togawa.trap", tokens.placing(traps.TRAPS)),
    AbilityRule(Ability.TOKA, "togawa.toka", Traits(toll_links=(TollLink(_toka, _use_toka),))),
    AbilityRule(Ability.SUITON, "togawa.suiton", Traits(enters_lakes=True, extra_cards=(_suiton,))),
    AbilityRule(Ability.RONIN, "togawa.ronin", Traits(tactics=(_RONIN,))),
    AbilityRule(Ability.SHINOBI, "togawa.shinobi", Traits(links=(_shinobi,), on_rest=(_may_arm,))),
)
