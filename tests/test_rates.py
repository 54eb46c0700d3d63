from math import gamma, pi, sqrt
from statistics import stdev

import pytest

from scythe_rules.support.rates import Count, student, wilson


@pytest.mark.parametrize("games", [1, 20, 200])
def test_the_interval_ends_where_the_score_test_begins_to_reject(games):
    for wins in range(games + 1):
        low, high = wilson(wins, games)
        assert 0 <= low <= wins / games <= high <= 1
        assert low < high
        for end in {low, high} - {0, 1}:
            deviations = abs(wins / games - end) / (end * (1 - end) / games) ** 0.5
            assert deviations == pytest.approx(1.959964)


@pytest.mark.parametrize("n", [*range(1, 9), 30, 300])
def test_students_t_encloses_95_percent_of_its_density(n):
    step = student(n) / 2000
    heights = ((1 + ((at + 0.5) * step) ** 2 / n) ** (-(n + 1) / 2) for at in range(2000))
    scale = gamma((n + 1) / 2) / gamma(n / 2) / sqrt(n * pi)
    assert 2 * scale * step * sum(heights) == pytest.approx(0.95, abs=0.0002)


def test_the_margin_of_a_mean_score():
    totals, count = [70, -5, 41, 41], Count()
    count.add(totals[0], 1, 1)
    assert count.score_margin() is None
    for total in totals[1:]:
        count.add(total, 2, 1)
    assert count.score_margin() == pytest.approx(3.182 * stdev(totals) / 2)
