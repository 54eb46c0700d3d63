"""Every way to play on until a turn ends, a card shows or somebody else must decide."""

from collections.abc import Callable, Iterator, Sequence

from ..components.names import Chance, Unit
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State
from .key import key
from .play import apply_unchecked, legal_moves
from .revealing import shown_traps
from .sensible import sensible_moves

#: A player cannot say in advance what to do here, since a card or an opponent has a word in it.
UNFORESEEN = (Phase.BATTLE, Phase.ENCOUNTER, Phase.FACTORY)


def distinct_moves(state: State) -> Sequence[Move]:
    """The sensible moves, with only the cargoes and payments that differ in kind.

    A unit takes all the resources along. A mech sets out with all the workers or with none, and
    takes all that it meets on the way. A payment is from the largest pile, or the lowest card.
    """
    moves = sensible_moves(state)
    if state.phase is Phase.PAY:
        dearest_last = sorted(moves, key=lambda x: x.amount if x.verb is Verb.PAY else -x.card)
        return tuple({x.args[1:2]: x for x in dearest_last}.values())
    now = state.movement
    if state.phase is not Phase.STEP or not now or not now.mover:
        return moves
    # Sensible cargo is loaded in the order of its names, so the workers come last.
    loads = sorted([move for move in moves if move.verb is Verb.LOAD], key=str)
    sets_out = not now.mover.steps and Unit.WORKER not in now.cargo
    if not loads or (sets_out and loads[0].item is Unit.WORKER):
        return moves
    return [loads[0], *(move for move in moves if move.verb is Verb.PASS)]


def _stops(start: State, state: State) -> bool:
    if state.turn != start.turn or state.is_over:
        return True
    if shown_traps(state) != shown_traps(start):
        return True
    if state.phase is Phase.DRAW and state.table.chance is Chance.UNKNOWN:
        return False
    # A second option, or a bribe before a combat, shows nothing new.
    known = state.phase is start.phase and state.encounter_card == start.encounter_card
    return state.actor != start.actor or (state.phase in UNFORESEEN and not known)


def _just_drawn(start: State, payments: Sequence[Move]) -> list[Move]:
    """Those with a card that the player had not seen at the start."""
    hand, is_seeded = start.players[start.active].hand, start.table.seed is not None
    return [x for x in payments if is_seeded and x.verb is Verb.PAY_CARD and x.card not in hand]


def outcomes(
    start: State, listed: Callable[[State], Sequence[Move]]
) -> Iterator[tuple[tuple[Move, ...], State]]:
    """Depth first, so that the first comes at once. Each state is expanded only once."""
    seen = {(start.turn, key(start))}
    stack: list[tuple[State, tuple[Move, ...]]] = [
        (start, (move,)) for move in reversed(listed(start))
    ]
    while stack:
        before, moves = stack.pop()
        state = apply_unchecked(before, moves[-1])
        if (place := (state.turn, key(state))) in seen:
            continue
        seen.add(place)
        if start.actor is None or _stops(start, state):
            yield moves, state
        else:
            # A draw that may stay unnamed does.
            following = legal_moves(state)[:1] if state.actor is None else listed(state)
            if state.phase is Phase.PAY and (unseen := _just_drawn(start, following)):
                yield moves, state
                following = [move for move in following if move not in unseen]
            stack += [(state, (*moves, move)) for move in reversed(following)]
