"""Random play that looks for trouble."""

from collections.abc import Iterator
from random import Random

from ..components.names import Section
from ..engine.play import apply, legal_moves
from ..engine.sensible import sensible_moves
from ..model.moves import Move, Verb, move_of
from ..model.state import State
from ..rules.moving.steps import stops
from ..rules.pieces import CHARACTER

_MOVE = move_of(Verb.TOP, Section.MOVE)


def random_walk(state: State, rng: Random) -> Iterator[tuple[Move, State]]:
    """Each move of a random game from `state`, with the state after it, until the game is over.

    Every legal move can come up, but most are sensible. Players like to move, and to step onto
    opponents, Traps, encounters and the Factory. A game can be very long: cut it with `islice`.
    """
    while not state.is_over:
        move = choose(state, rng)
        state = apply(state, move)
        yield move, state


def choose(state: State, rng: Random) -> Move:
    moves = sensible_moves(state) if rng.random() < 0.8 else legal_moves(state)
    if _MOVE in moves and rng.random() < 0.4:
        return _MOVE
    if state.movement and rng.random() < 0.6:
        player = state.players[state.active]
        lures = stops(state, player, CHARACTER) | state.board._factory.bit
        moves = [m for m in moves if m.verb is Verb.STEP and m.space.bit & lures] or moves
    return rng.choice(moves)
