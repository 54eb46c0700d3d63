import re
from itertools import pairwise

import scythe_rules as sr
from scythe_rules.render.scorepad import HEIGHT, chart, cursor
from scythe_rules.render.words import Words


def drawing(lines):
    return "".join(chart(lines, (), Words("en")))


def test_a_line_follows_the_scores_and_the_cursor_follows_the_line():
    (points,) = re.findall(r'points="([^"]+)"', drawing({sr.Faction.NORDIC: [0, 30, 15, 60]}))
    assert points == "32,214 148,126 264,170 380,38"
    assert 'd="M264 ' in cursor(2, 3)


def test_a_score_below_zero_stays_on_the_chart():
    drawn = drawing({sr.Faction.NORDIC: [-20, 10, 40]})
    assert 'points="32,214 206,126 380,38"' in drawn
    assert ">-20<" in drawn


def test_the_labels_of_level_players_do_not_overlap():
    for total in (0, 50):
        drawn = drawing(dict.fromkeys(sr.Faction, (total,)))
        heights = sorted(map(float, re.findall(r"translate\(\d+ ([\d.]+)\)", drawn)))
        assert len(heights) == 7
        assert all(b - a >= 21 for a, b in pairwise(heights))
        assert 10 < heights[0] < heights[-1] < HEIGHT - 10
