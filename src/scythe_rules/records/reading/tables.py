"""A spreadsheet's rows, saved as CSV or TSV, turned into lines of the notation."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import attrs

from .. import limits
from .parse_clauses import CLAUSES
from .parse_facts import SETTINGS
from .vocabulary import FILLER, parts_of, phrases, tidy
from .words import FACTIONS

SEPARATORS = ",;\t|"
_PLAIN_TURN = re.compile(r"[0-9]+\. [A-Z][a-z]+: ")
#: A formula that failed, such as #REF!. Its row must not pass for a comment.
_BROKEN_CELL = r"#(?:[A-Z/0]+[!?]|N/A)"
_ROUND = re.compile(rf"(?:[^\W\d]+ ?)?[0-9]+(?:[.,]0+)?(?:E\+0+)?[.)]?|{_BROKEN_CELL}|")
_COMMENT = re.compile(rf"\s*(?!{_BROKEN_CELL}[,;\t])#")
_FIRST_CELL = re.compile(r'("(?:[^"]|"")*"|[^,;\t|"]*)([,;\t|]|$)')
_FACT_LINES = ("position", "check", "deal")
_HEADS = frozenset({"players", "(note)", *_FACT_LINES, *SETTINGS})
_HEAD_CELLS = frozenset((head,) for head in _HEADS - {"factory"})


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
    parts = parts_of(cell)
    found = [phrases()[parts]] if parts in phrases() else [phrases().get((p,), "!") for p in parts]
    return tuple(word for word in found if word != FILLER)


@attrs.frozen
class _Columns:
    separator: str
    width: int = 3
    round: int | None = 0
    faction: int | None = 1
    actions: tuple[int, ...] = (2,)


def _headings(line: str) -> _Columns | None:
    """The columns, if this line is the row that names them."""
    if ":" in line or "(actions)" not in meanings(line[:200]):
        return None
    for separator in SEPARATORS:
        names = [meanings(cell[:60]) for cell in cells_of(line, separator)]

        def column(*words: str, names: list[tuple[str, ...]] = names) -> int | None:
            return next((names.index((word,)) for word in words if (word,) in names), None)

        actions = tuple(index for index, name in enumerate(names) if "(actions)" in name)
        turn, faction = column("round"), column("(faction)", "players")
        if actions and (turn, faction) != (None, None):
            return _Columns(separator, len(names), turn, faction, actions)
    return None


def _unnamed_columns(line: str) -> _Columns | None:
    """Round, faction and actions in that order, if this row has that shape."""
    first = _FIRST_CELL.match(line.removeprefix("|"))
    if first and first[2]:
        cells = cells_of(line, first[2])
        name = meanings(cells[1][:60]) if len(cells) > 2 else ()
        if len(name) == 1 and name[0] in FACTIONS and _ROUND.fullmatch(cells[0]):
            return _Columns(first[2])
    return None


def _row(line: str, columns: _Columns) -> str | None:
    """The row as a turn, or None if it is a line of another kind."""
    cells = cells_of(line, columns.separator)
    if len(cells) < 2 or ":" in cells[0].rstrip(":") or meanings(cells[0][:60])[:1] in _HEAD_CELLS:
        return None
    if len(cells) > columns.width:
        # A separator that was typed without quotes belongs to the actions.
        last = columns.actions[-1]
        end = last + 1 + len(cells) - columns.width
        glue = " " if columns.separator == "\t" else f"{columns.separator} "
        cells[last:end] = [glue.join(filter(None, cells[last:end]))]
    cells += [""] * (columns.width - len(cells))
    label = "" if columns.round is None else cells[columns.round]
    who = "" if columns.faction is None else cells[columns.faction].rstrip(":")
    if not _ROUND.fullmatch(label):
        return None
    used = (columns.round, columns.faction, *columns.actions)
    remarks = [cell for index, cell in enumerate(cells) if cell and index not in used]
    actions = [cells[index] for index in columns.actions]
    if len(cells) > 3 and any(_spilled(cells, index, used) for index in range(len(cells))):
        actions += remarks
        remarks = []
    number = re.search("[1-9][0-9]*", label)
    text = "; ".join(filter(None, actions))
    parts = (
        number and f"{number[0]}.",
        who and f"{who}:",
        text,
        remarks and " # " + ", ".join(remarks),
    )
    return " ".join(part for part in parts if isinstance(part, str) and part)


def _spilled(cells: list[str], index: int, used: tuple[int | None, ...]) -> bool:
    """Whether a column that should hold remarks holds an action, which must not be lost."""
    words = () if index in used else meanings(cells[index][:60])
    return (
        bool(words)
        and words[0] in CLAUSES
        and words.count("!") <= len(re.findall(r"[A-Za-z][0-9]", cells[index]))
    )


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


def as_notation(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The same lines, tidied, with each row of a table rewritten. Other lines pass through."""
    columns: _Columns | None = None
    source = iter(lines)
    for number, raw in source:
        line = tidy(raw)
        if len(raw) > limits.LINE_LENGTH:
            yield number, raw
        elif not line or _PLAIN_TURN.match(line) or _COMMENT.match(line):
            yield number, line
        elif named := _headings(line):
            columns = named
        elif not line.lower().startswith("sep="):
            shape = columns or _unnamed_columns(line)
            if shape:
                line = whole_row(line, shape.separator, source, glue="; ")
            row = _row(line, shape) if shape and len(line) <= limits.LINE_LENGTH else None
            yield number, _unwrapped(line) if row is None else row


def whole_row(line: str, separator: str, source: Iterator[tuple[int, str]], *, glue: str) -> str:
    """Take in the further lines of a quoted cell, with `glue` for each of its line breaks."""
    if not re.search(rf'(^|{re.escape(separator)}) *"', line):
        return line
    open_quote = line.count('"') % 2
    while open_quote and len(line) <= limits.LINE_LENGTH and (more := next(source, None)):
        line += glue + tidy(more[1])
        open_quote ^= more[1].count('"') % 2
    return line
