"""The phases of a turn, declared once as a `transitions` machine.

The engine changes phase only through `NEXT`, which is read from that machine, so a change that
is not declared here cannot happen.
"""

from __future__ import annotations

from typing import Any

from transitions import Machine

from ..components.names import Name


class Phase(Name):
    """What is being decided. `DEAL`, `DRAW`, `REVEAL` and `SPRING` are decided by chance."""

    DEAL = "deal"
    SECTION = "section"
    MOVE = "move"
    STEP = "step"
    SPRING = "spring"
    TOKEN = "token"
    BATTLE = "battle"
    ABILITY = "ability"
    DIAL = "dial"
    CARDS = "cards"
    RETREAT = "retreat"
    REVEAL = "reveal"
    ENCOUNTER = "encounter"
    FACTORY = "factory"
    PAY = "pay"
    CHOICE = "choice"
    GAIN = "gain"
    DRAW = "draw"
    RESOURCES = "resources"
    PLACE = "place"
    PRODUCE = "produce"
    UPGRADE = "upgrade"
    DEPLOY = "deploy"
    BUILD = "build"
    ENLIST = "enlist"
    LOOK = "look"
    AIRLIFT = "airlift"
    BOTTOM = "bottom"
    END = "end"
    BRIBE = "bribe"
    OVER = "over"


class Junction(Name):
    """A state that the machine passes through within one move. Nobody decides anything there."""

    #: Works through the agenda: costs, gains, draws, tokens and stars.
    SETTLE = "settle"
    #: Finds what a finished Move led to: a combat, the encounter, a Factory card.
    AFTERMATH = "aftermath"


CHANCE_PHASES = frozenset({Phase.DEAL, Phase.DRAW, Phase.REVEAL, Phase.SPRING})

#: The phases that an item of the agenda asks for. Each returns to the agenda once decided.
_ASKED = [
    Phase.DEAL,
    Phase.SPRING,
    Phase.TOKEN,
    Phase.ABILITY,
    Phase.RETREAT,
    Phase.REVEAL,
    Phase.ENCOUNTER,
    Phase.PAY,
    Phase.CHOICE,
    Phase.GAIN,
    Phase.DRAW,
    Phase.RESOURCES,
    Phase.PLACE,
    Phase.PRODUCE,
    Phase.UPGRADE,
    Phase.DEPLOY,
    Phase.BUILD,
    Phase.ENLIST,
    Phase.LOOK,
    Phase.AIRLIFT,
    Phase.BRIBE,
]
_BETWEEN_ACTIONS = [Phase.SECTION, Phase.BOTTOM, Phase.END]

# Each row is a trigger, its sources and its destination.
_TRANSITIONS: list[Any] = [
    # A turn
    ["begin_turn", Junction.SETTLE, Phase.SECTION],
    ["take_action", [Phase.SECTION, Phase.BOTTOM], Junction.SETTLE],
    ["finish_top", [Phase.SECTION, Junction.SETTLE, Junction.AFTERMATH], Phase.BOTTOM],
    ["finish_bottom", [Junction.SETTLE, Junction.AFTERMATH], Phase.END],
    ["end_turn", [Phase.BOTTOM, Phase.END], Phase.SECTION],
    ["interrupt", _BETWEEN_ACTIONS, Junction.SETTLE],
    ["sixth_star", Junction.SETTLE, Phase.OVER],
    # Movement
    ["move", [Phase.SECTION, Phase.BOTTOM], Phase.MOVE],
    ["pick", Phase.MOVE, Phase.STEP],
    ["carry_on", Phase.STEP, Phase.STEP],
    ["arrive", Phase.STEP, Junction.SETTLE],
    ["next_unit", [Phase.STEP, Junction.SETTLE], Phase.MOVE],
    ["finish_move", [Phase.MOVE, Phase.STEP, Junction.SETTLE], Junction.AFTERMATH],
    # What a Move leads to
    ["meet_enemy", Junction.AFTERMATH, Phase.BATTLE],
    ["fight", Phase.BATTLE, Junction.SETTLE],
    ["take_dial", [Junction.SETTLE, Phase.CARDS], Phase.DIAL],
    ["set_dial", Phase.DIAL, Phase.CARDS],
    ["resolve", Phase.CARDS, Junction.SETTLE],
    ["meet_encounter", Junction.AFTERMATH, Junction.SETTLE],
    ["enter_factory", Junction.AFTERMATH, Phase.FACTORY],
    ["take_card", Phase.FACTORY, Junction.AFTERMATH],
    # The agenda
    *([f"ask_{phase}", Junction.SETTLE, phase] for phase in _ASKED),
    ["answer", _ASKED, Junction.SETTLE],
]

MACHINE = Machine(
    model=None,
    states=[*Phase, *Junction],
    initial=Junction.SETTLE,
    transitions=_TRANSITIONS,
    auto_transitions=False,
)


def _table(machine: Machine) -> dict[Any, dict[str, Any]]:
    """Flatten the machine: a trigger on a `Machine` costs a hundred times a lookup here."""
    states: dict[Any, Any] = {state.name: state.value for state in machine.states.values()}
    table: dict[Any, dict[str, Any]] = {state: {} for state in states.values()}
    for trigger, event in machine.events.items():
        for source, (transition,) in event.transitions.items():
            table[states[source]][trigger] = states[transition.dest]
    return table


#: `NEXT[state][trigger]` is the state that follows.
NEXT = _table(MACHINE)
