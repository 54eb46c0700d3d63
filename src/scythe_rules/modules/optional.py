"""The modules that are off by default. Importing this registers them."""

from ..model.ruleset import MODULES, ruleset_of
from . import automa, fenris, invaders, rivals, star_tracks, vesna
from .more_tiles import MORE_TILES
from .slots import SLOTS

# The order fixes the numbers of each module's moves, which are promised to last: add at the end.
for _module in (
    *(invaders.WITHOUT, automa.MODULE, automa.LONG_REACH, MORE_TILES),
    *(star_tracks.WAR, star_tracks.PEACE, star_tracks.TRIUMPH),
    *(SLOTS, vesna.MODULE, fenris.MODULE, rivals.MODULE),
):
    MODULES.known[_module.name] = _module
    ruleset_of((_module.name,))
