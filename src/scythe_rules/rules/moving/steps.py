"""The Move action: pick a unit, load it, step, and again."""

from __future__ import annotations

from functools import lru_cache

from ...components.board import LAKES, SAME_BANK, SPACES, SpaceSet, spaces_in
from ...components.memo import memo
from ...components.names import Ability, Asset, Resource, Section, Space, Unit
from ...model.draft import Draft, edit, fire, new_movement, task
from ...model.moves import PASS, Move, Verb, move_of, moves_of
from ...model.state import NO_STOCK, Attack, Cargo, Job, Movement, Player, State, Stock, Task
from ...modules.invaders import tokens
from .. import tracks
from ..control import armed_against, occupant, opponents
from ..pieces import (
    CHARACTER,
    MECH,
    WORKER,
    carry,
    count_fighters,
    count_units,
    including,
    send_home,
    shift,
)
from .links import destinations, needs_toka

_SPEED, _FACTORY_CARD = Ability.SPEED, Section.FACTORY
_PICK = {unit: {space: move_of(Verb.PICK, unit, space) for space in SPACES} for unit in Unit}
_PICK_CHARACTER, _PICK_MECH, _PICK_WORKER = _PICK.values()
_STEP = {space: move_of(Verb.STEP, space) for space in SPACES}
_LOADS = moves_of(Verb.LOAD, Resource)
_LOAD_WORKER = (move_of(Verb.LOAD, WORKER),)
_TO_NEXT_UNIT = task(Job.TO_NEXT_UNIT)

_Spent = tuple[tuple[Unit, Space], ...]


def begin(game: Draft, units: int) -> None:
    game.movement = new_movement(units, (), (), None, None, 0, ())
    fire(game, "move")


def range_of(player: Player, unit: Unit) -> int:
    """move.range, ability.speed"""
    speed = unit is not WORKER and _SPEED in player.abilities
    return 1 + speed + (player.section is _FACTORY_CARD)


def has_moved(player: Player, spent: _Spent, unit: Unit, space: Space) -> bool:
    """Whether every such unit there has had its move (move.count)."""
    return spent.count((unit, space)) >= count_units(player, unit, space)


def unit_options(state: State) -> tuple[Move, ...]:
    player = state.players[state.active]
    assert state.movement
    spent = state.movement.spent
    # A fighter can always go somewhere, so only workers need a look at their surroundings.
    moves = [_PICK_CHARACTER[player.character]]
    for space in player.mechs:
        if _PICK_MECH[space] is not moves[-1]:
            moves.append(_PICK_MECH[space])
    open_land: SpaceSet = ~(LAKES | opponents(state, player))
    for space in spaces_in(player._workers & open_land):
        if SAME_BANK[space] & open_land or destinations(state, player, WORKER, space):
            moves.append(_PICK_WORKER[space])
    if spent:
        for unit, space in spent:
            if _PICK[unit][space] in moves and has_moved(player, spent, unit, space):
                moves.remove(_PICK[unit][space])
        moves.append(PASS)
    return tuple(moves)


def pick(game: Draft, unit: Unit, space: Space) -> None:
    now = game.movement
    assert now
    game.movement = new_movement(now.units_left, now.spent, now.attacks, unit, space, 0, ())
    fire(game, "pick")


@memo
def steps_to(mask: SpaceSet) -> tuple[Move, ...]:
    return tuple([_STEP[space] for space in spaces_in(mask)])


@lru_cache(maxsize=4096)
def resource_loads(stock: Stock, cargo: Cargo) -> tuple[Move, ...]:
    return tuple(
        [m for m, there in zip(_LOADS, stock, strict=True) if there > cargo.count(m.args[0])]
    )


def stranded(state: State, player: Player, movement: Movement) -> list[Unit | Resource]:
    """What the next step would leave behind on a lake (move.lake-cargo)."""
    lake, cargo = movement.at, movement.cargo
    assert lake
    left: list[Unit | Resource] = []
    last_mech = movement.unit is MECH and player.mechs.count(lake) == 1
    if last_mech and player.workers.count(lake) > cargo.count(WORKER):
        left.append(WORKER)
    if count_fighters(player, lake) == 1:
        left += [load.args[0] for load in resource_loads(state.stocks[lake.number], cargo)]
    return left


def step_options(state: State) -> tuple[Move, ...]:
    player, now = state.players[state.active], state.movement
    assert now
    unit, origin, cargo = now.unit, now.at, now.cargo
    assert unit
    assert origin
    reach = destinations(state, player, unit, origin)
    if not reach:
        return (PASS,)
    moves = () if origin.bit & LAKES and stranded(state, player, now) else steps_to(reach)
    # move.cargo
    if unit is MECH and player.workers.count(origin) > cargo.count(WORKER):
        moves += _LOAD_WORKER
    stock = state.stocks[origin.number]
    if stock is not NO_STOCK:
        moves += resource_loads(stock, cargo)
    return (*moves, PASS) if now.steps and not cargo else moves


def load(game: Draft, item: Unit | Resource) -> None:
    now = game.movement
    assert now
    cargo = including(now.cargo, item)
    game.movement = new_movement(
        now.units_left, now.spent, now.attacks, now.unit, now.at, now.steps, cargo
    )


def load_unit(game: Draft, item: Unit | Resource) -> None:
    load(game, item)
    fire(game, "carry_on")


def _spent_after_lift(player: Player, spent: _Spent, now: Movement, target: Space) -> _Spent:
    """Follow a worker that has had its move when a mech takes workers from beside it.

    If the mech takes only some, that worker may be in either group. At most one more unit moves
    after this one, so the player is simply free to move a worker of either.
    """
    assert now.at
    mark = (WORKER, now.at)
    if player.workers.count(now.at) > now.cargo.count(WORKER):
        return tuple(entry for entry in spent if entry != mark)
    return tuple(sorted((WORKER, target) if entry == mark else entry for entry in spent))


def halts(state: State, player: Player, unit: Unit, space: Space) -> bool:
    """move.stop"""
    stops: SpaceSet = state.tokens if unit is CHARACTER else 0
    for other in state.players:
        if other is not player:
            stops |= other._units | other._armed
    return stops & space.bit != 0


def step(game: Draft, target: Space) -> None:
    player, now = edit(game, game.active), game.movement
    assert now
    unit, origin, spent = now.unit, now.at, now.spent
    assert unit
    assert origin
    if needs_toka(game, player, unit, origin, target):
        game.used += (Ability.TOKA,)
    if now.cargo:
        if spent and WORKER in now.cargo:
            spent = _spent_after_lift(player, spent, now, target)
        carry(game, player, now.cargo, origin, target)
    shift(player, unit, origin, target)
    steps = now.steps + 1
    if halts(game, player, unit, target):
        _halt(game, now, spent, target)
    elif steps < range_of(player, unit):
        game.movement = new_movement(now.units_left, spent, now.attacks, unit, target, steps, ())
        fire(game, "carry_on")
    else:
        _rest(
            game, now, spent, now.attacks, target, tokens.offers(player, unit, target, game.active)
        )


def _halt(game: Draft, now: Movement, spent: _Spent, target: Space) -> None:
    player, attacks = game.players[game.active], now.attacks
    assert now.unit
    assert now.at
    tasks = tokens.spring(game, target) if target.bit & armed_against(game, player) else ()
    if target.bit & opponents(game, player):
        owner = occupant(game, target.bit)
        if game.players[owner]._fighters & target.bit:
            attack = Attack(now.unit, now.at, target, now.cargo)
            _rest(game, now, spent, including(attacks, attack), target, tasks)
            return
        tasks += (task(Job.DISPLACE, owner, space=target),)
    tasks += tokens.offers(player, now.unit, target, game.active)
    _rest(game, now, spent, attacks, target, tasks)


def stop(game: Draft) -> None:
    """End a unit's move with steps to spare."""
    player, now = game.players[game.active], game.movement
    assert now
    assert now.unit
    assert now.at
    _rest(
        game,
        now,
        now.spent,
        now.attacks,
        now.at,
        tokens.offers(player, now.unit, now.at, game.active),
    )


def _rest(
    game: Draft,
    now: Movement,
    spent: _Spent,
    attacks: tuple[Attack, ...],
    space: Space,
    tasks: tuple[Task, ...],
) -> None:
    """The moving unit has come to rest on `space`, which brings `tasks` with it."""
    assert now.unit
    spent = including(spent, (now.unit, space))
    game.movement = new_movement(now.units_left - 1, spent, attacks, None, None, 0, ())
    if tasks:
        game.agenda = (*tasks, _TO_NEXT_UNIT)
        fire(game, "arrive")
    else:
        next_unit(game)


def next_unit(game: Draft) -> None:
    assert game.movement
    if game.movement.units_left:
        fire(game, "next_unit")
    else:
        finish(game)


def finish(game: Draft) -> None:
    assert game.movement
    game.movement = new_movement(0, (), game.movement.attacks, None, None, 0, ())
    fire(game, "finish_move")


def displace(game: Draft, job: Task) -> None:
    """move.displace"""
    assert job.space
    owner = edit(game, job.seat)
    tracks.lose(game, game.active, Asset.POPULARITY, owner.workers.count(job.space))
    send_home(owner, job.space)
    game.routed = True
