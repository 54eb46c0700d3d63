"""Random games, as quickly as they can be played."""

from collections.abc import Callable, Sequence
from random import Random

from ..components.names import Chance
from ..model.draft import Draft, freeze, thaw
from ..model.moves import Move
from ..model.state import State
from . import chance
from .play import carry_out, legal_moves, offered, run_on
from .sensible import sensible_moves


def playout(
    state: State,
    rng: Random,
    *,
    max_turns: int = 1000,
    moves: Callable[[State], Sequence[Move]] = legal_moves,
) -> State:
    """Play random moves to the end, or for `max_turns` more turns.

    Args:
        state: Where to start. It is unchanged.
        rng: The source of the choices, and of explicit chance.
        max_turns: The most whole turns to play.
        moves: Gives the legal moves to choose from. With `legal_moves` or `sensible_moves`, no
            state is made on the way.
    """
    offered(state)
    if not hasattr(rng, "choices"):
        raise TypeError(f"expected a random.Random, not {type(rng).__name__}")
    game: Draft = thaw(state)
    last_turn, uniform = state.turn + max_turns, rng.random
    unknown = state.table.chance is Chance.UNKNOWN
    # A draft's copies would share the players that it writes to, so only a reader may see one.
    only_reads = not unknown and moves in (legal_moves, sensible_moves)
    while game.turn < last_turn and game._moves:
        if game.actor is None and not unknown:
            move = rng.choices(game._moves, [chance.probability(game, m) for m in game._moves])[0]
        else:
            if only_reads:
                options = moves(game)
            else:
                state = freeze(game)
                options, game = moves(state), thaw(state)
            move = options[int(uniform() * len(options))]
        carry_out(game, move)
        run_on(game)
    return freeze(game)
