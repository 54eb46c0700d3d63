"""Which moves are worth a button, and which decisions are not worth a question."""

from collections.abc import Sequence

from .. import Move, Phase, Section, State, Terrain, Verb, legal_moves, queries, sensible_moves
from .game import Game

#: A section is asked even if only one is sensible, and a unit never leaves by itself.
_ALWAYS_ASKED = (Phase.SECTION, Phase.STEP, Phase.AIRLIFT)


def is_unnamed(move: Move) -> bool:
    """Whether it leaves a card or a Trap face down."""
    return str(move).endswith("?")


def in_full(moves: Sequence[Move]) -> list[Move]:
    """Of the amounts that can be produced on a space or paid from it, only the largest."""
    largest = sorted(
        (x for x in moves if x.verb in (Verb.PRODUCE, Verb.PAY)), key=lambda x: x.amount
    )
    return list({move.args[1:]: move for move in largest}.values())


def produces_everywhere(state: State) -> bool:
    """Whether every territory that is left can produce. The Mill's does not count."""
    now, player = queries.decision(state), state.player(state.on_turn)
    assert isinstance(now, queries.Gain)
    free = None if player.section is Section.FACTORY else player.mill
    return sum(x.space is not free for x in in_full(legal_moves(state))) <= now.offers[0].amount


def worth_offering(state: State) -> Sequence[Move]:
    """The sensible moves, but in any order, and naming no card that may stay unknown."""
    legal, now = legal_moves(state), queries.decision(state)
    if isinstance(now, queries.Step):
        return legal
    if state.phase is Phase.PRODUCE:
        full = in_full(legal)
        villages = [x for x in legal[:-1] if state.board.terrain(x.space) is Terrain.VILLAGE]
        if not villages and produces_everywhere(state):
            return full[:1] or legal
        return [x for x in legal if x in full or x in villages or x.verb is Verb.PASS]
    moves = sensible_moves(state)
    if isinstance(now, queries.Payment):
        moves = [*in_full(moves), *(x for x in moves if x.verb is not Verb.PAY)]
        if all(x.verb is Verb.PAY for x in moves) and sum(x.amount for x in moves) == now.owed:
            return moves[:1]
    unnamed = [move.verb for move in moves if is_unnamed(move)]
    held = state.player(state.on_turn).objectives
    return [
        move
        for move in moves
        if (move.verb not in unnamed or is_unnamed(move))
        and (move.verb is not Verb.OBJECTIVE or move.card in held)
    ]


def routine(state: State) -> Move | None:
    """The one sensible answer, if there is just one."""
    moves = () if state.phase in _ALWAYS_ASKED else worth_offering(state)
    return moves[0] if len(moves) == 1 else None


def was_asked(game: Game, every: bool) -> bool:
    """Whether the page stopped here. It does not between the steps of a unit."""
    state, made = game.state, [x.verb for x in game.moves if x.verb is not Verb.LOAD]
    on_its_way = state.phase is Phase.STEP and Verb.STEP in made[-1:]
    is_person = game.is_recorded or state.to_act in game.people
    return is_person and (every or not (on_its_way or routine(state)))
