"""The library's values as versioned JSON. `schema.json` describes the documents."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..engine.views import Observation
from ..errors import Reason
from ..languages import language
from ..model.declarations import Decision
from ..model.events import Event
from ..model.moves import Move
from ..model.state import State
from ..notation import limits
from ..notation.faults import UnreadableRecord, unreadable
from ..records.syntax import Game
from ..rules.ranking import Score
from .components import every_component
from .converter import VERSION, Converter
from .faults import WrongField, expect, require, within
from .games import RecordData, entries_of, game_of
from .shapes import EXACT, View
from .shapes import json_schema as json_schema
from .soundness import sound_state, sound_view

FORMAT = "scythe-rules"
Value = State | Observation | Game | Decision | Move | Sequence[Move | Score | Event]

#: What the `data` of each kind of document holds.
KINDS: dict[str, Any] = {
    "state": State,
    "move": Move,
    "moves": tuple[Move, ...],
    "record": RecordData,
    "scores": tuple[Score, ...],
    "view": View,
    "events": tuple[Event, ...],
    "decision": Decision,
}
#: Those of version 1.
FIRST_KINDS = ("state", "move", "moves", "record", "scores")
_ALONE = {"state": State, "move": Move, "record": Game, "view": Observation, "decision": Decision}
_LISTED = {"moves": Move, "scores": Score, "events": Event}


def _kind_of(value: object, named: str | None) -> str:
    if isinstance(value, list | tuple):
        kinds = [kind for kind, one in _LISTED.items() if all(isinstance(x, one) for x in value)]
    else:
        kinds = [kind for kind, one in _ALONE.items() if isinstance(value, one)]
    if not kinds:
        wanted = "a state, an observation, a game, a decision, moves, scores or events"
        raise TypeError(f"expected {wanted}, not {type(value).__name__}")
    if named not in (None, *kinds):
        raise ValueError(f"the kind of this value is {kinds[0]!r}, not {named!r}")
    return named or kinds[0]


def _document(version: int, kind: str, data: object) -> str:
    return json.dumps({"format": FORMAT, "version": version, "kind": kind, "data": data})


def _written(value: Any, kind: str, version: int, lang: str) -> str:
    if kind == "record":
        value = entries_of(value, version)
    elif kind == "view":
        value = View.of(value)
    # Each by its own class, and a ranking as a plain tuple.
    data = Converter(version).write(tuple(value) if kind in _LISTED else value)
    if kind == "events":
        data = [x | {"text": event.text(lang)} for x, event in zip(data, value, strict=True)]
    return _document(version, kind, data)


def to_json(value: Value, *, lang: str = "en", kind: str | None = None, version: int = 1) -> str:
    """One line of JSON, in the lowest version of the format that holds the value.

    Args:
        value: A state, an observation, a recorded game, a decision, a move, or a list of moves, of
            scores or of events.
        lang: The language of the events' sentences.
        kind: For a list that may be empty, such as `"events"`. Without it that is of `"moves"`.
        version: The lowest version to write. From 2, scores always name their tie-break.
    """
    kind = _kind_of(value, kind)
    language(lang)
    if version not in range(1, VERSION + 1):
        raise ValueError(f"the versions run from 1 to {VERSION}, not to {version!r}")
    if version == 1 and kind in FIRST_KINDS:
        with suppress(WrongField):
            return _written(value, kind, 1, lang)
    return _written(value, kind, VERSION, lang)


def components_json() -> str:
    """One line of JSON with the board and all the components, and their texts in each language."""
    return _document(VERSION, "components", every_component())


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
        raise unreadable("number", most=EXACT) from None
    level = [document]
    for _ in range(limits.JSON_NESTING):
        nested = [each for each in level if isinstance(each, list | dict)]
        level = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise unreadable("nesting", most=limits.JSON_NESTING)
    return document


def from_json(text: str | bytes) -> Any:
    """The value in a document that `to_json` wrote. A state or a view is checked first.

    Raises:
        UnreadableRecord: If the document is malformed, naming the path of the field; or if it
            comes from a newer version of the format.
        IllegalSetup: If a state breaks an invariant.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected JSON text, not {type(text).__name__}")
    document = _parse(text)
    with within("$"):
        expect(document.get("format") if isinstance(document, dict) else None, [FORMAT], ".format")
        version, kind = document.get("version"), document.get("kind")
        require(type(version) is int, ".version", "int")
        if version > VERSION:
            raise unreadable("json-newer", version=version, known=VERSION)
        expect(version, range(1, VERSION + 1), ".version")
        expect(kind, tuple(KINDS), ".kind")
        require(version > 1 or kind in FIRST_KINDS, ".kind", "later")
        require("data" in document, ".data", "missing")
    with within("$.data"):
        value = Converter(version).read(document["data"], KINDS[kind])
        if kind == "record":
            return game_of(value, version)
        if kind == "view":
            return sound_view(value)
        return sound_state(value) if kind == "state" else value
