"""What a state keeps of the Automa: its deck and its marker (automa.setup, automa.deck)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

from ...components.mats import MOST_MECHS
from ...components.names import Option, Space, Star
from ...components.spaces import spaces_in
from ...errors import IllegalSetup, Reason
from ...model.draft import Draft, edit
from ...model.parts import Entry, Facts, Part, part_of
from ...model.state import Player, State
from ...rules.pieces import count_fighters
from .cards import CARDS, START, TRACKERS, Tracker

#: Where its character waits after a lost combat.
OFF_BOARD = Space.add("off-board")
TRACKER_STAR = Star.add("tracker")


@attrs.frozen
class Automa(Part):
    marker: int = 0
    #: The main discard pile, by number but for the top card, which is last.
    played: tuple[int, ...] = ()
    #: The discard pile of the cards drawn for combats.
    fought: tuple[int, ...] = ()
    past_factory: bool = False

    FACTS: ClassVar = dict.fromkeys(("marker", "played", "fought", "past-factory"), int)
    SORTED: ClassVar = ("fought",)
    FAULTS: ClassVar = {"automa.tracker": "marker", "automa.deck/piles": ""}
    FIELDS: ClassVar = {
        "automa_marker": (max(tracker.stars[-1] for tracker in TRACKERS.values()),),
        "automa_deck": (1, tuple(CARDS)),
        "automa_top": (1, tuple(CARDS)),
        "automa_past_factory": (1,),
    }

    @property
    def deck(self) -> tuple[int, ...]:
        return tuple([n for n in CARDS if n not in self.played and n not in self.fought])

    @classmethod
    def start(cls, game: Draft, facts: Sequence[Facts]) -> Part:
        for reason in _faces_one_player(game):
            raise IllegalSetup(reason)
        seat = its_seat(game)
        for other, given in enumerate(facts):
            if other != seat and (named := cls.FACTS.keys() & given.keys()):
                raise IllegalSetup(Reason("setup.position/fact", name=min(named)))
        played, marker = facts[seat].get("played", ()), sum(facts[seat].get("marker", ()))
        player = edit(game, seat)
        missing = _stars_passed(player, marker) - player.stars.count(TRACKER_STAR)
        player.stars = tuple(sorted(player.stars + (TRACKER_STAR,) * missing))
        fought = tuple(sorted(facts[seat].get("fought", ())))
        past_factory = any(facts[seat].get("past-factory", ()))
        return cls(marker, (*sorted(played[:-1]), *played[-1:]), fought, past_factory)

    def facts(self, state: State, seat: int) -> Facts:
        if seat != its_seat(state):
            return {}
        facts = {"marker": (self.marker,), "played": self.played, "fought": self.fought}
        return facts | ({"past-factory": (1,)} if self.past_factory else {})

    def lost_since(self, earlier: Automa, before: State) -> Iterator[Reason]:
        if self.marker < earlier.marker:
            yield Reason("automa.tracker")
        if self.past_factory < earlier.past_factory:
            yield Reason("automa.arrive")

    def entries(self, seat: int, seats: int) -> Iterator[Entry]:
        yield "automa_marker", (), self.marker
        yield "automa_past_factory", (), self.past_factory
        yield from (("automa_deck", (card,), 1) for card in self.deck)
        yield from (("automa_top", (card,), 1) for card in self.played[-1:])


def its_seat(state: State) -> int:
    return next(seat for seat, player in enumerate(state.players) if player.mat in TRACKERS)


def tracker_of(state: State) -> Tracker:
    return TRACKERS[state.players[its_seat(state)].mat]


def scheme(state: State) -> int:
    """automa.scheme: 1 or 2."""
    return 1 + (part_of(state, Automa).marker >= tracker_of(state).stars[0])


def is_landlocked(state: State) -> bool:
    """automa.water"""
    return part_of(state, Automa).marker in tracker_of(state).water


def _stars_passed(player: Player, marker: int) -> int:
    return sum(place <= marker for place in TRACKERS[player.mat].stars)


def _faces_one_player(state: State) -> Iterator[Reason]:
    if sorted(player.mat in TRACKERS for player in state.players) != [False, True]:
        yield Reason("automa.setup")
    if Option.BRIBES in state.options:
        yield Reason("setup.covered/together", one="automa", other=str(Option.BRIBES))


def is_in_order(state: State) -> Iterator[Reason]:
    yield from _faces_one_player(state)
    part, me = part_of(state, Automa), state.players[its_seat(state)]
    developed = me.abilities or me.upgrades or me.discounts or me.recruits or me.bonuses
    has_a_mat = developed or me.structures or me.section or me.factory_card
    if has_a_mat or me.popularity != START["popularity"] or len(me.mechs) > MOST_MECHS:
        yield Reason("automa.nature")
    for space in spaces_in(me._units & state.board._territories):
        if me.workers.count(space) > 1 or count_fighters(me, space) > 1:
            yield Reason("automa.nature/crowded", space=space)
    drawn = part.played + part.fought
    if len(set(drawn) & CARDS.keys()) < len(drawn):
        yield Reason("automa.deck/piles")
    waiting = any(job.star is TRACKER_STAR for job in state.agenda)
    passed = _stars_passed(me, part.marker) - waiting
    on_the_tracker = 0 <= part.marker <= tracker_of(state).stars[-1]
    if not on_the_tracker or passed != me.stars.count(TRACKER_STAR):
        yield Reason("automa.tracker")
