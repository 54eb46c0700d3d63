"""What one player's cells say."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, TypeVar

import attrs

from ...components.names import Faction, Mat
from ...errors import Reason
from ...modules.automa.cards import START, TRACKERS
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.vocabulary import fold, parts_of, quoted
from ...records.reading.tables import meanings
from .columns import Column, Slot
from .counts import BONUSES, TIERS, Counts, score_of
from .tables import Seat
from .words import CHANGES, COUNTS, FIGURES, TOTALS, heading_of, words_for

_Name = TypeVar("_Name", Faction, Mat)
#: What a game is scored from: its counts, a pad of the coins that they earn, or totals that stand
#: before or after the bids wherever the heading does not say.
Reading = Literal["counts", "pad", "before", "after"]

#: Any of these may carry the half point.
_HALVES = (*CHANGES, *TOTALS)
_IN_COINS = ("coins", "bonus", "influence", *_HALVES)
_PAD = ("coins", "stars", "territories", "resources", "pairs", "bonus")
_MONEY = re.compile(r"[$€£]|(?:pts?|points?|vp|pv|coins?|pieces?)\.?$")
#: As a spreadsheet may show a number. "1,000" could be one or a thousand, so is not among them.
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,2})?|[0-9](?:[.,][0-9]{1,9})?e\+0[0-9]")


@attrs.frozen
class Player:
    name: str
    faction: Faction | None
    mat: Mat | None
    #: False if the name is only that of the faction.
    is_person: bool = True


@attrs.frozen
class Entry:
    player: Player
    counts: Counts
    #: The counts that are known only as far as the total needs them.
    rough: tuple[str, ...]
    factory: bool
    #: The totals that the sheet itself gives, without any half point.
    totals: dict[Column, int]
    #: Whether it has the half point that marks the winner of a tie-break.
    has_half: bool
    remarks: tuple[Reason, ...]


def number_in(cell: str) -> Decimal | None:
    plain = re.sub(r"^([+-]) +", r"\1", _MONEY.sub("", fold(cell)).strip())
    return Decimal(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def _number(column: Column, cell: str, *, in_coins: bool = True) -> int:
    number = number_in(cell)
    if number is None or number % (Decimal("0.5") if column.meaning in _HALVES else 1):
        raise unreadable("cell", name=column.name, word=quoted(cell))
    if not in_coins and _MONEY.search(fold(cell)):
        raise unreadable("sheet-money", name=column.name, word=quoted(cell))
    return math.ceil(number) if column.meaning in ("bid", "penalty") else math.floor(number)


def says(kind: str, cell: str) -> bool:
    return fold(cell).rstrip("\N{VARIATION SELECTOR-16}!.") in words_for(kind)


def place_of(cell: str) -> int | None:
    """Also of "2nd", or of "T2" and "=2" for a shared place."""
    found = re.fullmatch(r"[t=#]?(\d\d?)(?:[.,]0*|st|nd|rd|th|er|re|e|eme|=)?", fold(cell))
    return int(found[1]) if found else None


def is_first(seat: Seat) -> bool:
    won = seat.given("winner")
    return says("yes", won) or says("won", won) or place_of(seat.given("place")) == 1


def is_absent(seat: Seat) -> bool:
    """A name with nothing to it, but for the zeros that formulas make of empty cells."""
    own = [x for x in seat.filled("faction", "winner", "resigned") if x[0] not in seat.slot.shared]
    if seat.fault or any(not says("no", cell) for _, cell in own):
        return False
    is_whole = len(seat.filled(*TOTALS, *COUNTS)) == len(seat.slot.of(*TOTALS, *COUNTS))
    return not is_whole and all(
        number_in(x) == 0 or says("no", x) for _, x in seat.filled(*FIGURES)
    )


def is_open(slot: Slot) -> bool:
    """Whether its only total may as well stand after the bids as before them."""
    totals, changes = slot.of(*TOTALS), slot.of(*CHANGES)
    if len(totals) != 1 or not changes or totals[0].meaning in ("raw", "net"):
        return False
    return totals[0].meaning == "final" or totals[0].index > changes[0].index


def totals_of(counts: Counts, column: Column, slot: Slot) -> list[int]:
    """What a column of totals may hold, in each of the ways in which it can be meant."""
    net = score_of(counts).total
    after, before = [net, net - counts.adjustment], [net + counts.bid]
    before.append(before[0] - counts.adjustment)
    if column.meaning == "net":
        return after[:1] if column is slot.of(*TOTALS)[-1] else after
    return before[::-1] if column.meaning == "raw" else after + before


def _tier(cell: str) -> Sequence[int] | None:
    words = [word for word in re.findall(r"\w+", fold(cell)) if heading_of(word).meaning != "tier"]
    for place, (name, tier) in enumerate(zip(("low", "middle", "high"), TIERS, strict=True), 1):
        span = [str(tier[0]), str(tier[-1])]
        if words in ([str(place)], span) or " ".join(words) in words_for(name):
            return tier
    return None


class _Row:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.has, self.given = seat, seat.slot.of, seat.given
        self.remarks: list[Reason] = []
        self.rough: list[str] = []

    def heading(self, name: str) -> str:
        return self.has(name)[0].name

    def number(self, name: str) -> int:
        column = self.has(name)[0]
        return _number(column, self.seat.cell(column), in_coins=name in _IN_COINS)

    def numbers(self, *names: str) -> list[int]:
        return [_number(column, cell) for column, cell in self.seat.filled(*names)]

    def has_factory(self) -> bool:
        cell = self.given("factory")
        if cell and not (says("yes", cell) or says("no", cell)):
            raise unreadable("sheet-mark", name=self.heading("factory"), word=quoted(cell))
        return says("yes", cell)

    def named(self, kind: type[_Name], name: str) -> _Name | None:
        """A faction's cell may name its mat too."""
        cell = self.given(name)
        text: str = (cell or self.given("faction"))[:60]
        words = (*meanings(text), *parts_of(text))
        found = [each for each in kind.every() if each in words]
        if cell and len(found) != 1:
            self.remarks.append(Reason("sheet-unknown", word=quoted(cell), name=self.heading(name)))
        return found[0] if len(found) == 1 else None

    def agree(self, name: str, other: str, agreed: bool) -> None:
        if not agreed:
            raise unreadable("sheet-disagree", name=self.heading(name), other=self.heading(other))

    def popularity(self) -> int:
        cell = self.given("popularity")
        # There a bare 2 is a popularity, and "tier 2" is a tier.
        tier = None if _NUMBER.fullmatch(cell) else _tier(cell)
        if self.given("tier") or not self.has("popularity"):
            if not (stated := _tier(self.given("tier"))):
                raise unreadable("sheet-tier", word=quoted(self.given("tier")))
            if cell:
                agreed = tier == stated if tier else self.number("popularity") in stated
                self.agree("popularity", "tier", agreed)
            else:
                tier = stated
        if not tier:
            return self.number("popularity")
        self.rough.append("popularity")
        self.remarks.append(Reason("sheet-tier"))
        return tier[0]

    def resources(self) -> int:
        if not self.given("pairs") and self.has("resources"):
            return self.number("resources")
        if self.given("resources"):
            self.agree("resources", "pairs", self.number("resources") // 2 == self.number("pairs"))
            return self.number("resources")
        self.rough.append("resources")
        self.remarks.append(Reason("sheet-pairs", name=self.heading("pairs")))
        return 2 * self.number("pairs")

    def automa_counts(self) -> tuple[int, int]:
        """automa.score: its popularity never moves, and its resources earn nothing."""
        fixed = {"popularity": START["popularity"], "resources": 0, "pairs": 0}
        if any(self.given(name) not in ("", str(count)) for name, count in fixed.items()):
            self.remarks.append(Reason("sheet-automa"))
        return START["popularity"], 0

    def counted(self, start: Counts, mat: Mat | None, totals: dict[Column, int]) -> Counts:
        coins, stars = self.number("coins"), self.number("stars")
        popularity, resources = (
            self.automa_counts() if mat in TRACKERS else (self.popularity(), self.resources())
        )
        territories = self.number("territories")
        if self.has_factory():
            if territories < 1:
                raise unreadable("sheet-factory")
            player = quoted(start.player)
            self.remarks.append(Reason("sheet-factory", player=player, count=territories))
            territories += 2
        counts = attrs.evolve(
            start,
            coins=coins,
            popularity=popularity,
            stars=stars,
            territories=territories,
            resources=resources,
            bonus=sum(self.numbers("bonus")),
            influence=sum(self.numbers("influence")),
        )
        if self.has("bonus"):
            return counts
        # Without that column, the sheet's total shows what the tile paid.
        gaps = (y - x for at, y in totals.items() for x in totals_of(counts, at, self.seat.slot))
        return attrs.evolve(counts, bonus=next((each for each in gaps if each in BONUSES), None))

    def gross(self, start: Counts, totals: dict[Column, int], reading: Reading) -> int:
        """The total before the bid and the adjustments."""
        if reading == "pad":
            self.remarks.append(Reason("sheet-pad"))
            return sum(self.numbers(*_PAD)) - sum(self.numbers("influence"))
        if not totals and start.resigned:
            return start.bid - start.adjustment
        if not totals:
            raise unreadable("cell", name=self.has(*TOTALS)[0].name, word="")
        column = min(totals, key=lambda each: ("raw", "total", "final", "net").index(each.meaning))
        is_after = column.meaning == "net" or (reading == "after" and is_open(self.seat.slot))
        if column.meaning in ("total", "final") and len(totals) == 1 and self.has(*CHANGES):
            key, other = ("sheet-after", "raw") if is_after else ("sheet-before", "net")
            self.remarks.append(Reason(key, name=column.name, flag=column.flag(other)))
        return totals[column] + is_after * (start.bid - start.adjustment)


def entry_of(seat: Seat, reading: Reading, resigned: bool) -> Entry:
    if seat.fault:
        raise UnreadableRecord(seat.fault)
    row = _Row(seat)
    if not (name := seat.name):
        raise unreadable("no-name")
    faction, level = row.named(Faction, "faction"), fold(name)
    mat = row.named(Mat, "mat") or (Mat(level) if level in TRACKERS else None)
    player = Player(name, faction, mat, is_person=any(map(seat.cell, row.has("player"))))
    cells = [(column, x) for column, x in seat.filled(*TOTALS) if not says("forfeit", x)]
    has_half = any((number_in(cell) or 0) % 1 for _, cell in seat.filled(*_HALVES))
    totals = {column: _number(column, cell) for column, cell in cells}
    more: dict[str, Any] = {x: row.number(x) for x in ("units", "power", "bid") if row.given(x)}
    # Leagues write a penalty with either sign, and mean the same.
    adjustment = sum(row.numbers("adjustment")) - sum(map(abs, row.numbers("penalty")))
    counts = Counts(name, 0, 0, 0, 0, 0, adjustment=adjustment, resigned=resigned, **more)
    if reading == "counts":
        counts = row.counted(counts, mat, totals)
    else:
        if not row.has(*CHANGES):
            # Nothing says what came off, so only the last total can be used.
            totals = {x: y for x, y in totals.items() if x.meaning == "net"} or totals
        gross = row.gross(counts, totals, reading)
        counts = attrs.evolve(counts, coins=max(gross, 0), adjustment=adjustment + min(gross, 0))
        row.rough.append("popularity")
    factory = reading == "counts" and row.has_factory()
    return Entry(player, counts, tuple(row.rough), factory, totals, has_half, tuple(row.remarks))
