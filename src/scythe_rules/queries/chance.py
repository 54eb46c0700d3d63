"""How a game draws."""

from __future__ import annotations

from ..components.names import Chance
from ..model.state import State, require_state


def draws(state: State) -> Chance:
    """How the draws are settled, as `new_game(chance=...)` names it. In a view, `"unknown"`."""
    require_state(state)
    return state.table.chance
