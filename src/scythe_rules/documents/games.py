"""A recorded game as the entries of a document: one for each of its lines."""

import re
from typing import Any, Literal

import attrs

from ..components.names import Faction
from ..errors import Reason
from ..records import syntax as s
from ..records.faults import refusal_of
from ..records.reading.parse_lines import begins_game, parse_line
from ..records.reading.passages import RawGame, heads_a_game
from ..records.reading.reader import parse_game
from ..records.writer import write_line
from .converter import is_in_version_1
from .faults import WrongField, require


@attrs.frozen
class TurnEntry:
    kind: Literal["turn"]
    clauses: tuple[str, ...]
    faction: Faction | None = None
    round: str = ""
    comment: str = ""


@attrs.frozen
class LineEntry:
    """Any other line, in clean notation."""

    kind: Literal["players", "header", "deal", "position", "check", "correct", "comment"]
    text: str


@attrs.frozen
class RecordData:
    lines: tuple[TurnEntry | LineEntry, ...]


#: The headers that the rules read in version 1.
_FIRST_SETTINGS = ("bonus", "factory", "options", "next", "result", "unfinished-turn")
_LINE_KINDS: dict[type, Any] = {s.Players: "players", type(None): "comment"}


def _entry(line: s.Line) -> TurnEntry | LineEntry:
    content = line.content
    if isinstance(content, s.Unread | s.Unreadable):
        content = getattr(content, "header", None)
    if isinstance(content, s.Turn):
        clauses = tuple(map(str, content.clauses)) or ("?",)
        return TurnEntry("turn", clauses, content.faction, content.round, line.comment)
    kind = getattr(content, "kind", None) or _LINE_KINDS.get(type(content), "header")
    return LineEntry(kind, write_line(line))


def _fits_version_1(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_fits_version_1, value))
    if isinstance(value, s.Setting) and value.name not in _FIRST_SETTINGS:
        return False
    if getattr(value, "kind", None) == "correct" or getattr(value, "clauses", None) == ():
        return False
    inner = attrs.astuple(value, recurse=False) if attrs.has(type(value)) else ()
    return is_in_version_1(value) and all(map(_fits_version_1, inner))


def entries_of(game: s.Game, version: int) -> RecordData:
    if refusal := refusal_of(game):
        raise refusal
    data = RecordData(tuple(map(_entry, game.lines)))
    require(version > 1 or _fits_version_1(game), "", "later")
    return data


def game_of(data: RecordData, version: int) -> s.Game:
    lines = []
    for index, entry in enumerate(data.lines):
        if isinstance(entry, TurnEntry):
            head = write_line(s.Line(s.Turn(entry.round, entry.faction, ()))).removesuffix("?")
            comment = entry.comment and f"  {'# ' * (entry.comment[0] != '#')}{entry.comment}"
            lines.append(f"{head} {'; '.join(entry.clauses)}{comment}".strip())
        else:
            lines.append(entry.text)
        require(not re.search("[\r\n]", lines[-1]), f".lines[{index}]", "one-line")
    own = [(n, text) for n, text in enumerate(lines, 1) if data.lines[n - 1].kind != "comment"]
    seats = [n for n, text in own if begins_game(text)]
    require(len(seats) < 2, ".lines", "one-game")
    seats += [n for n, text in enumerate(lines, 1) if not seats and heads_a_game(text)]
    numbered = tuple((n, text, None) for n, text in enumerate(lines, 1))
    game = parse_game(RawGame(numbered, min(seats, default=None)))
    if not (seats or any(isinstance(line.content, s.Unreadable) for line in game.lines)):
        raise WrongField(Reason("read/no-game"), ".lines")
    error = refusal_of(game)
    for line in (x for x in game.lines if isinstance(x.content, s.Unread | s.Unreadable)):
        kind = data.lines[line.number - 1].kind
        own_fault = getattr(parse_line(0, line.source).content, "reason", None)
        if own_fault and kind not in ("header", "comment"):
            raise WrongField(own_fault, f".lines[{line.number - 1}]")
        if error and error.line == line.number and kind != "comment":
            raise WrongField(error.reason, f".lines[{line.number - 1}]")
    for line in game.lines if version == 1 else ():
        # Any header was free text in version 1, so one that has a meaning since still opens.
        free = data.lines[line.number - 1].kind in ("header", "comment")
        require(free or _fits_version_1(line), f".lines[{line.number - 1}]", "later")
    return game
