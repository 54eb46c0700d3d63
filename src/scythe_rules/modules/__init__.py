"""What each box adds, and the one list of it."""

from __future__ import annotations

from ..model.ruleset import register
from . import automa, fenris, invaders, rivals, star_tracks, vesna
from .base import BASE
from .more_tiles import MORE_TILES
from .slots import SLOTS

register(BASE, default=True)
register(invaders.INVADERS, default=True)
# The order fixes the numbers of each module's moves, which are promised to last: add at the end.
for _module in (
    *(invaders.WITHOUT, automa.MODULE, automa.LONG_REACH, MORE_TILES),
    *(star_tracks.WAR, star_tracks.PEACE, star_tracks.TRIUMPH),
    *(SLOTS, vesna.MODULE, fenris.MODULE, rivals.MODULE),
):
    register(_module)
