"""What each box adds. A game without modules loads only the two that are on by default."""

from ..components.names import Ability, Faction, Mat, Space, Star, Tile
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import Verb
from ..model.registry import MODULES
from .base import BASE
from .invaders import INVADERS

# The others' names, so that they are known before their modules are loaded. Keys and deals follow
# from this order: add at the end.
Faction.reserve("fenris vesna")
Mat.reserve("autometta automa automaszyna ultimaszyna")
Space.reserve("off-board")
Ability.reserve("leap horrify death-ray fanatical influence technophile")
Star.reserve("tracker cards encounters factory resources")
Tile.reserve(
    "near-base-or-factory near-one-lake on-villages on-mountains-and-forests on-encounters apart "
    "in-a-diamond near-one-encounter"
)
Phase.reserve("settle aftermath automa influence horrify slots rivals reclaim")
Verb.reserve(
    "automa-card horrify deal-token deal-own-factory choose swap use-factory skip-factory rivals "
    "star-from"
)
Job.reserve(
    "automa-turn automa-dial automa-play automa-move automa-fight automa-factory automa-token "
    "automa-trap automa-gain automa-tracker influence more-influence horrify deal-token "
    "deal-own-factory slots rivals reclaim count-encounter all-stars new-objective"
)


def _load() -> None:
    from . import optional  # noqa: F401


MODULES.known |= {module.name: module for module in (BASE, INVADERS)}
MODULES.defaults, MODULES.load = [*MODULES.known], _load
