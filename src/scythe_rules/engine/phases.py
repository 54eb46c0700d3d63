"""The phase machine for an app: a `transitions` copy of it, and what a move fires on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ..model.draft import freeze, thaw
from ..model.events import Event
from ..model.machine import AFTERMATH, NODES, SETTLE, Node, Stage
from ..model.moves import Move
from ..model.ruleset import MODULES, ruleset_of
from ..model.state import State, require_state
from ..model.values import several
from .play import apply, checked
from .seating import modules_named

if TYPE_CHECKING:
    from transitions.extensions.nesting import HierarchicalMachine


def nodes_for(modules: Iterable[str] | None) -> list[Node]:
    """The states that a game with these modules can be in."""
    if modules is None:
        for name in MODULES:
            ruleset_of((name,))
        return [*NODES.values()]
    rules = ruleset_of(modules_named(several(modules, "modules"), {}))
    phases = {SETTLE, AFTERMATH, *rules.phase_rules, *(rule.phase for rule in rules.jobs)}
    nodes = [node for node in NODES.values() if node.phase in phases]
    return [x for x in nodes if rules.automata or Stage.AUTOMA not in x.name.split("_")[:2]]


def phase_machine(
    state: State | None = None, *, modules: Iterable[str] | None = None
) -> HierarchicalMachine:
    """A fresh `transitions` machine of the stages of a turn, with the phases nested inside them.

    Args:
        state: Where it starts. By default, where a player is about to pick a section.
        modules: Leaves out what no game with just these modules reaches.
    """
    from transitions.extensions.nesting import HierarchicalMachine

    nodes = nodes_for(modules)
    if state is not None:
        require_state(state)
        if state._node not in nodes:
            raise ValueError(f"no game with these modules is ever in {state._node.name}")
    tree: dict[str, Any] = {}
    for node in sorted(nodes, key=lambda node: node.stage.number):
        branch = tree
        for part in node.name.split("_"):
            branch = branch.setdefault(part, {})
    return HierarchicalMachine(
        states=_nested(tree),
        initial=state._node.name if state else "section_section",
        transitions=[
            # An adjustment leaves the game where it is, so it enters no state.
            [trigger, node.name, None if trigger == "adjust" else target.name]
            for node in nodes
            for trigger, target in node.next.items()
            if target in nodes
        ],
        auto_transitions=False,
    )


def _nested(tree: dict[str, Any]) -> list[Any]:
    return [{"name": name, "children": _nested(inner)} for name, inner in tree.items()]


def triggers(state: State, move: Move | Callable[[State], State]) -> tuple[str, ...]:
    """What a move fires on the machine, in order.

    Args:
        state: The state before the move.
        move: One of its legal moves, or a function that makes a ruling, such as `call_time`.

    Raises:
        IllegalMove: If the move is not legal.
    """
    require_state(state)
    told: list[Event | str] = []
    game = thaw(state)
    game.tell = told.append
    if callable(move):
        move(freeze(game))
    else:
        apply(freeze(game), checked(state, move))
    return tuple([each for each in told if isinstance(each, str)])
