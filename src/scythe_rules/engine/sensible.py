"""The legal moves without the pointless ones."""

from collections.abc import Callable, Sequence

from ..components.mats import MOST_STARS
from ..components.names import Bottom, Section, Space
from ..components.spaces import SpaceSet, after, before, spaces_in
from ..model.agenda import Job
from ..model.draft import freeze, task, thaw
from ..model.machine import BETWEEN_ACTIONS, Phase
from ..model.moves import PASS, Move, Verb, move_of
from ..model.state import Player, State
from ..rules import production, stars
from ..rules.bottom_actions import can_afford, column_of
from ..rules.fighting.tactics import open_tactics
from ..rules.moving import cargo
from ..rules.pieces import UNITS
from ..rules.top_actions import top_cost
from ..support.storage import size_of
from .play import apply_unchecked, legal_moves

_Moves = tuple[Move, ...]
_SKIP, _BOTTOM, _BRIBE, _INVITE = Verb.SKIP, Verb.BOTTOM, Verb.BRIBE, Verb.INVITE
_PRODUCE = move_of(Verb.TOP, Section.PRODUCE)
_TAKE, _COLLECT, _LOAD = Verb.TAKE, Verb.COLLECT, Verb.LOAD
_JOBS = tuple(Job(action) for action in Bottom)


def _bottom_pays_off(state: State, player: Player, action: Bottom) -> bool:
    if state.rules.mats[player.mat].columns[action.number].coins or action in player.recruits:
        return True
    job = _JOBS[action.number]
    offer = state.rules.jobs[job.number].offer
    return offer is not None and offer(state, task(job, state.active)) != ()


def _worth_skipping_to(state: State, player: Player, section: Section) -> bool:
    """Skipping saves the top action's cost, which is worth it only for the bottom action."""
    column = column_of(state, player, section)
    if column is None:
        return True
    if not top_cost(state, player, section):
        return False
    return can_afford(state, player, column) and _bottom_pays_off(state, player, column.bottom)


def _between_actions(state: State, moves: _Moves) -> list[Move]:
    player = state.players[state.active]
    kept = []
    for move in moves:
        verb = move.verb
        if verb is _SKIP:
            useful = _worth_skipping_to(state, player, move.args[0])
        elif move is _PRODUCE:
            useful = player.mill is not None or production.producers(state, player) != 0
        elif verb is _BOTTOM:
            useful = _bottom_pays_off(state, player, move.args[0])
        else:
            useful = verb is not _BRIBE and verb is not _INVITE
        if useful:
            kept.append(move)
    return kept


def _in_full(state: State, moves: _Moves) -> list[Move]:
    """Of each gain on offer, only all of it."""
    most, size = {}, 0
    for move in moves:
        if move.verb is _TAKE:
            most[move.args[1]] = move
        elif move.verb is _COLLECT:
            size = len(move.args)
    return [
        move
        for move in moves
        if move is not PASS
        and (move.verb is not _TAKE or most[move.args[1]] is move)
        and (move.verb is not _COLLECT or len(move.args) == size)
    ]


def _something(state: State, moves: _Moves) -> list[Move]:
    return [move for move in moves if move is not PASS]


def _production(state: State, moves: _Moves) -> list[Move]:
    """Territories in board order and in full. Fewer workers is a real choice, so villages vary."""
    job, player = state.agenda[0], state.players[state.active]
    villages: SpaceSet = state.rules.board._villages
    plain_mill: SpaceSet = production.working_mill(player) & ~villages
    open_now: SpaceSet = 0
    space: Space
    for move in moves[:-1]:
        space = move.args[1]
        open_now |= space.bit
    if open_now & plain_mill:
        space = spaces_in(plain_mill)[0]
        return [move_of(Verb.PRODUCE, production.output(state, player, space), space)]
    later: SpaceSet = open_now & after(job.done & ~plain_mill)
    kept = []
    for move in moves[:-1]:
        amount, space = move.args
        skipped: SpaceSet = later & before(space)
        fills_up = size_of(later & after(space.bit)) >= job.amount - 1 or not skipped & ~villages
        in_full = space.bit & villages or amount == production.output(state, player, space)
        if space.bit & later and fills_up and in_full:
            kept.append(move)
    return [*kept, PASS] if job.done and not later & ~villages else kept


def _in_order(state: State, moves: _Moves, latest: str | None) -> list[Move]:
    """Cargo in one order, since every order gives the same load. It must not pass `latest` by."""
    assert state.movement
    first = state.movement.cargo[-1] if state.movement.cargo else ""
    return [
        move
        for move in moves
        if move.verb is not _LOAD or first <= move.args[0] <= (latest or move.args[0])
    ]


def _loading(state: State, moves: _Moves) -> list[Move]:
    now = state.movement
    assert now
    assert now.mover
    left = cargo.stranded(state, state.players[state.active], now.mover, now.cargo)
    # With `pass` on offer, nothing has to be loaded at all.
    return _in_order(state, moves, min(left) if left and moves[-1] is not PASS else None)


def _flying(state: State, moves: _Moves) -> list[Move]:
    """Until a unit is aboard there are no steps, so the last kind of unit must not be passed by."""
    units = [move.item for move in moves if move.verb is _LOAD and move.item in UNITS]
    latest = max(units) if units and moves[0].verb is _LOAD else None
    return _something(state, tuple(_in_order(state, moves, latest)))


def _tactics(state: State, moves: _Moves) -> list[Move]:
    job = state.agenda[0]
    views = [x.sensible(state, job.seat) for x in open_tactics(state, job).values() if x.sensible]
    kept = [move for move, (_, use) in zip(moves, views, strict=False) if use]
    return [*kept, PASS] if all(decline for decline, _ in views) else kept


_AMOUNTS = (Phase.GAIN, Phase.CHOICE, Phase.RESOURCES)
_DEVELOPMENTS = (Phase.UPGRADE, Phase.DEPLOY, Phase.BUILD, Phase.ENLIST)
_GAINS = (*_AMOUNTS, *_DEVELOPMENTS, Phase.PRODUCE, Phase.ABILITY)
_REST_OF_A_GAIN = (Phase.DRAW, Phase.PLACE, Phase.PRODUCE)
_FILTERS: dict[Phase, Callable[[State, _Moves], list[Move]]] = {
    **dict.fromkeys((*BETWEEN_ACTIONS, Phase.BATTLE, Phase.DIAL), _between_actions),
    **dict.fromkeys(_AMOUNTS, _in_full),
    **dict.fromkeys(_DEVELOPMENTS, _something),
    Phase.LOOK: _something,
    Phase.AIRLIFT: _flying,
    Phase.STEP: _loading,
    Phase.PRODUCE: _production,
    Phase.ABILITY: _tactics,
    Phase.BRIBE: lambda state, moves: [PASS],
}


def _stars_earned(state: State, seat: int) -> int:
    """Those placed, and those that the supply has for the goals that are met."""
    player, goals = state.players[seat], state.rules.goals + state.rules.last_goals
    due = sum([stars.is_due(state, player, goal) for goal in goals])
    return len(player.stars) + min(due, stars.supply(state, seat))


def _earns_the_last_star(state: State, moves: _Moves, seat: int) -> bool:
    """Whether one of these gains does, once its cards are drawn or its resources are all placed."""
    for move in moves:
        after = apply_unchecked(state, move)
        if _stars_earned(after, seat) == MOST_STARS:
            return True
        if after.phase in _REST_OF_A_GAIN and after.turn == state.turn:
            rest = _usual(after, tuple(legal_moves(after)))
            differing = rest if after.phase is Phase.PRODUCE else rest[:1]
            if _earns_the_last_star(after, differing, seat):
                return True
    return False


def _may_end_the_game(state: State, moves: _Moves) -> bool:
    seat = state.actor
    if seat is None or not state.players[seat].stars:
        return False
    one_short = _stars_earned(state, seat) == MOST_STARS - 1
    # A playout hands in its draft, whose players a trial move must not write to.
    return one_short and _earns_the_last_star(freeze(thaw(state)), moves, seat)


def _usual(state: State, moves: _Moves) -> _Moves:
    if len(moves) > 1 and state.phase in _FILTERS:
        return tuple(_FILTERS[state.phase](state, moves)) or moves
    return moves


def sensible_moves(state: State) -> Sequence[Move]:
    """The legal moves without pointless refusals, bribes, or the same cargo in another order.

    Taking less is no pointless refusal where the whole gain would place a sixth star. Never empty
    before the end: when every move is pointless, all are returned.
    """
    moves = tuple(legal_moves(state))
    kept = _usual(state, moves)
    if len(kept) < len(moves) and state.phase in _GAINS and _may_end_the_game(state, kept):
        return moves
    return kept
