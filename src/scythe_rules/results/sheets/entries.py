"""What one player's cells say."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, TypeVar

import attrs

from ...components.mats import BANNED_PAIRS
from ...components.names import Faction, Mat
from ...errors import Reason
from ...modules.automa.cards import START, TRACKERS
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.vocabulary import fold, parts_of, quoted
from ...records.reading.tables import meanings
from .columns import Column, Slot
from .counts import BONUSES, TIERS, Counts, score_of
from .seats import Seat
from .words import CHANGES, COUNTS, MONEY, TOTALS, heading_of, number_in, says

_Name = TypeVar("_Name", Faction, Mat)
#: What a game is scored from: its counts, a pad of the coins that they earn, or totals that stand
#: before or after the bids wherever the heading does not say.
Reading = Literal["counts", "pad", "before", "after"]
#: Any of these may carry the half point that marks the winner of a tie-break.
HALVES = (*CHANGES, *TOTALS)
_PAD = [each for each in COUNTS if each not in ("popularity", "tier")]


def is_open(slot: Slot) -> bool:
    """Whether its only total may as well stand after the bids as before them."""
    totals, changes = slot.of(*TOTALS), slot.of(*CHANGES)
    if len(totals) != 1 or not changes or totals[0].meaning in ("raw", "net"):
        return False
    return totals[0].meaning == "final" or totals[0].index > changes[0].index


def _number(column: Column, cell: str) -> int:
    number = number_in(cell)
    if number is None or number % (Decimal("0.5") if column.meaning in HALVES else 1):
        raise unreadable("cell", name=column.name, word=quoted(cell))
    return math.ceil(number) if column.meaning in ("bid", "penalty") else math.floor(number)


def _tier(cell: str) -> Sequence[int] | None:
    words = [word for word in re.findall(r"\w+", fold(cell)) if heading_of(word).meaning != "tier"]
    for place, (name, tier) in enumerate(zip(("low", "middle", "high"), TIERS, strict=True), 1):
        if words in ([str(place)], [str(tier[0]), str(tier[-1])]) or says(" ".join(words), name):
            return tier
    return None


class Entry:
    """A seat's figures, in one way of reading them. Raises `UnreadableRecord`."""

    def __init__(self, seat: Seat, reading: Reading, resigned: bool) -> None:
        if seat.fault or not seat.name:
            raise UnreadableRecord(seat.fault or Reason("read/no-name"))
        self.seat = seat
        self.remarks: list[Reason] = []
        #: The counts that are known only as far as the total needs them.
        self.rough: list[str] = []
        self.faction = self._named(Faction, "faction")
        level = fold(seat.name)
        self.mat = self._named(Mat, "mat") or (Mat(level) if level in TRACKERS else None)
        if (self.faction, self.mat) in BANNED_PAIRS:
            self.remarks.append(Reason("sheet-banned", faction=self.faction, mat=self.mat))
        #: Those that the sheet itself gives, without any half point.
        self.totals = {x: _number(x, y) for x, y in seat.filled(*TOTALS) if not says(y, "forfeit")}
        more: dict[str, Any] = {x: self._count(x) for x in ("units", "power") if seat.given(x)}
        # Leagues write a penalty with either sign, and mean the same.
        penalties = sum(abs(_number(*each)) for each in seat.filled("penalty"))
        more |= {"bid": self._sum("bid"), "adjustment": self._sum("adjustment") - penalties}
        self.counts = Counts(seat.name, 0, 0, 0, 0, 0, resigned=resigned, **more)
        self.counts = self._counted() if reading == "counts" else self._totalled(reading)

    def may_hold(self, column: Column, counts: Counts) -> list[int]:
        """What a column of totals should hold, in each of the ways in which it can be meant."""
        net, gross = score_of(counts).total, score_of(counts).total + counts.bid - counts.adjustment
        after, before = [net, net - counts.adjustment], [gross, gross + counts.adjustment]
        if column.meaning == "net":
            return after[:1] if column is self.seat.slot.of(*TOTALS)[-1] else after
        return before if column.meaning == "raw" else after + before

    def _heading(self, meaning: str) -> str:
        return self.seat.slot.of(meaning)[0].name

    def _sum(self, *meanings: str) -> int:
        return sum(_number(*each) for each in self.seat.filled(*meanings))

    def _count(self, meaning: str) -> int:
        column = self.seat.slot.of(meaning)[0]
        cell = self.seat.cell(column)
        if meaning != "coins" and number_in(cell) is not None and MONEY.search(fold(cell)):
            raise unreadable("sheet-money", name=column.name, word=quoted(cell))
        return _number(column, cell)

    def _named(self, kind: type[_Name], meaning: str) -> _Name | None:
        """A faction's cell may name its mat too."""
        cell = self.seat.given(meaning)
        text: str = (cell or self.seat.given("faction"))[:60]
        found = [each for each in kind.every() if each in (*meanings(text), *parts_of(text))]
        if cell and len(found) != 1:
            unknown = Reason("sheet-unknown", word=quoted(cell), name=self._heading(meaning))
            self.remarks.append(unknown)
        return found[0] if len(found) == 1 else None

    def _span(self, meaning: str) -> Sequence[int]:
        """The counts that a cell leaves open. As a popularity, 2 is a count and "tier 2" a tier."""
        cell = self.seat.given(meaning)
        if meaning == "tier" or (meaning == "popularity" and number_in(cell) is None):
            if tier := _tier(cell):
                return tier
            if meaning == "tier":
                raise unreadable("sheet-tier", word=quoted(cell))
        count = self._count(meaning)
        return (2 * count, 2 * count + 1) if meaning == "pairs" else (count,)

    def _either(self, exact: str, rough: str) -> int:
        """A count, or the lowest that the column which stands in for it allows."""
        given = [each for each in (exact, rough) if self.seat.given(each)]
        spans = [*map(self._span, given or [exact if self.seat.slot.of(exact) else rough])]
        counts = [each for each in spans[0] if each in spans[-1]]
        if not counts:
            raise unreadable(
                "sheet-disagree", name=self._heading(exact), other=self._heading(rough)
            )
        if len(counts) > 1:
            self.rough.append(exact)
            self.remarks.append(Reason(f"sheet-{rough}", name=self._heading(given[-1])))
        return counts[0]

    def _territories(self) -> int:
        count, mark = self._count("territories"), self.seat.given("factory")
        if mark and not says(mark, "yes", "no"):
            raise unreadable("sheet-mark", name=self._heading("factory"), word=quoted(mark))
        if not says(mark, "yes"):
            return count
        if count < 1:
            raise unreadable("sheet-factory")
        self.remarks.append(Reason("sheet-factory", player=quoted(self.seat.name), count=count))
        return count + 2

    def _counted(self) -> Counts:
        counts = attrs.evolve(self.counts, coins=self._count("coins"), stars=self._count("stars"))
        if self.mat in TRACKERS:
            # automa.score: its popularity never moves, and its resources earn nothing.
            fixed: dict[str, Any] = {"popularity": START["popularity"], "resources": 0}
            if any(
                self.seat.given(x) not in ("", str(y)) for x, y in (*fixed.items(), ("pairs", 0))
            ):
                self.remarks.append(Reason("sheet-automa"))
        else:
            fixed = {"popularity": self._either("popularity", "tier")}
            fixed["resources"] = self._either("resources", "pairs")
        fixed |= {"bonus": self._sum("bonus"), "influence": self._sum("influence")}
        counts = attrs.evolve(counts, territories=self._territories(), **fixed)
        if self.seat.slot.of("bonus"):
            return counts
        # Without that column, the sheet's total shows what the tile paid.
        gaps = (y - x for column, y in self.totals.items() for x in self.may_hold(column, counts))
        return attrs.evolve(counts, bonus=next((each for each in gaps if each in BONUSES), None))

    def _gross(self, reading: Reading) -> int:
        """The total before the bid and the adjustments."""
        slot, changes = self.seat.slot, self.counts.bid - self.counts.adjustment
        if reading == "pad":
            self.remarks.append(Reason("sheet-pad"))
            return self._sum(*_PAD) - self._sum("influence")
        if not self.totals and self.counts.resigned:
            return changes
        if not self.totals:
            raise unreadable("cell", name=slot.of(*TOTALS)[0].name, word="")
        if not slot.of(*CHANGES):
            # Nothing says what came off, so only the net total can be used.
            net = {x: y for x, y in self.totals.items() if x.meaning == "net"}
            self.totals = net or self.totals
        column = min(self.totals, key=lambda each: TOTALS.index(each.meaning))
        is_after = column.meaning == "net" or (reading == "after" and is_open(slot))
        if column.meaning in ("total", "final") and len(self.totals) == 1 and slot.of(*CHANGES):
            key, other = ("sheet-after", "raw") if is_after else ("sheet-before", "net")
            self.remarks.append(column.reason(key, other))
        return self.totals[column] + changes * is_after

    def _totalled(self, reading: Reading) -> Counts:
        """As if the total were all coins."""
        gross, adjustment = self._gross(reading), self.counts.adjustment
        self.rough.append("popularity")
        return attrs.evolve(self.counts, coins=max(gross, 0), adjustment=adjustment + min(gross, 0))
