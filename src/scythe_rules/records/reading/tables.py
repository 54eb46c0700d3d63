"""A spreadsheet's rows, saved as CSV or TSV, turned into lines of the notation."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

import attrs

from ...notation import limits
from ...notation.turns import ACTIONS
from ...notation.vocabulary import FILLER, parts_of, phrases, quoted, tidy
from ...notation.words import FACTIONS
from .content import WHEN, holds_play, looks_like_actions
from .parse_lines import CLEAN_LINE, CLEAN_TURN, KEYWORDS, begins_game, head_before_colon

SEPARATORS = ",;\t|"
#: A formula that failed, such as #REF!. Its row must not pass for a comment.
_BROKEN_CELL = r"#(?:[A-Z/0]+[!?]|N/A)"
_ROUND = re.compile(rf"(?:[^\W\d]+ ?)?[0-9]+(?:[.,]0+)?(?:E\+0+)?[.)]?|{_BROKEN_CELL}|")
_COMMENT = re.compile(rf"\s*(?!{_BROKEN_CELL}[,;\t])#")
_FIRST_CELL = re.compile(r'("(?:[^"]|"")*"|[^,;\t|"]*)([,;\t|]|$)')
_DEEDS = frozenset({"(actions)", "move"})
_FACT_LINES = ("position", "check", "deal")
_HEADS = frozenset({"(note)", "(occasion)", *KEYWORDS})
_HEAD_CELLS = frozenset((head,) for head in _HEADS - {"factory"})


@attrs.frozen
class Row:
    """The mark of a line that was made from more than notation, and what else it had."""

    #: The columns whose cells became a comment, other than those of notes.
    ignored: tuple[str, ...] = ()
    #: One of them, if its cell has game content.
    play: str | None = None


#: A line's number and its text. Then True for a turn as `dumps` writes it, which most lines are:
#: each later step hands such a line on without looking at it.
Text = tuple[int, str, Row | Literal[True] | None]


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


def _is_for_notes(name: str) -> bool:
    return "(note)" in meanings(name[:60])


def _headings(line: str) -> _Columns | None:
    """The columns, if this line is the row that names them."""
    if re.search(r":(?![\s\"*]*(?:[,;\t|]|$))", line) or not _DEEDS & {*meanings(line[:400])}:
        return None
    for separator in SEPARATORS:
        cells = cells_of(line, separator)
        names = [meanings(cell[:60]) for cell in cells]

        def column(*words: str, names: list[tuple[str, ...]] = names) -> int | None:
            return next((names.index((word,)) for word in words if (word,) in names), None)

        turn, faction = column("round"), column("(faction)", "players")
        actions = [at for at, x in enumerate(names) if "(actions)" in x and "(note)" not in x]
        actions = actions or [at for at, name in enumerate(names) if name == ("move",)]
        if actions and (turn, faction) != (None, None) and not holds_play(line, surely=True):
            titles = tuple(quoted(cell) or str(at) for at, cell in enumerate(cells, 1))
            return _Columns(separator, titles, turn, faction, tuple(actions))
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
        return _is_for_notes(columns.names[0]) or head_before_colon(first)[:1] not in _HEAD_CELLS
    if _COMMENT.match(line) or meanings(first[:60])[:1] in _HEAD_CELLS:
        return False
    if ":" in re.sub(WHEN, "", first).rstrip(":"):
        return False
    if not (is_whole or columns.is_read(0)) and holds_play(first):
        return False
    is_numbered = columns.round is None or _ROUND.fullmatch(tidy(cells[columns.round]))
    return bool(is_numbered) or (is_whole and columns.has_a_turn(cells))


def _row(line: str, columns: _Columns) -> tuple[str, Row | None]:
    """The row as a line of the notation. A comment ends with its cell."""
    number, who, actions, remarks, ignored, play = "", "", [], [], [], None
    for index, cell in enumerate(columns.cells(line)):
        name = columns.names[index]
        text, _, comment = (part.strip() for part in cell.partition("#"))
        if index == columns.round and _ROUND.fullmatch(tidy(cell)):
            number = f"{digits[0]}." if (digits := re.search("[1-9][0-9]*", cell)) else ""
        elif index == columns.faction:
            who = text and f"{text.rstrip(':')}:"
            remarks.append(comment)
        elif index in columns.actions or (not _is_for_notes(name) and _is_an_action(text)):
            actions.append(text)
            remarks.append(comment)
        elif cell:
            remarks.append(cell)
            if not _is_for_notes(name):
                ignored.append(name)
                claim = f"{name}: " * (meanings(name)[:1] in _HEAD_CELLS)
                play = name if holds_play(claim + text) else play
    comment = ", ".join(filter(None, remarks))
    parts = (number, who, "; ".join(filter(None, actions)), comment and f" # {comment}")
    is_plain = not comment and columns.is_read(0) and ":" not in line
    return " ".join(filter(None, parts)), None if is_plain else Row(tuple(ignored), play)


def _is_an_action(cell: str) -> bool:
    """A column with a name of its own, such as "second", may hold the rest of the turn."""
    return meanings(cell[:60])[:1] in [(word,) for word in ACTIONS] and looks_like_actions(cell)


def _names_a_header(cell: str, rest: str) -> bool:
    """Whether a first cell is a header's name and no more, as in `bonus,near-lakes`."""
    words = () if re.search("[0-9:(]", cell) else meanings(cell[:60])
    if words == ("factory",):
        return rest.lstrip('" ')[:1].isdigit()
    about = len(words) == 2 and words[0] in _FACT_LINES and words[1] in (*FACTIONS, "board")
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


def _whole_row(
    line: str, columns: _Columns, source: Iterator[tuple[int, str]], back: deque[tuple[int, str]]
) -> str:
    """Take in the further lines of a quoted cell, if it ends before another row begins."""
    whole, taken = line, []
    while len(whole) <= limits.LINE_LENGTH:
        more = back.popleft() if back else next(source, None)
        if more is None:
            break
        taken.append(more)
        if _stands_alone(more[1], columns):
            break
        whole += f"; {more[1]}"
        if whole.count('"') % 2 == 0:
            return whole
    back.extendleft(reversed(taken))
    return line


def _stands_alone(line: str, columns: _Columns) -> bool:
    """Whether a line cannot be part of a cell."""
    if CLEAN_TURN.match(line) or begins_game(line.lstrip('"')):
        return True
    cells = columns.cells(line.replace('"', ""))
    is_numbered = columns.round is not None and cells[columns.round].isdigit()
    goes_on = columns.actions[0] == 0 and not is_numbered
    return (is_numbered and any(cells[1:])) or (columns.has_a_turn(cells) and not goes_on)


def as_notation(lines: Iterable[tuple[int, str]]) -> Iterator[Text]:
    """The same lines, with each row of a table rewritten. Other lines pass through."""
    columns: _Columns | None = None
    source, back = iter(lines), deque[tuple[int, str]]()
    while entry := (back.popleft() if back else next(source, None)):
        number, line = entry
        if CLEAN_LINE.fullmatch(line):
            yield number, line, True
            continue
        line = line.strip("\ufeff\x1a")
        if not line or CLEAN_TURN.match(line) or len(line) > limits.LINE_LENGTH:
            yield number, line, None
            continue
        if _COMMENT.match(line) and not (columns and _is_a_row(line, columns)):
            yield number, line, None
        elif named := _headings(line):
            columns = named
        elif not re.fullmatch(r'"?sep=\W*', line, re.IGNORECASE):
            shape, row = columns or _unnamed_columns(line), None
            if shape and _is_open(line, shape.separator):
                line, row = _whole_row(line, shape, source, back), Row()
            if shape and len(line) <= limits.LINE_LENGTH and _is_a_row(line, shape):
                line, cells = _row(line, shape)
                yield number, line, cells or row
            else:
                yield number, _unwrapped(line), row
