"""Who played together. Where a sheet leaves that open, nothing is guessed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from ...components.mats import MOST_PLAYERS
from ...errors import Reason
from ...notation.vocabulary import fold, quoted
from .entries import is_absent, is_first
from .tables import Seat


def _parts(seats: Sequence[Seat], key: Callable[[Seat], Hashable]) -> list[list[Seat]]:
    """The seats by a key, if that makes several games of them."""
    parts = defaultdict[Hashable, list[Seat]](list)
    for seat in seats:
        parts[key(seat)].append(seat)
    return list(parts.values()) if sum(len(each) > 1 for each in parts.values()) > 1 else []


def _company(seat: Seat) -> frozenset[str]:
    names = (name for _, cell in seat.filled("opponent") for name in cell.split(","))
    return frozenset(fold(name).strip() for name in (seat.name, *names))


def _could_be_one(seats: Sequence[Seat]) -> bool:
    seats = [each for each in seats if not is_absent(each)]
    names, factions = [fold(x.name) for x in seats], [fold(x.given("faction")) for x in seats]
    repeats = any(x and cells.count(x) > 1 for cells in (names, factions) for x in cells[:8])
    return len(seats) <= MOST_PLAYERS and not repeats and sum(map(is_first, seats)) < 2


def games_of(seats: Sequence[Seat]) -> list[Sequence[Seat]]:
    """Seats under one label are several games if they name other opponents, or cannot be one."""
    by_company = _parts(seats, _company)
    if by_company and min(map(len, by_company)) > 1:
        return [*by_company]
    by_passage = _parts(seats, lambda seat: seat.passage)
    return [*by_passage] if by_passage and not _could_be_one(seats) else [seats]


def doubts(seats: Sequence[Seat]) -> Iterator[Reason]:
    """Why these may not be one game."""
    table, slot = seats[0].table, seats[0].slot
    names = {fold(each.name) for each in seats}
    if table.layout.has_gaps:
        yield Reason("sheet-gaps")
    if table.layout.has_seats:
        return
    for seat in seats:
        if seat.given("opponent") and not names <= _company(seat):
            yield Reason("sheet-opponents", player=quoted(seat.name))
        if seat.is_unlabelled and table.is_in_any_order:
            yield Reason("sheet-unlabelled", line=seat.line)
    parts = _parts(seats, lambda seat: seat.passage)
    if not (parts or slot.game or slot.of("timestamp")):
        parts = _parts(seats, lambda seat: seat.run)
    if parts:
        yield Reason("sheet-apart", line=parts[1][0].line)
    for column in slot.of(None):
        above = ""
        labels = {seat: (above := seat.cell(column) or above) for seat in seats}
        if labels[seats[0]] and _parts(seats, labels.get):
            flags = {"game": column.flag("game"), "ignore": column.flag("ignore")}
            yield Reason("sheet-divides", name=column.name, **flags)
