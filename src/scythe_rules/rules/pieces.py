"""Putting units and resources on the board, and shifting them."""

from typing import Any, TypeVar

from ..components.memo import memo
from ..components.names import Resource, Space, Unit
from ..components.spaces import SpaceSet
from ..model import told
from ..model.agenda import Cargo
from ..model.draft import Draft, PlayerDraft, edit
from ..model.state import NO_STOCK, Player, Stock
from ..support.storage import replaced
from .control import home_of, stock_of

_T = TypeVar("_T", bound=Any)
CHARACTER, MECH, WORKER = UNITS = tuple(Unit)


def including(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    """A sorted tuple with one more item."""
    if not items:
        return (item,)
    more = [*items, item]
    more.sort()
    return tuple(more)


def without(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def count_units(player: Player, unit: Unit, space: Space) -> int:
    if unit is CHARACTER:
        return player.character is space
    return (player.mechs if unit is MECH else player.workers).count(space)


def count_fighters(player: Player, space: Space) -> int:
    return (player.character is space) + player.mechs.count(space)


def units_on(player: Player, space: Space) -> tuple[Unit, ...]:
    return tuple([unit for unit in UNITS for _ in range(count_units(player, unit, space))])


def set_fighters(player: PlayerDraft, character: Space, mechs: tuple[Space, ...]) -> None:
    player.character = character
    player.mechs = mechs
    fighters: SpaceSet = character.bit
    for space in mechs:
        fighters |= space.bit
    player._fighters = fighters
    player._units = player._workers | fighters


def add_workers(game: Draft, seat: int, space: Space, count: int) -> None:
    player = edit(game, seat)
    player.workers = tuple(sorted(player.workers + (space,) * count))
    player._workers |= space.bit
    player._units |= space.bit
    if game.tell:
        game.tell(told.Gained(player.faction, WORKER, count, space))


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


def send_home(game: Draft, seat: int, space: Space, units: tuple[Unit, ...]) -> None:
    if units:
        player = edit(game, seat)
        home = home_of(game, player)
        for unit in units:
            shift(player, unit, space, home)
        if game.tell:
            game.tell(told.SentHome(player.faction, units, space, home))


@memo
def _changed(stock: Stock, kind: int, amount: int) -> Stock:
    # Cached so that states share their stocks.
    counts = list(stock)
    counts[kind] += amount
    return stock_of(*counts) if any(counts) else NO_STOCK


def change_stock(game: Draft, space: Space, kinds: tuple[Resource, ...], each: int) -> None:
    stock = game.stocks[space.number]
    for kind in kinds:
        stock = _changed(stock, kind.number, each)
    game.stocks = replaced(game.stocks, space.number, stock)


def add_resources(
    game: Draft, seat: int, space: Space, kinds: tuple[Resource, ...], each: int = 1
) -> None:
    change_stock(game, space, kinds, each)
    if game.tell:
        faction = game.players[seat].faction
        for kind in dict.fromkeys(kinds):
            game.tell(told.Gained(faction, kind, kinds.count(kind) * each, space))


def travel(game: Draft, seat: int, unit: Unit, origin: Space, target: Space, cargo: Cargo) -> None:
    """Take a unit and its cargo from one space to another."""
    player = edit(game, seat)
    shift(player, unit, origin, target)
    for item in cargo:
        if type(item) is Unit:
            shift(player, item, origin, target)
        elif type(item) is Resource:
            change_stock(game, origin, (item,), -1)
            change_stock(game, target, (item,), 1)
    if game.tell:
        game.tell(told.Moved(player.faction, unit, origin, target, cargo))
