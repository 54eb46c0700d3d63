"""What one player's row says."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, TypeVar

import attrs

from ...components.names import Faction, Mat
from ...errors import Reason
from ...modules.automa.cards import START, TRACKERS
from ...notation.faults import unreadable
from ...notation.vocabulary import fold, parts_of, quoted
from ...records.reading.tables import meanings
from .columns import Columns
from .counts import TIERS, Counts
from .words import column_of, words_for

_Name = TypeVar("_Name", Faction, Mat)

_IN_COINS = ("coins", "bonus", "bid", "adjustment", "influence", "total")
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
    #: The totals that the sheet itself gives, by column.
    totals: dict[int, int]
    remarks: tuple[Reason, ...]


def _number(heading: str, cell: str, *, in_coins: bool) -> int:
    plain, units = _MONEY.subn("", fold(cell))
    plain = re.sub(r"^([+-]) +", r"\1", plain.strip())
    number = Decimal(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None
    if number is None or number % 1:
        raise unreadable("cell", name=heading, word=quoted(cell))
    if units and not in_coins:
        raise unreadable("sheet-money", name=heading, word=quoted(cell))
    return int(number)


def _tier(cell: str) -> Sequence[int] | None:
    words = [word for word in re.findall(r"\w+", fold(cell)) if column_of(word) != "tier"]
    for place, (name, tier) in enumerate(zip(("low", "middle", "high"), TIERS, strict=True), 1):
        span = [str(tier[0]), str(tier[-1])]
        if words in ([str(place)], span) or " ".join(words) in words_for(name):
            return tier
    return None


def is_blank(cell: str) -> bool:
    """A dash stands for nothing, and an accounting format puts its currency beside it."""
    return not fold(cell).strip("-$€£ ")


class _Row:
    def __init__(self, columns: Columns, cells: Sequence[str]) -> None:
        self.columns = columns
        self.cells = dict(zip(columns.names, cells, strict=False))
        self.remarks: list[Reason] = []
        self.rough: list[str] = []

    def given(self, name: str) -> str:
        cell = self.cells.get(name, "")
        return "" if is_blank(cell) else cell

    def number(self, name: str) -> int:
        cell = self.cells.get(name, "")
        return _number(self.columns.heading(name), cell, in_coins=name in _IN_COINS)

    def mark(self, name: str) -> bool:
        word = fold(self.given(name)).rstrip("\N{VARIATION SELECTOR-16}")
        if word and word not in words_for("yes") | words_for("no"):
            heading = self.columns.heading(name)
            raise unreadable("sheet-mark", name=heading, word=quoted(self.given(name)))
        return word in words_for("yes")

    def named(self, kind: type[_Name], name: str) -> _Name | None:
        """A faction's cell may name its mat too."""
        cell = self.given(name)
        text: str = (cell or self.given("faction"))[:60]
        words = (*meanings(text), *parts_of(text))
        found = [each for each in kind.every() if each in words]
        if cell and len(found) != 1:
            heading = self.columns.heading(name)
            self.remarks.append(Reason("sheet-unknown", word=quoted(cell), name=heading))
        return found[0] if len(found) == 1 else None

    def agree(self, name: str, other: str, agreed: bool) -> None:
        if not agreed:
            headings = self.columns.heading(name), self.columns.heading(other)
            raise unreadable("sheet-disagree", name=headings[0], other=headings[1])

    def popularity(self) -> int:
        cell = self.given("popularity")
        # There a bare 2 is a popularity, and "tier 2" is a tier.
        tier = None if _NUMBER.fullmatch(cell) else _tier(cell)
        if self.given("tier") or "popularity" not in self.columns.names:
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
        if not self.given("pairs") and "resources" in self.columns.names:
            return self.number("resources")
        if self.given("resources"):
            self.agree("resources", "pairs", self.number("resources") // 2 == self.number("pairs"))
            return self.number("resources")
        self.rough.append("resources")
        self.remarks.append(Reason("sheet-pairs", name=self.columns.heading("pairs")))
        return 2 * self.number("pairs")

    def automa_counts(self) -> tuple[int, int]:
        """automa.score: its popularity never moves, and its resources earn nothing."""
        fixed = {"popularity": START["popularity"], "resources": 0, "pairs": 0}
        if any(self.given(name) not in ("", str(count)) for name, count in fixed.items()):
            self.remarks.append(Reason("sheet-automa"))
        return START["popularity"], 0


def entry_of(columns: Columns, cells: Sequence[str]) -> Entry:
    if any(cells[len(columns.names) :]):
        raise unreadable("cells", most=len(columns.names))
    row = _Row(columns, cells)
    if not (name := row.cells.get("player") or row.cells.get("faction")):
        raise unreadable("no-name")
    faction, level = row.named(Faction, "faction"), fold(name)
    mat = row.named(Mat, "mat") or (Mat(level) if level in TRACKERS else None)
    player = Player(name, faction, mat, is_person=bool(row.cells.get("player")))
    coins, stars = row.number("coins"), row.number("stars")
    popularity, resources = (
        row.automa_counts() if mat in TRACKERS else (row.popularity(), row.resources())
    )
    territories, factory = row.number("territories"), row.mark("factory")
    if factory and territories < 1:
        raise unreadable("sheet-factory")
    if factory:
        row.remarks.append(Reason("sheet-factory", player=quoted(name), count=territories))
        territories += 2
    optional = ("bonus", "units", "power", "bid", "adjustment", "influence")
    more: dict[str, Any] = {each: row.number(each) for each in optional if row.given(each)}
    more.setdefault("bonus", 0 if "bonus" in columns.names else None)
    more["resigned"] = row.mark("resigned")
    counts = Counts(name, coins, popularity, stars, territories, resources, **more)
    totals = {
        index: _number(quoted(columns.headings[index]), cell, in_coins=True)
        for index, (each, cell) in enumerate(zip(columns.names, cells, strict=False))
        if each == "total" and not is_blank(cell)
    }
    return Entry(player, counts, tuple(row.rough), factory, totals, tuple(row.remarks))
