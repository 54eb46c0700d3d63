"""Where in the machine a game is, from what its state stores."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..components.names import Section, Star
from .agenda import Job
from .machine import BETWEEN_ACTIONS, NODES, Node, Phase, Stage

if TYPE_CHECKING:
    from .state import Player, State

#: For a state from outside whose fields contradict each other. Nothing leads on from it.
NOWHERE = Node("nowhere", Stage.SETUP, Phase.OVER, {}, [])


def _of_a_move(state: State, me: Player, jobs: list[Job]) -> Stage:
    if state.phase in (Phase.MOVE, Phase.STEP) or Job.TO_NEXT_UNIT in jobs:
        return Stage.MOVE
    if state.phase is Phase.FACTORY:
        return Stage.FACTORY
    pending = [other for other in state.players if other is not me and me._fighters & other._units]
    if state.combat or pending or Star.COMBAT in [task.star for task in state.agenda]:
        return Stage.COMBAT
    # Once both are over, nothing that is stored tells whether a combat or an encounter came last.
    meeting = Job.REVEAL in jobs or Job.OPTION in jobs or Job.STARS in jobs
    return Stage.ENCOUNTER if meeting else Stage.TOKEN


def _before_a_turn(state: State, me: Player, jobs: list[Job]) -> str:
    draws = jobs[:1] == [Job.DEAL_OBJECTIVE] and state.agenda[0].seat == state.active
    redraws = draws and len(jobs) == 2 and me._traits.after_objective and Star.OBJECTIVE in me.stars
    return "section_pause" if redraws or Job.BRIBE in jobs else "setup"


def place_of(state: State) -> str:
    """The name of the machine's state, without its phase."""
    if state.phase in (*BETWEEN_ACTIONS, Phase.OVER):
        return state.phase
    me, jobs = state.players[state.active], [task.job for task in state.agenda]
    traits = me._traits
    if Job.TO_OVER in jobs or (traits.plays_turn and traits.plays_turn[0] in jobs[1:]):
        return "setup"
    if traits.plays_turn:
        return "combat_automa" if state.movement and state.movement.attacks else "automa"
    if state.movement:
        action = "bottom" if me.section is Section.FACTORY else "top"
        return f"{_of_a_move(state, me, jobs)}_{action}"
    between = (Job.BRIBE, Job.DEAL_OBJECTIVE, *traits.after_objective, *traits.after_move)
    if Job.TO_BOTTOM in jobs:
        return "bottom_pause" if jobs[0] in between else "top"
    if Job.TO_END in jobs:
        return "end_pause" if jobs[0] in between else "bottom"
    return _before_a_turn(state, me, jobs)


def node_of(state: State) -> Node:
    if not 0 <= state.active < len(state.players):
        return NOWHERE
    return NODES.get(f"{place_of(state)}_{state.phase}", NOWHERE)


def can_go_on(state: State) -> bool:
    """Whether the machine has this state, and a way to ask all that is on its agenda."""
    if state._node is NOWHERE or not state.agenda:
        return state._node is not NOWHERE
    junction = NODES[f"{place_of(state)}_settle"]
    beyond = [junction.next[trigger] for trigger in junction.crossings]
    beyond += [NODES["automa_settle"]] * bool(state.players[state.active]._traits.plays_turn)
    triggers = (state.rules.jobs[task.job.number].trigger for task in state.agenda)
    return all(any(x in node.next for node in (junction, *beyond)) for x in triggers if x)
