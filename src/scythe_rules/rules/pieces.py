"""Putting units and resources on the board, and shifting them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from ..components.board import HOME, SpaceSet, mask_of
from ..components.names import Resource, Space, Unit
from ..model.draft import Draft, PlayerDraft
from ..model.state import NO_STOCK, Cargo, Player, Stock

_T = TypeVar("_T", bound=Any)
CHARACTER, MECH, WORKER = _UNITS = tuple(Unit)


def including(items: tuple[_T, ...], *more: _T) -> tuple[_T, ...]:
    return tuple(sorted(items + more)) if items or len(more) > 1 else more


def without(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def count_units(player: Player, unit: Unit, space: Space) -> int:
    if unit is CHARACTER:
        return int(player.character is space)
    return (player.mechs if unit is MECH else player.workers).count(space)


def count_fighters(player: Player, space: Space) -> int:
    return (player.character is space) + player.mechs.count(space)


def set_workers(player: PlayerDraft, workers: tuple[Space, ...]) -> None:
    player.workers = workers
    player._workers = mask_of(workers)
    player._units = player._workers | player._fighters


def set_fighters(player: PlayerDraft, character: Space, mechs: tuple[Space, ...]) -> None:
    player.character = character
    player.mechs = mechs
    fighters: SpaceSet = character.bit
    for space in mechs:
        fighters |= space.bit
    player._fighters = fighters
    player._units = player._workers | fighters


def shift(player: PlayerDraft, unit: Unit, origin: Space, target: Space) -> None:
    if unit is CHARACTER:
        set_fighters(player, target, player.mechs)
        return
    spaces = [*(player.workers if unit is WORKER else player.mechs)]
    spaces[spaces.index(origin)] = target
    spaces.sort()
    if unit is WORKER:
        player.workers = tuple(spaces)
        left = player._workers if origin in spaces else player._workers ^ origin.bit
        player._workers = left | target.bit
        player._units = player._workers | player._fighters
    else:
        set_fighters(player, player.character, tuple(spaces))


def send_home(player: PlayerDraft, space: Space, units: Iterable[Unit] = _UNITS) -> None:
    for unit in units:
        for _ in range(count_units(player, unit, space)):
            shift(player, unit, space, HOME[player.faction])


@lru_cache(maxsize=4096)
def _changed(stock: Stock, kind: int, amount: int) -> Stock:
    # Cached so that states share their stocks.
    counts = list(stock)
    counts[kind] += amount
    return Stock(*counts) if any(counts) else NO_STOCK


def add_resources(game: Draft, space: Space, kinds: Iterable[Resource], each: int = 1) -> None:
    stocks, number = [*game.stocks], space.number
    for kind in kinds:
        stocks[number] = _changed(stocks[number], kind.number, each)
    game.stocks = tuple(stocks)


def carry(game: Draft, player: PlayerDraft, cargo: Cargo, origin: Space, target: Space) -> None:
    goods = []
    for item in cargo:
        if type(item) is Unit:
            shift(player, item, origin, target)
        elif type(item) is Resource:
            goods.append(item)
    if goods:
        stocks, here, there = [*game.stocks], origin.number, target.number
        for kind in goods:
            stocks[here] = _changed(stocks[here], kind.number, -1)
            stocks[there] = _changed(stocks[there], kind.number, 1)
        game.stocks = tuple(stocks)
