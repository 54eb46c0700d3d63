"""The row that names a sheet's columns, and which seat of which game each belongs to.

Two rules give the structure. A heading that repeats begins another game or seat, and a number in
a heading says which. They are seats if each has a player of its own, and otherwise games.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import product

import attrs

from ...errors import Reason
from ...notation.vocabulary import fold, quoted
from ...records.reading.tables import SEPARATORS, cells_of
from . import words
from .words import CHANGES, COUNTS, FIGURES, MARKS, SIDES, TOTALS, VAGUE, heading_of

#: The meaning that the organiser gives to a heading, or to a column by its number, as `#3`.
Named = Mapping[str, str]
#: The counts that a total is made of, each with any that may stand in for it.
_NEEDED = [("coins",), ("popularity", "tier"), ("stars",), ("territories",), ("resources", "pairs")]
_SCORES = (*TOTALS, "coins")
_SEVERAL = (None, *TOTALS, *MARKS, "game", "penalty", "adjustment", "opponent", "ignore")
_PLACES = {"winner": 1, "loser": 2, **{str(place): place for place in range(1, 8)}}


@attrs.define(eq=False)
class Column:
    index: int
    heading: str
    meaning: str | None
    words: str
    #: Three axes, on which it belongs to one game or seat. Empty for all of them.
    game: str = ""
    number: str = ""
    repeat: str = ""
    #: Of whoever is named under a heading such as "Winner" or "2nd".
    place: int | None = None

    @property
    def name(self) -> str:
        return quoted(self.heading) or f"#{self.index + 1}"

    def cell(self, row: Sequence[str]) -> str:
        return row[self.index] if self.index < len(row) else ""

    def flag(self, meaning: str) -> str:
        """What to type to give it a meaning."""
        is_plain = self.name == self.heading and not re.search(r'["$`!\\]', self.heading)
        name = self.heading if is_plain and self.words else f"#{self.index + 1}"
        return f'--column "{self.words if self.game and self.words else name}={meaning}"'

    def reason(self, key: str, meaning: str = "ignore", **facts: object) -> Reason:
        """A message that names it, and shows that flag."""
        return Reason(key, name=self.name, flag=self.flag(meaning), **facts)


@attrs.frozen(eq=False)
class Slot:
    """The columns of one player in one game."""

    #: Which of the games that stand side by side.
    game: str
    columns: Sequence[Column]
    #: Those that the other seats or games of the row have too.
    shared: Sequence[Column]

    def of(self, *meanings: str | None) -> list[Column]:
        return [each for each in self.columns if each.meaning in meanings]

    def lacking(self) -> list[str]:
        return [names[0] for names in _NEEDED if not self.of(*names)]

    def fault(self) -> Reason | None:
        for each in self.columns:
            if each.meaning not in _SEVERAL and each is not self.of(each.meaning)[0]:
                return each.reason("read/sheet-twice")
        needed = ["player"] * (not self.of("player", "faction"))
        needed += [] if self.of(*TOTALS) else self.lacking()
        wanted = needed + ["bonus"] * (not self.of("bonus", *TOTALS))
        known = {fold(each): each for name in wanted for each in words.spellings(f"heading-{name}")}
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
    fault: Reason | None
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
            axes = given.game or own.game, given.number or own.number
            return Column(index, cell, name, given.words if given.number else own.words, *axes)
    return Column(index, cell, *own)


def _settle_vague(columns: Sequence[Column]) -> None:
    meanings = {each.meaning for each in columns}
    for each in columns:
        # Leagues have tiers and bonuses of their own.
        if each.meaning in ("tier", "bonus", "influence") and not meanings & {"coins", "stars"}:
            each.meaning = None
        # A match's players may have swapped seats to take their combos.
        elif each.meaning == "tally" or (each.meaning == "player" and "on-combo" in meanings):
            each.meaning = "ignore"
    for vague, plain in VAGUE.items():
        found = [each for each in columns if each.meaning == vague]
        is_needed = not any(each.meaning in plain for each in columns)
        for each in found:
            each.meaning = plain[0] if is_needed and each.words == found[0].words else None


def _seat_by_outcome(columns: Sequence[Column]) -> None:
    """With a score for each, "Winner" and "Loser" name the players, as "1st" and "2nd" do."""
    sides = [each.number for each in columns if each.meaning in _SCORES]
    players = [each for each in columns if each.meaning == "player"]
    placed = [x for x in players if x.number in ("winner", "loser") or not x.words]
    marks = [x for x in columns if x.meaning in ("winner", "loser") and not x.number]
    by_repeat = len(sides) > 1 and not any(sides) and placed == players
    if len(placed + marks) > 1 and ("winner" in sides or by_repeat):
        for each in marks:
            each.meaning, each.words, each.number = "player", "", each.meaning or ""
    for each in placed + [each for each in marks if each.number]:
        each.place = _PLACES.get(each.number)
        each.number = "" if by_repeat else each.number


def _values(columns: Sequence[Column], axis: str) -> list[str]:
    """The games or seats that have a score on this axis. Any other number means nothing."""
    twins = defaultdict[str | None, set[str]](set)
    for each in columns:
        twins[each.meaning].add(getattr(each, axis))
    scores = [x for x in columns if x.meaning in _SCORES and len(twins[x.meaning]) > 1]
    found = [getattr(each, axis) for each in scores]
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
            elif each.meaning == "game" and has_twins:
                each.meaning = None  # "Game 1, Game 2" are no labels, and may be the scores.
    return values


def _repeats(columns: Sequence[Column]) -> list[str]:
    def key(column: Column) -> tuple[str, ...]:
        is_known = column.meaning not in (None, "opponent")
        return (column.words if is_known else column.heading), column.game, column.number

    counts, seen = Counter(map(key, columns)), Counter[tuple[str, ...]]()
    most = max((counts[key(x)] for x in columns if x.meaning in _SCORES), default=1)
    repeated = [each for each in columns if each.heading and counts[key(each)] == most]
    # In "Score, Bid, Score" the second is no further game.
    is_alone = len({each.meaning for each in repeated} - {None}) == 1
    if most == 1 or (is_alone and any(each.meaning in CHANGES for each in columns)):
        for each in columns:
            if any(each.heading == other.heading for other in columns[: each.index]):
                each.meaning, each.words = None, ""
        return []
    block = ""
    for each in columns[: repeated[-1].index + 1]:
        seen[key(each)] += 1
        each.repeat = block = str(seen[key(each)]) if each in repeated else block
    return [str(number + 1) for number in range(most)]


def _slot(columns: Sequence[Column], at: Mapping[str, str], seats: Sequence[str]) -> Slot:
    own, shared = [], []
    for each in columns:
        if any(getattr(each, axis) not in ("", value) for axis, value in at.items()):
            continue
        across = {axis for axis in at if not getattr(each, axis)}
        # A figure that is not one player's in one game cannot be scored.
        if across.difference(seats) and each.meaning in (*FIGURES, *MARKS, "rounds"):
            each = attrs.evolve(each, meaning=None if each.meaning in CHANGES else "ignore")
        elif across and each.meaning in (*FIGURES, "place"):
            each = attrs.evolve(each, meaning=None)
        own.append(each)
        shared += [each] if across else []
    return Slot(".".join(value for axis, value in at.items() if axis not in seats), own, shared)


def _layout(separator: str, columns: list[Column], titles: int) -> Layout:
    def varies(meaning: str, axis: str) -> bool:
        return len({getattr(x, axis) for x in columns if x.meaning == meaning}) > 1

    has_tally = any(each.meaning == "tally" for each in columns)
    _settle_vague(columns)
    _seat_by_outcome(columns)
    who = "player" if any(each.meaning == "player" for each in columns) else "faction"
    if who == "faction" and words.is_a_title(columns[0].heading):
        # A game's title may stand in the corner, above its players.
        columns[0] = Column(0, columns[0].heading, "player", "")
    for each in () if varies(who, "number") else columns:
        each.game, each.number = each.game or each.number, ""
    values = {axis: _values(columns, axis) for axis in ("game", "number")}
    values = {axis: x for axis, x in (values | {"repeat": _repeats(columns)}).items() if x}
    are_tables = 1 < titles == len(values.get("repeat", ())) or varies("game", "repeat")
    seats = [x for x in ("number", "repeat")[: 2 - are_tables] if x in values and varies(who, x)]
    places = (dict(zip(values, each, strict=True)) for each in product(*values.values()))
    slots = [_slot(columns, at, seats) for at in places]
    slots = [each for each in slots if each.of(*_SCORES)] or slots[:1]
    is_joined = any(each.meaning for each in slots[0].shared)
    is_divided = not is_joined and any(each.repeat and not each.heading for each in columns)
    of_a_game = slots[0].of("game", "faction", "stars", "winner", "bid")
    return Layout(
        separator,
        len(columns),
        slots,
        fault=next(filter(None, (slot.fault() for slot in slots)), None),
        has_seats=bool(seats),
        has_gaps="repeat" in seats and (is_divided or titles > 1),
        is_summary=has_tally and not values and not of_a_game,
    )


def _are_headings(columns: Sequence[Column]) -> bool:
    known = [each.meaning for each in columns if each.meaning]
    if 2 * sum(bool(re.fullmatch(r"[-+$]?[\d.,]+", x.heading)) for x in columns) >= len(known):
        return False
    if {*known} & {*TOTALS, "points"}:
        return len({*known}) >= 3 or bool({*known} & {"player", "name", "on-combo", "faction"})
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
