"""What Togawa's Traps cost."""

from __future__ import annotations

from ..components.names import Asset
from ..modules.invaders.traps import PENALTIES


def trap_cost(penalty: Asset | str) -> int:
    """How much of that asset the Trap takes from whoever springs it."""
    return PENALTIES[Asset(penalty)]
