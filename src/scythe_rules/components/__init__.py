"""The game's pieces as frozen data. Each but the board has `text(lang)`, in our own words."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .board import BOARD, YIELDS, Board
from .cards import Deal, Encounter, FactoryCard
from .mats import RECRUIT_BONUS, Column, FactionMat, PlayerMat

if TYPE_CHECKING:
    from ..model.declarations import Objective, TileRule
    from ..model.traits import AbilityRule
    from ..queries.components import (
        ability,
        encounter,
        faction_mat,
        factory_card,
        objective,
        player_mat,
        tile,
    )

__all__ = [
    "BOARD",
    "RECRUIT_BONUS",
    "YIELDS",
    "AbilityRule",
    "Board",
    "Column",
    "Deal",
    "Encounter",
    "FactionMat",
    "FactoryCard",
    "Objective",
    "PlayerMat",
    "TileRule",
    "ability",
    "encounter",
    "faction_mat",
    "factory_card",
    "objective",
    "player_mat",
    "tile",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # The modules declare these, and are themselves made of what this package holds.
        if name in __all__:
            return getattr(import_module("..queries.components", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
