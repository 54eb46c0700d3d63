"""Why a unit cannot be picked, loaded or stepped."""

from __future__ import annotations

from ..components.board import ACROSS_RIVER, BASES, LAKES, TOUCHES
from ..components.names import Resource, Space, Unit
from ..errors import Reason
from ..model.machine import Phase
from ..model.state import Player, State
from .control import opponents
from .moving import steps as movement
from .moving.links import destinations, enters_lakes, links
from .pieces import MECH, WORKER, count_units


def why_not_pick(state: State, player: Player, unit: Unit, space: Space) -> Reason:
    assert state.movement
    if not count_units(player, unit, space):
        return Reason("move.unit", faction=player.faction, unit=unit, space=space)
    if movement.has_moved(player, state.movement.spent, unit, space):
        return Reason("move.count/again", unit=unit, space=space)
    if space.bit & LAKES:
        return Reason("move.lake/leave", space=space)
    if space.bit & opponents(state, player):
        return Reason("move.worker-blocked/leave", space=space)
    return Reason("move.worker-blocked/hemmed", space=space)


def why_not_load(state: State, player: Player, item: Unit | Resource) -> Reason:
    assert state.movement
    lifting = state.phase is Phase.AIRLIFT
    space = state.agenda[0].space if lifting else state.movement.at
    if lifting:
        return Reason("encounter.benefit/load", what=item, space=space)
    if isinstance(item, Unit) and (item is not WORKER or state.movement.unit is not MECH):
        return Reason("move.cargo/unit", unit=state.movement.unit)
    return Reason("move.cargo", what=item, space=space)


def why_not_step(state: State, player: Player, target: Space) -> Reason:
    now = state.movement
    assert now
    if state.phase is Phase.AIRLIFT:
        return Reason("encounter.benefit/airlift", space=target)
    assert now.unit
    assert now.at
    return why_not_link(state, player, now.unit, now.at, target) or Reason(
        "move.lake-cargo", what=tuple(movement.stranded(state, player, now)), space=now.at
    )


def why_not_link(
    state: State, player: Player, unit: Unit, origin: Space, target: Space
) -> Reason | None:
    """What keeps a unit from stepping between two spaces, whatever it carries."""
    if destinations(state, player, unit, origin) & target.bit:
        return None
    facts = {"unit": unit, "origin": origin, "target": target}
    if target.bit & BASES:
        return Reason("move.home-base", **facts)
    linked = links(state, player, unit, origin) & target.bit
    if not linked and not TOUCHES[origin] & target.bit:
        return Reason("move.adjacent", **facts)
    if not linked and ACROSS_RIVER[origin] & target.bit:
        return Reason("move.river", **facts)
    if target.bit & LAKES and (unit is WORKER or not enters_lakes(player)):
        return Reason("move.lake", **facts)
    return Reason("move.worker-blocked", **facts)
