"""docs/modules.md describes the phases and moves that the modules add."""

import re
from pathlib import Path

import scythe_rules as sr
from tests.properties.samples import by_phase

PAGE = (Path(__file__).parents[2] / "docs" / "modules.md").read_text(encoding="utf-8")
TABLE = PAGE.split("## Moves and phases\n")[1].split("\n## ")[0]


def test_each_phase_is_listed_with_an_example_of_each_kind_of_move():
    listed = {
        phase: {sr.parse_move(text).verb for text in re.findall("`(.*?)`", moves)}
        for phase, moves in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", TABLE, re.MULTILINE)
    }
    assert set().union(*listed.values()) >= set(sr.Verb.every()) - set(sr.Verb)
    for phase, states in by_phase("explicit", 1, None).items():
        verbs = {move.verb for state in states for move in sr.legal_moves(state)}
        assert phase in list(sr.Phase) or verbs == listed[phase]
