"""Changed copies of frozen values, made quickly. With `storage.py`, it alone bends `attrs`.

A draft is a subclass with the same slots that allows assignment. `apply` copies a state into a
draft, lets the rules write to it, and then gives it the frozen class. That is over ten times
faster than `attrs.evolve`, and no draft ever leaves the engine.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..storage import builder, copier
from .machine import NEXT
from .state import Movement, Player, State, Task

if TYPE_CHECKING:
    from ..components.board import SpaceSet
    from ..components.names import Ability, Asset, Bottom, Box, Section, Space, Star, Unit
    from .moves import Move
    from .state import Attack, Cards, Cargo, Combat, Stock, Table, Trap


class Draft(State):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    # Declared again, here and below, so that a type checker lets them be assigned.
    players: tuple[Player, ...]
    phase: Any  # A Phase, or a Junction on the way to one.
    turn: int
    active: int
    actor: int | None
    table: Table
    cards: Cards
    deck: tuple[int, ...]
    discards: tuple[int, ...]
    stocks: tuple[Stock, ...]
    tokens: SpaceSet
    agenda: tuple[Task, ...]
    movement: Movement | None
    combat: Combat | None
    used: tuple[Ability, ...]
    routed: bool
    _moves: tuple[Move, ...]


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
    _workers: SpaceSet
    _fighters: SpaceSet
    _units: SpaceSet
    _built: SpaceSet
    _armed: SpaceSet


class _MovementDraft(Movement):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


thaw: Callable[[State], Draft] = copier(Draft)
_thaw_player: Callable[[Player], PlayerDraft] = copier(PlayerDraft)

#: `Movement(...)` with every field given, at a third of the cost.
new_movement: Callable[
    [
        int,
        tuple[tuple[Unit, Space], ...],
        tuple[Attack, ...],
        Unit | None,
        Space | None,
        int,
        Cargo,
    ],
    Movement,
] = builder(_MovementDraft)

#: `Task(...)`, shared: the same few hundred tasks come up again and again.
if TYPE_CHECKING:
    task = Task
else:
    task = lru_cache(maxsize=4096)(Task)


def edit(game: Draft, seat: int) -> PlayerDraft:
    """The player at a seat, copied the first time that it is asked for."""
    player = game.players[seat]
    if type(player) is PlayerDraft:
        return player
    copy: PlayerDraft = _thaw_player(player)
    players = [*game.players]
    players[seat] = copy
    game.players = tuple(players)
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
    """Change phase as the machine declares."""
    game.phase = NEXT[game.phase][trigger]


def answer(game: Draft, *next_tasks: Task) -> None:
    """Finish the first task of the agenda, and put what follows from it in its place."""
    game.agenda = next_tasks + game.agenda[1:]
    game.phase = NEXT[game.phase]["answer"]
