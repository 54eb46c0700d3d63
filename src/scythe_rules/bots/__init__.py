"""Bots, and games between them. A bot is one method, from an observation to a move."""

from .analysis import Advice, analyse
from .baselines import Bot, GreedyBot, RandomBot
from .chances import evaluate
from .entrants import make_bot
from .matches import arena, selfplay
from .mcts import MCTSBot
from .outcomes import Forfeit, Outcome, Seat
from .reviews import TurnReview, review
from .standings import Standings, WinRate

__all__ = [
    "Advice",
    "Bot",
    "Forfeit",
    "GreedyBot",
    "MCTSBot",
    "Outcome",
    "RandomBot",
    "Seat",
    "Standings",
    "TurnReview",
    "WinRate",
    "analyse",
    "arena",
    "evaluate",
    "make_bot",
    "review",
    "selfplay",
]
