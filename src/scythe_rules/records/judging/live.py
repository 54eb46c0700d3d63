"""Playing a written turn in a game that is going on, where not all is the writer's to say."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import attrs

from ...components.cards import UNKNOWN
from ...components.names import Chance, Faction
from ...engine import chance
from ...engine.play import apply, legal_moves, offered
from ...engine.revealing import stepwise
from ...engine.views import observe
from ...errors import IllegalMove, Reason
from ...model.machine import BETWEEN_ACTIONS, Phase
from ...model.moves import END_TURN, Move, Verb, find_move
from ...model.state import State, by_chance
from ...notation.asides import UNNAMED
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.forms import Attempt, Clause, Pause, Stands
from ...rules.cards.piles import lacking
from .. import syntax as s
from ..reading.parse_lines import parse_line
from .readings import Fault, Reader

#: Here a clause of the notation can begin. Within an action there are only the moves' own texts.
_CLAUSE_BEGINS = (*BETWEEN_ACTIONS, Phase.BATTLE, Phase.REVEAL, Phase.ENCOUNTER, Phase.FACTORY)


_NAMES_OWN_CARDS = {Verb.PAY_CARD: "hand", Verb.PLAY: "hand", Verb.OBJECTIVE: "objectives"}


def require_own(state: State, move: Move, by: Faction) -> None:
    if state.to_act is not by and not state.is_over:
        key = "turn.order/decider" if state.to_act else "turn.draw/unseen"
        raise IllegalMove(Reason(key, faction=by, decider=state.to_act), move)


@attrs.frozen
class _Author:
    """A player whose text is played on their own view, so that no secret can bear on it."""

    faction: Faction
    view: State
    #: How the game itself draws. In a view every draw is a step, and may stay unnamed.
    draws: Chance

    def check(self, state: State, move: Move) -> None:
        if state is not self.view and self._must_look_first(state, move):
            raise Pause
        if not by_chance(state) or not self._is_blind(state, move):
            require_own(state, move, self.faction)

    def _is_blind(self, state: State, move: Move) -> bool:
        no_choice = state.phase is Phase.DRAW and (move,) == legal_moves(state)
        return self.draws is not Chance.EXPLICIT and (move in UNNAMED or no_choice)

    def _must_look_first(self, state: State, move: Move) -> bool:
        if state.phase is Phase.SPRING or state.phase is Phase.FACTORY is not self.view.phase:
            return True
        if by_chance(state):
            names_it = move not in UNNAMED and move.verb is offered(state)[-1].verb
            return not names_it and not self._is_blind(state, move)
        if state.combat and state.combat.defence_cards is not None:
            return True
        if self.draws is Chance.UNKNOWN or move.verb not in _NAMES_OWN_CARDS:
            return False
        held = getattr(state.player(self.faction), _NAMES_OWN_CARDS[move.verb])
        return UNKNOWN in held and bool(lacking(held[held.count(UNKNOWN) :], move.args))


@attrs.frozen
class _Guide:
    """Looks at each decision that the text comes to, and may change it, refuse it or stop."""

    clauses: tuple[Clause, ...]
    author: _Author | None

    def __call__(self, attempt: Attempt, move: Move) -> Move:
        state, last = attempt.state, attempt.clause >= len(self.clauses) - 1 and not attempt.notes
        if move is END_TURN and state.phase not in BETWEEN_ACTIONS:
            raise Pause
        if by_chance(state):
            if state.table.seed is not None:
                return _by_seed(state, move)
            if move in UNNAMED and state.table.chance is Chance.EXPLICIT and last:
                raise Pause
        elif state.actor != state.active and state.phase is Phase.GAIN and last:
            raise Pause
        if self.author:
            self.author.check(state, move)
        return move


def _by_seed(state: State, move: Move) -> Move:
    due = chance.roll(state, state.agenda[0])
    assert due
    if move in UNNAMED:
        return due
    if move.verb is due.verb and move is not due and len(legal_moves(state)) > 1:
        raise IllegalMove(Reason("turn.draw/seed", move=str(move)), move)
    return due if move.verb is due.verb else move


def _clauses(state: State, clauses: tuple[Clause, ...], author: _Author | None) -> list[Move]:
    # With its draws as steps, as a record has them.
    start = stepwise(state)
    outcome = Reader(_Guide(clauses, author)).read(start, s.Turn("", None, clauses))
    if isinstance(outcome, Fault):
        if outcome.is_unreadable:
            raise UnreadableRecord(outcome.reason)
        raise IllegalMove(outcome.reason, outcome.move or END_TURN)
    return _in_game(state, start, outcome.moves)


def _in_game(state: State, twin: State, moves: Sequence[Move]) -> list[Move]:
    """The moves of a game, from those that were played on a twin whose draws are steps."""
    found: list[Move] = []
    for move in moves:
        is_a_draw, twin = by_chance(twin), apply(twin, move)
        if not is_a_draw or state.table.seed is None:
            # A view may leave unnamed what the game knows.
            is_known = is_a_draw and move in UNNAMED and move not in offered(state)
            found.append(offered(state)[0] if is_known else move)
            state = apply(state, found[-1])
    return found


def _is_all_but_over(state: State) -> bool:
    """Whether only neighbours' bonuses and `end turn` are left of the turn."""
    return state.phase is Phase.END or (state.phase is Phase.GAIN and state.actor != state.active)


def _finish(state: State) -> list[Move]:
    """What is left of a turn, with every gain taken in full."""
    moves: list[Move] = []
    turn = state.turn
    while state.turn == turn and (_is_all_but_over(state) or UNNAMED[0] in legal_moves(state)):
        legal = legal_moves(state)
        moves.append(legal[-2:][0] if state.phase is Phase.GAIN else legal[0])
        state = apply(state, moves[-1])
    return moves


def _read(state: State, text: str) -> s.Turn | tuple[Move, ...]:
    """The text as clauses or, where it is that, as the texts of moves."""
    parts = [part for part in text.split(";") if part.strip()]
    first = find_move(parts[0]) if parts else END_TURN
    inside = state.phase not in _CLAUSE_BEGINS and not _is_all_but_over(state)
    if state.agenda and state.agenda[0].job in state.players[state.active]._traits.plays_turn:
        inside = False  # Here `card 5` is the Automa's turn, and not the move of that text.
    if first and (inside or first is END_TURN or state.phase is Phase.GAIN):
        return (first,)
    if state.encounter_card and text.lower().split()[0] == "option":
        text = f"encounter {state.encounter_card} {text}"
    content = parse_line(0, text).content
    if isinstance(content, s.Setting) and content.name == "unfinished-turn":
        return content.values
    if isinstance(content, s.Turn) and content.clauses:
        return content
    moves = tuple(filter(None, map(find_move, parts)))
    if len(moves) == len(parts):
        return moves
    if isinstance(content, s.Unread | s.Unreadable) and content.reason:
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
    author = _Author(by, observe(state, by).state, state.table.chance) if by else None
    played: list[Move] = []
    with suppress(Pause):
        _play(author.view if author else state, text, author, played)
    return _in_game(state, author.view, played) if author else played


def _skips_a_draw(state: State, move: Move) -> bool:
    return state.phase in (Phase.DRAW, Phase.DEAL) and move.verb is not Verb.CARD


def _play(state: State, text: str, author: _Author | None, played: list[Move]) -> None:
    def play(moves: Sequence[Move], checker: _Author | None = None) -> None:
        nonlocal state
        for move in moves:
            # The texts of a seeded game's moves skip its draws.
            while checker and checker.draws is Chance.SEEDED and _skips_a_draw(state, move):
                play(offered(state)[:1])
            if checker:
                checker.check(state, move)
            state = apply(state, move)
            played.append(move)

    read = _read(state, text := text.strip())
    while isinstance(read, tuple):
        play(read, author)
        text = "" if len(read) > 1 else text.partition(";")[2].strip()
        if not text:
            return
        read = _read(state, text)
    begins_a_turn = read.faction not in (None, state.on_turn) or bool(
        read.clauses[0].STANDS & (Stands.AS_AN_ACTION | Stands.AS_A_DRAW)
    )
    if begins_a_turn and author is None and _is_all_but_over(state):
        play(_finish(state))
    if read.faction not in (None, state.on_turn) and not state.is_over:
        reason = Reason("turn.order", faction=read.faction, on_turn=state.on_turn)
        raise IllegalMove(reason, END_TURN)
    play(_clauses(state, read.clauses, author))
