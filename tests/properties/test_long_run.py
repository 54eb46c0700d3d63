"""Many decisions under `check_invariants`: ten million in the long profile."""

from itertools import count
from random import Random

import pytest

import scythe_rules as sr
from scythe_rules.testing import random_setup
from tests.seeds import seeds

from .samples import steps

SHARDS = 10


@pytest.mark.parametrize("shard", range(SHARDS))
def test_games_keep_the_invariants(shard, decisions, record_property):
    share = -(-decisions // SHARDS)
    played = finished = 0
    for seed in count(seeds(1).start + shard, SHARDS):
        if played == share:
            break
        rng = Random(seed)
        setup = random_setup(rng, modules=None if shard % 2 else ())
        # A game from the start is given room to finish; one from a position is there for variety.
        length = min(share - played, 300 if setup.position else 3000, max(1, share // 5))
        for before, move, after in steps(setup.new_game(), rng, length):
            try:
                sr.check_invariants(after, before)
            except sr.IllegalSetup as error:
                pytest.fail(f"seed {seed}, after {move} in {before!r}: {error}")
            played += 1
            finished += after.is_over
    record_property("count: decisions played under the invariants", played)
    record_property("count: games played to the end under the invariants", finished)
