"""A whole turn: from its text to clauses, and on to decisions by way of `apply`, and back."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from ..components.names import Name
from ..engine.refusals import still_due
from ..model.machine import BETWEEN_ACTIONS, Phase
from ..model.moves import END_TURN, Move, Verb
from ..model.state import State
from .actions import BottomAction, FactoryAction, Revealing, Skipping
from .asides import Bribing, Declining, NamedCards
from .encounters import Encountering
from .faults import Span, UnreadableRecord
from .fighting import end_before_combat
from .forms import (
    BY_PHASE,
    BY_VERB,
    CLAUSES,
    Attempt,
    Clause,
    Note,
    Stands,
    Steps,
    Varying,
    steps_from,
)
from .moving import Moving, path_note
from .words import END, FACTIONS, NOTE_VERBS, Words

#: The words that begin the clauses of a turn proper.
ACTIONS = frozenset(
    word for word, forms in CLAUSES.items() if not issubclass(forms[-1], Note | Bribing)
)
#: A `;` that is not within brackets, which are short.
_DIVIDER = re.compile(r";(?!(?:[^()]|\([^()]{0,99}\)){0,200}\))")
_BEGINS_A_CLAUSE = frozenset({*BETWEEN_ACTIONS, Phase.BATTLE, Phase.REVEAL, Phase.FACTORY})


def _clause(words: Words) -> Clause:
    word = words.ahead(subject := words.word in FACTIONS)
    if subject and word not in NOTE_VERBS:
        words.advance()
        words.expected("note", dict.fromkeys(NOTE_VERBS))
    for form in CLAUSES.get(word, ()):
        if form.begins(words):
            return form.parse(words)
    # "carte Objectif"
    return _clause(words) if words.accept("cards") else words.expected("action", CLAUSES)


def _parse(text: str) -> tuple[tuple[Clause, Span], ...]:
    words, found = Words(text), []
    words.skip_joiners()
    while words.word != END:
        first = words.index
        found.append((_clause(words), words.span_from(first)))
        if not words.skip_joiners() and words.word != END:
            words.expected("end")
    return tuple(found)


# Short clauses such as "bolster power" come up in game after game.
_remembered = lru_cache(maxsize=8192)(_parse)


def parse_clauses(text: str, offset: int = 0) -> tuple[tuple[Clause, ...], tuple[Span, ...]]:
    """The clauses of a turn, and where each stands in a line in which `text` starts at `offset`."""
    clauses, spans = [], []
    for part in _DIVIDER.split(text) if "(" in text else text.split(";"):
        try:
            found = _remembered(part) if len(part) < 100 else _parse(part)
        except UnreadableRecord as fault:
            start, end = fault.span or (0, len(part))
            raise UnreadableRecord(fault.reason, span=(start + offset, end + offset)) from None
        for clause, (start, end) in found:
            clauses.append(clause)
            spans.append((start + offset, end + offset))
        offset += len(part) + 1
    return tuple(clauses), tuple(spans)


def _gather_notes(attempt: Attempt, clauses: Sequence[Clause], main: int, seen: set[int]) -> None:
    """Look ahead for the notes that belong to the clause at `main`."""
    adjoining = True
    for index, clause in enumerate(clauses[main + 1 :], main + 1):
        if not isinstance(clause, Note):
            adjoining = False
            if type(clauses[main]) is not Moving or Stands.AFTER_A_MOVE not in clause.STANDS:
                return
        elif index not in seen and (adjoining or Stands.AMONG_THOSE in clause.STANDS):
            attempt.notes.append((index, clause))
            seen.add(index)


def _check_notes(attempt: Attempt, clauses: Sequence[Clause], up_to: int) -> None:
    for index, note in sorted(attempt.notes, key=lambda entry: entry[0]):
        # A token that is written after a path may wait for the combat or encounter there.
        moving = type(clauses[index]) is Moving and attempt.state.movement
        if index <= up_to and not (moving and still_due(attempt.state)):
            attempt.clause = index
            note.play(attempt)
            attempt.use((index, note))


def _check_timing(attempt: Attempt, clause: Clause, later: Sequence[Clause]) -> None:
    """Blame the objective or the bribe, where the clauses around it are in order."""
    before_a_dial = type(clause) is Bribing and attempt.state.phase is Phase.BATTLE
    due = not before_a_dial and not attempt.state.is_over and still_due(attempt.state)
    if due and any(Stands.AFTER_A_MOVE in each.STANDS for each in later):
        attempt.refuse("objective.timing" if type(clause) is Revealing else "turn.bribe/timing")
    card = attempt.state.rules.objectives.get(clause.card) if type(clause) is Revealing else None
    if card and card.at_end and any(Stands.AS_AN_ACTION in each.STANDS for each in later):
        attempt.refuse("objective.timing/end", card=card.number)


@Varying
def play_clauses(attempt: Attempt, clauses: Sequence[Clause]) -> None:
    seen: set[int] = set()
    for index, clause in enumerate(clauses):
        attempt.clause = index
        if not isinstance(clause, Note):
            _gather_notes(attempt, clauses, index, seen)
            if type(clause) is Revealing or type(clause) is Bribing:
                _check_timing(attempt, clause, clauses[index + 1 :])
            clause.play(attempt)
        elif index not in seen:
            attempt.notes.append((index, clause))
        if attempt.notes:
            _check_notes(attempt, clauses, index)
    attempt.clause = len(clauses)
    if attempt.state.movement and attempt.guide is None:
        end_before_combat(attempt)
    if not attempt.state.is_over:
        attempt.play(END_TURN)


def with_next_as_choice(clauses: Sequence[Clause], index: int) -> tuple[Clause, ...] | None:
    """If what looks like a bottom action follows a card: the turn with that as its choice."""
    card, action = (*clauses[index : index + 2], None, None)[:2]
    if not (isinstance(card, Encountering | FactoryAction) and isinstance(action, BottomAction)):
        return None
    if action.payment or not action.choice:
        return None
    return (*clauses[:index], card.with_choice(action.choice), *clauses[index + 2 :])


def _is_added(name: Name) -> bool:
    return name.number >= len(type(name))


def _has_a_form(state: State, move: Move) -> bool:
    """For a move within a clause. The base game's are all said by its forms."""
    if state.phase in BY_PHASE:
        return move.verb in BY_VERB or not _is_added(move.verb)
    jobs = (task.job for task in state.agenda[:1])
    asking = [job for job in jobs if state.rules.jobs[job.number].phase is state.phase]
    return not any(map(_is_added, (state.phase, move.verb, *asking)))


def _note_for(step: tuple[State, Move]) -> type[Note] | None:
    forms = (BY_VERB.get(step[1].verb, Clause), BY_PHASE.get(step[0].phase, Clause))
    return next((form for form in forms if issubclass(form, Note)), None)


def clauses_of(form: type[Clause] | None, steps: Steps, *more: Clause) -> list[Clause]:
    """The clause that these steps are, in that form, and its notes, with `more` among them.

    Raises:
        ValueError: If no form can say one of the moves.
    """
    unsaid = [x for x in steps[1:] if not _has_a_form(*x)] if steps[0][0].modules else []
    if form is None or issubclass(form, Note) or unsaid:
        raise ValueError(f"the notation has no clause for the move '{(unsaid or steps)[0][1]}'")
    clauses = [*form.of_moves(steps)]
    if Moving in map(type, clauses):
        steps = [step for step in steps if not path_note(step[1])]
    notes = [x for kind, run in groupby(steps, _note_for) if kind for x in kind.of_moves([*run])]
    notes.sort(key=lambda note: getattr(note, "ORDER", 0))
    return [*clauses, *notes, *more, *Declining.in_all(steps), *NamedCards.in_all(steps)]


@Varying
def say_steps(steps: Steps) -> list[Clause]:
    groups: list[list[tuple[State, Move]]] = []
    for state, move in steps:
        same_bribe = groups and move.verb is Verb.BRIBE and groups[-1][-1][1].verb is Verb.BRIBE
        if not groups or (state.phase in _BEGINS_A_CLAUSE and not same_bribe):
            groups.append([])
        groups[-1].append((state, move))
    clauses: list[Clause] = []
    for group in groups:
        if (first := group[0][1]).verb is Verb.BOTTOM and clauses and type(clauses[-1]) is Skipping:
            clauses.pop()
        clauses += [] if first is END_TURN else clauses_of(BY_VERB.get(first.verb), group)
    return clauses


def transcribe_steps(steps: Steps) -> tuple[Clause, ...]:
    """The clauses of one whole turn, with every detail. Each draw must be a step."""
    return tuple(say_steps.of(steps[0][0].players[steps[0][0].active])(steps)) if steps else ()


def transcribe_turn(state: State, moves: Sequence[Move]) -> tuple[Clause, ...]:
    return transcribe_steps(steps_from(state, moves))
