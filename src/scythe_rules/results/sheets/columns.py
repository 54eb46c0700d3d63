"""The row that names a sheet's columns, and which seat of which game each belongs to.

Two rules give the structure. A heading that repeats begins another game or seat, and a number in
a heading says which. They are seats if each has a player of its own, and otherwise games.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import product

import attrs

from ...errors import Reason
from ...notation.vocabulary import fold, quoted
from ...records.reading.tables import SEPARATORS, cells_of
from .words import CHANGES, COUNTS, FIGURES, MARKS, SIDES, TOTALS, VAGUE, heading_of, spellings

#: The meaning that the organiser gives to a heading, or to a column by its number, as `#3`.
Named = Mapping[str, str]
#: The counts that a total is made of, each with the one that may stand in for it.
_NEEDED = {
    "coins": "coins",
    "popularity": "tier",
    "stars": "stars",
    "territories": "territories",
    "resources": "pairs",
}
_SCORES = (*TOTALS, "coins")
_AXES = ("game", "number", "repeat")
_SEVERAL = (None, *TOTALS, *MARKS, "game", "penalty", "adjustment", "opponent", "ignore")


@attrs.define(eq=False)
class Column:
    index: int
    heading: str
    meaning: str | None
    words: str
    #: Which game or seat it belongs to, on each of `_AXES`. Empty for all of them.
    game: str = ""
    number: str = ""
    repeat: str = ""

    @property
    def name(self) -> str:
        return quoted(self.heading) or f"#{self.index + 1}"

    def flag(self, meaning: str) -> str:
        """What to type to give it a meaning."""
        is_plain = self.name == self.heading and not re.search(r'["$`!\\]', self.heading)
        name = self.heading if is_plain and self.words else f"#{self.index + 1}"
        return f'--column "{self.words if self.game and self.words else name}={meaning}"'


@attrs.frozen(eq=False)
class Slot:
    """The columns of one player in one game."""

    #: Which of the games that stand side by side.
    game: str
    columns: Sequence[Column]
    #: Those that the other seats or games of the row have too.
    shared: frozenset[Column]

    def of(self, *meanings: str | None) -> list[Column]:
        return [each for each in self.columns if each.meaning in meanings]

    def lacking(self) -> list[str]:
        return [name for name, other in _NEEDED.items() if not self.of(name, other)]

    def fault(self) -> Reason | None:
        seen = set()
        for each in self.columns:
            if each.meaning in seen and each.meaning not in _SEVERAL:
                return Reason("read/sheet-twice", name=each.name, flag=each.flag("ignore"))
            seen.add(each.meaning)
        needed = ["player"] * (not self.of("player", "faction"))
        needed += [] if self.of(*TOTALS) else self.lacking()
        wanted = needed + ["bonus"] * (not self.of("bonus", *TOTALS))
        known = {fold(each): each for name in wanted for each in spellings(f"heading-{name}")}
        for each in self.of(None):
            if close := get_close_matches(each.words, known, cutoff=0.8):
                return Reason("read/misspelt", word=each.name, guess=known[close[0]])
        if needed:
            return Reason("read/column", name=Reason(f"column-{needed[0]}"), meaning=needed[0])
        return None


@attrs.frozen(eq=False)
class Layout:
    separator: str
    width: int
    slots: Sequence[Slot]
    #: Whether each row holds whole games, and not one player of each.
    has_seats: bool
    #: Whether the seats stand apart, as tables do that only lie side by side.
    has_gaps: bool
    #: Whether its rows sum up many games, and are none themselves.
    is_summary: bool


def _column(index: int, cell: str, named: Named) -> Column:
    own = heading_of(cell)
    for key, meaning in named.items():
        is_general = own.words and heading_of(key)[1:] == (own.words, "", "")
        if is_general or fold(key) in (fold(cell), f"#{index + 1}"):
            given = heading_of(meaning)
            name = VAGUE.get(given.meaning or "", [given.meaning])[0]
            words = given.words if given.number else own.words
            return Column(index, cell, name, words, given.game or own.game, given.number or own[3])
    return Column(index, cell, *own)


def _settle_vague(columns: Sequence[Column]) -> None:
    meanings = {each.meaning for each in columns}
    for vague, plain in VAGUE.items():
        found = [each for each in columns if each.meaning == vague]
        for each in found:
            is_needed = meanings.isdisjoint(plain) and each.words == found[0].words
            each.meaning = plain[0] if is_needed else None
    for each in columns:
        # Leagues have tiers and bonuses of their own.
        if each.meaning in ("tier", "bonus", "influence") and not meanings & {"coins", "stars"}:
            each.meaning = None
        elif each.meaning == "tally":
            each.meaning = "ignore"


def _by_outcome(columns: Sequence[Column]) -> Iterator[Column]:
    """Beside "Winner score", the column "Winner" both names that player and marks the win."""
    sides = {each.number for each in columns if each.meaning in _SCORES}
    if sides >= {"winner", "loser"}:
        for each in columns:
            if each.meaning in ("winner", "loser") and not each.number:
                yield attrs.evolve(each, meaning="player", number=each.meaning)
            elif each.meaning == "player" and each.number == "winner":
                yield attrs.evolve(each, meaning="winner", number="")


def _values(columns: Sequence[Column], axis: str) -> list[str]:
    """The games or seats that have a score on this axis. Any other number means nothing."""
    twins = defaultdict[str | None, set[str]](set)
    for each in columns:
        twins[each.meaning].add(getattr(each, axis))
    found = [
        getattr(x, axis) for x in columns if x.meaning in _SCORES and len(twins[x.meaning]) > 1
    ]
    # "Score, Score 2": the first goes without its number.
    first = "1" if "" in found and "2" in found and "1" not in found else ""
    values = [each for each in dict.fromkeys(value or first for value in found) if each]
    values = values if len(values) > 1 else []
    for each in columns:
        value, has_twins = getattr(each, axis), len(twins[each.meaning]) > 1
        if first and not value and each.meaning and "2" in twins[each.meaning]:
            setattr(each, axis, first)
        elif value and value not in values:
            setattr(each, axis, "")
            if each.meaning != "opponent" and (value in SIDES or (values and has_twins)):
                each.meaning = each.meaning and "ignore"
    return values


def _repeats(columns: Sequence[Column]) -> list[str]:
    def key(column: Column) -> tuple[str, ...]:
        is_known = column.meaning not in (None, "opponent")
        return (column.words if is_known else column.heading), column.game, column.number

    counts, seen = Counter(map(key, columns)), Counter[tuple[str, ...]]()
    most = max((counts[key(x)] for x in columns if x.meaning in _SCORES), default=1)
    # In "Score, Bid, Score" the second is no further game.
    repeated = {each.meaning for each in columns if counts[key(each)] == most} - {None}
    if most == 1 or (len(repeated) == 1 and any(each.meaning in CHANGES for each in columns)):
        for at, each in enumerate(columns):
            if any(each.heading == x.heading and each.index != x.index for x in columns[:at]):
                each.meaning, each.words = None, ""
        return []
    last = max(x.index for x in columns if x.heading and counts[key(x)] == most)
    block = ""
    for each in columns:
        seen[key(each)] += 1
        if each.heading and counts[key(each)] == most:
            block = str(seen[key(each)])
        each.repeat = block if each.index <= last else ""
    return [str(number + 1) for number in range(most)]


def _slot(columns: Sequence[Column], at: Mapping[str, str], seats: Sequence[str]) -> Slot:
    own, shared = [], set()
    for each in columns:
        if any(getattr(each, axis) not in ("", value) for axis, value in at.items()):
            continue
        across = {axis in seats for axis in at if not getattr(each, axis)}
        # A figure that is not one player's in one game cannot be scored.
        if False in across and each.meaning in (*FIGURES, *MARKS, "rounds"):
            each = attrs.evolve(each, meaning=None if each.meaning in CHANGES else "ignore")
        elif across and each.meaning in (*FIGURES, "place"):
            each = attrs.evolve(each, meaning=None)
        own.append(each)
        shared |= {each} if across else set()
    game = ".".join(value for axis, value in at.items() if axis not in seats)
    return Slot(game, own, frozenset(shared))


def _layout(separator: str, columns: list[Column], titles: int) -> Layout:
    def varies(meaning: str, axis: str) -> bool:
        return len({getattr(x, axis) for x in columns if x.meaning == meaning}) > 1

    def who() -> str:
        return "player" if any(each.meaning == "player" for each in columns) else "faction"

    width, has_tally = len(columns), any(each.meaning == "tally" for each in columns)
    _settle_vague(columns)
    columns += list(_by_outcome(columns))
    if not varies(who(), "number"):
        for each in columns:
            each.game, each.number = each.game or each.number, ""
    values = {axis: _values(columns, axis) for axis in _AXES[:2]} | {"repeat": _repeats(columns)}
    values = {axis: found for axis, found in values.items() if found}
    are_tables = 1 < titles == len(values.get("repeat", ())) or varies("game", "repeat")
    seats = [x for x in _AXES[1 : 2 if are_tables else 3] if x in values and varies(who(), x)]
    places = (dict(zip(values, each, strict=True)) for each in product(*values.values()))
    slots = [_slot(columns, at, seats) for at in places]
    slots = [each for each in slots if each.of(*_SCORES)] or slots[:1]
    has_gaps = any(x.repeat and not x.heading for x in columns)
    has_gaps &= not any(each.meaning for each in slots[0].shared)
    has_gaps = "repeat" in seats and (has_gaps or titles > 1)
    of_a_game = ("game", "faction", "stars", "winner", "bid")
    is_summary = has_tally and not values and not slots[0].of(*of_a_game)
    return Layout(separator, width, slots, bool(seats), has_gaps, is_summary)


def _are_headings(columns: Sequence[Column]) -> bool:
    known = [each.meaning for each in columns if each.meaning]
    if 2 * sum(bool(re.fullmatch(r"[-+$]?[\d.,]+", x.heading)) for x in columns) >= len(known):
        return False
    if {*known} & {*TOTALS, "points"}:
        return len({*known}) >= 3 or bool({*known} & {"player", "name", "faction"})
    return len({*known}) >= 3 and len({*known} & {*COUNTS}) >= 2


def layout_of(row: str, named: Named, titles: int = 0) -> Layout | None:
    """The layout, if this row names players and their figures. `titles` of games are above it."""
    for separator in (each for each in SEPARATORS if each in row):
        cells = cells_of(row, separator)
        # By number, any row could be named.
        if _are_headings([_column(-1, cell, named) for cell in cells]):
            columns = [_column(index, cell, named) for index, cell in enumerate(cells)]
            return _layout(separator, columns, titles)
    return None
