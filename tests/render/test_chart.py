import re
from itertools import pairwise

import scythe_rules as sr
from scythe_rules.render.chart import HEIGHT, Chart


def test_a_line_follows_the_scores_and_the_cursor_follows_the_line():
    chart = Chart({sr.Faction.NORDIC: [0, 30, 15, 60]})
    (points,) = re.findall(r'points="([^"]+)"', "".join(chart.draw("en")))
    assert points == "32,214 148,126 264,170 380,38"
    assert 'd="M264 ' in chart.cursor(2)


def test_a_score_below_zero_stays_on_the_chart():
    drawn = "".join(Chart({sr.Faction.NORDIC: [-20, 10, 40]}).draw("en"))
    assert 'points="32,214 206,126 380,38"' in drawn
    assert ">-20<" in drawn


def test_the_labels_of_level_players_do_not_overlap():
    for total in (0, 50):
        drawn = "".join(Chart(dict.fromkeys(sr.Faction, (total,))).draw("en"))
        heights = sorted(map(float, re.findall(r"translate\(\d+ ([\d.]+)\)", drawn)))
        assert len(heights) == 7
        assert all(b - a >= 21 for a, b in pairwise(heights))
        assert 10 < heights[0] < heights[-1] < HEIGHT - 10
