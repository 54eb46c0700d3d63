"""Fenris in a record, and the base that a faction without one takes."""

from __future__ import annotations

from ...components.names import Faction
from ...errors import IllegalSetup, Reason
from ...model.parts import part_of
from ...model.state import State
from ...notation.facts import Doubt, FactForm, declare_facts
from ...notation.headers import HeaderForm, declare_headers
from ...notation.patterns import FACTION, NUMBER, SPACE, many, or_none, pattern, single
from ...notation.setup import Setup
from ...notation.words import FACTIONS, SPACES, Words
from .influence import FENRIS, Influence


class _Lying(FactForm):
    def lead(self, words: Words, kind: str) -> int | None:
        is_here = words.word == "influence" and words.ahead() in ("at", "nothing", "no", *SPACES)
        return 1 + (words.ahead() == "at") if is_here else None


def _bases(state: State) -> dict[Faction, tuple[Faction]]:
    return {taker: (Faction(base.removesuffix("-base")),) for taker, base in state.table.bases}


def _check_bases(setup: Setup) -> None:
    for faction in setup.playing:
        if (base := setup.fields[faction].get("base")) and base not in [*Faction]:
            raise IllegalSetup(Reason("fenris.base/none", faction=base))


def _lacking(setup: Setup) -> tuple[str, Reason] | None:
    for faction in setup.playing:
        if faction not in [*Faction] and ("base", faction) not in setup.headers:
            free = next((each for each in Faction if each not in setup.playing), Faction.NORDIC)
            line = f"base {faction.title()}: {free.title()}"
            return "players", Reason("read/no-base", faction=faction, example=line)
    return None


declare_facts(
    FactForm(
        "influence",
        pattern(NUMBER),
        "facts.influence",
        Doubt.ANYBODY,
        truth=lambda state, seat: (part_of(state, Influence).held[seat],),
    ),
    _Lying("influence at", or_none(many(SPACE)), "facts.influence-at", about=FENRIS),
)
declare_headers(
    HeaderForm(
        "base",
        single("[home] [from]", FACTION, "[home]"),
        "base",
        word="home",
        of_a_faction=True,
        cues=FACTIONS,
        example="base Fenris: Nordic",
        truth=_bases,
        complete=_check_bases,
        lacking=_lacking,
    )
)
