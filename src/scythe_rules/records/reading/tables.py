"""A spreadsheet's rows, saved as CSV or TSV, turned into lines of the notation."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice, tee
from typing import Literal

import attrs

from ...notation import limits
from ...notation.turns import ACTIONS
from ...notation.vocabulary import FILLER, parts_of, phrases, quoted, tidy
from ...notation.words import FACTIONS
from ..syntax import NOT_READ, SHEET_ERROR
from .frames import WHEN
from .parse_lines import CLEAN_TURN, FACT_LINES, KEYWORDS, begins_game, head_before_colon

SEPARATORS = ",;\t|"
#: A cell of the rounds: `3`, `Turn 3`, or `3.0` as a spreadsheet may save it.
_ROUND = re.compile(r"(?:[^\W\d]+ ?)?[0-9]+(?:[.,]0+)?(?:E\+0+)?[.)]?|")
#: Where a comment begins: at no failed formula such as `#REF!`, and not within `Jo#1234`.
_COMMENT = re.compile(rf"\s*(?!{SHEET_ERROR})(?:(?<!\w)#|#(?![0-9]))")
#: With or without quotes, and the separator after it.
_FIRST_CELL = re.compile(r'("(?:[^"]|"")*"|[^,;\t|"]*)([,;\t|]|$)')
_CLEAN_LINE = re.compile(CLEAN_TURN.pattern + "[A-Za-z0-9 ,;()=+?-]*")
_LINES_IN_A_CELL = 100
_DEEDS = frozenset({"(actions)", "move"})
_HEADS = frozenset({"(note)", "(occasion)", *KEYWORDS})
_HEAD_CELLS = frozenset((head,) for head in _HEADS - {"factory"})
#: A line's number and its text. Then, for a row, the columns that were not read; or True for a
#: turn as `dumps` writes it, which most lines are and no later step needs to look at.
Text = tuple[int, str, tuple[str, ...] | Literal[True] | None]


def cells_of(line: str, separator: str) -> list[str]:
    if separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    try:
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        row = line.split(separator)
    return [cell.strip() for cell in row]


@lru_cache(maxsize=256)
def meanings(cell: str) -> tuple[str, ...]:
    """A heading or name in words of the notation, with `!` for a word that is unknown."""
    parts = parts_of(tidy(cell))
    found = [phrases()[parts]] if parts in phrases() else [phrases().get((p,), "!") for p in parts]
    return tuple(word for word in found if word != FILLER)


@attrs.frozen
class _Columns:
    separator: str
    names: tuple[str, ...] = ("round", "faction", "actions")
    round: int | None = 0
    faction: int | None = 1
    actions: tuple[int, ...] = (2,)
    notes: tuple[int, ...] = ()

    def is_read(self, index: int) -> bool:
        return index in (self.round, self.faction, *self.actions)

    def written(self, line: str) -> list[str]:
        if _is_open(line, self.separator):
            line = "".join(line.rsplit('"', 1))  # A quote that is never closed is only a slip.
        is_bare = self.separator == "|" and line.count("|") == len(self.names) - 1
        return cells_of(f"|{line}|" if is_bare else line, self.separator)

    def cells(self, line: str) -> list[str]:
        """One for each column. A separator that was typed without quotes belongs to the actions."""
        cells, width = self.written(line), len(self.names)
        if len(cells) > width:
            last = self.actions[-1]
            end = last + 1 + len(cells) - width
            glue = " " if self.separator == "\t" else f"{self.separator} "
            cells[last:end] = [glue.join(filter(None, cells[last:end]))]
        return cells + [""] * (width - len(cells))

    def has_a_turn(self, cells: list[str]) -> bool:
        """Whether the cells are those of a turn, whatever the first of them is."""
        who = () if self.faction is None else meanings(cells[self.faction][:60])
        first_words = [word for at in self.actions for word in meanings(cells[at][:60])[:1]]
        return (len(who) == 1 and who[0] in FACTIONS) or any(x in ACTIONS for x in first_words)


def _column(names: list[tuple[str, ...]], *words: str) -> int | None:
    return next((names.index((word,)) for word in words if (word,) in names), None)


def _headings(line: str, given: Mapping[str, str]) -> _Columns | None:
    """The columns, if this line is the row that names them. `given` has meanings by heading."""
    if re.search(r":(?![\s\"*]*(?:[,;\t|]|$))", line) or not (given or _DEEDS & {*meanings(line)}):
        return None
    for separator in SEPARATORS:
        cells = [cell[:60] for cell in cells_of(line, separator)]
        names = [meanings(given.get(cell.casefold(), cell)) for cell in cells]
        turn, faction = _column(names, "round"), _column(names, "(faction)", "players")
        notes = [at for at, name in enumerate(names) if "(note)" in name]
        actions = [at for at, name in enumerate(names) if "(actions)" in name and at not in notes]
        actions = actions or [at for at, name in enumerate(names) if name == ("move",)]
        if actions and (turn, faction) != (None, None) and _column(names, *FACTIONS) is None:
            titles = tuple(quoted(cell) or str(at) for at, cell in enumerate(cells, 1))
            return _Columns(separator, titles, turn, faction, (*actions,), (*notes,))
    return None


def _unnamed_columns(line: str) -> _Columns | None:
    """Round, faction and actions in that order, if this row has that shape."""
    first = _FIRST_CELL.match(line.removeprefix("|"))
    if first and first[2]:
        cells = cells_of(line, first[2])
        name = meanings(cells[1][:60]) if len(cells) > 2 else ()
        if len(name) == 1 and name[0] in FACTIONS and _ROUND.fullmatch(tidy(cells[0])):
            return _Columns(first[2])
    return None


def _is_a_row(line: str, columns: _Columns) -> bool:
    """Headers, checks and turns in the notation may stand between the rows."""
    cells = columns.cells(line)
    first, is_whole = cells[0], len(columns.written(line)) >= len(cells)
    if columns.separator not in line.strip("|"):
        return False
    if not columns.is_read(0) and is_whole and columns.has_a_turn(cells):
        return 0 in columns.notes or head_before_colon(first)[:1] not in _HEAD_CELLS
    if _COMMENT.match(line) or meanings(first[:60])[:1] in _HEAD_CELLS:
        return False
    if ":" in re.sub(WHEN, "", first).rstrip(":"):
        return False
    if not (is_whole or columns.is_read(0) or columns.has_a_turn(cells)):
        return False
    is_numbered = columns.round is None or _ROUND.fullmatch(tidy(cells[columns.round]))
    return bool(is_numbered) or (is_whole and columns.has_a_turn(cells))


def _row(line: str, columns: _Columns) -> tuple[str, tuple[str, ...]]:
    """The row as a line of the notation, and the columns that were not read."""
    number, who, actions, remarks, unread = "", "", [], [], []
    cells, last = columns.cells(line), columns.actions[-1]
    # Where no other comma has a space after it, this one was typed within the actions.
    spills = f",{cells[last]}, " in f",{line}" and columns.separator == "," and cells[last]
    for index, cell in enumerate(cells):
        text, comment = [*_COMMENT.split(cell, 1), ""][:2]
        if index in columns.notes and not (spills and index == last + 1):
            comment = cell
        elif index == columns.round and _ROUND.fullmatch(tidy(text)):
            number = f"{digits[0]}." if (digits := re.search("[1-9][0-9]*", text)) else ""
        elif index == columns.faction and not re.search(SHEET_ERROR, text):
            who = text and f"{text.rstrip(':')}:"
        elif index in columns.actions and not re.search(SHEET_ERROR, text):
            actions.append(text)
        elif text:
            unread.append((columns.names[index], text))
        remarks.append(comment.strip())
    lost = ", ".join(f"{name} = {text}" for name, text in unread)
    comments = (", ".join(filter(None, remarks)), lost and f"{NOT_READ}: {lost}")
    parts = (number, who, "; ".join(filter(None, actions)), *(x and f" # {x}" for x in comments))
    return " ".join(filter(None, parts)), tuple(name for name, _ in unread)


def _names_a_header(cell: str, rest: str) -> bool:
    """Whether a first cell is a header's name and no more, as in `bonus,near-lakes`."""
    words = () if re.search("[0-9:(]", cell) else meanings(cell[:60])
    if words == ("factory",):
        return rest.lstrip('" ')[:1].isdigit()
    about = len(words) == 2 and words[0] in FACT_LINES and words[1] in (*FACTIONS, "board")
    return about or (len(words) == 1 and words[0] in _HEADS)


def _unwrapped(line: str) -> str:
    """A header line without the quotes and empty cells that a spreadsheet has added."""
    first = _FIRST_CELL.match(line)
    if first is None:
        return line
    head = first[1].strip('" ')
    in_cells = head.endswith(":") and first[2] != "\t"
    in_cells |= _names_a_header(head, line[first.end() :])
    if not line.startswith('"') and not (first[2] and (in_cells or '\t"' in line)):
        return line.rstrip(",;\t") if line.endswith((",,", ";;", "\t")) else line
    if first[2] == "\t" and ":" in line and '"' not in line:
        return line
    head, *rest = [cell for cell in cells_of(line, first[2] or ",") if cell] or [""]
    if rest and ":" not in head and in_cells:
        head += ":"
    glue = " " if head.endswith(":") else ", "
    return head + glue + ", ".join(rest) if rest else head


def _is_open(line: str, separator: str) -> bool:
    return line.count('"') % 2 == 1 and bool(re.search(rf'(^|{re.escape(separator)}) *"', line))


def _whole_row(line: str, columns: _Columns, ahead: Iterator[tuple[int, str]]) -> list[str]:
    """The lines of a row with a quoted cell, if that ends before another row begins."""
    taken = [line]
    for _, more in islice(ahead, _LINES_IN_A_CELL):
        cells = columns.cells(more.replace('"', ""))
        is_numbered = columns.round is not None and cells[columns.round].isdigit()
        has_a_turn = columns.has_a_turn(cells) and columns.actions[0]
        is_a_row = any(cells[1:]) if is_numbered else has_a_turn
        if is_a_row or CLEAN_TURN.match(more) or begins_game(more.lstrip('"')):
            break
        taken.append(more)
        if more.count('"') % 2:
            return taken
    return [line]


def as_notation(lines: Iterable[tuple[int, str]], meant: Mapping[str, str]) -> Iterator[Text]:
    """The same lines, with each row of a table rewritten. `meant` says what headings mean."""
    given = {x.strip().casefold(): "notes" if meant[x] == "ignore" else meant[x] for x in meant}
    columns: _Columns | None = None
    (source,) = tee(lines, 1)  # So that a copy can look ahead.
    for number, line in source:
        if _CLEAN_LINE.fullmatch(line):
            yield number, line, True
            continue
        line = line.strip("\ufeff\x1a")
        if not line or CLEAN_TURN.match(line) or len(line) > limits.LINE_LENGTH:
            yield number, line, None
            continue
        if _COMMENT.match(line) and not (columns and _is_a_row(line, columns)):
            yield number, line, None
        elif named := _headings(line[:400], given):
            columns = named
        elif not re.fullmatch(r'"?sep=\W*', line, re.IGNORECASE):
            shape = columns or _unnamed_columns(line)
            if shape and _is_open(line, shape.separator):
                whole = _whole_row(line, shape, tee(source)[1])
                line = "; ".join([line, *(more for _, more in islice(source, len(whole) - 1))])
            is_a_row = shape and len(line) <= limits.LINE_LENGTH and _is_a_row(line, shape)
            if shape := shape if is_a_row else _unnamed_columns(line):
                yield number, *_row(line, shape)
            else:
                yield number, _unwrapped(line), () if columns else None
