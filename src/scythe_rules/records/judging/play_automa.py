"""The Automa's turn, and its side of a combat. It decides nothing, so a record names its draws.

Whatever else the record says of it is a claim, which is checked against the events.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from ...components.cards import UNKNOWN
from ...components.names import Asset, Section, Space
from ...engine.chance import roll
from ...engine.play import apply, events
from ...engine.refusals import doubted, still_due
from ...errors import BrokenRule, Reason
from ...model.events import Event
from ...model.moves import Verb, move_of
from ...model.state import State
from ...modules.automa import deck, fights, turn
from ...modules.automa.jumps import ARMING
from ...modules.automa.turn import AutomaChose
from ...modules.invaders.tokens import FlagPlaced
from ...notation import syntax as s
from ..transcribe import moves_of
from ..writer import write_clause
from .attempt import Attempt, Pause, token_move
from .notes import NOTES, refuse_unused

#: These wait for their moment wherever they stand in the line.
_ANYWHERE = (s.TakingFactory, s.Token, s.Sprung)


def commit(attempt: Attempt, seat: int, side: s.Side) -> None:
    """automa.combat. A card that is not named is any that gives what was played."""
    me, pool = attempt.state.players[seat], deck.pool(attempt.state)

    def fits(card: int) -> bool:
        dial, count = fights.commitment(me, card)
        said = side.dial is not None or side.cards
        return side.dial in (None, dial) and (not said or len(side.cards) == count)

    cards = [side.automa_card] if side.automa_card else [*filter(fits, pool)]
    if not cards:
        attempt.refuse("automa.combat/none", dial=side.dial, count=len(side.cards))
    card = attempt.choose(cards)
    if card in pool and not fits(card):
        dial, count = fights.commitment(me, card)
        attempt.refuse("automa.combat", card=card, dial=dial, count=count)
    attempt.do(deck.CARD, card)
    left = [*side.cards]
    while (state := attempt.state).agenda and state.agenda[0].job is fights.PLAY_CARD:
        due = roll(state, state.agenda[0]) if state.table.seed is not None else None
        if left:
            attempt.do(Verb.CARD, left.pop(left.index(due.card) if due and due.card in left else 0))
        else:
            attempt.play(attempt.choose(state._moves))


def _settle(attempt: Attempt) -> None:
    """Go on to the next combat or the end of the turn. Its face-down draws may stay unnamed."""
    attempt.settle()
    while attempt.state.phase is deck.DRAWING:
        if attempt.offered(Verb.TAKE_FACTORY):
            named = [
                (x, move_of(Verb.TAKE_FACTORY, x[1].card)) for x in attempt.find(s.TakingFactory)
            ]
            unnamed = move_of(Verb.TAKE_FACTORY, UNKNOWN)
        elif attempt.offered(Verb.TRAP):
            here = attempt.player.character
            tokens = [x for x in attempt.find(s.Token) if _is(attempt.state, x[1].place, here)]
            named = [(x, token_move(x[1])) for x in tokens if x[1].verb is Verb.TRAP]  # type: ignore[misc]
            unnamed = move_of(Verb.TRAP, None)
        else:
            return
        if named:
            attempt.use(named[0][0])
            attempt.play_note(named[0][0][0], named[0][1])
        else:
            attempt.play(unnamed)
        attempt.settle()


def _is(state: State, place: s.Place | None, space: Space) -> bool:
    return place in (None, space, state.board.terrain(space))


def _told(attempt: Attempt) -> list[Event]:
    states = accumulate(attempt.moves, apply, initial=attempt.start)
    return [
        x for state, move in zip(states, attempt.moves, strict=False) for x in events(state, move)
    ]


def _refuse(attempt: Attempt, index: int, key: str, /, **facts: Any) -> None:
    attempt.clause, start = index, attempt.start
    raise BrokenRule(doubted(start, start.players[start.active], Reason(key, **facts)))


def _check_moves(attempt: Attempt, clauses: Sequence[s.Clause], *, so_far: bool) -> None:
    """A record that gives its moves gives them all, in order, but for a unit that stays."""
    stated = [(n, clause) for n, clause in enumerate(clauses) if type(clause) is s.Moving]
    if not stated:
        return
    state, jumps = attempt.start, [x for x in _told(attempt) if type(x) is AutomaChose]
    left = [journey for _, clause in stated for journey in clause.journeys]
    for jump in jumps:
        legs = left[0].legs if left and left[0].unit is jump.unit else ()
        if (
            legs
            and _is(state, legs[0].start, jump.origin)
            and _is(state, legs[-1].path[-1], jump.target)
            and not any(leg.cargo for leg in legs)
        ):
            del left[0]
        elif jump.origin is not jump.target:
            break
    else:
        if so_far or not left:
            return
    rules = tuple(jump.rule for jump in jumps)
    key = "automa.moves/worker" if "automa.worker" in rules else "automa.moves"
    actual = write_clause(moves_of(state, jumps))
    _refuse(attempt, stated[0][0], key, actual=actual, rules=rules or ("automa.moves",))


def _check_gains(attempt: Attempt, index: int, clause: s.TopAction) -> None:
    start = attempt.start
    card = next((move.card for move in attempt.moves if move.verb is deck.CARD), 0)
    plays = card and not turn.is_skipped(start, card)
    gains = turn.gains_of(start, card) if plays else {}
    for choice in clause.choices:
        if type(choice) is not s.Taking:
            _refuse(attempt, index, "automa.turn", faction=start.on_turn)
        elif choice.amount not in (count := gains.get(choice.asset, 0), None if count else 0):
            _refuse(attempt, index, "automa.gain", what=Asset(choice.asset), count=count)


def _check_token(attempt: Attempt, index: int, token: s.Token) -> None:
    """automa.tokens, for a Flag or a Trap armed again, which need no draw."""
    told = _told(attempt)
    flags = [x.space for x in told if type(x) is FlagPlaced]
    armed = [x.target for x in told if type(x) is AutomaChose and x.rule == ARMING]
    spaces = {Verb.FLAG: flags, Verb.ARM: armed}.get(token.verb, ())
    if not any(_is(attempt.start, token.place, space) for space in spaces):
        _refuse(attempt, index, "automa.tokens", token=write_clause(token))


def play_turn(
    attempt: Attempt, clauses: Sequence[Any], fight: Callable[[Attempt, s.Fighting], None]
) -> None:
    main: list[int] = []
    for index, clause in enumerate(clauses):
        kind = type(clause)
        if kind in (s.AutomaCard, s.Fighting):
            main.append(index)
        elif kind is s.Moving:
            attempt.notes += [(index, each.token) for each in clause.journeys if each.token]
        elif kind in _ANYWHERE or (kind in NOTES and not main):
            attempt.notes.append((index, clause))
        elif kind not in NOTES and (kind is not s.TopAction or clause.section is not Section.MOVE):
            _refuse(attempt, index, "automa.turn", faction=attempt.start.on_turn)
    for index, end in pairwise((*main, len(clauses))):
        following = ((n, clauses[n]) for n in range(index + 1, end))
        attempt.notes += [x for x in following if type(x[1]) in NOTES.difference(_ANYWHERE)]
        attempt.clause, clause = index, clauses[index]
        if type(clause) is s.AutomaCard:
            attempt.do(deck.CARD, clause.card)
        else:
            fight(attempt, clause)
        _settle(attempt)
        _check_moves(attempt, clauses, so_far=True)
    attempt.clause = len(clauses) if main else 0
    if attempt.state.turn == attempt.start.turn:
        if attempt.guide and main:
            raise Pause
        raise BrokenRule(still_due(attempt.state) or Reason("automa.turn/none"))
    _check_claims(attempt, clauses)


def _check_claims(attempt: Attempt, clauses: Sequence[s.Clause]) -> None:
    _check_moves(attempt, clauses, so_far=False)
    for index, clause in enumerate(clauses):
        if type(clause) is s.TopAction:
            _check_gains(attempt, index, clause)
    for index, note in attempt.notes:
        if isinstance(note, s.TakingFactory):
            _refuse(attempt, index, "automa.arrive/none")
        elif isinstance(note, s.Token):
            _check_token(attempt, index, note)
        else:
            refuse_unused(attempt, index, note)
