"""Every record under tests/cases gets the verdict that is written beside it."""

import re

import pytest

from scythe_rules import check_invariants, records
from tests.cases import OWN, PUBLISHED, PUBLISHED_FILES, cases_in


@pytest.mark.parametrize("case", PUBLISHED + OWN, ids=lambda case: case.name)
def test_case(case):
    (found,) = records.validate(case.text)
    assert case.fits(found), (found.rule, found.message)
    assert found.line == case.line, found.message
    if case.message:
        assert found.message == case.message
    if found.state:
        check_invariants(found.state)


@pytest.mark.parametrize("path", PUBLISHED_FILES, ids=lambda path: path.stem)
def test_a_fault_in_one_game_does_not_stop_the_next(path):
    found = records.validate(path.read_text(encoding="utf-8"))
    assert [(each.game, each.line) for each in found] == [
        (number, case.line and case.first_line + case.line - 1)
        for number, case in enumerate(cases_in(path), start=1)
    ]


def test_every_case_of_a_rule_pins_its_outcome():
    def pinned(case):
        if case.verdict == "legal":
            return re.match("check |result:", case.text.strip().splitlines()[-1])
        return case.message and len(case.rules) == (case.verdict == "illegal")

    assert [case.name for case in OWN if not (case.about and pinned(case))] == []
