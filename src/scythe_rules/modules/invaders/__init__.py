"""Invaders from Afar: two factions with their tokens, and two player mats. It is on by default."""

from ...components.mats import MOST_POWER, printed_faction, printed_mat
from ...components.names import Ability, Asset, Faction, Mat, Space, Unit
from ...components.spaces import SpaceSet, mask_of
from ...model.agenda import Job, Task
from ...model.draft import Draft, task
from ...model.module import Module
from ...model.state import Player, State
from ...model.traits import AbilityRule, Holdings, Tactic, TollLink, Traits, ability
from ...rules import tracks
from ...rules.control import home_of
from ...rules.fighting.tactics import the_combat
from ...rules.moving.links import tunnels_of
from ...rules.pieces import including, units_on
from ..factions import weaken
from . import tokens, traps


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


def _strengthen(game: Draft, seat: int) -> None:
    tracks.gain(game, seat, Asset.POWER, 2)


def _toka(state: State, player: Player, origin: Space) -> SpaceSet:
    spent = Ability.TOKA in state.used and player is state.players[state.active]
    return 0 if spent else state.rules.board._across_river[origin.number]


def _use_toka(game: Draft, target: Space) -> None:
    game.used = including(game.used, Ability.TOKA)


def _suiton(state: State, player: Player, space: Space) -> int:
    return space.bit & state.board._lakes != 0


def _is_alone(state: State, seat: int) -> bool:
    player = state.players[seat]
    return len(units_on(player, the_combat(state).space)) == 1 and player.power < MOST_POWER


def _shinobi(state: State, player: Player, origin: Space) -> SpaceSet:
    return sum([traps.laid(state, each) for each in state.players])


def _may_arm(state: State, unit: Unit, space: Space) -> tuple[Task, ...]:
    rearms = traps.can_be_armed(state, space)
    return (task(Job.ARM, state.active, space=space),) if rearms else ()


#: What Flags do once they lie, whoever decides where.
FLAGS = Traits(marks=(_flags,), scores=(_exalt,))
_SWORD = Tactic(Ability.SWORD, lambda state, seat: seat == state.active, weaken)
_SHIELD = Tactic(Ability.SHIELD, lambda state, seat: seat != state.active, _strengthen)
_RONIN = Tactic(Ability.RONIN, _is_alone, _strengthen, sensible=lambda state, seat: (False, True))

_ABILITIES = (
    AbilityRule(Ability.EXALT, "albion.exalt", tokens.placing(FLAGS)),
    ability("albion.burrow", links=(_burrow,)),
    ability("albion.sword", tactics=(_SWORD,)),
    ability("albion.shield", tactics=(_SHIELD,)),
    ability("albion.rally", links=(_rally,)),
    AbilityRule(Ability.MAIFUKU, "togawa.trap", tokens.placing(traps.TRAPS)),
    ability("togawa.toka", toll_links=(TollLink(_toka, _use_toka),)),
    ability("togawa.suiton", enters_lakes=True, extra_cards=(_suiton,)),
    ability("togawa.ronin", tactics=(_RONIN,)),
    ability("togawa.shinobi", links=(_shinobi,), on_rest=(_may_arm,)),
)
INVADERS = Module(
    "invaders",
    factions=(printed_faction(Faction.TOGAWA), printed_faction(Faction.ALBION)),
    mats=(printed_mat(Mat.MILITANT), printed_mat(Mat.INNOVATIVE)),
    abilities=_ABILITIES,
    traits=Traits(after_encounter=(Job.TOKEN,)),
    rules=(*tokens.RULES, *traps.RULES),
    kinds=(tokens.FlagPlaced, tokens.TrapPlaced, traps.TrapSprung, traps.TrapArmed),
    invariants=(tokens.are_in_place,),
    guess=traps.guess,
)
WITHOUT = Module("no-invaders", replaces=("invaders",), invariants=(tokens.are_in_place,))
