"""Every record under tests/cases gets the verdict that is written beside it."""

import re
from functools import cache

import pytest

from scythe_rules import check_invariants, records
from tests.cases import OWN, PUBLISHED, cases_in


@cache
def verdicts_in(path):
    """A file is judged whole: a header may stand above its game, and a fault stops no later one."""
    return dict(zip(cases_in(path), records.validate(path.read_text("utf-8")), strict=True))


@pytest.mark.parametrize("case", PUBLISHED + OWN, ids=lambda case: case.name)
def test_case(case):
    found = verdicts_in(case.path)[case]
    assert case.fits(found), (found.rule, found.message)
    assert found.line == (case.line and case.first_line + case.line - 1), found.message
    if case.message:
        assert found.message == case.message
    if found.state:
        check_invariants(found.state)


def test_every_case_of_a_rule_pins_its_outcome():
    def pinned(case):
        if case.verdict in ("legal", "unverified"):
            return re.match("check |result:", case.text.strip().splitlines()[-1])
        return case.message and len(case.rules) == (case.verdict == "illegal")

    assert [case.name for case in OWN if not (case.about and pinned(case))] == []
