"""What a step takes along (move.cargo, move.lake-cargo)."""

from ...components.names import Resource, Space, Unit
from ...errors import Reason
from ...model.agenda import Cargo, Mover
from ...model.draft import Draft, fire, new_movement
from ...model.moves import Move, Verb, move_of, moves_of
from ...model.state import NO_STOCK, Player, State, Stock
from ..pieces import MECH, WORKER, count_fighters, count_units, including

_RESOURCES: tuple[Resource, ...] = tuple(Resource)
#: For each set of resources, with a bit for each.
_LOADS: tuple[tuple[Move, ...], ...] = tuple(
    moves_of(Verb.LOAD, [x for x in Resource if kinds >> x.number & 1]) for kinds in range(16)
)
_LOAD_WORKER = (move_of(Verb.LOAD, WORKER),)


def resource_loads(stock: Stock, cargo: Cargo) -> tuple[Move, ...]:
    kinds: int = 0
    for kind in _RESOURCES:
        if stock[kind.number] > (cargo.count(kind) if cargo else 0):
            kinds |= 1 << kind.number
    return _LOADS[kinds]


def options(state: State, player: Player, mover: Mover, cargo: Cargo) -> tuple[Move, ...]:
    stock = state.stocks[mover.at.number]
    moves: tuple[Move, ...] = () if stock is NO_STOCK else resource_loads(stock, cargo)
    if mover.unit is MECH and player.workers.count(mover.at) > cargo.count(WORKER):
        return _LOAD_WORKER + moves
    return moves


def stranded(state: State, player: Player, mover: Mover, cargo: Cargo) -> list[Unit | Resource]:
    """What the next step would leave behind on a lake."""
    lake = mover.at
    left: list[Unit | Resource] = []
    if lake.bit & state.rules.board._lakes:
        last_mech = mover.unit is MECH and player.mechs.count(lake) == 1
        if last_mech and player.workers.count(lake) > cargo.count(WORKER):
            left.append(WORKER)
        if count_fighters(player, lake) == 1:
            left += [load.item for load in resource_loads(state.stocks[lake.number], cargo)]
    return left


def add(game: Draft, item: Unit | Resource) -> None:
    now = game.movement
    assert now
    cargo = including(now.cargo, item)
    game.movement = new_movement(now.units_left, now.spent, now.attacks, now.mover, cargo)


def load(game: Draft, item: Unit | Resource) -> None:
    add(game, item)
    fire(game, "carry_on")


def is_all_aboard(state: State, player: Player, item: Unit | Resource, space: Space) -> bool:
    assert state.movement
    if isinstance(item, Unit):
        return state.movement.cargo.count(item) >= count_units(player, item, space)
    return state.movement.cargo.count(item) >= state.stocks[space.number][item.number]


def why_not_load(state: State, player: Player, item: Unit | Resource) -> Reason | None:
    mover = state.movement and state.movement.mover
    assert mover
    if isinstance(item, Unit) and (item is not WORKER or mover.unit is not MECH):
        return Reason("move.cargo/unit", unit=mover.unit)
    if is_all_aboard(state, player, item, mover.at):
        return Reason("move.cargo", what=item, space=mover.at)
    return None
