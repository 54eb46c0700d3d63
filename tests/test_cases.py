"""Every record under tests/cases gets the verdict that is written beside it."""

import re
from functools import cache

import pytest

from scythe_rules import check_invariants, records
from tests.cases import OWN, PUBLISHED, cases_in


def check(case, found, first_line=1):
    assert case.fits(found), (found.rule, found.message)
    assert found.line == (case.line and first_line + case.line - 1), found.message
    if case.message:
        assert found.message == case.message
    if found.state:
        check_invariants(found.state)


@pytest.mark.parametrize("case", OWN, ids=lambda case: case.name)
def test_case(case):
    check(case, *records.validate(case.text))


@cache
def verdicts_in(path):
    """A header may stand above its game, and a fault stops no later one."""
    return dict(zip(cases_in(path), records.validate(path.read_text("utf-8")), strict=True))


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case.name)
def test_case_within_its_file(case):
    check(case, verdicts_in(case.path)[case], case.first_line)


def test_every_case_of_a_rule_pins_its_outcome():
    def pinned(case):
        if case.verdict in ("legal", "unverified"):
            return re.match("check |result:", case.text.strip().splitlines()[-1])
        return case.message and len(case.rules) == (case.verdict == "illegal")

    assert [case.name for case in OWN if not (case.about and pinned(case))] == []
