"""Read, write and judge game records. docs/notation.md describes them."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .describing import describe
from .faults import UnreadableRecord
from .judging.judge import PlayedTurn, Replay, Verdict, replay, validate
from .reading.reader import loads, read
from .recorder import from_moves
from .results.tally import Stats, stats
from .sheets.counts import Counts, score_counts
from .syntax import Game
from .writer import dumps

if TYPE_CHECKING:
    from .documents import components_json, from_json, json_schema, to_json

__all__ = [
    "Counts",
    "Game",
    "PlayedTurn",
    "Replay",
    "Stats",
    "UnreadableRecord",
    "Verdict",
    "components_json",
    "describe",
    "dumps",
    "from_json",
    "from_moves",
    "json_schema",
    "loads",
    "read",
    "replay",
    "score_counts",
    "stats",
    "to_json",
    "validate",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # Setting up cattrs takes as long as all the rest, so it waits until JSON is wanted.
        if name in ("components_json", "from_json", "json_schema", "to_json"):
            return getattr(import_module(".documents", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
