"""The phase machine for an app: a `transitions` copy of it, and what a move fires on it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..model.draft import freeze, thaw
from ..model.events import Event
from ..model.machine import NODES
from ..model.moves import Move
from ..model.ruleset import MODULES
from ..model.state import State, require_state
from .play import apply, checked

if TYPE_CHECKING:
    from transitions.extensions.nesting import HierarchicalMachine


def phase_machine(state: State | None = None) -> HierarchicalMachine:
    """A fresh `transitions` machine of the stages of a turn, with the phases nested inside them.

    It starts where `state` is, or else where a player is about to pick a section.
    """
    from transitions.extensions.nesting import HierarchicalMachine

    if state is not None:
        require_state(state)
    MODULES.load()
    tree: dict[str, Any] = {}
    for node in sorted(NODES.values(), key=lambda node: node.stage.number):
        branch = tree
        for part in node.name.split("_"):
            branch = branch.setdefault(part, {})
    return HierarchicalMachine(
        states=_nested(tree),
        initial=state._node.name if state else "section_section",
        transitions=[
            # An adjustment leaves the game where it is, so it enters no state.
            [trigger, node.name, None if trigger == "adjust" else target.name]
            for node in NODES.values()
            for trigger, target in node.next.items()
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
