"""A question about the Factory."""

from __future__ import annotations

from ..model.state import State, Who
from ..rules.cards.factory import has_taken_one
from .position import player_of


def past_factory(state: State, faction: Who) -> bool:
    """Whether a player has taken a card at the Factory, even if it is gone, as Vesna's may be."""
    return has_taken_one(state, player_of(state, faction))
