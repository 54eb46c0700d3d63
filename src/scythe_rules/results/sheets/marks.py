"""The winner, the places and the forfeits that a sheet marks, held against its totals."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import attrs

from ...errors import Reason
from ...notation.faults import UnreadableRecord
from ...notation.vocabulary import fold, quoted
from ...rules.ranking import Score
from .columns import Column
from .entries import HALVES
from .seats import Seat
from .words import FIGURES, MARKS, heading_of, is_blank, number_in, place_of, says

#: What one column says: 1 for a winner, and a higher number for whoever came later.
Marks = tuple[Column, Sequence[int]]
_UNPLACED = 99
#: The words that mark a player in each column, besides yes and no, and those that do not.
_WORDS = {"winner": ("won", "lost"), "loser": ("lost", "won"), "resigned": ("forfeit", "no")}


def _meant(seat: Seat, column: Column, seats: Sequence[Seat]) -> list[Seat]:
    """Whom a cell marks. It names a person, a faction or a seat, or says yes or no."""
    cell, (yes, no) = seat.cell(column), _WORDS[column.meaning or ""]
    for meaning in ("player", "faction"):
        if found := [x for x in seats if fold(x.given(meaning)).split() == fold(cell).split()]:
            return found
    is_own = column not in seat.slot.shared
    if says(cell, "draw") or (is_own and says(cell, "yes", yes)):
        return [seat]
    sides = {x.number for x in map(heading_of, (cell, f"p {cell}")) if x.meaning == "player"}
    for each in () if is_own else seats:
        nth = str(each.layout.slots.index(each.slot) + 1)
        if sides & {nth, *(x.number for x in each.slot.columns)}:
            return [each]
    if not says(cell, "no", no, "forfeit"):
        raise UnreadableRecord(column.reason("read/sheet-who", word=quoted(cell)), seat.line)
    return []


def _marked(meaning: str, seats: Sequence[Seat]) -> Iterator[tuple[Column, list[Seat]]]:
    """Each such column that is filled in, with the seats that it marks."""
    for nth in range(max(len(seat.slot.of(meaning)) for seat in seats)):
        cells = ((x, column) for x in seats for column in x.slot.of(meaning)[nth : nth + 1])
        filled = [(x, column) for x, column in cells if not is_blank(x.cell(column))]
        marked = [each for seat, column in filled for each in _meant(seat, column, seats)]
        if marked or len(filled) == len(seats):
            yield filled[0][1], marked


def forfeits(seats: Sequence[Seat]) -> list[bool]:
    """By their own column, or by such a word in place of a total or a mark."""
    marked = [seat for _, found in _marked("resigned", seats) for seat in found]
    return [x in marked or any(says(y, "forfeit") for y in x.own(*FIGURES, *MARKS)) for x in seats]


def _place(seat: Seat) -> int:
    cell = seat.given("place")
    if cell and not (place_of(cell) or says(cell, "forfeit")):
        reason = seat.slot.of("place")[0].reason("read/sheet-place", word=quoted(cell))
        raise UnreadableRecord(reason, seat.line)
    return place_of(cell) or next((x.place for x in seat.slot.columns if x.place), _UNPLACED)


def marks_of(seats: Sequence[Seat]) -> Iterator[Marks]:
    for column, marked in _marked("winner", seats):
        yield column, [1 if seat in marked else 2 for seat in seats]
    for column, marked in _marked("loser", seats):
        if marked:
            yield column, [2 + (seat in marked) for seat in seats]
    columns = [y for x in seats for y in x.slot.columns if y.meaning == "place" or y.place]
    if min(places := [*map(_place, seats)]) < _UNPLACED:
        yield columns[0], places


def contradictions(scores: Sequence[Score], marks: Sequence[Marks]) -> Iterator[Reason]:
    """The scores are in the order of the seats. The marks have been used to break their ties."""
    for column, places in marks:
        if min(places) > 1 and column.meaning != "loser":
            yield Reason("sheet-no-winner", name=column.name)
        for (first, its), (later, other) in permutations(zip(scores, places, strict=True), 2):
            if first.place < later.place and (its > other or its == other == 1):
                who = {"marked": quoted(later.faction), "ahead": quoted(first.faction)}
                key = "sheet-marked-forfeit" if later.resigned else "sheet-marked"
                yield Reason(key, name=column.name, low=later.total, high=first.total, **who)


def placed(seats: Sequence[Seat], scores: Sequence[Score], marks: Sequence[Marks]) -> list[Score]:
    """With the ties that the counts leave broken by a half point, and then by the marks."""
    halves = [any((number_in(cell) or 0) % 1 for cell in seat.own(*HALVES)) for seat in seats]
    keys = [(x.place, not halves[at], *(y[at] for _, y in marks)) for at, x in enumerate(scores)]
    places = (1 + sum(other < key for other in keys) for key in keys)
    return [attrs.evolve(x, place=place) for x, place in zip(scores, places, strict=True)]
