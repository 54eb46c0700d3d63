"""The Nordic Kingdoms."""

from ...components.names import Ability, Asset, Space, Unit
from ...components.spaces import SpaceSet, spaces_in
from ...errors import Reason
from ...model.agenda import Job, Rout, Task
from ...model.declarations import Action, question
from ...model.draft import Draft, answer, task
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, moves_of
from ...model.state import Player, State
from ...model.traits import AbilityRule, Tactic, Traits
from ...rules import tracks
from ...rules.bounds import count_of, sides
from ...rules.control import opponents
from ...rules.fighting.tactics import rival_of, the_combat
from ...rules.gains import declining
from ...rules.moving import snares
from ...rules.pieces import CHARACTER, MECH, WORKER, count_units, send_home, travel


def _swim(state: State, player: Player, origin: Space) -> SpaceSet:
    return state.rules.board._across_river[origin.number]


def _artillery(game: Draft, seat: int) -> None:
    tracks.pay(game, seat, Asset.POWER, 1)
    tracks.lose(game, rival_of(game, seat), Asset.POWER, 2)


_ARTILLERY = Tactic(
    Ability.ARTILLERY,
    applies=lambda state, seat: state.players[seat].power,
    act=_artillery,
    sensible=lambda state, seat: (True, state.players[rival_of(state, seat)].power > 0),
)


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


ABILITIES = (
    AbilityRule(Ability.SWIM, "nordic.swim", Traits(worker_links=(_swim,))),
    AbilityRule(
        Ability.SEAWORTHY, "nordic.seaworthy", Traits(enters_lakes=True, on_defeat=(_may_retreat,))
    ),
    AbilityRule(Ability.ARTILLERY, "nordic.artillery", Traits(tactics=(_ARTILLERY,))),
)
RULES = (
    question(Job.RETREAT, Phase.RETREAT, retreat_options).within(_is_beaten, seat=sides),
    Action(Verb.RETREAT, (Phase.RETREAT,), retreat, why_not_retreat, "nordic.seaworthy"),
    declining(Phase.RETREAT),
)
