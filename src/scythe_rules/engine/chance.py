"""What chance can bring, with what odds, and how a seed settles it."""

from typing import Any

from ..model.agenda import Task
from ..model.moves import MOVES, Move, moves_of
from ..model.state import State
from ..support.storage import Big, Word

_64_BITS: Word = 0xFFFFFFFFFFFFFFFF
_FOR_SEED: Word = 0xD1342543DE82EF95
_FOR_SALT: Word = 0x9E3779B97F4A7C15
_FIRST_STIR: Word = 0xBF58476D1CE4E5B9
_SECOND_STIR: Word = 0x94D049BB133111EB


def mix(seed: Big, salt: Big) -> Word:
    """64 well-stirred bits (the SplitMix64 function), the same on every Python."""
    start: Word = seed & _64_BITS
    steps: Word = (salt + 1) & _64_BITS
    bits: Word = (start * _FOR_SEED + steps * _FOR_SALT) & _64_BITS
    bits = ((bits ^ bits >> 30) * _FIRST_STIR) & _64_BITS
    bits = ((bits ^ bits >> 27) * _SECOND_STIR) & _64_BITS
    return bits ^ bits >> 31


def _pool(state: State, job: Task) -> tuple[Any, ...]:
    pool = state.rules.jobs[job.job.number].pool
    assert pool
    return pool(state, job)


def roll(state: State, job: Task) -> Move | None:
    """The outcome that the seed gives, if there is anything to draw from.

    It depends on the position and not on how that was reached, so equal states stay equal.
    """
    rule, pool = state.rules.jobs[job.job.number], _pool(state, job)
    if not pool or rule.verb is None:
        return None
    turn: Big = state.turn
    piles: Big = len(state.players[job.seat].hand) << 16 | len(state.discards) << 8 | len(pool)
    bits: Big = mix(state.table.seed or 0, (turn << 32 | piles << 8 | job.seat << 4) + rule.salt)
    return MOVES[rule.verb][pool[bits % len(pool)],]


def outcomes(state: State, job: Task) -> tuple[Move, ...]:
    verb = state.rules.jobs[job.job.number].verb
    assert verb
    return moves_of(verb, dict.fromkeys(_pool(state, job)))


def probability(state: State, move: Move) -> float:
    pool = _pool(state, state.agenda[0])
    return pool.count(move.args[0]) / len(pool)
