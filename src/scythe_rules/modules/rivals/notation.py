"""Rivals in a record."""

from ...components.names import Faction
from ...errors import IllegalSetup, Reason
from ...model.parts import part_of
from ...model.state import State
from ...notation.attempt import Attempt
from ...notation.facts import Doubt, FactForm, declare_facts
from ...notation.forms import LEFT_OPEN, Note
from ...notation.headers import HeaderForm, declare_headers
from ...notation.nodes import node
from ...notation.patterns import (
    FACTION,
    Slot,
    or_none,
    pattern,
    spaced,
)
from ...notation.setup import Setup, contradiction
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
    found: list[Faction] = []
    while True:
        count = words.maybe_number()  # "2 Nordic", as the board shows it
        found += [words.one_of(FACTIONS, "faction")] * (1 if count is None else min(count, 99))
        gap = words.past_joiners()
        if words.ahead(gap + words.ahead(gap).isdigit()) not in FACTIONS:
            return tuple(found)
        words.advance(gap)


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
declare_facts(FactForm("rivals", _BASES, "facts.rivals", Doubt.ANYBODY))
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
