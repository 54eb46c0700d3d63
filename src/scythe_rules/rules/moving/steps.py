"""The Move action: pick a unit, load it, step, and again. Then what it leads to."""

from ...components.memo import memo
from ...components.names import Section, Space, Unit
from ...components.spaces import SPACES, SpaceSet, spaces_in
from ...errors import Reason
from ...model.agenda import Attack, Job, Movement, Mover, Task
from ...model.declarations import Action, PhaseRule, chore, resumption
from ...model.draft import Draft, fire, mover, new_movement, task
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, moves_of
from ...model.state import Player, State
from ..cards import encounters, factory
from ..control import contested, occupant, opponents
from ..pieces import CHARACTER, MECH, WORKER, count_units, including, travel
from . import cargo, snares
from .links import destinations, pay_toll, why_not_link

_FACTORY_CARD = Section.FACTORY
#: By `Unit.number` and `Space.number`.
_PICK: tuple[tuple[Move, ...], ...] = tuple(moves_of(Verb.PICK, [unit], SPACES) for unit in Unit)
_TO_NEXT_UNIT = task(Job.TO_NEXT_UNIT)

_Spent = tuple[tuple[Unit, Space], ...]


def begin(game: Draft, units: int) -> None:
    game.movement = new_movement(units, (), (), None, ())
    fire(game, "move")


def _now(state: State) -> Movement:
    assert state.movement is not None
    return state.movement


def the_mover(state: State) -> Mover:
    assert state.movement is not None
    assert state.movement.mover is not None
    return state.movement.mover


def range_of(player: Player, unit: Unit, by_factory_card: bool) -> int:
    """move.range"""
    return 1 + by_factory_card + (0 if unit is WORKER else player._traits.extra_steps)


def has_moved(player: Player, spent: _Spent, unit: Unit, space: Space) -> bool:
    """Whether every such unit there has had its move (move.count)."""
    return spent.count((unit, space)) >= count_units(player, unit, space)


def unit_options(state: State, player: Player) -> tuple[Move, ...]:
    board, spent = state.rules.board, _now(state).spent
    # A fighter that has nowhere to go may pass, so only workers need a look at their surroundings.
    moves = [_PICK[CHARACTER.number][player.character.number]]
    for space in player.mechs:
        if (pick := _PICK[MECH.number][space.number]) is not moves[-1]:
            moves.append(pick)
    open_land: SpaceSet = ~(board._lakes | opponents(state, player))
    for space in spaces_in(player._workers & open_land):
        same_bank: SpaceSet = board._same_bank[space.number]
        if same_bank & open_land or destinations(state, player, WORKER, space):
            moves.append(_PICK[WORKER.number][space.number])
    if spent:
        for unit, space in spent:
            pick = _PICK[unit.number][space.number]
            if pick in moves and has_moved(player, spent, unit, space):
                moves.remove(pick)
        moves.append(PASS)
    return tuple(moves)


def pick_unit(game: Draft, unit: Unit, space: Space) -> None:
    now = _now(game)
    game.movement = new_movement(now.units_left, now.spent, now.attacks, mover(unit, space, 0), ())
    fire(game, "pick")


def why_not_pick(state: State, player: Player, unit: Unit, space: Space) -> Reason | None:
    if not count_units(player, unit, space):
        return Reason("move.unit", faction=player.faction, unit=unit, space=space)
    if has_moved(player, _now(state).spent, unit, space):
        return Reason("move.count/again", unit=unit, space=space)
    if unit is not WORKER or destinations(state, player, unit, space):
        return None
    if space.bit & state.board._lakes:
        return Reason("move.lake/leave", space=space)
    if space.bit & opponents(state, player):
        return Reason("move.worker-blocked/leave", space=space)
    return Reason("move.worker-blocked/hemmed", space=space)


@memo
def steps_to(mask: SpaceSet) -> tuple[Move, ...]:
    return moves_of(Verb.STEP, spaces_in(mask))


def step_options(state: State, player: Player) -> tuple[Move, ...]:
    moving, load = the_mover(state), _now(state).cargo
    reach = destinations(state, player, moving.unit, moving.at)
    if not reach:
        return (PASS,)
    moves = cargo.options(state, player, moving, load)
    if not moves or not cargo.stranded(state, player, moving, load):
        moves = steps_to(reach) + moves
    return (*moves, PASS) if moving.steps and not load else moves


def _spent_after_lift(player: Player, now: Movement, origin: Space, target: Space) -> _Spent:
    """Follow a worker that has had its move when a mech takes workers from beside it.

    If the mech takes only some, that worker may be in either group. At most one more unit moves
    after this one, so the player is simply free to move a worker of either.
    """
    mark = (WORKER, origin)
    if player.workers.count(origin) > now.cargo.count(WORKER):
        return tuple([entry for entry in now.spent if entry != mark])
    return tuple(sorted([(WORKER, target) if entry == mark else entry for entry in now.spent]))


def stops(state: State, player: Player, unit: Unit) -> SpaceSet:
    """move.stop"""
    mask: SpaceSet = opponents(state, player) | snares.against(state, player)
    return mask | state.encounter_tokens if unit is CHARACTER else mask


def step(game: Draft, target: Space) -> None:
    now, moving, player = _now(game), the_mover(game), game.players[game.active]
    unit, origin, spent = moving.unit, moving.at, now.spent
    if player._traits.toll_links:
        pay_toll(game, unit, origin, target)
    if spent and WORKER in now.cargo:
        spent = _spent_after_lift(player, now, origin, target)
    travel(game, game.active, unit, origin, target, now.cargo)
    player = game.players[game.active]
    if stops(game, player, unit) & target.bit:
        _halt(game, spent, target)
    elif moving.steps + 1 < range_of(player, unit, player.section is _FACTORY_CARD):
        moving = mover(unit, target, moving.steps + 1)
        game.movement = new_movement(now.units_left, spent, now.attacks, moving, ())
        fire(game, "carry_on")
    else:
        _rest(game, spent, now.attacks, target, ())


def why_not_step(state: State, player: Player, target: Space) -> Reason | None:
    moving = the_mover(state)
    left = tuple(cargo.stranded(state, player, moving, _now(state).cargo))
    return why_not_link(state, player, moving.unit, moving.at, target) or (
        Reason("move.lake-cargo", what=left, space=moving.at) if left else None
    )


def _halt(game: Draft, spent: _Spent, target: Space) -> None:
    now, moving = _now(game), the_mover(game)
    tasks, attacks = snares.spring(game, game.active, target), now.attacks
    if target.bit & opponents(game, game.players[game.active]):
        owner = occupant(game, target)
        if game.players[owner]._fighters & target.bit:
            attacks = including(attacks, Attack(moving.unit, moving.at, target, now.cargo))
        else:
            tasks += (task(Job.DISPLACE, owner, space=target),)
    _rest(game, spent, attacks, target, tasks)


def stop(game: Draft) -> None:
    """End a unit's move with steps to spare."""
    now = _now(game)
    _rest(game, now.spent, now.attacks, the_mover(game).at, ())


def _rest(
    game: Draft, spent: _Spent, attacks: tuple[Attack, ...], space: Space, tasks: tuple[Task, ...]
) -> None:
    """The moving unit has come to rest on `space`, which brings `tasks` with it."""
    now, unit = _now(game), the_mover(game).unit
    # An attacker's turn with its tokens comes once it has won.
    if unit is not WORKER and attacks is now.attacks:
        tasks += snares.on_rest(game, unit, space)
    game.movement = new_movement(
        now.units_left - 1, including(spent, (unit, space)), attacks, None, ()
    )
    if tasks:
        game.agenda = (*tasks, _TO_NEXT_UNIT)
        fire(game, "arrive")
    else:
        _next_unit(game, _TO_NEXT_UNIT)


def _next_unit(game: Draft, job: Task) -> None:
    if _now(game).units_left:
        fire(game, "next_unit")
    else:
        finish(game)


def finish(game: Draft) -> None:
    game.movement = new_movement(0, (), _now(game).attacks, None, ())
    fire(game, "finish_move")


def follow_up(game: Draft) -> None:
    """What follows a Move, in order: the combats, the encounter, the choice of a Factory card."""
    player = game.players[game.active]
    if _now(game).attacks and contested(game):
        fire(game, "meet_enemy")
    elif player.character.bit & game.encounter_tokens:
        encounters.begin(game)
    elif factory.is_due(game, player):
        fire(game, "enter_factory")
    elif player._traits.after_move:
        game.movement = None
        last = task(Job.TO_END if player.section is _FACTORY_CARD else Job.TO_BOTTOM)
        game.agenda = (*[task(job, game.active) for job in player._traits.after_move], last)
        fire(game, "settle_up")
    else:
        game.movement = None
        fire(game, "to_end" if player.section is _FACTORY_CARD else "to_bottom")


RULES = (
    PhaseRule(Phase.MOVE, unit_options),
    PhaseRule(Phase.STEP, step_options),
    Action(Verb.PICK, (Phase.MOVE,), pick_unit, why_not_pick),
    Action(Verb.PASS, (Phase.MOVE,), finish),
    Action(Verb.LOAD, (Phase.STEP,), cargo.load, cargo.why_not_load),
    Action(Verb.STEP, (Phase.STEP,), step, why_not_step),
    Action(Verb.PASS, (Phase.STEP,), stop),
    chore(Job.TO_NEXT_UNIT, _next_unit).within(seat=[0]),
    resumption(Job.TO_AFTERMATH, "follow_up"),
)
