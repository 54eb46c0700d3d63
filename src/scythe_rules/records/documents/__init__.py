"""States, moves, records and scores as versioned JSON. `schema.json` describes the documents."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Literal

import attrs

from ...components.names import Faction
from ...errors import Reason
from ...model.moves import Move
from ...model.state import State
from ...rules.ranking import Score
from .. import limits
from .. import syntax as s
from ..faults import UnreadableRecord, unreadable
from ..reading.reader import raw_games, readable
from ..writer import write_clause, write_line
from .converter import CONVERTER, structure
from .soundness import sound_state

FORMAT = "scythe-rules"
VERSION = 1
Value = State | s.Game | Move | Sequence[Move] | Sequence[Score]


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

    kind: Literal["players", "header", "deal", "position", "check", "comment"]
    text: str


@attrs.frozen
class RecordData:
    lines: tuple[TurnEntry | LineEntry, ...]


#: What the `data` of each kind of document holds.
KINDS: dict[str, Any] = {
    "state": State,
    "move": Move,
    "moves": tuple[Move, ...],
    "record": RecordData,
    "scores": tuple[Score, ...],
}
_LINE_KINDS: dict[type, Any] = {s.Players: "players", type(None): "comment"}


def _entry(line: s.Line) -> TurnEntry | LineEntry:
    content = line.content
    if isinstance(content, s.Unreadable):
        raise UnreadableRecord(content.reason, line.number)
    if isinstance(content, s.Turn):
        clauses = tuple(map(write_clause, content.clauses))
        return TurnEntry("turn", clauses, content.faction, content.round, line.comment)
    kind = getattr(content, "kind", None) or _LINE_KINDS.get(type(content), "header")
    return LineEntry(kind, write_line(line))


def _kind_of(value: object) -> str:
    if isinstance(value, State | Move):
        return type(value).__name__.lower()
    if isinstance(value, list | tuple):
        for kind, member in (("moves", Move), ("scores", Score)):
            if all(isinstance(each, member) for each in value):
                return kind
    raise TypeError(f"expected a state, a game, moves or scores, not {type(value).__name__}")


def to_json(value: Value) -> str:
    """One line of JSON for a state, a recorded game, a move, a list of moves, or scores."""
    data: Any = RecordData(tuple(map(_entry, value.lines))) if isinstance(value, s.Game) else value
    kind = "record" if isinstance(value, s.Game) else _kind_of(value)
    plain = CONVERTER.unstructure(data, KINDS[kind])
    return json.dumps({"format": FORMAT, "version": VERSION, "kind": kind, "data": plain})


def json_schema() -> dict[str, Any]:
    """The JSON Schema of the documents. It is `records/documents/schema.json` in the package."""
    schema: dict[str, Any] = json.loads((files(__package__) / "schema.json").read_text("utf-8"))
    return schema


def _field(path: str, problem: Reason) -> UnreadableRecord:
    return unreadable("json-field", path=path, problem=problem)


def _game(data: RecordData) -> s.Game:
    lines = []
    for index, entry in enumerate(data.lines):
        if isinstance(entry, TurnEntry):
            head = write_line(s.Line(s.Turn(entry.round, entry.faction, ())))
            comment = entry.comment and f"  {'# ' * (entry.comment[0] != '#')}{entry.comment}"
            lines.append(f"{head} {'; '.join(entry.clauses)}{comment}".strip())
        else:
            lines.append(entry.text)
        if re.search("[\r\n]", lines[-1]):
            raise _field(f"$.data.lines[{index}]", Reason("json-one-line"))
    try:
        games = readable(raw_games("\n".join(lines), labels=False))
    except UnreadableRecord as error:
        raise _field(
            f"$.data.lines{f'[{error.line - 1}]' if error.line else ''}", error.reason
        ) from None
    if len(games) > 1:
        raise _field("$.data.lines", Reason("json-one-game"))
    return games[0]


def _parse(text: str | bytes) -> Any:
    if len(text) > limits.JSON_LENGTH:
        raise unreadable("json-length", most=limits.JSON_LENGTH)
    try:
        document = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        reason = Reason("read/json", cause=error.msg, column=error.colno)
        raise UnreadableRecord(reason, error.lineno) from None
    except RecursionError:
        raise unreadable("nesting", most=limits.JSON_NESTING) from None
    except UnicodeError:
        raise unreadable("binary") from None
    except ValueError:
        raise unreadable("number", most=2**53) from None
    level = [document]
    for _ in range(limits.JSON_NESTING):
        nested = [each for each in level if isinstance(each, list | dict)]
        level = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise unreadable("nesting", most=limits.JSON_NESTING)
    return document


def from_json(text: str | bytes) -> Any:
    """The state, game, move, moves or scores in a document. A state is checked first.

    Raises:
        UnreadableRecord: If the document is malformed, naming the path of the field; or if it
            comes from a newer version of the format.
        IllegalSetup: If a state breaks an invariant.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected JSON text, not {type(text).__name__}")
    document = _parse(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _field("$.format", Reason("json-one-of", values=(FORMAT,)))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _field("$.version", Reason("json-one-of", values=(VERSION,)))
    if version > VERSION:
        raise unreadable("json-newer", version=version, known=VERSION)
    kind = document.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise _field("$.kind", Reason("json-one-of", values=tuple(KINDS)))
    if "data" not in document:
        raise _field("$.data", Reason("json-missing"))
    value = structure(document["data"], KINDS[kind])
    if kind == "record":
        return _game(value)
    return sound_state(value) if kind == "state" else value
