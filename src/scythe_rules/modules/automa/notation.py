"""The Automa in a record. It decides nothing, so a record names its draws.

Whatever else the record says of it is a claim, which is checked against the events.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NoReturn

from ...components.names import Section, Space
from ...engine.chance import roll
from ...engine.refusals import doubted, still_due
from ...errors import BrokenRule, Reason
from ...model.agenda import Job
from ...model.machine import Phase
from ...model.moves import Move, Verb
from ...model.state import State
from ...notation import fighting, turns
from ...notation.actions import TakingFactory, TopAction
from ...notation.asides import UNNAMED
from ...notation.choices import Taking
from ...notation.entries import FactForm, declare_facts
from ...notation.fighting import Fighting, Side
from ...notation.forms import LEFT_OPEN, Attempt, Clause, Note, Pause, Stands, Steps, node, told_by
from ...notation.moving import Journey, Leg, Moving, place_of
from ...notation.patterns import CARD, CARDS, NUMBER, or_none, pattern
from ...notation.payments import check_values
from ...notation.words import Place, Words
from ..invaders.notation import Sprung, Token
from ..invaders.tokens import FlagPlaced
from . import deck, fights, turn
from .cards import TRACKERS
from .jumps import ARMING
from .turn import AutomaChose

_LEVEL = f"[{'|'.join(TRACKERS)}]"
#: These wait for their moment wherever they stand in the line.
_ANYWHERE = (TakingFactory, Token, Sprung)


@node
class AutomaCard(Clause):
    PATTERN = pattern(_LEVEL, "card[cards]", _LEVEL, CARD)
    WORDS, VERBS, PHASES = ("cards", *TRACKERS), (deck.CARD,), (deck.DRAWING,)
    STANDS = Stands.AS_A_DRAW
    card: int

    @classmethod
    def begins(cls, words: Words) -> bool:
        if words.word == "cards":
            return words.ahead() not in ("objective", "encounter", "factory")
        return words.ahead() == "cards"


def _commit(attempt: Attempt, seat: int, side: Side) -> None:
    """automa.combat. A card that is not named is any that gives what was played."""
    me, pool = attempt.state.players[seat], deck.pool(attempt.state)

    def fits(card: int) -> bool:
        dial, count = fights.commitment(me, card)
        said = side.dial is not None or side.cards
        return side.dial in (None, dial) and (not said or len(side.cards) == count)

    check_values(side.cards)
    if not (cards := [side.drawn.move().card] if side.drawn else [*filter(fits, pool)]):
        attempt.refuse("automa.combat/none", dial=side.dial, count=len(side.cards))
    if (card := attempt.choose(cards)) in pool and not fits(card):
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


def _side(steps: Steps) -> Side:
    played = tuple(x.card for at, x in steps if at.agenda[0].job is fights.PLAY_CARD)
    for state, move in steps:
        if move.verb is deck.CARD:
            dial, _ = fights.commitment(state.players[state.agenda[0].seat], move.card)
            return Side(dial, played, drawn=AutomaCard(move.card))
    return Side()


def _is(state: State, place: Place | None, space: Space) -> bool:
    return place in (None, space, state.board.terrain(space))


def _settle(attempt: Attempt) -> None:
    """Go on to the next combat or the end of the turn. Its face-down draws may stay unnamed."""
    attempt.settle()
    while attempt.state.phase is deck.DRAWING:
        if not (unnamed := next((x for x in UNNAMED[1:] if attempt.offered(x.verb)), None)):
            return
        for index, note in attempt.notes:
            here = _is(attempt.state, getattr(note, "place", None), attempt.player.character)
            if isinstance(note, _ANYWHERE) and here and note.move().verb is unnamed.verb:
                attempt.heed((index, note), note.move())
                break
        else:
            attempt.play(unnamed)
        attempt.settle()


def _moving(state: State, jumps: Iterable[AutomaChose]) -> Moving:
    """Its moves in a turn that began in this state, but for a unit that stayed."""
    moved = (x for x in jumps if x.origin is not x.target)
    journeys = (Journey((x.unit,), (Leg(place_of(state, x.origin), (x.target,)),)) for x in moved)
    return Moving(tuple(journeys))


def _refuse(attempt: Attempt, index: int, key: str, /, **facts: Any) -> NoReturn:
    attempt.clause, start = index, attempt.start
    raise BrokenRule(doubted(start, start.players[start.active], Reason(key, **facts)))


def _is_so(state: State, said: Journey, jump: AutomaChose) -> bool:
    start, end = said.legs[0].start, said.legs[-1].path[-1]
    has_its_ends = _is(state, start, jump.origin) and _is(state, end, jump.target)
    return has_its_ends and said.units == (jump.unit,) and not any(x.cargo for x in said.legs)


def _check_moves(attempt: Attempt, clauses: Sequence[Clause], *, so_far: bool) -> None:
    """A record that gives its moves gives them all, in order, but for a unit that stays."""
    stated = [(n, clause) for n, clause in enumerate(clauses) if type(clause) is Moving]
    if not stated:
        return
    state, jumps = attempt.start, attempt.told(AutomaChose)
    left = [each for _, clause in stated for x in clause.journeys for each in x.apart(attempt)]
    for jump in jumps:
        if left and _is_so(state, left[0], jump):
            del left[0]
        elif jump.origin is not jump.target:
            break
    else:
        if so_far or not left:
            return
    rules = tuple(jump.rule for jump in jumps) or ("automa.moves",)
    key = "automa.moves/worker" if "automa.worker" in rules else "automa.moves"
    _refuse(attempt, stated[0][0], key, actual=str(_moving(state, jumps)), rules=rules)


def _check_gains(attempt: Attempt, index: int, clause: TopAction) -> None:
    start = attempt.start
    card = next((move.card for move in attempt.moves if move.verb is deck.CARD), 0)
    gains = turn.gains_of(start, card) if card and not turn.is_skipped(start, card) else {}
    for choice in clause.choices:
        if type(choice) is not Taking:
            _refuse(attempt, index, "automa.turn", faction=start.on_turn)
        if choice.amount not in (count := gains.get(choice.asset, 0), None if count else 0):
            _refuse(attempt, index, "automa.gain", what=choice.asset, count=count)


def _check_token(attempt: Attempt, index: int, token: Token) -> None:
    """automa.tokens, for a Flag or a Trap armed again, which need no draw."""
    flags = [x.space for x in attempt.told(FlagPlaced)]
    armed = [x.target for x in attempt.told(AutomaChose) if x.rule == ARMING]
    spaces = {Verb.FLAG: flags, Verb.ARM: armed}.get(token.verb, ())
    if not any(_is(attempt.start, token.place, space) for space in spaces):
        _refuse(attempt, index, "automa.tokens", token=str(token))


def _play(attempt: Attempt, clauses: Sequence[Clause]) -> None:
    main: list[int] = []
    for index, clause in enumerate(clauses):
        is_note = isinstance(clause, Note)
        if isinstance(clause, AutomaCard | Fighting):
            main.append(index)
        elif isinstance(clause, Moving):
            attempt.notes += [(index, each.token) for each in clause.journeys if each.token]
        elif isinstance(clause, _ANYWHERE) or (is_note and not main):
            attempt.notes.append((index, clause))
        elif not is_note and (type(clause) is not TopAction or clause.section is not Section.MOVE):
            _refuse(attempt, index, "automa.turn", faction=attempt.start.on_turn)
    for index, end in pairwise((*main, len(clauses))):
        notes = ((n, clauses[n]) for n in range(index + 1, end) if isinstance(clauses[n], Note))
        attempt.notes += [entry for entry in notes if not isinstance(entry[1], _ANYWHERE)]
        attempt.clause = index
        clauses[index].play(attempt)
        _settle(attempt)
        _check_moves(attempt, clauses, so_far=True)
    attempt.clause = len(clauses) if main else 0
    if attempt.state.turn == attempt.start.turn:
        if attempt.guide and main:
            raise Pause
        raise BrokenRule(still_due(attempt.state) or Reason("automa.turn/none"))
    _check_moves(attempt, clauses, so_far=False)
    for index, clause in enumerate(clauses):
        if isinstance(clause, TopAction):
            _check_gains(attempt, index, clause)
    for index, note in attempt.notes:
        if isinstance(note, TakingFactory):
            _refuse(attempt, index, "automa.arrive/none")
        elif isinstance(note, Token):
            _check_token(attempt, index, note)
        else:
            attempt.clause = index
            note.play(attempt)


def _say(steps: Steps) -> list[Clause]:
    """Its combats begin by themselves, after its card for the turn or the last combat."""
    groups: list[list[tuple[State, Move]]] = [[]]
    for state, move in steps:
        early = state.phase in (Phase.ABILITY, Phase.DIAL) or state.agenda[0].job is Job.STEAL
        if state.combat and early and any(each.verb is deck.CARD for _, each in groups[-1]):
            groups.append([])
        groups[-1].append((state, move))
    clauses: list[Clause] = []
    for group in groups:
        form = Fighting if group[0][0].combat else AutomaCard
        clauses += turns.clauses_of(form, group, *TakingFactory.of_moves(group))
    moved = _moving(steps[0][0], told_by(steps, AutomaChose))
    return [clauses[0], *[moved] * bool(moved.journeys), *clauses[1:]]


for _level in TRACKERS:
    turns.play_clauses.instead[_level], turns.say_steps.instead[_level] = _play, _say
    fighting.commit.instead[_level], fighting.side_of.instead[_level] = _commit, _side
LEFT_OPEN.update({Verb.CARD: "open-automa-play", deck.CARD: "open-automa-card"})

declare_facts(
    FactForm("marker", pattern(NUMBER), "facts.marker"),
    FactForm("fought", or_none(CARDS), "facts.fought"),
    FactForm("discards", or_none(CARDS), "facts.played"),
)
