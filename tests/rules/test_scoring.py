"""The parts of a score, where a record states only the total."""

import scythe_rules as sr
from tests.rules import game, stocked


def test_each_count_has_its_own_coins():
    nordic = {"popularity": 7, "coins": 1, "stars": ["combat"]}
    (score,) = sr.score(game(nordic=nordic, board=stocked(A4=(11,))))
    assert (score.stars, score.territories, score.resources) == (1, 2, 11)
    assert (score.for_stars, score.for_territories, score.for_resources) == (4, 6, 10)
    assert (score.place, score.total) == (1, 21)
