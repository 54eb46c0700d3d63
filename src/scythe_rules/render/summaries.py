"""A turn's events, told briefly."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

import attrs

from .. import event_types as told
from ..components.names import Faction
from .captions import name

#: What a later event or the outcome says better.
_UNSAID = (told.TurnEnded, told.BottomTaken, told.Committed, told.EncounterDrawn, told.GameEnded)
_AMOUNTS = (told.Paid, told.Gained, told.Lost)
HIGHLIGHTS = {told.StarPlaced: "star", told.CombatWon: "combat"}

#: What somebody did, without their name, and whether it is a highlight.
Deed = tuple[str, bool]


def _deeds(events: Iterable[told.Event], lang: str) -> Iterator[Deed]:
    def but_for_amount(event: told.Event) -> told.Event:
        return attrs.evolve(event, amount=0) if isinstance(event, _AMOUNTS) else event

    for event, run in groupby(events, but_for_amount):
        alike = list(run)
        times = f" ({len(alike)}\N{MULTIPLICATION SIGN})" * (len(alike) > 1)
        if isinstance(event, _AMOUNTS):
            total = sum(each.amount for each in alike if isinstance(each, _AMOUNTS))
            event, times = attrs.evolve(event, amount=total), ""
        deed = event.text(lang).removeprefix(f"{name(event.faction, lang)} ").removesuffix(".")
        yield deed + times, type(event) in HIGHLIGHTS


def summary(events: Iterable[told.Event], lang: str) -> list[tuple[Faction, list[Deed]]]:
    """In the order in which they happened, with a new entry whenever somebody else acts."""
    said: list[told.Event] = []
    for event in events:
        # The Automa's choice has told its move already.
        twice = isinstance(event, told.Moved) and said and isinstance(said[-1], told.AutomaChose)
        if not twice and not isinstance(event, _UNSAID):
            said.append(event)
    said = [event for event in said if not isinstance(event, told.SectionPicked)] or said
    return [(who, list(_deeds(run, lang))) for who, run in groupby(said, lambda x: x.faction)]
