"""The winner, the places and the forfeits that a sheet marks, held against its totals."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import attrs

from ...errors import Reason
from ...notation.faults import UnreadableRecord
from ...notation.vocabulary import fold, quoted
from ...rules.ranking import Score
from .columns import Column
from .entries import place_of, says
from .tables import Seat
from .words import FIGURES, MARKS

#: What one column says: 1 for a winner, and a higher number for whoever came later.
Marks = tuple[Column, Sequence[int]]
_UNPLACED = 99
#: The words that mark a player in each column, besides yes and no, and those that do not.
_WORDS = {"winner": ("won", "lost"), "loser": ("lost", "won"), "resigned": ("forfeit", "no")}


def _refusal(key: str, seat: Seat, column: Column) -> UnreadableRecord:
    facts = {"name": column.name, "word": quoted(seat.cell(column)), "flag": column.flag("ignore")}
    return UnreadableRecord(Reason(f"read/{key}", **facts), seat.line)


def _named(cell: str, seats: Sequence[Seat]) -> list[Seat]:
    """A person's name outranks a faction's."""
    for meaning in ("player", "faction"):
        if found := [x for x in seats if fold(x.given(meaning)).split() == fold(cell).split()]:
            return found
    return []


def _marked(meaning: str, seats: Sequence[Seat]) -> Iterator[tuple[Column, list[Seat]]]:
    """Each such column, with the seats that it marks. A cell says yes or no, or names one."""
    yes, no = _WORDS[meaning]
    for nth in range(max(len(seat.slot.of(meaning)) for seat in seats)):
        marked, filled = [], []
        for seat, column in ((x, y) for x in seats for y in x.slot.of(meaning)[nth : nth + 1]):
            cell, is_own = seat.cell(column), column not in seat.slot.shared
            if (column, cell) not in seat.filled(meaning):
                continue
            filled.append(column)
            if found := _named(cell, seats):
                marked += found
            elif says("draw", cell) or (is_own and (says("yes", cell) or says(yes, cell))):
                marked.append(seat)
            elif not is_own and (number := place_of(cell)) and number <= len(seats):
                marked += [x for x in seats if x.slot is x.table.layout.slots[number - 1]]
            elif not (says("no", cell) or says(no, cell) or says("forfeit", cell)):
                raise _refusal("sheet-who", seat, column)
        if marked or len(filled) == len(seats):
            yield filled[0], marked


def forfeits(seats: Sequence[Seat]) -> list[bool]:
    """By their own column, or by such a word in place of a total or a mark."""
    marked = [seat for _, found in _marked("resigned", seats) for seat in found]
    for seat in seats:
        cells = (x for at, x in seat.filled(*FIGURES, *MARKS) if at not in seat.slot.shared)
        marked += [seat] * any(says("forfeit", cell) for cell in cells)
    return [seat in marked for seat in seats]


def marks_of(seats: Sequence[Seat]) -> Iterator[Marks]:
    for column, marked in _marked("winner", seats):
        yield column, [1 if seat in marked else 2 for seat in seats]
    for column, marked in _marked("loser", seats):
        if marked:
            yield column, [2 + (seat in marked) for seat in seats]
    places = []
    for seat in seats:
        cell = seat.given("place")
        if cell and not (place_of(cell) or says("forfeit", cell)):
            raise _refusal("sheet-place", seat, seat.slot.of("place")[0])
        places.append(place_of(cell) or _UNPLACED)
    if min(places) < _UNPLACED:
        yield next(x for seat in seats for x in seat.slot.of("place")), places


def contradictions(scores: Sequence[Score], marks: Sequence[Marks]) -> Iterator[Reason]:
    """The scores are in the order of the seats. The marks have been used to break their ties."""
    for column, places in marks:
        if min(places) > 1 and column.meaning != "loser":
            yield Reason("sheet-no-winner", name=column.name)
            continue
        for (first, its), (later, other) in permutations(zip(scores, places, strict=True), 2):
            if first.place < later.place and (its > other or its == other == 1):
                who = {"marked": quoted(later.faction), "ahead": quoted(first.faction)}
                key = "sheet-marked-forfeit" if later.resigned else "sheet-marked"
                yield Reason(key, name=column.name, low=later.total, high=first.total, **who)


def placed(scores: Sequence[Score], halves: Sequence[bool], marks: Sequence[Marks]) -> list[Score]:
    """With the ties that the counts leave broken by a half point, and then by the marks."""
    keys = [(x.place, not halves[at], *(y[at] for _, y in marks)) for at, x in enumerate(scores)]
    places = (1 + sum(other < key for other in keys) for key in keys)
    return [attrs.evolve(x, place=place) for x, place in zip(scores, places, strict=True)]
