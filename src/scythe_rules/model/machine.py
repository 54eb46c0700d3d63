"""The phases of a turn, declared once as a `transitions` machine.

The engine changes phase only through `NEXT`, which is read from that machine, so a change that
it does not hold cannot happen. A module's phases are added to the same machine.
"""

from __future__ import annotations

from typing import Any

from transitions import Machine

from ..components.names import Name
from ..support.storage import Fixed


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


# The junctions, which the machine passes through within one move. Nobody decides anything there.
#: Works through the agenda: costs, gains, draws, tokens and stars.
SETTLE = Phase.add("settle")
#: Finds what a finished Move led to: a combat, the encounter, a Factory card.
AFTERMATH = Phase.add("aftermath")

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
BETWEEN_ACTIONS = (Phase.SECTION, Phase.BOTTOM, Phase.END)

# Each row is a trigger, its sources and its destination.
_TRANSITIONS: list[Any] = [
    # A turn
    ["begin_turn", SETTLE, Phase.SECTION],
    ["take_action", [Phase.SECTION, Phase.BOTTOM], SETTLE],
    ["finish_top", [Phase.SECTION, SETTLE, AFTERMATH], Phase.BOTTOM],
    ["finish_bottom", [SETTLE, AFTERMATH], Phase.END],
    ["end_turn", [Phase.BOTTOM, Phase.END], Phase.SECTION],
    ["interrupt", [*BETWEEN_ACTIONS, Phase.BATTLE, Phase.DIAL], SETTLE],
    ["end_game", SETTLE, Phase.OVER],
    # Time, or a resignation
    ["call", [phase for phase in Phase if phase not in (*_ASKED, Phase.OVER)], SETTLE],
    # Movement
    ["move", [Phase.SECTION, Phase.BOTTOM], Phase.MOVE],
    ["pick", Phase.MOVE, Phase.STEP],
    ["carry_on", Phase.STEP, Phase.STEP],
    ["arrive", Phase.STEP, SETTLE],
    ["next_unit", [Phase.STEP, SETTLE], Phase.MOVE],
    ["finish_move", [Phase.MOVE, Phase.STEP, SETTLE], AFTERMATH],
    # What a Move leads to
    ["meet_enemy", AFTERMATH, Phase.BATTLE],
    ["fight", Phase.BATTLE, SETTLE],
    ["take_dial", SETTLE, Phase.DIAL],
    ["set_dial", Phase.DIAL, Phase.CARDS],
    ["commit", Phase.CARDS, SETTLE],
    ["settle_up", AFTERMATH, SETTLE],
    ["enter_factory", AFTERMATH, Phase.FACTORY],
    ["take_card", Phase.FACTORY, AFTERMATH],
]

MACHINE = Machine(
    model=None,
    states=[str(phase) for phase in Phase.every()],
    initial=str(SETTLE),
    transitions=[
        [trigger, str(source), str(target)]
        for trigger, sources, target in _TRANSITIONS
        for source in ([sources] if isinstance(sources, Phase) else sources)
    ],
    auto_transitions=False,
)

#: `NEXT[phase.number][trigger]` is the phase that follows. A trigger on a `Machine` costs a
#: hundred times as much.
NEXT: list[Fixed[str, Phase]] = []


def _ask_in(*phases: Phase) -> None:
    for phase in phases:
        MACHINE.add_transition(f"ask_{phase}", str(SETTLE), str(phase))
        MACHINE.add_transition("answer", str(phase), str(SETTLE))
    named = {str(phase): phase for phase in Phase.every()}
    NEXT[:] = [{} for _ in named]
    for trigger, event in MACHINE.events.items():
        for source, (transition,) in event.transitions.items():
            NEXT[named[source].number][trigger] = named[str(transition.dest)]


def new_phase(name: str) -> Phase:
    """A phase of a module, which an item of the agenda can ask for."""
    phase = Phase.add(name)
    if name not in MACHINE.states:
        MACHINE.add_state(name)
        _ask_in(phase)
    return phase


_ask_in(*_ASKED)
