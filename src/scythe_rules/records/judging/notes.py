"""The clauses that add detail to an earlier one: which each belongs to, and those left over."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, get_args

from typing_extensions import assert_never

from ...engine.refusals import still_due
from ...errors import BrokenRule, Reason
from ...notation import syntax as s
from .attempt import Attempt, just_sprung, token_move
from .play_modules import why_unused

NOTES = frozenset(get_args(s.Note))
#: These may stand anywhere among the clauses of what a move led to.
_MOVE_NOTES = (s.Sprung, s.Token, s.Influencing)
AFTER_A_MOVE = (s.Fighting, s.Encountering, s.TakingFactory)


def gather_notes(attempt: Attempt, clauses: Sequence[Any], main: int, seen: set[int]) -> None:
    """Look ahead for the notes that belong to the clause at `main`."""
    adjoining = True
    for index in range(main + 1, len(clauses)):
        clause = clauses[index]
        if type(clause) not in NOTES:
            adjoining = False
            if type(clauses[main]) is not s.Moving or type(clause) not in AFTER_A_MOVE:
                return
        elif index not in seen and (adjoining or type(clause) in _MOVE_NOTES):
            attempt.notes.append((index, clause))
            seen.add(index)


def refuse_unused(attempt: Attempt, index: int, note: s.Note) -> None:
    """A note whose moment never came."""
    attempt.clause = index
    match note:
        case s.Sprung(penalty):
            if not just_sprung(attempt, penalty):
                raise BrokenRule(Reason("togawa.trap/not-sprung", what=penalty))
        case s.Declining(_, asset, amount):
            if amount != 0 and not attempt.was_heeded(index):
                raise BrokenRule(Reason("turn.benefit/decline", what=asset))
        case s.NamedCards():
            raise BrokenRule(Reason("turn.draw/none"))
        case s.Retreating():
            attempt.refuse("nordic.seaworthy")
        case s.Token():
            attempt.play(token_move(note))
        case s.Influencing() | s.Horrifying() | s.Reclaiming() | s.NamedObjective():
            if reason := why_unused(attempt, note):
                attempt.refuse(reason.key, **dict(reason.facts))
        case _:
            assert_never(note)


def check_notes(attempt: Attempt, clauses: Sequence[s.Clause], up_to: int) -> None:
    for entry in sorted(attempt.notes, key=itemgetter(0)):
        # A token that is written after a path may wait for the combat or encounter there.
        waiting = (
            type(clauses[entry[0]]) is s.Moving
            and attempt.state.movement
            and still_due(attempt.state)
        )
        if entry[0] <= up_to and not waiting:
            refuse_unused(attempt, *entry)
            attempt.use(entry)
