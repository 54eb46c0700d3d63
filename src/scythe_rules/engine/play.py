"""List the legal moves, and play one."""

from collections.abc import Sequence
from typing import Any

from ..components.names import Chance
from ..errors import BrokenRule, IllegalMove
from ..model.agenda import Task
from ..model.declarations import JobRule
from ..model.draft import Draft, fire, freeze, thaw
from ..model.events import Event
from ..model.machine import AFTERMATH, SETTLE
from ..model.moves import Move, Verb, joined
from ..model.stages import place_of
from ..model.state import State, Who, by_chance, require_state
from ..rules.cards.encounters import why_not_stated
from ..rules.moving.steps import follow_up
from . import chance
from .refusals import why_not

_SEEDED, _UNKNOWN = Chance.SEEDED, Chance.UNKNOWN
#: With unknown cards, these moves are on offer unchecked and are checked as they are played.
_CHECKED_LATE = frozenset({Verb.OBJECTIVE, Verb.CARD, Verb.PAY_CARD, Verb.PLAY})


def _asked(state: State, rule: JobRule, job: Task) -> tuple[Move, ...]:
    if rule.offer is None:
        return chance.outcomes(state, job)
    moves = rule.offer(state, job)
    return joined(moves, rule.decline) if rule.decline else moves


def offered(given: Any) -> tuple[Move, ...]:
    """`apply` works out the moves of each state that it makes. Others get them on first use."""
    require_state(given)
    state: State = given
    if not state._moves:
        if offer := state.rules.offers[state.phase.number]:
            moves = offer(state, state.players[state.actor or 0])
        else:
            moves = _asked(state, state.rules.jobs[state.agenda[0].job.number], state.agenda[0])
        object.__setattr__(state, "_moves", moves)
    return state._moves


def legal_moves(state: State) -> Sequence[Move]:
    """Every move that the rules allow now, in a stable order. Empty only when the game is over."""
    if type(state) is State and state._moves and state.table.chance is not _UNKNOWN:
        return state._moves
    moves = offered(state)
    if state.table.chance is _UNKNOWN:
        return tuple([m for m in moves if m.verb not in _CHECKED_LATE or _passes(state, m)])
    return moves


def _passes(state: State, move: Move) -> bool:
    game: Draft = thaw(state)
    try:
        carry_out(game, move)
    except IllegalMove:
        return False
    return True


def carry_out(game: Draft, move: Move) -> None:
    """Play a move that is on offer. `run_on` then finds the next decision."""
    play, args = game.rules.plays[game.phase.number][move.verb.number], move.args
    try:
        # Spelt out for the usual moves, since in pure Python a call with a star costs thrice.
        if not args:
            play(game)
        elif len(args) == 1:
            play(game, args[0])
        else:
            play(game, *args)
    except BrokenRule as fault:
        raise IllegalMove(fault.reason, move) from None


def checked(state: Any, move: Any) -> Move:
    """The move, if it is on offer."""
    moves = offered(state)
    if not isinstance(move, Move):
        hint = ": use parse_move(text)" if isinstance(move, str) else ""
        raise TypeError(f"expected a Move from legal_moves, not {type(move).__name__}{hint}")
    if move not in moves and not _may_be_stated(state, move):
        raise IllegalMove(why_not(state, move), move)
    return move


def _may_be_stated(state: State, move: Move) -> bool:
    """Such moves are too many to offer."""
    is_due = move.verb is Verb.STATED and (state.phase, move.verb) in state.rules.actions
    return is_due and not why_not_stated(state, state.players[state.active], move.card, move.deal)


def apply(state: State, move: Move) -> State:
    """The state after a move. The given state is unchanged.

    Raises:
        IllegalMove: If the move is not one of `legal_moves(state)`.
    """
    if type(state) is not State or type(move) is not Move or move not in state._moves:
        move = checked(state, move)
    game: Draft = thaw(state)
    carry_out(game, move)
    run_on(game)
    return freeze(game, state)


def apply_unchecked(state: State, move: Move) -> State:
    """`apply` for a move that is known to be legal. Any other move gives nonsense."""
    game: Draft = thaw(state)
    carry_out(game, move)
    run_on(game)
    return freeze(game, state)


def events(state: State, move: Move, viewer: Who = None) -> Sequence[Event]:
    """What a move causes, in order, as far as the viewer may know it.

    Args:
        state: The state before the move.
        move: One of its legal moves.
        viewer: A faction in the game, or None for a spectator.

    Raises:
        IllegalMove: If the move is not legal.
    """
    legal, told = checked(state, move), list[Event | str]()
    faction = None if viewer is None else state.player(viewer).faction
    game: Draft = thaw(state)
    game.tell = told.append
    carry_out(game, legal)
    run_on(game)
    return tuple([event._seen_by(faction) for event in told if isinstance(event, Event)])


def _cross(game: Draft, trigger: str) -> None:
    """Go on to the stage that the game's own fields show, so that a stored game opens in it."""
    for crossing in game._node.crossings:
        beyond = game._node.next[crossing]
        if trigger in beyond.next and beyond.name == f"{place_of(game)}_settle":
            fire(game, crossing)
            return


def run_on(game: Draft) -> None:
    """Go through the junctions until somebody has a decision to make, and list its moves."""
    while (phase := game.phase) is SETTLE or phase is AFTERMATH:
        if phase is AFTERMATH:
            follow_up(game)
            continue
        job = game.agenda[0]
        rule = game.rules.jobs[job.job.number]
        if rule.phase is None:
            game.agenda = game.agenda[1:]
            game.actor = game.active
            if rule.run is None:
                fire(game, rule.trigger)
            else:
                rule.run(game, job)
        elif rule.pool is not None and game.table.chance is _SEEDED:
            if outcome := chance.roll(game, job):
                if game._node.crossings:
                    _cross(game, rule.trigger)
                fire(game, rule.trigger)
                carry_out(game, outcome)
            else:
                game.agenda = game.agenda[1:]
        elif moves := _asked(game, rule, job):
            if game._node.crossings:
                _cross(game, rule.trigger)
            fire(game, rule.trigger)
            game.actor = job.seat if rule.pool is None else None
            game._moves = moves
            return
        else:
            game.agenda = game.agenda[1:]
    decider = game.players[game.actor or 0]
    game._moves = game.rules.offers[phase.number](game, decider)  # type: ignore[misc]


def chance_outcomes(state: State) -> Sequence[tuple[Move, float]]:
    """Each move with its probability when chance decides, and otherwise nothing.

    Raises:
        ValueError: If the game has unknown cards, which have no odds.
    """
    moves = legal_moves(state)
    if not by_chance(state):
        return ()
    if state.table.chance is _UNKNOWN:
        raise ValueError('unknown cards have no odds: start the game with chance="explicit"')
    return tuple([(move, chance.probability(state, move)) for move in moves])
