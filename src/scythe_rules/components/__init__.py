"""The game's pieces as frozen data. Each but the board has `text(lang)`, in our own words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .board import BOARD, YIELDS, Board
from .cards import Deal, Encounter, FactoryCard
from .mats import RECRUIT_BONUS, Column, FactionMat, PlayerMat

# The modules declare these, and are made of what this package holds. So the root attaches them.
if TYPE_CHECKING:
    from ..model.declarations import Objective, TileRule
    from ..model.declared import (
        ModuleInfo,
        ability,
        encounter,
        faction_mat,
        factory_card,
        modules,
        objective,
        player_mat,
        tile,
    )
    from ..model.traits import AbilityRule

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
    "ModuleInfo",
    "Objective",
    "PlayerMat",
    "TileRule",
    "ability",
    "encounter",
    "faction_mat",
    "factory_card",
    "modules",
    "objective",
    "player_mat",
    "tile",
]
