"""Read, write and judge game records. docs/notation.md describes them."""

from .allowed import describe
from .faults import UnreadableRecord
from .judge import PlayedTurn, Replay, Verdict, replay, validate
from .reader import loads, read
from .recorder import from_moves
from .syntax import Game
from .writer import dumps

__all__ = [
    "Game",
    "PlayedTurn",
    "Replay",
    "UnreadableRecord",
    "Verdict",
    "describe",
    "dumps",
    "from_moves",
    "loads",
    "read",
    "replay",
    "validate",
]
