"""Playing a written turn in a game that is going on, where not all is the writer's to say."""

from __future__ import annotations

import attrs

from ...components.cards import UNKNOWN
from ...components.names import Chance, Faction
from ...engine import chance
from ...engine.play import apply, legal_moves
from ...errors import IllegalMove, Reason
from ...model.machine import BETWEEN_ACTIONS, Phase
from ...model.moves import END_TURN, Move, Verb, find_move, move_of
from ...model.state import State, by_chance
from ...modules.automa.deck import TURN_CARD
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.syntax import AutomaCard, BottomAction, Clause, Moving, Skipping, TopAction
from .. import syntax as s
from ..reading.parse_lines import parse_line
from ..recorder import with_chance
from .attempt import Attempt, Pause
from .readings import Budget, Fault, read_turn

_UNNAMED = (
    move_of(Verb.CARD, UNKNOWN),
    # The Automa's.
    move_of(Verb.TAKE_FACTORY, UNKNOWN),
    move_of(Verb.TRAP, None),
)
#: Here a clause of the notation can begin. Within an action there are only the moves' own texts.
_CLAUSE_BEGINS = (*BETWEEN_ACTIONS, Phase.BATTLE, Phase.REVEAL, Phase.ENCOUNTER, Phase.FACTORY)


@attrs.frozen
class _Guide:
    """Looks at each decision that the text comes to, and may change it, refuse it or stop."""

    clauses: tuple[Clause, ...]
    by: Faction | None

    def __call__(self, attempt: Attempt, move: Move) -> Move:
        state, last = attempt.state, attempt.clause >= len(self.clauses) - 1 and not attempt.notes
        if move is END_TURN and state.phase not in BETWEEN_ACTIONS:
            raise Pause
        if by_chance(state):
            if state.table.seed is not None:
                return self._by_seed(state, move)
            if move in _UNNAMED and state.table.chance is Chance.EXPLICIT and last:
                raise Pause
        elif state.actor != state.active and state.phase is Phase.GAIN and last:
            raise Pause
        _require_own(state, move, self.by)
        return move

    def _by_seed(self, state: State, move: Move) -> Move:
        due = chance.roll(state, state.agenda[0])
        assert due
        if move in _UNNAMED:
            return due
        if move.verb is not due.verb:
            return move
        if len(legal_moves(state)) > 1:
            # Refused whatever it names, since a player could otherwise guess until it passes.
            _require_own(state, move, self.by)
            if move is not due:
                raise IllegalMove(Reason("turn.draw/seed", move=str(move)), move)
        return due


def _require_own(state: State, move: Move, by: Faction | None) -> None:
    if (
        by
        and state.to_act is not by
        and not (by_chance(state) and move in _UNNAMED)
        and not state.is_over
    ):
        key = "turn.order/decider" if state.to_act else "turn.draw/unseen"
        raise IllegalMove(Reason(key, faction=by, decider=state.to_act), move)


def _clauses(state: State, clauses: tuple[Clause, ...], by: Faction | None) -> list[Move]:
    seed = state.table.seed
    # With its draws as steps, as a record has them.
    start = state if seed is None else with_chance(state, Chance.EXPLICIT, seed)
    outcome = read_turn(start, s.Turn("", None, clauses), Budget(), _Guide(clauses, by))
    if isinstance(outcome, Fault):
        if outcome.is_unreadable:
            raise UnreadableRecord(outcome.reason)
        raise IllegalMove(outcome.reason, outcome.move or END_TURN)
    return outcome.moves if seed is None else decisions_among(outcome.moves, state)


def decisions_among(moves: list[Move] | tuple[Move, ...], seeded: State) -> list[Move]:
    """The moves without the draws, which a seeded game makes by itself."""
    state, found = with_chance(seeded, Chance.EXPLICIT, seeded.table.seed), []
    for move in moves:
        found += [] if by_chance(state) else [move]
        state = apply(state, move)
    return found


def _is_all_but_over(state: State) -> bool:
    """Whether only neighbours' bonuses and `end turn` are left of the turn."""
    return state.phase is Phase.END or (state.phase is Phase.GAIN and state.actor != state.active)


def _finish(state: State) -> list[Move]:
    """What is left of a turn, with every gain taken in full."""
    moves: list[Move] = []
    turn = state.turn
    while state.turn == turn and (_is_all_but_over(state) or _UNNAMED[0] in legal_moves(state)):
        offered = legal_moves(state)
        moves.append(offered[-2:][0] if state.phase is Phase.GAIN else offered[0])
        state = apply(state, moves[-1])
    return moves


def _read(state: State, text: str) -> s.Turn | tuple[Move, ...]:
    """The text as clauses or, where it is that, as the texts of moves."""
    parts = [part for part in text.split(";") if part.strip()]
    first = find_move(parts[0]) if parts else END_TURN
    inside = state.phase not in _CLAUSE_BEGINS and not _is_all_but_over(state)
    if state.agenda and state.agenda[0].job is TURN_CARD:
        inside = False  # Here `card 5` is the Automa's turn, and not the move of that text.
    if first and (inside or first is END_TURN or state.phase is Phase.GAIN):
        return (first,)
    if state.encounter_card and text.lower().split()[0] == "option":
        text = f"encounter {state.encounter_card} {text}"
    content = parse_line(0, text).content
    if isinstance(content, s.Setting) and content.name == "unfinished-turn":
        return content.values
    if isinstance(content, s.Turn):
        return content
    moves = tuple(filter(None, map(find_move, parts)))
    if len(moves) == len(parts):
        return moves
    if isinstance(content, s.Unreadable):
        raise UnreadableRecord(content.reason, span=content.span)
    raise unreadable("not-a-turn")


def moves_for(state: State, text: str, by: Faction | None) -> list[Move]:
    """The moves that one line comes to.

    Raises:
        IllegalMove: If it breaks a rule.
        UnreadableRecord: If it cannot be read, or has several readings.
    """
    if len(text.strip().splitlines()) > 1:
        raise unreadable("not-a-turn")
    played: list[Move] = []

    def play(moves: list[Move] | tuple[Move, ...], checked_for: Faction | None = None) -> None:
        nonlocal state
        for move in moves:
            _require_own(state, move, checked_for)
            state = apply(state, move)
            played.append(move)

    read = _read(state, text := text.strip())
    while isinstance(read, tuple):
        play(read, by)
        text = "" if len(read) > 1 else text.partition(";")[2].strip()
        if not text:
            return played
        read = _read(state, text)
    begins_a_turn = read.faction not in (None, state.on_turn) or isinstance(
        read.clauses[0], Moving | TopAction | Skipping | BottomAction | AutomaCard
    )
    if begins_a_turn and by is None and _is_all_but_over(state):
        play(_finish(state))
    if read.faction not in (None, state.on_turn) and not state.is_over:
        reason = Reason("turn.order", faction=read.faction, on_turn=state.on_turn)
        raise IllegalMove(reason, END_TURN)
    play(_clauses(state, read.clauses, by))
    return played
