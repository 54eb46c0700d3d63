"""The legal moves without the pointless ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..components.board import VILLAGES, spaces_in
from ..components.mats import MATS
from ..components.names import Ability, Bottom, Section
from ..model.draft import task
from ..model.machine import Phase
from ..model.moves import PASS, Move, Verb, move_of
from ..model.state import Job, Player, State
from ..modules.base import QUESTIONS
from ..rules import payment, production, turn
from ..rules.fighting.tactics import rival_of
from ..rules.moving import steps as movement
from .play import legal_moves

_Moves = Sequence[Move]
_SKIP, _BOTTOM, _BRIBES = Verb.SKIP, Verb.BOTTOM, frozenset({Verb.BRIBE, Verb.INVITE})
_PRODUCE = move_of(Verb.TOP, Section.PRODUCE)
_TAKE, _COLLECT, _LOAD = Verb.TAKE, Verb.COLLECT, Verb.LOAD


def _bottom_pays_off(state: State, player: Player, action: Bottom) -> bool:
    if MATS[player.mat].by_bottom[action].coins or action in player.recruits:
        return True
    return len(QUESTIONS[Job(action)][1](state, task(Job(action), state.active))) > 1


def _worth_skipping_to(state: State, player: Player, section: Section) -> bool:
    """Skipping saves the top action's cost, which is worth it only for the bottom action."""
    if section is turn.FACTORY:
        return True
    if not turn.top_cost(player, section):
        return False
    column = MATS[player.mat].by_section[section]
    means = payment.spendable(state, player, column.resource)
    return means >= turn.bottom_cost(player, column) and _bottom_pays_off(
        state, player, column.bottom
    )


def _between_actions(state: State, moves: _Moves) -> _Moves:
    player = state.players[state.active]
    kept = []
    for move in moves:
        verb = move.verb
        if verb is _SKIP:
            useful = _worth_skipping_to(state, player, move.args[0])
        elif move is _PRODUCE:
            useful = bool(player.mill or production.producers(state, player))
        elif verb is _BOTTOM:
            useful = _bottom_pays_off(state, player, move.args[0])
        else:
            useful = verb not in _BRIBES
        if useful:
            kept.append(move)
    return kept


def _in_full(state: State, moves: _Moves) -> _Moves:
    """Of each gain on offer, only all of it."""
    most = {move.args[1]: move for move in moves if move.verb is _TAKE}
    size = max([len(move.args) for move in moves if move.verb is _COLLECT], default=0)
    return [
        move
        for move in moves
        if move is not PASS
        and (move.verb is not _TAKE or most[move.args[1]] is move)
        and (move.verb is not _COLLECT or len(move.args) == size)
    ]


def _something(state: State, moves: _Moves) -> _Moves:
    return [move for move in moves if move is not PASS]


def _production(state: State, moves: _Moves) -> _Moves:
    """Territories in board order and in full. Fewer workers is a real choice, so villages vary."""
    job, player = state.agenda[0], state.players[state.active]
    mill = production.working_mill(player)
    open_now = sum({move.args[1].bit for move in moves if move is not PASS})
    if open_now & mill & ~VILLAGES:
        space = spaces_in(mill)[0]
        return [move_of(Verb.PRODUCE, production.output(player, space), space)]
    done = job.done & ~(mill & ~VILLAGES)
    later = open_now >> done.bit_length() << done.bit_length()
    kept = []
    for move in moves:
        if move is PASS:
            useful = not later & ~VILLAGES and bool(job.done)
        else:
            amount, space = move.args
            skipped, beyond = later & (space.bit - 1), later & -(space.bit << 1)
            fills_up = beyond.bit_count() >= job.amount - 1 or not skipped & ~VILLAGES
            in_full = space.bit & VILLAGES or amount == production.output(player, space)
            useful = bool(space.bit & later and fills_up and in_full)
        if useful:
            kept.append(move)
    return kept


def _loading(state: State, moves: _Moves) -> _Moves:
    """Cargo in one order, since every order gives the same load."""
    now = state.movement
    assert now
    # Steps come first and `pass` last, so this is a unit on a lake that must load before all else.
    if moves[0].verb is _LOAD and moves[-1] is not PASS and now.unit:
        must = min(movement.stranded(state, state.players[state.active], now))
        return [
            m for m in moves if m.args[0] <= must and (not now.cargo or m.args[0] >= now.cargo[-1])
        ]
    if not now.cargo:
        return moves
    return [move for move in moves if move.verb is not _LOAD or move.args[0] >= now.cargo[-1]]


def _ability(state: State, moves: _Moves) -> _Moves:
    if moves[0].args[0] is not Ability.ARTILLERY:
        return moves[:1]
    return moves if state.players[rival_of(state, state.agenda[0].seat)].power else (PASS,)


_FILTERS: dict[Phase, Callable[[State, _Moves], _Moves]] = {
    **dict.fromkeys((Phase.SECTION, Phase.BOTTOM, Phase.END), _between_actions),
    **dict.fromkeys((Phase.GAIN, Phase.CHOICE, Phase.RESOURCES), _in_full),
    **dict.fromkeys((Phase.UPGRADE, Phase.DEPLOY, Phase.BUILD, Phase.ENLIST), _something),
    Phase.LOOK: _something,
    Phase.AIRLIFT: lambda state, moves: _something(state, _loading(state, moves)),
    Phase.STEP: _loading,
    Phase.PRODUCE: _production,
    Phase.ABILITY: _ability,
    Phase.BRIBE: lambda state, moves: (PASS,),
}


def sensible_moves(state: State) -> Sequence[Move]:
    """The legal moves without pointless refusals, bribes, or the same cargo in another order.

    Never empty before the end: when every move is pointless, all are returned.
    """
    moves = legal_moves(state)
    if len(moves) > 1 and state.phase in _FILTERS:
        return tuple(_FILTERS[state.phase](state, moves)) or moves
    return moves
