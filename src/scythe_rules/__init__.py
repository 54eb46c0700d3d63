"""The rules of the board game Scythe. Unofficial.

The public API is what `__all__` lists, here and in `records`, `bots`, `render`, `testing`,
`encoding`, `pettingzoo` and `openspiel`. Everything else is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Chance,
    Faction,
    Mat,
    Option,
    Resource,
    Section,
    Space,
    Star,
    Structure,
    Tile,
    Unit,
)
from .engine.invariants import check_invariants
from .engine.play import apply, apply_unchecked, chance_outcomes, legal_moves, playout
from .engine.sensible import sensible_moves
from .engine.setup import new_game
from .engine.views import Observation, determinize, observe
from .errors import IllegalMove, IllegalSetup, ScytheError
from .model.machine import Phase
from .model.moves import Move, Verb, parse_move
from .model.position import PlayerPosition, Position
from .model.state import Player, State, Stock, Trap
from .rules.ranking import Score
from .rules.scoring import score

if TYPE_CHECKING:
    from . import bots, records, render

__version__ = "0.1.0"
__all__ = [
    "Ability",
    "Asset",
    "Bottom",
    "Box",
    "Chance",
    "Faction",
    "IllegalMove",
    "IllegalSetup",
    "Mat",
    "Move",
    "Observation",
    "Option",
    "Phase",
    "Player",
    "PlayerPosition",
    "Position",
    "Resource",
    "Score",
    "ScytheError",
    "Section",
    "Space",
    "Star",
    "State",
    "Stock",
    "Structure",
    "Tile",
    "Trap",
    "Unit",
    "Verb",
    "apply",
    "apply_unchecked",
    "bots",
    "chance_outcomes",
    "check_invariants",
    "determinize",
    "legal_moves",
    "new_game",
    "observe",
    "parse_move",
    "playout",
    "records",
    "render",
    "score",
    "sensible_moves",
]

# Loaded on first use, so that a program which only plays does not wait for them.
_SUBPACKAGES = ("bots", "records", "render")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _SUBPACKAGES:
            return import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
