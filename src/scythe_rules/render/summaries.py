"""A turn's events, told briefly."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import attrs

from .. import Asset, Faction
from .. import event_types as told
from ..components.mats import MOST_STARS
from .words import Words

#: What a later event or the outcome says better.
_UNSAID = (told.TurnEnded, told.BottomTaken, told.Committed, told.EncounterDrawn, told.GameEnded)
_AMOUNTS = (told.Paid, told.Gained, told.Lost)
HIGHLIGHTS = {told.StarPlaced: "star", told.CombatWon: "combat"}

#: What somebody did, without their name, and whether it is a highlight.
Deed = tuple[str, bool]


class _Told(NamedTuple):
    event: told.Event
    #: The key of what the events around it add to its sentence, and whom that is about.
    why: str = "deed"
    other: Faction | None = None


def _in_context(events: Sequence[told.Event]) -> Iterator[_Told]:
    beaten, over, said = None, False, -1
    for at, (event, then) in enumerate(zip(events, [*events[1:], None], strict=False)):
        if at == said or isinstance(event, _UNSAID):
            continue
        why, other = "deed", None
        match event, then:
            case told.AutomaChose(), told.Moved():
                said = at + 1
            case told.Paid(what=Asset.COINS), told.Gained(what=Asset.COINS, faction=taker):
                if taker is not event.faction:
                    why, other, said = "deed-bribe", taker, at + 1
            case told.CombatWon(loser=loser, space=space, winner_sum=high, loser_sum=low), _:
                why, beaten = "deed-tie" if high == low else why, (loser, space)
            case told.StarPlaced(count=count), _:
                over = count == MOST_STARS
            case told.Moved(faction=mover, origin=origin), _ if (mover, origin) == beaten:
                why = "deed-retreat"
            case told.Moved(), _ if over:
                why = "deed-undone"
        yield _Told(event, why, other)


def _but_for_amount(each: _Told) -> _Told:
    event, why, other = each
    return _Told(attrs.evolve(event, amount=0), why, other) if isinstance(event, _AMOUNTS) else each


def _deeds(deeds: Iterator[_Told], say: Words) -> Iterator[Deed]:
    for (event, why, other), run in groupby(deeds, _but_for_amount):
        alike = [each.event for each in run]
        times = f" ({len(alike)}\N{MULTIPLICATION SIGN})" * (len(alike) > 1)
        if isinstance(event, _AMOUNTS):
            total = sum(each.amount for each in alike if isinstance(each, _AMOUNTS))
            event, times = attrs.evolve(event, amount=total), ""
        deed = event.text(say.lang).removeprefix(f"{say.name(event.faction)} ").removesuffix(".")
        yield say(why, deed=deed + times, other=other), type(event) in HIGHLIGHTS


def summary(events: Sequence[told.Event], say: Words) -> list[tuple[Faction, list[Deed]]]:
    """In the order in which they happened, with a new entry whenever somebody else acts."""
    said = list(_in_context(events))
    said = [each for each in said if not isinstance(each.event, told.SectionPicked)] or said
    return [(who, list(_deeds(run, say))) for who, run in groupby(said, lambda x: x.event.faction)]
