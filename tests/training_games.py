"""The settings under which the encoding and every environment are tried."""

from functools import cache
from itertools import islice
from random import Random

import scythe_rules as sr
from scythe_rules.testing import random_walk

SOLO = [("polania", "industrial"), ("togawa", "automaszyna")]
NEWCOMERS = [("vesna", "industrial"), ("fenris", "militant"), ("saxony", "patriotic")]
#: Between them, every module that has moves or fields of its own.
WITH_MODULES = {
    "automa": {"players": SOLO, "modules": ["more-tiles"]},
    "newcomers": {"players": NEWCOMERS, "modules": ["war-track", "rivals"]},
    "peace": {"players": 7, "modules": ["peace-track", "vesna", "fenris"]},
    "triumph": {"players": 2, "modules": ["triumph-tiles", "rivals", "no-invaders"]},
}
GAMES = {"two": {"players": 2}, "bribes": {"players": 4, "options": ["bribes"]}, **WITH_MODULES}


@cache
def states(game, seed=0):
    """The first few hundred states of one of those games, with its draws."""
    start = sr.new_game(seed=seed, chance="explicit", **GAMES[game])
    return [start, *(state for _, state in islice(random_walk(start, Random(seed)), 400))]
