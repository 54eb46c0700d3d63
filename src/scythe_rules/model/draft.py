"""Changed copies of frozen values, made quickly. With `storage.py`, it alone bends `attrs`.

A draft is a subclass with the same slots that allows assignment. `apply` copies a state into a
draft, lets the rules write to it, and then gives it the frozen class. That is over ten times
faster than `attrs.evolve`, and no draft ever leaves the engine.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..components.memo import memo
from ..support.storage import builder, copier, replaced
from .agenda import Movement, Mover, Task
from .state import Player, State

if TYPE_CHECKING:
    from ..components.names import Ability, Asset, Bottom, Box, Section, Space, Star, Unit
    from ..components.spaces import SpaceSet
    from .agenda import Attack, Cargo, Combat
    from .events import Event
    from .machine import Node, Phase
    from .parts import Part
    from .state import Cards, Stock, Table, Trap


class Draft(State):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    # Declared again, here and below, so that a type checker lets them be assigned.
    players: tuple[Player, ...]
    phase: Phase
    turn: int
    active: int
    actor: int | None
    table: Table
    cards: Cards
    deck: tuple[int, ...]
    discards: tuple[int, ...]
    stocks: tuple[Stock, ...]
    encounter_tokens: SpaceSet
    agenda: tuple[Task, ...]
    movement: Movement | None
    combat: Combat | None
    used: tuple[Ability, ...]
    routed: bool
    parts: tuple[Part, ...]

    def report(self, event: Event) -> None:
        """The base rules test `tell` themselves, to spare making an event that nobody hears."""
        if self.tell:
            self.tell(event)


class PlayerDraft(Player):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    power: int
    popularity: int
    coins: int
    hand: tuple[int, ...]
    objectives: tuple[int, ...]
    character: Space
    workers: tuple[Space, ...]
    mechs: tuple[Space, ...]
    abilities: tuple[Ability, ...]
    upgrades: tuple[Box, ...]
    discounts: tuple[Bottom, ...]
    recruits: tuple[Bottom, ...]
    bonuses: tuple[Asset, ...]
    stars: tuple[Star, ...]
    factory_card: int | None
    section: Section | None
    flags: tuple[Space, ...]
    traps: tuple[Trap, ...]
    slots: tuple[Ability, ...]


class _MovementDraft(Movement):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


thaw: Callable[[State], Draft] = copier(Draft)
thaw_player: Callable[[Player], PlayerDraft] = copier(PlayerDraft)

#: `Movement(...)` with every field given, at a third of the cost.
new_movement: Callable[
    [int, tuple[tuple[Unit, Space], ...], tuple[Attack, ...], Mover | None, Cargo], Movement
] = builder(_MovementDraft)

#: `Task(...)` and `Mover(...)`, shared: the same few hundred come up again and again.
task = memo(Task)
mover = memo(Mover)


def edit(game: Draft, seat: int) -> PlayerDraft:
    """The player at a seat, copied the first time that it is asked for."""
    player = game.players[seat]
    if type(player) is PlayerDraft:
        return player
    copy: PlayerDraft = thaw_player(player)
    copy._key = 0
    game.players = replaced(game.players, seat, copy)
    return copy


def freeze(game: Draft, original: State | None = None) -> State:
    """Turn a draft into a state. `original` is what it was thawed from, which saves a search."""
    if original is None or game.players is not original.players:
        for player in game.players:
            if type(player) is PlayerDraft:
                player.__class__ = Player  # type: ignore[assignment]
    game.__class__ = State  # type: ignore[assignment]
    return game


def fire(game: Draft, trigger: str) -> None:
    """Step through the machine. Nothing else changes the phase."""
    try:
        node: Node = game._node.next[trigger]
    except KeyError:
        raise _undeclared(game._node, trigger) from None
    game._node = node
    game.phase = node.phase
    if game.tell:
        game.tell(trigger)


def take_over(game: Draft, state: State, trigger: str) -> None:
    """Let a game that was laid out afresh go on from where another is in the machine."""
    game._node, game.tell = state._node, state.tell
    fire(game, trigger)


def _undeclared(node: Node, trigger: str) -> Exception:
    from transitions import MachineError

    hint = f": a module declares that by new_phase({trigger[4:]!r}, {node.stage!r})"
    return MachineError(f"{trigger} cannot follow {node.name}" + hint * trigger.startswith("ask_"))


def answer(game: Draft, tasks: tuple[Task, ...] = ()) -> None:
    """Finish the first task of the agenda, and put what follows from it in its place."""
    game.agenda = tasks + game.agenda[1:]
    fire(game, "answer")


def keep(game: Draft, part: Part) -> None:
    """Replace a module's part of the state."""
    game.parts = tuple([part if type(each) is type(part) else each for each in game.parts])
