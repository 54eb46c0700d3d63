"""The abilities of the five factions of the base game."""

from ..components.mats import CROWDED, MOST_STARS
from ..components.names import Ability, Asset, Space, Star, Terrain, Unit
from ..components.spaces import SpaceSet, mask_of, spaces_in
from ..errors import Reason
from ..model.agenda import Job, Rout, Task
from ..model.declarations import Action, question
from ..model.draft import Draft, answer, task
from ..model.machine import Phase
from ..model.moves import PASS, Move, Verb, moves_of
from ..model.state import Player, State
from ..model.traits import AbilityRule, Holdings, Tactic, Traits, ability
from ..rules import tracks
from ..rules.bounds import count_of, sides
from ..rules.control import controlled, home_of, occupied, opponents
from ..rules.fighting.tactics import rival_of, the_combat
from ..rules.moving import snares
from ..rules.moving.links import network, tunnels_of
from ..rules.pieces import CHARACTER, MECH, WORKER, count_units, send_home, travel


def _rival(state: State, seat: int) -> Player:
    return state.players[rival_of(state, seat)]


def _riverwalk(state: State, player: Player, origin: Space) -> SpaceSet:
    board = state.rules.board
    onto: SpaceSet = 0
    for terrain in state.rules.factions[player.faction].riverwalk:
        onto |= board._of_terrain[terrain.number]
    return board._across_river[origin.number] & onto


def _swim(state: State, player: Player, origin: Space) -> SpaceSet:
    return state.rules.board._across_river[origin.number]


def _artillery(game: Draft, seat: int) -> None:
    tracks.pay(game, seat, Asset.POWER, 1)
    tracks.lose(game, rival_of(game, seat), Asset.POWER, 2)


def _may_retreat(game: Draft, rout: Rout) -> tuple[Task, ...]:
    return (task(Job.RETREAT, rout.loser),) if rout.fought else ()


def _refuges(state: State, player: Player) -> SpaceSet:
    barred = opponents(state, player) | snares.against(state, player, landing=True)
    return state.board._touches[the_combat(state).space.number] & state.board._lakes & ~barred


def retreat_options(state: State, job: Task) -> tuple[Move, ...]:
    player, space = state.players[job.seat], the_combat(state).space
    lakes = spaces_in(_refuges(state, player))
    moves: tuple[Move, ...] = ()
    if player.character is space:
        moves += moves_of(Verb.RETREAT, [CHARACTER], [0], lakes)
    if space in player.mechs:
        moves += moves_of(Verb.RETREAT, [MECH], range(player.workers.count(space) + 1), lakes)
    return (*moves, PASS) if moves else ()


def retreat(game: Draft, unit: Unit, workers: int, lake: Space) -> None:
    job, space = game.agenda[0], the_combat(game).space
    travel(game, job.seat, unit, space, lake, (WORKER,) * workers)
    player = game.players[job.seat]
    if space not in player.mechs:
        # With no mech left to take them, workers must not wait on what may be a lake.
        send_home(game, job.seat, space, (WORKER,) * player.workers.count(space))
    answer(game, (*snares.spring(game, job.seat, lake), job))


def why_not_retreat(
    state: State, player: Player, unit: Unit, workers: int, lake: Space
) -> Reason | None:
    space = the_combat(state).space
    seats = player.workers.count(space) if unit is MECH else 0
    there = unit is not WORKER and count_units(player, unit, space) and workers <= seats
    return None if there and lake.bit & _refuges(state, player) else Reason("nordic.seaworthy")


def _is_beaten(state: State, job: Task, later: tuple[Task, ...]) -> object:
    return count_of(Job.ROUT, job.seat, later) and state.players[job.seat]._traits.enters_lakes


def _township(state: State, player: Player, origin: Space) -> SpaceSet:
    board = state.rules.board
    return network(board._factory.bit | (board._villages & controlled(state, player)), origin)


def _peoples_army(state: State, player: Player, space: Space) -> int:
    return space in player.workers


def _wayfare(state: State, player: Player, origin: Space) -> SpaceSet:
    if len(state.players) >= CROWDED:
        return state.board.of(Terrain.FARM) & ~occupied(state)
    taken = mask_of([home_of(state, other) for other in state.players if other is not player])
    # Where several hold Wayfare, a base is free for one at a time: nobody fights there.
    return state.board._bases & ~taken & ~opponents(state, player)


def _scout(game: Draft, seat: int) -> None:
    game.agenda = (task(Job.STEAL, seat, 1), *game.agenda)


def _underpass(state: State, player: Player, origin: Space) -> SpaceSet:
    mountains = state.board.of(Terrain.MOUNTAIN) & controlled(state, player)
    return network(tunnels_of(state, player) | mountains, origin)


def _in_a_tunnel(state: State, seat: int) -> SpaceSet:
    return the_combat(state).space.bit & tunnels_of(state, state.players[seat])


def weaken(game: Draft, seat: int) -> None:
    tracks.lose(game, rival_of(game, seat), Asset.POWER, 2)


def _submerge(state: State, player: Player, origin: Space) -> SpaceSet:
    return network(state.rules.board._lakes, origin)


def _meander(state: State, player: Player, has: Holdings) -> None:
    if len(state.players) >= CROWDED:
        has.encounter_bonus = 3 * (has.held & state.board._encounters).bit_count()


_ARTILLERY = Tactic(
    Ability.ARTILLERY,
    applies=lambda state, seat: state.players[seat].power,
    act=_artillery,
    sensible=lambda state, seat: (True, _rival(state, seat).power > 0),
)
_SCOUT = Tactic(Ability.SCOUT, lambda state, seat: _rival(state, seat).hand, _scout)
_DISARM = Tactic(Ability.DISARM, _in_a_tunnel, weaken)
_UNLIMITED = ((Star.COMBAT, MOST_STARS), (Star.OBJECTIVE, 2))

ABILITIES = (
    ability("ability.riverwalk", links=(_riverwalk,)),
    ability("ability.speed", extra_steps=1),
    ability("nordic.swim", worker_links=(_swim,)),
    ability("nordic.seaworthy", enters_lakes=True, on_defeat=(_may_retreat,)),
    ability("nordic.artillery", tactics=(_ARTILLERY,)),
    AbilityRule(Ability.RELENTLESS, "turn.section", Traits(repeats_section=True)),
    ability("rusviet.township", links=(_township,)),
    ability("rusviet.peoples-army", extra_cards=(_peoples_army,)),
    ability("crimea.coercion", card_pays=(Ability.COERCION,)),
    ability("crimea.wayfare", links=(_wayfare,), visits_bases=True),
    ability("crimea.scout", tactics=(_SCOUT,)),
    ability("saxony.dominate", star_limits=_UNLIMITED, keeps_objectives=True),
    ability("saxony.underpass", links=(_underpass,)),
    ability("saxony.disarm", tactics=(_DISARM,)),
    ability("polania.meander", extra_options=1, scores=(_meander,)),
    ability("polania.submerge", enters_lakes=True, links=(_submerge,)),
    ability("polania.camaraderie", spares_popularity=True),
)
RULES = (
    question(Job.RETREAT, Phase.RETREAT, retreat_options).within(_is_beaten, seat=sides),
    Action(Verb.RETREAT, (Phase.RETREAT,), retreat, why_not_retreat, "nordic.seaworthy"),
)
