"""Who played together. Where a sheet leaves that open, nothing is guessed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise

from ...components.mats import MOST_PLAYERS
from ...errors import Reason
from ...notation.vocabulary import fold, quoted
from .columns import Column
from .seats import Seat
from .words import says

Seats = Sequence[Seat]


def _groups(seats: Seats, key: Callable[[Seat], Hashable]) -> list[Seats]:
    groups = defaultdict[Hashable, list[Seat]](list)
    for seat in seats:
        groups[key(seat)].append(seat)
    return [*groups.values()]


def _parts(seats: Seats, key: Callable[[Seat], Hashable]) -> list[Seats]:
    """The seats by a key, if that makes several games of them."""
    parts = _groups(seats, key)
    return parts if sum(len(each) > 1 for each in parts) > 1 else []


def _by_column(seats: Seats, column: Column) -> list[Seats]:
    labels, above = {}, ""
    for seat in seats:
        labels[seat] = above = (seat.slot is seats[0].slot and seat.cell(column)) or above
    return _parts(seats, labels.get) if labels[seats[0]] else []


def _company(seat: Seat) -> frozenset[str]:
    names = (name for _, cell in seat.filled("opponent") for name in cell.split(","))
    return frozenset(fold(name).strip() for name in (seat.name, *names))


def _could_be_one(seats: Seats) -> bool:
    seats = [each for each in seats if not each.is_absent]
    names = [fold(each.name) for each in seats if each.name]
    factions = [fold(each.given("faction")) for each in seats if each.given("faction")]
    repeats = any(len({*cells}) < len(cells) for cells in (names, factions))
    return len(seats) <= MOST_PLAYERS and not repeats and sum(x.is_first for x in seats) < 2


def _games(seats: Seats) -> list[Seats]:
    """Seats under one label are several games if they name other opponents, or cannot be one."""
    by_company = _parts(seats, _company) if seats[0].slot.of("opponent") else []
    if by_company and min(map(len, by_company)) > 1:
        return by_company
    if _could_be_one(seats):
        return [seats]
    for column in seats[0].slot.of(None):
        parts = _by_column(seats, column)
        if {sum(seat.is_first for seat in each) for each in parts} == {1}:
            return parts
    return _parts(seats, lambda seat: seat.passage) or [seats]


def _doubts(seats: Seats, is_in_any_order: bool) -> Iterator[Reason]:
    """Why these may not be one game."""
    layout, slot = seats[0].layout, seats[0].slot
    if layout.has_gaps:
        yield Reason("sheet-gaps")
    if layout.has_seats:
        return
    runs = {seat: seat.index - at for at, seat in enumerate(seats)}
    seats = [each for each in seats if not each.is_absent]
    for seat in seats:
        if seat.given("opponent") and not {fold(each.name) for each in seats} <= _company(seat):
            yield Reason("sheet-opponents", player=quoted(seat.name))
        if seat.is_unlabelled and (is_in_any_order or slot.of("timestamp")):
            yield Reason("sheet-unlabelled", line=seat.line)
    parts = _parts(seats, lambda seat: seat.passage)
    if parts := parts or ([] if slot.game or slot.of("timestamp") else _parts(seats, runs.get)):
        yield Reason("sheet-apart", line=parts[1][0].line)
    for column in slot.of(None):
        if seats and _by_column(seats, column):
            yield column.reason("sheet-divides", game=column.flag("game"))


def _is_scattered(game: Seats) -> bool:
    return any(b.index - a.index > len(a.layout.slots) for a, b in pairwise(game))


def tables_of(seats: Seats) -> list[tuple[Seats, list[Reason]]]:
    """The games that were played, in order, each with any doubt that it is one game."""
    labelled = _groups(seats, lambda seat: seat.game)
    scattered = {each[0].layout for each in labelled if _is_scattered(each)}
    return [
        (game, [*_doubts(game, game[0].layout in scattered)])
        for game in sorted((x for each in labelled for x in _games(each)), key=lambda x: x[0].index)
        if not all(x.is_absent and says(x.given("winner", "place") or "no", "no") for x in game)
    ]
