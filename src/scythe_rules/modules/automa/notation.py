"""The Automa in a record."""

from __future__ import annotations

from ...notation.facts import FactForm, declare_facts
from ...notation.patterns import CARDS, NUMBER, or_none, pattern

declare_facts(
    FactForm("marker", pattern(NUMBER), "facts.marker"),
    FactForm("fought", or_none(CARDS), "facts.fought"),
    FactForm("discards", or_none(CARDS), "facts.played"),
)
