"""Bots, and games between them. A bot is one method, from an observation to a move."""

from __future__ import annotations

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
