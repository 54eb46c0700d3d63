"""The games of a score sheet. Each cell is scored, checked, refused or remarked on."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Literal

import attrs

from ...components.names import Faction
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
from . import marks, seating
from .columns import Named, layout_of
from .counts import check_last, ranked
from .entries import (
    Entry,
    Player,
    Reading,
    entry_of,
    is_absent,
    is_open,
    number_in,
    says,
    totals_of,
)
from .rows import A_FIGURE, rows_of
from .sideways import upright
from .tables import Line, Seat, seats_in
from .words import CHANGES, COUNTS, TOTALS, mentions

_LINES_QUOTED = 5
_READINGS = ("sheet-before", "sheet-after")


@attrs.frozen
class SheetGame:
    """One game of a sheet. With a fault, or without totals, it has no players and no scores.

    Attributes:
        label: What the sheet calls it, if anything.
        tab: Its tab, in a workbook of several. Lines count from the top of the tab.
        line: The line of its fault, or else of its first row.
        players: In the sheet's order. A score's `faction` is its player's name.
        remarks: What was passed over or assumed.
        wrong: Where the sheet contradicts itself.
        doubts: What was not understood, and may change the result.
        has_counts: If not, only the totals, bids and adjustments of the scores mean anything.
        is_marked: Whether the sheet itself says who won.
    """

    label: str
    tab: str
    line: int
    players: tuple[Player, ...] = ()
    scores: Sequence[Score] = ()
    remarks: tuple[Reason, ...] = ()
    fault: UnreadableRecord | None = None
    wrong: tuple[Reason, ...] = ()
    doubts: tuple[Reason, ...] = ()
    has_counts: bool = False
    is_marked: bool = False
    rounds: int | None = None

    def why_not_legal(self, lang: str) -> str:
        fault = [f"{self.fault.message_in(lang)}.".replace("?.", "?")] if self.fault else []
        readings = (x for x in self.remarks if self.wrong and x.key in _READINGS)
        return " ".join([*fault, *(x.text(lang) for x in (*self.wrong, *readings, *self.doubts))])

    @property
    def verdict(self) -> Literal["legal", "unverified", "illegal", "unreadable"]:
        """As that of a record."""
        if self.fault:
            return "unreadable"
        return "illegal" if self.wrong else "unverified" if self.doubts else "legal"


def place_in(file: str, tab: str, line: int | None) -> str:
    return file + (f"[{tab}]" if tab else "") + (f":{line}" if line else "")


def _check_pieces(entries: Sequence[Entry]) -> None:
    *others, last = entries
    if last.factory and any(each.factory for each in others):
        raise unreadable("sheet-factory")
    taken = {name for each in others for name in (each.player.faction, each.player.mat)}
    for name in (last.player.faction, last.player.mat):
        if name and name in taken:
            raise IllegalSetup(Reason("setup.players/twice", name=name))


def _entries(seats: Sequence[Seat], reading: Reading) -> list[Entry]:
    entries = []
    for seat, resigned in zip(seats, marks.forfeits(seats), strict=True):
        try:
            entries.append(entry_of(seat, reading, resigned))
            check_last([each.counts for each in entries])
            _check_pieces(entries)
        except (UnreadableRecord, IllegalSetup) as error:
            raise UnreadableRecord(error.reason, seat.line) from None
    return entries


def _wrong_totals(seats: Sequence[Seat], entries: Sequence[Entry]) -> Iterator[Reason]:
    """A column gives all totals after the bids, or all before them. The better fit counts."""
    columns = defaultdict[int, list[list[Reason | None]]](list)
    for seat, entry in zip(seats, entries, strict=True):
        for column, written in entry.totals.items():
            facts = {"name": column.name, "player": quoted(seat.name), "written": written}
            columns[seat.slot.of(*TOTALS).index(column)].append(
                [
                    None if total == written else Reason("sheet-total", total=total, **facts)
                    for total in totals_of(entry.counts, column, seat.slot)
                ]
            )
    for cells in columns.values():
        yield from min(([*filter(None, way)] for way in zip(*cells, strict=False)), key=len)


def _read(seats: Sequence[Seat], totals: Reading) -> tuple[Reading, list[Entry]]:
    """From counts if all have them, unless only a pad of coins would make the sheet's totals."""
    is_totalled = all(seat.given(*TOTALS) for seat in seats)
    if any(x.slot.lacking() or (is_totalled and not x.given(*COUNTS)) for x in seats):
        return totals, _entries(seats, totals)
    readings: list[Reading] = ["counts", "pad"]
    for reading in readings if is_totalled else ():
        with suppress(UnreadableRecord):
            if not any(_wrong_totals(seats, entries := _entries(seats, reading))):
                return reading, entries
    return "counts", _entries(seats, "counts")


def _unknown_numbers(seats: Sequence[Seat], reading: Reading) -> Iterator[Reason]:
    """Those that the totals do not show to be harmless. One may stand before a bid, though."""
    checked = 1 if reading in ("counts", "pad") else 2
    is_net = all(seat.given("net") for seat in seats)
    is_checked = all(len(x.filled(*TOTALS)) >= checked and x.given("total", "final") for x in seats)
    found = {x.name: x for seat in seats for x, cell in seat.filled(None) if number_in(cell)}
    for name, column in found.items():
        if not is_net and (not is_checked or mentions(column.heading, CHANGES)):
            yield Reason("sheet-numbers", name=name, flag=column.flag("ignore"))


def _passed_over(seats: Sequence[Seat], lines: Sequence[Line]) -> Iterator[Reason]:
    for seat in seats:
        if is_absent(seat) and seat.name:
            yield Reason("sheet-absent", player=quoted(seat.name))
    idle = (None, "ignore", *(COUNTS if seats[0].slot.lacking() else ()))
    if unused := {x.name: None for seat in seats for x, _ in seat.filled(*idle)}:
        yield Reason("sheet-columns", names=tuple(unused))
    for line in lines[:_LINES_QUOTED]:
        yield Reason("sheet-line", line=line.place, text=line.text)
    if further := lines[_LINES_QUOTED:]:
        yield Reason("sheet-lines", count=len(further), line=further[-1].place)


@cache
def _namesakes() -> dict[str, Faction]:
    """Only by their own names, since Anna and Connor are names of players as of characters."""
    return {fold(language(x).format_field(y, "")): y for x in codes() for y in Faction.every()}


def _players(entries: Sequence[Entry]) -> Iterator[Player]:
    namesakes = [_namesakes().get(fold(each.player.name)) for each in entries]
    for player, faction in zip((each.player for each in entries), namesakes, strict=True):
        # People are called Vesna too.
        if faction and (faction is not VESNA or all(namesakes)):
            yield attrs.evolve(player, faction=player.faction or faction, is_person=False)
        else:
            yield player


def _scored(game: SheetGame, seats: Sequence[Seat], totals: Reading) -> SheetGame:
    reading, entries = _read(seats, totals)
    by_name = {each.faction: each for each in ranked({x.counts: x.rough for x in entries})}
    marked = list(marks.marks_of(seats))
    scores = marks.placed([by_name[x.name] for x in seats], [x.has_half for x in entries], marked)
    is_marked = any(1 in places for _, places in marked)
    assumed = dict.fromkeys(remark for each in entries for remark in each.remarks)
    tie = [Reason("score-tie")] * (len({x.place for x in scores}) < len(scores) and not is_marked)
    rounds = number_in(seats[0].given("rounds"))
    return attrs.evolve(
        game,
        players=tuple(_players(entries)),
        scores=tuple(sorted(scores, key=lambda each: each.place)),
        remarks=(*assumed, *game.remarks, *tie),
        wrong=(*_wrong_totals(seats, entries), *islice(marks.contradictions(scores, marked), 1)),
        doubts=() if is_marked else (*game.doubts, *_unknown_numbers(seats, reading)),
        has_counts=reading == "counts",
        is_marked=is_marked,
        rounds=int(rounds) if rounds and rounds > 0 else None,
    )


def _game(named: Sequence[Seat], lines: Sequence[Line], totals: Reading) -> SheetGame:
    seats = [each for each in named if not is_absent(each)]
    first, doubts = (seats or named)[0], tuple(seating.doubts(seats)) if seats else ()
    remarks = tuple(_passed_over(named, lines))
    game = SheetGame(first.label, first.table.tab, first.line, remarks=remarks, doubts=doubts)
    # Formulas make zeros of a game that is yet to be played.
    figures = (number_in(cell) for each in seats for _, cell in each.filled(*TOTALS, *COUNTS))
    if not any(each.fault for each in seats) and all(each == 0 for each in figures):
        return attrs.evolve(game, wrong=(Reason("sheet-no-totals"),))
    try:
        game = _scored(game, seats, totals)
    except UnreadableRecord as error:
        return attrs.evolve(game, fault=error, line=error.line or game.line)
    # A winner that is marked settles who played together, unless the marks themselves are wrong.
    return attrs.evolve(game, doubts=doubts) if game.wrong and game.is_marked else game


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


def _was_played(seat: Seat) -> bool:
    return not is_absent(seat) or not says("no", seat.given("winner", "place") or "no")


def _is_bare(seat: Seat) -> bool:
    """Whether its table is only names and totals, as a league's standings are too."""
    table, has = seat.table, seat.slot.of
    is_plain = len(table.layout.slots) == 1 and not (has("player") and has("faction"))
    return is_plain and seat.label == table.tab and not has("winner", *COUNTS, *CHANGES)


def _rows(text: str, named: Named) -> Iterator[tuple[int, str]]:
    return upright(rows_of(lines_of(text)), named)


def sheet_games(text: str, named: Named | None = None) -> list[SheetGame]:
    """The games of a sheet, in the order in which they begin. A fault in one spoils no other.

    Raises:
        UnreadableRecord: If the text is no sheet, or has no player.
    """
    labelled = defaultdict[Hashable, list[Seat]](list)
    found = list(seats_in(_rows(text, named or {}), named or {}))
    for each in found:
        if isinstance(each, Seat):
            labelled[each.game].append(each)
    tables = [seats for each in labelled.values() for seats in seating.games_of(each)]
    tables = [seats for seats in tables if any(map(_was_played, seats))]
    if not tables:
        raise UnreadableRecord(Reason("setup.players", count=0))
    # A line that is passed over is named with the game above it, or else with the first.
    lines: list[list[Line]] = [[] for _ in tables]
    numbers, at = {seat: at for at, seats in enumerate(tables) for seat in seats}, 0
    for each in found:
        if isinstance(each, Seat):
            at = numbers.get(each, at)
        else:
            lines[at].append(each)
    games = [_game(*each, "before") for each in zip(tables, lines, strict=True)]
    if seat := next((seats[0] for seats in tables if is_open(seats[0].slot)), None):
        others = [_game(*each, "after") for each in zip(tables, lines, strict=True)]
        games = _either_way(seat, games, others)
    bare = [at for at, seats in enumerate(tables) if _is_bare(seats[0])]
    for at in bare if len(bare) < len(games) else ():
        games[at] = _doubted(games[at], Reason("sheet-standings"))
    return games


def _seats_players(line: str) -> bool:
    is_a_header = begins_game(line.lstrip('"')) and not A_FIGURE.search(line)
    words = meanings(line[:200]) if is_a_header else ()
    return any(x in FACTIONS for x in words) and (":" in line or any(x in MATS for x in words))


def is_sheet(text: str, named: Named | None = None) -> bool:
    """Whether it has a sheet's headings and not a record's players."""
    if any(_seats_players(line) for _, line in islice(lines_of(text), limits.ODD_LINES)):
        return False
    # A record's own table may keep track of coins and stars.
    rows = (row for _, row in islice(_rows(text, named or {}), limits.ODD_LINES))
    others = (row for row in rows if not {"(actions)", "move"} & {*meanings(row[:200])})
    return any(layout_of(row, named or {}) for row in others)
