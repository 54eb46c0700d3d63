"""Rivals in a record."""

from ...components.names import Faction
from ...errors import IllegalSetup, Reason
from ...model.parts import part_of
from ...model.state import State
from ...notation.entries import (
    FactForm,
    HeaderForm,
    Setup,
    contradiction,
    declare_facts,
    declare_headers,
)
from ...notation.forms import LEFT_OPEN, Attempt, Note, node
from ...notation.patterns import FACTION, Slot, or_none, pattern, spaced, tally
from ...notation.words import FACTIONS, Words
from . import DECLARE, MODULE, RECLAIM, STAR_FROM, Rivals

LEFT_OPEN[STAR_FROM] = "open-rival"


@node
class Reclaiming(Note):
    PATTERN = pattern("star[stars] from [home] [from]", FACTION, "[home]")
    VERBS, PHASES = (STAR_FROM,), (RECLAIM,)
    rival: Faction

    def play(self, attempt: Attempt) -> None:
        # From the loser's base it comes by itself.
        states = (attempt.start, attempt.state)
        then, now = (sum(each.count(self.rival) for each in _declared(x).values()) for x in states)
        if now >= then:
            attempt.refuse("rivals.win/none")


def _bases(words: Words) -> tuple[Faction, ...]:
    """`2 Nordic`, as the board shows it, is that base twice."""
    found = words.series(
        lambda x: x.counted(FACTIONS, "faction"), lambda x: x.counted_at() in FACTIONS
    )
    return tuple(rival for rival, count in tally(found) for _ in range(min(count, 99)))


def _declared(state: State) -> dict[Faction, tuple[Faction, ...]]:
    stars = part_of(state, Rivals).stars if MODULE.name in state.modules else ()
    return {player.faction: own for player, own in zip(state.players, stars, strict=False)}


def _declare(setup: Setup) -> None:
    """The header and the fact must agree, and who has neither has no rivals."""
    for faction in setup.playing:
        rivals = setup.headers.get(("rivals", faction), ())
        if MODULE.name in setup.headers.get(("modules", None), ()):
            stated = setup.fields[faction].setdefault("facts", {}).setdefault("rivals", rivals)
            if rivals and sorted(stated) != sorted(rivals):
                raise contradiction("rivals")
        elif rivals:
            raise IllegalSetup(Reason("rivals.declare/late"))


_BASES = or_none(Slot(_bases, spaced))
declare_facts(FactForm("rivals", _BASES, "facts.rivals", rests_on_all=True))
declare_headers(
    HeaderForm(
        "rivals",
        _BASES,
        of_a_faction=True,
        example="rivals Saxony: Nordic Nordic",
        truth=_declared,
        phases=(DECLARE,),
        complete=_declare,
    )
)
