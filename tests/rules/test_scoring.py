"""The parts of a score, where a record states only the total."""

import pytest

import scythe_rules as sr
from tests.rules import game, stocked


def test_each_count_has_its_own_coins():
    nordic = {"popularity": 7, "coins": 1, "stars": ["combat"]}
    (score,) = sr.score(game(nordic=nordic, board=stocked(A4=(11,))))
    assert (score.stars, score.territories, score.resources) == (1, 2, 11)
    assert (score.for_stars, score.for_territories, score.for_resources) == (4, 6, 10)
    assert (score.place, score.total) == (1, 21)


@pytest.mark.parametrize("site", ["A1", "C3", "G5"])
@pytest.mark.parametrize("trap", ["A1", "C3"])
def test_an_armed_trap_scores_unless_an_opponent_has_built_there(site, trap):
    togawa = {"traps": [sr.Trap(trap, "coins")]}
    state = game(togawa=togawa, nordic={"structures": {"mine": site}})
    territories = {each.faction: each.territories for each in sr.score(state)}
    assert territories["togawa"] == 2 + (site != trap)
