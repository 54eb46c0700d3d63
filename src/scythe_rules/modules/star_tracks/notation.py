"""The star tracks in a record."""

from __future__ import annotations

from ...components.names import Star
from ...errors import Reason
from ...notation.base_facts import read_star
from ...notation.facts import FactForm, declare_facts
from ...notation.headers import HeaderForm, declare_headers
from ...notation.patterns import NUMBER, Slot, pattern, spaced
from ...notation.setup import Setup
from ...notation.words import END, STARS, Words
from . import TRIUMPH


def _goals(words: Words) -> tuple[Star, ...]:
    found: list[Star] = []
    divided = words.words.count(",") > 4
    while not found or words.word != END:
        count = min(words.maybe_number() or 1, 99)
        first, *rest = [words.one_of(STARS, "star")] if divided else read_star(words)
        found += [first] * count + rest
        words.skip_joiners()
    return tuple(found)


def _lacking(setup: Setup) -> tuple[str, Reason] | None:
    drawn = TRIUMPH.name in setup.headers.get(("modules", None), ())
    given = ("goals", None) in setup.headers
    return ("modules", Reason("read/no-goals")) if drawn and not given else None


class _Encounters(FactForm):
    def lead(self, words: Words, kind: str) -> int | None:
        return super().lead(words, kind) if words.ahead().isdigit() else None  # Not `encounter B5`.


declare_facts(_Encounters("encounters", pattern(NUMBER), "facts.encounters"))
declare_headers(
    HeaderForm(
        "goals",
        Slot(_goals, spaced),
        "goals",
        cues=STARS,
        example="goals: combat combat mechs ...",
        truth=lambda state: {None: state.table.goals},
        lacking=_lacking,
    )
)
