"""The moves that show somebody something new."""

import attrs

from ..components.names import Chance, Space
from ..model.machine import Phase
from ..model.moves import Move
from ..model.state import State, by_chance, require_state
from .play import apply, events, legal_moves


def with_chance(state: State, mode: Chance, seed: int | None = None) -> State:
    changed = attrs.evolve(state, table=attrs.evolve(state.table, chance=mode, seed=seed))
    legal_moves(changed)
    return changed


def stepwise(state: State) -> State:
    """The same game, with each draw of its seed a move of its own."""
    seed = state.table.seed
    return state if seed is None else with_chance(state, Chance.EXPLICIT, seed)


def shown_traps(state: State) -> list[Space]:
    return [trap.space for player in state.players for trap in player.traps if trap.shown]


def reveals(state: State, move: Move) -> bool:
    """Whether a move shows anybody something new, so that to take it back would be unfair.

    That is any draw, and whatever turns up a card, a Trap or a sealed choice.

    Raises:
        IllegalMove: If the move is not legal.
    """
    require_state(state)
    after = apply(stepwise(state), move)
    return (
        by_chance(state)
        or (by_chance(after) and state.table.seed is not None)
        or after.phase is Phase.FACTORY
        or shown_traps(after) != shown_traps(state)
        or any(event._SHOWS for event in events(state, move))
    )
