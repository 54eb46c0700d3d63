"""Read, write and judge game records. docs/notation.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..model.registry import MODULES
from ..modules import notation as _notation  # noqa: F401
from ..notation.faults import UnreadableRecord
from ..queries.wording import describe
from .judging.judge import PlayedTurn, Replay, Unchecked, Verdict, replay, validate
from .judging.opening import set_up
from .reading.decoding import decode
from .reading.reader import loads, read
from .recorder import from_moves, position_of, turn_line
from .repairs import Repair, repair
from .sharing import record_for
from .syntax import Game
from .writer import dumps

if TYPE_CHECKING:
    from ..documents import components_json, from_json, json_schema, to_json
    from ..results.sheets.counts import Counts, score_counts
    from ..results.standings import Stats
    from ..results.tally import stats

__all__ = [
    "Counts",
    "Game",
    "PlayedTurn",
    "Repair",
    "Replay",
    "Stats",
    "Unchecked",
    "UnreadableRecord",
    "Verdict",
    "components_json",
    "decode",
    "describe",
    "dumps",
    "from_json",
    "from_moves",
    "json_schema",
    "loads",
    "position_of",
    "read",
    "record_for",
    "repair",
    "replay",
    "score_counts",
    "set_up",
    "stats",
    "to_json",
    "turn_line",
    "validate",
]

MODULES.closed = True

#: Public here, but built on the records, and loaded on first use.
_ELSEWHERE = {
    **dict.fromkeys(("components_json", "from_json", "json_schema", "to_json"), "documents"),
    "Stats": "results.standings",
    "stats": "results.tally",
    **dict.fromkeys(("Counts", "score_counts"), "results.sheets.counts"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _ELSEWHERE:
            return getattr(import_module(f"..{_ELSEWHERE[name]}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
