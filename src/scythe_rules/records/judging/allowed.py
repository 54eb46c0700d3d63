"""What was allowed where a record went wrong."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from ...engine.play import apply, legal_moves
from ...languages import language
from ...model.moves import PASS, Move, Verb, move_of
from ...model.state import State
from ...notation.actions import BottomAction, Revealing
from ...notation.forms import Clause
from ...queries.wording import describe
from .. import syntax as s
from .readings import Fault

#: Only the ways to pay can be more.
_MOST_LISTED = 100
_PAYING = (Verb.PAY, Verb.PAY_CARD)
#: These begin an action or a card's option. What it costs and gives comes after them.
_OPENING = (Verb.TOP, Verb.GAIN, Verb.BOTTOM, Verb.OPTION)
#: Faults in a choice that is found to be one too many only when all the gains are taken.
_SURPLUS = ("encounter.benefit/surplus", "factory.action")


def _offers(state: State, *verbs: Verb) -> list[Move]:
    return [move for move in legal_moves(state) if move.verb in verbs]


def _payments(state: State, paid: list[Move], seen: set[State]) -> Iterator[list[Move]]:
    """Each whole payment once, whatever its order, and with the fewest parts."""
    ways = _offers(state, *_PAYING)
    if not ways:
        yield sorted(paid, key=lambda move: (move.verb, str(getattr(move, "space", move))))
    for move in reversed(ways):
        if (after := apply(state, move)) not in seen:
            seen.add(after)
            yield from _payments(after, [*paid, move], seen)


def _in_place_of(fault: Fault, states: Sequence[State], clause: Clause | None) -> list[Move]:
    at, refused, key = states[-1], fault.move, fault.reason.key
    if key == "encounter.benefit" and refused is None:
        return [move_of(Verb.PLACE, dict(fault.reason.facts)["space"])]
    if key in _SURPLUS and refused is None:
        offers = (move for state in states[:-1] for move in legal_moves(state))
        return [x for x in dict.fromkeys(offers) if x is not PASS and x.verb not in _PAYING]
    if fault.reason.rule.startswith("produce."):
        at = next((state for state in states if _offers(state, Verb.PRODUCE)), at)
    held = at.player(at.on_turn).objectives

    def is_worth_naming(objective: int) -> bool:
        # Of an unknown hand, any objective that is met could be revealed: no help, unless asked.
        if refused and refused.verb is Verb.OBJECTIVE:
            return True
        return objective in held and clause != Revealing(objective)

    return [x for x in legal_moves(at) if x.verb is not Verb.OBJECTIVE or is_worth_naming(x.card)]


def allowed_instead(fault: Fault, line: s.Line, lang: str) -> tuple[str, ...]:
    """All that could stand in place of the part at fault."""
    if fault.at is None or fault.is_unreadable or fault.reason.key == "turn.cost/nothing":
        return ()
    states, clause = [fault.at], None
    if fault.attempt and isinstance(line.content, s.Turn):
        start, played = fault.attempt.start, fault.attempt.moves
        if fault.at.turn > start.turn:
            # A turn that plays by itself is checked later, when the moves are the next player's.
            return ()
        opened = max((n for n, move in enumerate(played, 1) if move.verb in _OPENING), default=0)
        states = [*accumulate(played, apply, initial=start)][opened:]
        clause = next(iter(line.content.clauses[fault.clause :]), None)
    if isinstance(clause, BottomAction) and fault.reason.rule == "crimea.coercion":
        action = move_of(Verb.BOTTOM, clause.action)
        states = [apply(fault.at, action)] if action in legal_moves(fault.at) else states
    if _offers(states[-1], *_PAYING) or fault.reason.key == "turn.cost/too-much":
        start = next((state for state in states if _offers(state, *_PAYING)), states[-1])
        ways = list(islice(_payments(start, [], set()), _MOST_LISTED + 1))
        words = sorted(" + ".join(describe(move, lang) for move in way) for way in ways if way)
        return (*words[:_MOST_LISTED], *["..."] * (len(words) > _MOST_LISTED))
    moves = _in_place_of(fault, states, clause)
    steps = tuple(move.space for move in moves if move.verb is Verb.STEP)
    if steps and fault.move and fault.move.verb is Verb.STEP:
        return (language(lang).say("do-step", a=steps),)
    if moves and moves[0].verb is Verb.ENCOUNTER and fault.reason.key == "encounter.required":
        moves = [move_of(Verb.ENCOUNTER, 0)]  # Whichever card was drawn: the deck is no help.
    return tuple(describe(move, lang) for move in moves)
