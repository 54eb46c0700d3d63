"""The numbers of the rules of thumb. Each is a pair: in the opening, and at the end of a game.

Most are in coins of the final score. `greedy` plays by the guesses here. `python -m fitting` starts
from them, and finds those by which `mcts` plays.
"""

import json
import pkgutil
from collections.abc import Mapping, Sequence

from .. import State

Prices = dict[str, float]

#: The rounds that a game is expected to last.
LENGTH = 22
#: Prices change so many times in a game.
_STAGES = 8

GUESSES = {
    "star": (7, 9),
    # These take few actions and bring no pieces, so they are worth so much more.
    "star objective": (6, 3),
    "star combat": (2, 1),
    # The share of its star that is counted for a goal which is all but met.
    "near upgrades": (0.7, 0.7),
    "near mechs": (0.8, 0.8),
    "near structures": (0.8, 0.8),
    "near recruits": (0.8, 0.8),
    "near workers": (0.35, 0.65),
    "near power": (0.9, 1),
    "near popularity": (0.3, 0.3),
    "near objective": (0.65, 0.65),
    "near combat": (0.5, 0.6),
    # Any piece of a bottom action, and then what some bring besides.
    "upgrade": (2, 0.1),
    "deploy": (6.5, 2),
    "build": (1.5, 1.5),
    "enlist": (5, 1.5),
    "upgrade move": (2, 1),
    "upgrade produce": (1, 0.2),
    "upgrade power": (1, 0.5),
    "upgrade popularity": (1, 1),
    "deploy riverwalk": (4, 2),
    "deploy speed": (2.5, 1.5),
    "deploy township": (1.5, 1),
    "build monument": (1, 0.3),
    "build armory": (0.3, 0.1),
    "build mill": (0.5, 0.1),
    "enlist upgrade": (0.8, 0.2),
    "enlist deploy": (0.8, 0.2),
    "enlist build": (1, 0.4),
    # For each use that is left to a cost which is one lower.
    "cheaper upgrade": (0.2, 0.1),
    "cheaper deploy": (0.8, 0.3),
    "cheaper build": (0.3, 0.2),
    "cheaper enlist": (0.7, 0.3),
    # The first two of each keep the top actions open.
    "first coins": (1.8, 1.2),
    "first power": (0.6, 0.3),
    "first popularity": (0.7, 0.3),
    "power": (0.7, 0.6),
    "popularity": (1.3, 1.2),
    "band": (0.5, 5),
    "card": (1, 0.8),
    "coercion": (0.8, 0.6),
    "resource": (0.1, 0.6),
    "worker": (4.5, 1),
    "sixth worker": (0.6, 0.4),
    "territory": (0.2, 4),
    "encounter": (7, 6),
    "factory card": (6, 1),
    # Shares of a bottom action: for holding its cost, part of that cost, and each cost more.
    "ready": (0.6, 0.4),
    "unready": (0.85, 0.8),
    "later": (0.45, 0.35),
    # Shares of what workers would make where they stand. A harvest is due if Produce leads to its
    # bottom action, and idle if Produce cannot take in so many territories.
    "harvest": (0.35, 0.25),
    "second harvest": (0.18, 0.12),
    "due harvest": (1.2, 1.2),
    "idle harvest": (0.3, 0.2),
    "village": (0.8, 0.7),
    # What is left of those if the player can pay for no Produce, or only for one.
    "no upkeep": (0.4, 0.3),
    "little upkeep": (0.8, 0.8),
    # For each unit that stands so.
    "worker with a mech": (0.3, 0.2),
    "worker adrift": (0.6, 0.5),
    "worker exposed": (0.25, 0.15),
    "fighter exposed": (0.8, 0.8),
    "fighter central": (0.5, 1),
    # The share of an errand that is counted on the way, and of an objective for its territories.
    "errand": (1.2, 1),
    "region": (0.5, 0.5),
    # An opponent's strength in a combat, and the share of it that is in doubt.
    "their dial": (0.8, 0.8),
    "their power": (0.05, 0.05),
    "their card": (3.2, 3.2),
    "doubt": (0.14, 0.14),
    "defeat": (4, 3.5),
    "eviction": (0.5, 2),
    # Before a Move: the most that is hoped of it, and the share of a further unit's trip.
    "good trips": (8, 13),
    "further trip": (0.65, 0.9),
    # How much less a search counts a turn than the one before, since opponents do not stand still.
    "impatience": (0.15, 0.15),
}


def lateness(state: State) -> float:
    """From 0 at the start to 1 when the game may end at any moment."""
    by_stars = max([len(player.stars) for player in state.players]) / 5
    return min(1.0, max(by_stars, (by_stars + state.round / LENGTH) / 2))


class Table:
    """The prices of a whole game."""

    def __init__(self, pairs: Mapping[str, Sequence[float]]) -> None:
        self._pairs = pairs
        self._known: dict[tuple[float, int], Prices] = {}

    def at(self, state: State, late: float | None = None) -> Prices:
        """`late` is a better estimate than `lateness`, if there is one."""
        stage = round(_STAGES * (lateness(state) if late is None else late))
        moment = stage / _STAGES, max(0, state.round - LENGTH)
        if moment not in self._known:
            self._known[moment] = self._between(*moment)
        return self._known[moment]

    def _between(self, late: float, overtime: int) -> Prices:
        prices = {name: early + late * (end - early) for name, (early, end) in self._pairs.items()}
        # Territories only score at the end.
        prices["territory"] *= late * late
        # Stars grow dearer in a game that drags on, or a rich player would never end it.
        for name in ("star", "deploy"):
            prices[name] += overtime
        return prices


WEIGHTS = json.loads(pkgutil.get_data(__package__, "weights.json") or b"")
GUESSED, FITTED = Table(GUESSES), Table(WEIGHTS["prices"])
