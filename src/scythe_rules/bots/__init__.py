"""Bots, and games between them. A bot is one method, from an observation to a move."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .baselines import Bot, GreedyBot, RandomBot
    from .entrants import make_bot
    from .matches import arena, selfplay
    from .mcts import MCTSBot
    from .outcomes import Forfeit, Outcome, Seat
    from .standings import Standings, WinRate

__all__ = [
    "Bot",
    "Forfeit",
    "GreedyBot",
    "MCTSBot",
    "Outcome",
    "RandomBot",
    "Seat",
    "Standings",
    "WinRate",
    "arena",
    "make_bot",
    "selfplay",
]

# Loaded on first use, because `import scythe_rules` comes through here for `observe`.
_MODULES = {
    "baselines": ("Bot", "GreedyBot", "RandomBot"),
    "entrants": ("make_bot",),
    "matches": ("arena", "selfplay"),
    "mcts": ("MCTSBot",),
    "outcomes": ("Forfeit", "Outcome", "Seat"),
    "standings": ("Standings", "WinRate"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
