"""The order of a turn, declared once as the states and transitions of a nested machine.

A state is named as `transitions` names a nested one: its stage first and its phase last, as in
`combat_top_dial`. The engine changes phase only by following `Node.next`, so what is not declared
here cannot happen. `engine/phases.py` hands out the same graph as a `transitions` machine.
"""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from ..components.names import Name
from ..support.storage import Fixed, NodeFields


class Stage(Name):
    """The part of a turn. A Move passes through those from `MOVE` to `FACTORY` that it needs."""

    SETUP = "setup"
    SECTION = "section"
    TOP = "top"
    MOVE = "move"
    COMBAT = "combat"
    ENCOUNTER = "encounter"
    TOKEN = "token"
    FACTORY = "factory"
    BOTTOM = "bottom"
    END = "end"
    AUTOMA = "automa"
    OVER = "over"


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
#: Finds what a finished Move still leads to: a combat, the encounter, a Factory card.
AFTERMATH = Phase.add("aftermath")

BETWEEN_ACTIONS = (Phase.SECTION, Phase.BOTTOM, Phase.END)


@attrs.frozen(eq=False, repr=False)
class Node(NodeFields):
    """A state of the machine."""

    name: str
    stage: Stage
    phase: Phase
    #: The state that each trigger leads to. A trigger on a `Machine` costs a hundred times as much.
    next: Fixed[str, Node]
    #: The triggers by which a question that is due here may first pass to the next stage.
    crossings: list[str]


# Each row is a trigger, its sources and its destination. A `pause` lies between two actions, and
# holds an objective or a bribe.
_TURN = (
    ("to_section", "setup_settle section_pause_settle", "section_section"),
    ("interrupt", "section_section", "section_pause_settle"),
    ("take_top", "section_section", "top_settle"),
    ("skip_top", "section_section", "bottom_bottom"),
    ("to_bottom", "top_settle bottom_pause_settle", "bottom_bottom"),
    ("interrupt", "bottom_bottom", "bottom_pause_settle"),
    ("take_bottom", "bottom_bottom", "bottom_settle"),
    ("skip_bottom", "bottom_bottom", "end_pause_settle"),
    ("to_end", "bottom_settle end_pause_settle", "end_end"),
    ("interrupt", "end_end", "end_pause_settle"),
    ("close_turn", "bottom_bottom end_end", "end_settle"),
    ("end_turn", "bottom_bottom end_end end_settle automa_settle", "section_section"),
    ("automa_turn", "setup_settle end_settle", "automa_settle"),
    # A position in which the player on turn is owed an objective.
    ("redraw", "setup_settle", "section_pause_settle"),
    # The top action Move is the only one with several units.
    ("move", "section_section", "move_top_move"),
    ("next_unit", "move_top_step move_top_settle", "move_top_move"),
    ("finish_move", "move_top_move", "move_top_aftermath"),
    # A Factory card's bottom action is a Move too.
    ("move", "bottom_bottom", "move_bottom_move"),
    # The Automa may attack with each of its moves.
    ("meet_enemy", "automa_settle", "combat_automa_settle"),
    ("finish_combat", "combat_automa_settle", "automa_settle"),
)
# These rows stand once for each action that can be a Move, with its name for the `*`. So the state
# itself remembers whether the bottom action is still to come.
_MOVE = (
    ("pick", "move_*_move", "move_*_step"),
    ("carry_on", "move_*_step", "move_*_step"),
    ("arrive", "move_*_step", "move_*_settle"),
    ("finish_move", "move_*_step move_*_settle", "move_*_aftermath"),
    ("meet_enemy", "move_*_aftermath combat_*_aftermath", "combat_*_battle"),
    ("fight", "combat_*_battle", "combat_*_settle"),
    ("interrupt", "combat_*_battle combat_*_dial", "combat_*_settle"),
    ("follow_up", "combat_*_settle", "combat_*_aftermath"),
    ("find_encounter", "move_*_aftermath combat_*_aftermath", "encounter_*_settle"),
    ("follow_up", "encounter_*_settle", "encounter_*_aftermath"),
    # Encounter 42 can fly the character on to another.
    ("find_encounter", "encounter_*_aftermath", "encounter_*_settle"),
    # A token that has waited for the last combat, or for the encounter.
    ("lay_token", "combat_*_settle encounter_*_settle", "token_*_settle"),
    ("follow_up", "token_*_settle", "token_*_aftermath"),
    ("find_encounter", "token_*_aftermath", "encounter_*_settle"),
    ("take_card", "factory_*_factory", "factory_*_aftermath"),
)
_COMBAT = (
    ("take_dial", "combat_*_settle", "combat_*_dial"),
    ("set_dial", "combat_*_dial", "combat_*_cards"),
    ("commit", "combat_*_cards", "combat_*_settle"),
)
# A Mill can produce a worker on a Trap, which springs.
_ON_A_CARD = "pay choice gain draw resources place produce spring upgrade deploy build enlist look"
#: The phases that an item of the agenda can ask for at each junction. Each returns there.
_ASKED = {
    "setup": "deal draw",
    "section_pause": "bribe deal",
    "top": _ON_A_CARD,
    "move_*": "spring draw token",
    "combat_*": "bribe ability draw retreat token",
    "encounter_*": f"reveal encounter {_ON_A_CARD} airlift token",
    "token_*": "token",
    "bottom_pause": "bribe deal",
    "bottom": "pay gain draw upgrade deploy build enlist",
    "end_pause": "bribe deal",
    "automa": "spring draw gain",
    "combat_automa": "spring ability draw retreat",
}
_CROSSINGS = ("redraw", "lay_token", "automa_turn")


def _rulings(name: str, stage: Stage) -> Iterator[tuple[str, str]]:
    """What may be ruled from outside the game, in a state where it waits."""
    yield "adjust", name
    if stage is not Stage.OVER:
        yield from (("call_time", "over_settle"), ("resign", "over_settle"))
    between_turns = name == "section_section" or stage is Stage.AUTOMA
    if between_turns or stage is Stage.OVER:
        yield "correct", "setup_settle"
    if between_turns:
        yield "pass_turn", "end_settle"
    if between_turns or stage is Stage.SETUP or name in ("bottom_bottom", "end_end"):
        yield "break_off", "end_settle"


NODES: dict[str, Node] = {}
_NAMED = {str(name): name for name in Phase.every()}


def _node(name: str) -> Node:
    if name not in NODES:
        stage, last = Stage(name.partition("_")[0]), name.rpartition("_")[2]
        phase = _NAMED.get(last) or Phase(last)
        NODES[name] = node = Node(name, stage, phase, {}, [])
        if phase is SETTLE:
            # A sixth star ends the game wherever it is placed.
            node.next["end_game"] = _node("over_over")
        elif phase is not AFTERMATH:
            node.next.update({trigger: _node(to) for trigger, to in _rulings(name, stage)})
    return NODES[name]


def _link(trigger: str, sources: str, target: str, action: str = "") -> None:
    for source in sources.replace("*", action).split():
        _node(source).next[trigger] = _node(target.replace("*", action))
        if trigger in _CROSSINGS:
            _node(source).crossings.append(trigger)


def _ask(junction: str, phase: str) -> None:
    asking = junction.removesuffix(SETTLE) + phase
    _link(f"ask_{phase}", junction, asking)
    _link("answer", asking, junction)


def _declare() -> None:
    for row in _TURN:
        _link(*row)
    for action, following in (("top", "bottom"), ("bottom", "end")):
        for row in (*_MOVE, *_COMBAT):
            _link(*row, action)
        for stage in ("move", "combat", "encounter", "token", "factory"):
            aftermath = f"{stage}_{action}_aftermath"
            if stage != "factory":
                _link("enter_factory", aftermath, f"factory_{action}_factory")
            _link(f"to_{following}", aftermath, f"{following}_{following}")
            _link("settle_up", aftermath, f"{following}_pause_settle")
        for place, phases in _ASKED.items():
            for phase in phases.split() if "*" in place or action == "top" else ():
                _ask(f"{place}_settle".replace("*", action), phase)
    for row in _COMBAT:
        _link(*row, "automa")


def new_phase(name: str, *stages: Stage) -> Phase:
    """A phase that an item of the agenda can ask for in these stages, or with none in any.

    For a phase that exists already, the stages are added to those that it has.
    """
    if "_" in name:
        raise ValueError(f"the words of a phase's name are joined by hyphens: {name!r}")
    phase = Phase.add(name)
    for node in [*NODES.values()]:
        closing = node.name in ("end_settle", "over_settle")
        if node.phase is SETTLE and not closing and (node.stage in stages or not stages):
            _ask(node.name, phase)
    return phase


_declare()
