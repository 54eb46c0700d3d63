"""Which moves are worth a place in a person's menu."""

from collections.abc import Sequence

from ..components.names import Section, Terrain
from ..engine.play import legal_moves
from ..engine.sensible import sensible_moves
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State


def _in_full(moves: Sequence[Move], verb: Verb) -> list[Move]:
    """Of the amounts that can be produced on a space or paid from it, only the largest."""
    rising = sorted((move for move in moves if move.verb is verb), key=lambda move: move.amount)
    return list({move.args[1:]: move for move in rising}.values())


def _production(state: State) -> Sequence[Move]:
    """In full, but for villages. If every territory can produce, there is nothing to ask."""
    player, (*legal, passing) = state.player(state.on_turn), legal_moves(state)
    full = _in_full(legal, Verb.PRODUCE)
    villages = [move for move in legal if state.board.terrain(move.space) is Terrain.VILLAGE]
    free = None if player.section is Section.FACTORY else player.mill
    if not villages and sum(move.space is not free for move in full) <= state.agenda[0].amount:
        return full[:1]
    return [*(move for move in legal if move in full or move in villages), passing]


def choices(state: State) -> Sequence[Move]:
    """The moves to offer a person. If there is just one, it need not be asked.

    They are `sensible_moves`, but cargo and production may come in any order, and a card or a Trap
    that may stay face down is not named. Ask it of the game itself: in a view, any card may.
    """
    legal, moves = legal_moves(state), sensible_moves(state)
    if state.phase in (Phase.STEP, Phase.AIRLIFT):
        return legal
    if state.phase is Phase.PRODUCE and len(moves) < len(legal):
        return _production(state)
    if state.phase is Phase.PAY and all(move.verb is Verb.PAY for move in moves):
        shares = _in_full(moves, Verb.PAY)
        if sum(move.amount for move in shares) == state.agenda[0].amount:
            return shares[:1]  # All of them have to pay, so the order is no choice.
    unnamed = {move.verb: move for move in moves if str(move).endswith("?")}
    return [move for move in moves if unnamed.get(move.verb, move) is move]
