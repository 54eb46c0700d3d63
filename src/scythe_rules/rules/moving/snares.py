"""Tokens on the board, of whatever module: where they lie, and whom they stop (move.stop)."""

from ...components.names import Space, Unit
from ...components.spaces import SpaceSet
from ...model.agenda import Task
from ...model.draft import Draft
from ...model.state import Player, State


def marked(state: State) -> SpaceSet:
    """The territories that have a player's token."""
    mask: SpaceSet = 0
    for player in state.players:
        for marks in player._traits.marks:
            mask |= marks(state, player)
    return mask


def against(state: State, player: Player | None, landing: bool = False) -> SpaceSet:
    """Where an opponent's token would stop this player's units, or would bar their `landing`."""
    mask: SpaceSet = 0
    for other in state.players:
        for snare in other._traits.snares:
            if other is not player and (snare.bars_landing or not landing):
                mask |= snare.spaces(state, other)
    return mask


def spring(game: Draft, seat: int, space: Space) -> tuple[Task, ...]:
    """A unit of this seat has come to a space. Returns what any token there leaves to do."""
    for other in game.players:
        for snare in other._traits.snares:
            if other is not game.players[seat] and snare.spaces(game, other) & space.bit:
                return snare.spring(game, seat, space)
    return ()


def on_rest(state: State, unit: Unit, space: Space) -> tuple[Task, ...]:
    """What the player on turn may do with tokens, now that a fighter has ended its move."""
    tasks: tuple[Task, ...] = ()
    for offer in state.players[state.active]._traits.on_rest:
        tasks += offer(state, unit, space)
    return tasks
