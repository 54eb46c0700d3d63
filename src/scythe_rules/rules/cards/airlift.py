"""Encounter 42, which flies units and resources to a touching territory (encounter.benefit)."""

from ...components.names import Resource, Space, Unit
from ...components.spaces import SpaceSet
from ...errors import Reason
from ...model.agenda import Cargo, Job, Movement, Task
from ...model.declarations import Action, question
from ...model.draft import Draft, answer
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, moves_of
from ...model.state import Player, State
from ..bounds import encounter_site
from ..control import built_on, occupied
from ..moving import cargo, snares
from ..moving.steps import steps_to
from ..pieces import CHARACTER, UNITS, count_units, travel, without


def _flight(state: State) -> tuple[Space, Cargo, list[Unit]]:
    """Where it starts, its load, and the kinds of unit in that."""
    origin, now = state.agenda[0].space, state.movement
    assert origin
    assert now
    return origin, now.cargo, [unit for unit in UNITS if unit in now.cargo]


def landing_sites(state: State, origin: Space) -> SpaceSet:
    taken = occupied(state) | built_on(state) | snares.against(state, None, landing=True)
    return state.board._touches[origin.number] & state.board._land & ~taken


def options(state: State, job: Task) -> tuple[Move, ...]:
    player, (origin, load, aboard) = state.players[job.seat], _flight(state)
    sites = landing_sites(state, origin)
    if not sites:
        return (PASS,)
    units = [unit for unit in UNITS if count_units(player, unit, origin) > load.count(unit)]
    loads = moves_of(Verb.LOAD, units) + cargo.resource_loads(state.stocks[origin.number], load)
    if aboard:
        return steps_to(sites) + loads
    return loads if load else (*loads, PASS)


def load(game: Draft, item: Unit | Resource) -> None:
    cargo.add(game, item)
    answer(game, game.agenda[:1])


def why_not_load(state: State, player: Player, item: Unit | Resource) -> Reason | None:
    origin, _, _ = _flight(state)
    if cargo.is_all_aboard(state, player, item, origin) or not landing_sites(state, origin):
        return Reason("encounter.benefit/load", what=item, space=origin)
    return None


def fly(game: Draft, target: Space) -> None:
    seat, (origin, load, aboard) = game.active, _flight(game)
    travel(game, seat, aboard[0], origin, target, without(load, aboard[0]))
    game.movement = Movement(0)
    tasks = snares.spring(game, seat, target)
    if aboard[0] is CHARACTER:
        # It arrives as after a move. What follows every encounter is on the agenda already.
        coming = game.players[seat]._traits.after_encounter
        tasks += tuple([x for x in snares.on_rest(game, CHARACTER, target) if x.job not in coming])
    answer(game, tasks)


def why_not_fly(state: State, player: Player, target: Space) -> Reason | None:
    origin, _, aboard = _flight(state)
    if not landing_sites(state, origin) & target.bit:
        return Reason("encounter.benefit/airlift", space=target)
    return None if aboard else Reason("encounter.benefit/unmanned")


RULES = (
    question(Job.AIRLIFT, Phase.AIRLIFT, options).within(amount=[1], space=encounter_site),
    Action(Verb.LOAD, (Phase.AIRLIFT,), load, why_not_load),
    Action(Verb.STEP, (Phase.AIRLIFT,), fly, why_not_fly),
)
