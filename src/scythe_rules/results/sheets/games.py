"""The games of a score sheet. Each cell is scored, checked, refused or remarked on."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

import attrs

from ...components.names import Faction, Mat
from ...errors import IllegalSetup, Reason
from ...languages import codes, language
from ...modules.vesna import VESNA
from ...notation import limits
from ...notation.faults import UnreadableRecord, unreadable
from ...notation.vocabulary import fold, quoted
from ...notation.words import FACTIONS, MATS
from ...records.reading.decoding import lines_of
from ...records.reading.parse_lines import begins_game
from ...records.reading.tables import meanings
from ...rules.ranking import Score
from . import marks
from .columns import Column, Named, layout_of
from .counts import check_last, ranked
from .entries import Entry, Reading, is_open
from .rows import A_FIGURE, rows_of
from .seating import Seats, tables_of
from .seats import Seat, Sheet
from .words import CHANGES, COUNTS, TOTALS, mentions, number_in, says

_LINES_QUOTED = 5


class Player(NamedTuple):
    """Somebody's result in a game. On a sheet, the score's `faction` is the name as written."""

    person: str | None
    faction: Faction | None
    mat: Mat | None
    score: Score


@attrs.frozen
class SheetGame:
    """One game of a sheet. With a fault, or without totals, it has no players."""

    label: str
    #: In a workbook of several. Lines count from the top of the tab.
    tab: str
    #: That of its fault, or else of its first row.
    line: int
    #: In ranking order.
    players: tuple[Player, ...] = ()
    fault: UnreadableRecord | None = None
    #: Where the sheet contradicts itself.
    wrong: tuple[Reason, ...] = ()
    #: What was not understood, and may change the result.
    doubts: tuple[Reason, ...] = ()
    #: What was passed over or assumed.
    remarks: tuple[Reason, ...] = ()
    #: If not, only the totals, bids and adjustments of the scores mean anything.
    has_counts: bool = False
    #: Whether the sheet itself says who won.
    is_marked: bool = False
    rounds: int | None = None

    @property
    def scores(self) -> tuple[Score, ...]:
        return tuple(each.score for each in self.players)

    @property
    def verdict(self) -> Literal["legal", "unverified", "illegal", "unreadable"]:
        if self.fault:
            return "unreadable"
        return "illegal" if self.wrong else "unverified" if self.doubts else "legal"

    def why_not_legal(self, lang: str) -> str:
        fault = [f"{self.fault.message_in(lang)}.".replace("?.", "?")] if self.fault else []
        ways = (x for x in self.remarks if self.wrong and x.key in ("sheet-before", "sheet-after"))
        return " ".join([*fault, *(x.text(lang) for x in (*self.wrong, *ways, *self.doubts))])


def place_in(file: str, tab: str, line: int | None) -> str:
    return file + (f"[{tab}]" if tab else "") + (f":{line}" if line else "")


def _entries(seats: Seats, reading: Reading) -> list[Entry]:
    entries: list[Entry] = []
    for seat, resigned in zip(seats, marks.forfeits(seats), strict=True):
        try:
            taken = [name for each in entries for name in (each.faction, each.mat) if name]
            entries.append(entry := Entry(seat, reading, resigned))
            check_last([each.counts for each in entries])
            if sum(says(each.seat.given("factory"), "yes") for each in entries) > 1:
                raise unreadable("sheet-factory")
            if twice := [name for name in (entry.faction, entry.mat) if name in taken]:
                raise IllegalSetup(Reason("setup.players/twice", name=twice[0]))
        except (UnreadableRecord, IllegalSetup) as error:
            raise UnreadableRecord(error.reason, seat.line) from None
    return entries


def _wrong_totals(entries: Sequence[Entry]) -> Iterator[Reason]:
    """A column gives all totals after the bids, or all before them. The better fit counts."""
    columns = defaultdict[int, defaultdict[int, list[Reason]]](lambda: defaultdict(list))
    for entry in entries:
        for column, written in entry.totals.items():
            ways = columns[entry.seat.slot.of(*TOTALS).index(column)]
            facts = {"name": column.name, "player": quoted(entry.seat.name), "written": written}
            for way, total in enumerate(entry.may_hold(column, entry.counts)):
                ways[way] += [Reason("sheet-total", total=total, **facts)] * (total != written)
    for ways in columns.values():
        yield from min(ways.values(), key=len)


def _read(seats: Seats, totals: Reading) -> tuple[Reading, list[Entry]]:
    """From counts if all have them, unless only a pad of coins would make the sheet's totals."""
    is_totalled = all(seat.given(*TOTALS) for seat in seats)
    if any(x.slot.lacking() or (is_totalled and not x.given(*COUNTS)) for x in seats):
        return totals, _entries(seats, totals)
    readings: list[Reading] = ["counts", "pad"]
    for reading in readings if is_totalled else ():
        with suppress(UnreadableRecord):
            if not any(_wrong_totals(entries := _entries(seats, reading))):
                return reading, entries
    return "counts", _entries(seats, "counts")


def _not_understood(seats: Seats, reading: Reading) -> Iterator[Reason]:
    """Numbers that the totals do not show to be harmless, and talk of a forfeit."""
    checked = 1 if reading in ("counts", "pad") else 2
    is_net = all(seat.given("net") for seat in seats)
    is_checked = all(len(x.filled(*TOTALS)) >= checked and x.given("total", "final") for x in seats)
    found = {x.name: x for seat in seats for x, cell in seat.filled(None) if number_in(cell)}
    for column in found.values():
        # A total that agrees may still stand before a bid.
        if not is_net and (not is_checked or mentions(column.heading, CHANGES)):
            yield column.reason("sheet-numbers")
    for column in {x: None for seat in seats for x, y in seat.filled(None) if says(y, "forfeit")}:
        yield column.reason("sheet-forfeits", "resigned")


def _passed_over(seats: Seats, lines: Sequence[tuple[str, str]]) -> Iterator[Reason]:
    absent = (each.name for each in seats if each.is_absent and each.name)
    yield from (Reason("sheet-absent", player=quoted(name)) for name in absent)
    idle = (None, "ignore", *(COUNTS if seats[0].slot.lacking() else ()))
    if unused := {x.name: None for seat in seats for x, _ in seat.filled(*idle)}:
        yield Reason("sheet-columns", names=tuple(unused))
    yield from (Reason("sheet-line", line=x, text=text) for x, text in lines[:_LINES_QUOTED])
    if further := lines[_LINES_QUOTED:]:
        yield Reason("sheet-lines", count=len(further), line=further[-1][0])


@cache
def _namesakes() -> dict[str, Faction]:
    """Only by their own names, since Anna and Connor are names of players as of characters."""
    return {fold(language(x).format_field(y, "")): y for x in codes() for y in Faction.every()}


def _players(entries: Sequence[Entry], scores: Sequence[Score]) -> Iterator[Player]:
    namesakes = [_namesakes().get(fold(each.seat.name)) for each in entries]
    for entry, faction, score in zip(entries, namesakes, scores, strict=True):
        # People are called Vesna too.
        if faction and (faction is not VESNA or all(namesakes)):
            yield Player(None, entry.faction or faction, entry.mat, score)
        else:
            yield Player(entry.seat.person or None, entry.faction, entry.mat, score)


def _scored(game: SheetGame, seats: Seats, totals: Reading) -> SheetGame:
    reading, entries = _read(seats, totals)
    by_name = {each.faction: each for each in ranked({x.counts: x.rough for x in entries})}
    marked = list(marks.marks_of(seats))
    scores = marks.placed(seats, [by_name[each.name] for each in seats], marked)
    is_marked = any(1 in places for _, places in marked)
    wrong = (*_wrong_totals(entries), *islice(marks.contradictions(scores, marked), 1))
    remarks = [*dict.fromkeys(remark for each in entries for remark in each.remarks), *game.remarks]
    if len({each.place for each in scores}) < len(seats) and not is_marked:
        remarks.append(Reason("score-tie"))
    # A winner that is marked settles every doubt, unless the marks themselves are wrong.
    doubts = (*game.doubts, *_not_understood(seats, reading)) if wrong or not is_marked else ()
    rounds = max(number_in(each.given("rounds")) or 0 for each in seats)
    return attrs.evolve(
        game,
        players=tuple(sorted(_players(entries, scores), key=lambda each: each.score.place)),
        wrong=wrong,
        doubts=doubts,
        remarks=tuple(remarks),
        has_counts=reading == "counts",
        is_marked=is_marked,
        rounds=int(rounds) if rounds > 0 else None,
    )


def _game(game: SheetGame, seats: Seats, totals: Reading) -> SheetGame:
    seats = [each for each in seats if not each.is_absent]
    if not any(each.fault or each.has_figures for each in seats):
        return attrs.evolve(game, wrong=(Reason("sheet-no-totals"),))
    try:
        return _scored(game, seats, totals)
    except UnreadableRecord as error:
        return attrs.evolve(game, fault=error, line=error.line or game.line)


def _winners(game: SheetGame) -> set[str]:
    return {each.faction for each in game.scores if each.place == 1}


def _doubted(game: SheetGame, doubt: Reason) -> SheetGame:
    return attrs.evolve(game, doubts=(*game.doubts, doubt))


def _either_way(seat: Seat, before: list[SheetGame], after: list[SheetGame]) -> list[SheetGame]:
    """Totals that may be before the bids or after them are taken as the marked winners show."""
    misfits = [sum(bool(game.wrong) for game in games) for games in (before, after)]
    if misfits[0] != misfits[1]:
        return before if misfits[0] < misfits[1] else after
    (column,) = seat.slot.of(*TOTALS)
    doubt = Reason("sheet-open", name=column.name, raw=column.flag("raw"), net=column.flag("net"))
    return [
        game if _winners(game) == _winners(other) else _doubted(game, doubt)
        for game, other in zip(before, after, strict=True)
    ]


def _is_bare(seat: Seat) -> bool:
    """Whether its table is only names and totals, as a league's standings are too."""
    has = seat.slot.of
    is_plain = len(seat.layout.slots) == 1 and not (has("player") and has("faction"))
    return is_plain and seat.label == seat.tab and not has("winner", *COUNTS, *CHANGES)


def sheet_games(text: str, named: Named | None = None) -> list[SheetGame]:
    """The games of a sheet, in the order in which they begin. A fault in one spoils no other.

    Raises:
        UnreadableRecord: If the text is no sheet, or has no player.
    """
    sheet = Sheet(rows_of(text, named or {}), named or {})
    if not (tables := tables_of(sheet.seats)):
        raise UnreadableRecord(Reason("setup.players", count=0))
    # A line that is passed over is named with the game above it, or else with the first.
    starts, lines = [seats[0].index for seats, _ in tables], defaultdict(list)
    for index, place, other in sheet.others:
        lines[max(bisect_left(starts, index) - 1, 0)].append((place, other))
    begun = []
    for at, (seats, doubts) in enumerate(tables):
        first, remarks = seats[0], tuple(_passed_over(seats, lines[at]))
        game = SheetGame(first.label, first.tab, first.line, doubts=tuple(doubts), remarks=remarks)
        begun.append((game, seats))
    games = [_game(*each, "before") for each in begun]
    if seat := next((seats[0] for _, seats in begun if is_open(seats[0].slot)), None):
        games = _either_way(seat, games, [_game(*each, "after") for each in begun])
    bare = [at for at, (_, seats) in enumerate(begun) if _is_bare(seats[0])]
    for at in bare if len(bare) < len(games) else ():
        games[at] = _doubted(games[at], Reason("sheet-standings"))
    return games


def _seats_players(line: str) -> bool:
    is_a_header = begins_game(line.lstrip('"')) and not A_FIGURE.search(line)
    words = meanings(line[:200]) if is_a_header else ()
    return any(x in FACTIONS for x in words) and (":" in line or any(x in MATS for x in words))


def _holds_turns(column: Column) -> bool:
    words = {*meanings(column.heading[:200])}
    return "!" not in words and bool(words & {"(actions)", "move"})


def is_sheet(text: str, named: Named | None = None) -> bool:
    """Whether it has a sheet's headings and not a record's players."""
    if any(_seats_players(line) for _, line in islice(lines_of(text), limits.ODD_LINES)):
        return False
    # A record's own table may keep track of coins and stars.
    rows = (row for _, row in islice(rows_of(text, named or {}), limits.ODD_LINES))
    layouts = filter(None, (layout_of(row, named or {}) for row in rows))
    return any(not any(map(_holds_turns, each.slots[0].of(None))) for each in layouts)
