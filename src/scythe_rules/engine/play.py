"""List the legal moves, and play one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ..components.names import Chance
from ..errors import BrokenRule, IllegalMove
from ..model.draft import Draft, freeze, thaw
from ..model.machine import CHANCE_PHASES, NEXT, Junction
from ..model.moves import CATALOGUE, Move, Verb
from ..model.state import State
from ..modules.base import CHORES, OPTIONS, PLAY, QUESTIONS, RESUMPTIONS
from ..rules.moving.aftermath import follow_up
from . import chance
from .refusals import why_not

_SETTLE, _AFTERMATH = Junction
_SEEDED, _UNKNOWN = Chance.SEEDED, Chance.UNKNOWN
_ASK = {
    job: (NEXT[_SETTLE][f"ask_{phase}"], offer, phase in CHANCE_PHASES)
    for job, (phase, offer) in QUESTIONS.items()
}
#: With unknown cards, these moves are on offer unchecked and are checked as they are played.
_CHECKED_LATE = frozenset({Verb.OBJECTIVE, Verb.CARD, Verb.PAY_CARD, Verb.PLAY})


def require_state(state: object) -> None:
    if not isinstance(state, State):
        raise TypeError(f"expected a State from new_game or apply, not {type(state).__name__}")


def _offered(given: Any) -> tuple[Move, ...]:
    """`apply` works out the moves of each state that it makes. Others get them on first use."""
    require_state(given)
    state: State = given
    if not state._moves:
        object.__setattr__(state, "_moves", OPTIONS[state.phase](state))
    return state._moves


def legal_moves(state: State) -> Sequence[Move]:
    """Every move that the rules allow now, in a stable order. Empty only when the game is over."""
    try:
        moves = state._moves or _offered(state)
    except AttributeError:
        moves = _offered(state)
    if state.table.chance is _UNKNOWN:
        return tuple([m for m in moves if m.verb not in _CHECKED_LATE or _passes(state, m)])
    return moves


def _passes(state: State, move: Move) -> bool:
    try:
        PLAY[state.phase][move.verb](thaw(state), *move.args)
    except BrokenRule:
        return False
    return True


def apply(state: State, move: Move) -> State:
    """The state after a move. The given state is unchanged.

    Raises:
        IllegalMove: If the move is not one of `legal_moves(state)`.
    """
    if type(state) is not State or type(move) is not Move or move not in state._moves:
        move = _checked(state, move)
    game: Draft = thaw(state)
    try:
        PLAY[game.phase][move.verb](game, *move.args)
    except BrokenRule as fault:
        raise IllegalMove(fault.reason, move) from None
    run_on(game)
    return freeze(game, state)


def _checked(state: Any, move: object) -> Move:
    offered = _offered(state)
    if not isinstance(move, Move):
        hint = ": use parse_move(text)" if isinstance(move, str) else ""
        raise TypeError(f"expected a Move from legal_moves, not {type(move).__name__}{hint}")
    if move not in offered:
        raise IllegalMove(why_not(state, move), move)
    return CATALOGUE[move.number]


def apply_unchecked(state: State, move: Move) -> State:
    """`apply` for a move that is known to be legal. Any other move gives nonsense."""
    game: Draft = thaw(state)
    PLAY[game.phase][move.verb](game, *move.args)
    run_on(game)
    return freeze(game, state)


def run_on(game: Draft) -> None:
    """Go through the junctions until somebody has a decision to make, and list its moves."""
    phase = game.phase
    while phase is _SETTLE or phase is _AFTERMATH:
        if phase is _AFTERMATH:
            follow_up(game)
            phase = game.phase
            continue
        agenda = game.agenda
        job = agenda[0]
        kind = job.job
        if kind in _ASK:
            asked, offer, by_chance = _ASK[kind]
            if by_chance and game.table.chance is _SEEDED:
                if outcome := chance.roll(game, job):
                    game.phase = asked
                    PLAY[asked][outcome.verb](game, *outcome.args)
                    continue
            elif moves := offer(game, job):
                game.phase = asked
                game.actor = None if by_chance else job.seat
                game._moves = moves
                return
            game.agenda = agenda[1:]
            continue
        game.agenda = agenda[1:]
        game.actor = game.active
        if kind in RESUMPTIONS:
            game.phase = NEXT[phase][RESUMPTIONS[kind]]
        else:
            CHORES[kind](game, job)
        phase = game.phase
    game._moves = OPTIONS[phase](game)


def chance_outcomes(state: State) -> Sequence[tuple[Move, float]]:
    """Each move with its probability when chance decides, and otherwise nothing.

    Raises:
        ValueError: If the game has unknown cards, which have no odds.
    """
    moves = legal_moves(state)
    if state.phase not in CHANCE_PHASES:
        return ()
    if state.table.chance is _UNKNOWN:
        raise ValueError('unknown cards have no odds: start the game with chance="explicit"')
    return tuple((move, chance.probability(state, move)) for move in moves)


def playout(
    state: State,
    rng: Random,
    *,
    max_turns: int = 1000,
    moves: Callable[[State], Sequence[Move]] = legal_moves,
) -> State:
    """Play random moves to the end, or for `max_turns` more turns, keeping no state in between.

    Args:
        state: Where to start. It is unchanged.
        rng: The source of the choices, and of explicit chance.
        max_turns: The most whole turns to play.
        moves: `legal_moves` or `sensible_moves`. It is handed a working copy, and must not keep it.
    """
    _offered(state)
    if not hasattr(rng, "choices"):
        raise TypeError(f"expected a random.Random, not {type(rng).__name__}")
    game: Draft = thaw(state)
    last_turn, uniform = state.turn + max_turns, rng.random
    unknown = state.table.chance is _UNKNOWN
    while game.turn < last_turn and game._moves:
        if unknown:
            # Trying a move out on a draft would write to the players that it has already copied.
            game = thaw(freeze(game))
        if game.actor is None and not unknown:
            move = rng.choices(game._moves, [chance.probability(game, m) for m in game._moves])[0]
        else:
            options = moves(game)
            move = options[int(uniform() * len(options))]
        PLAY[game.phase][move.verb](game, *move.args)
        run_on(game)
    return freeze(game)
