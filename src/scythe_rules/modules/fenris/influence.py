"""Fenris's Influence tokens: placing them, taking them, and what they cost at the end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import attrs

from ...components.mats import MOST_PLAYERS
from ...components.names import Faction, Space, Unit
from ...components.spaces import SpaceSet, mask_of, spaces_in
from ...errors import Reason
from ...model import released
from ...model.agenda import Job, Task
from ...model.declarations import Action, Decision, question
from ...model.draft import Draft, answer, keep, task
from ...model.events import Event
from ...model.machine import Stage, new_phase
from ...model.moves import PASS, Move, Verb
from ...model.parts import Entry, Facts, Part, part_of
from ...model.state import Player, State, seat_if_playing, seat_of
from ...model.traits import Doubt, Holdings, Snare, Traits
from ...rules.control import occupied, opponents
from ...rules.gains import places
from ...rules.moving import snares
from ...rules.pieces import CHARACTER, including, without
from ...support.storage import replaced

FENRIS = Faction.add("fenris")
TOKENS = 16
PLACING = new_phase("influence", Stage.MOVE, Stage.COMBAT, Stage.TOKEN)
_FIRST, _SECOND = Job.add("influence"), Job.add("more-influence")


@attrs.frozen
class InfluencePlaced(Event):
    """A token from Fenris's supply, put on the board."""

    space: Space


@attrs.frozen
class InfluenceTaken(Event):
    """A token from the board. Fenris's goes back to its supply."""

    space: Space


@attrs.frozen
class InfluenceChoice(Decision):
    """What to do with the `supply`: place the first or the `second` token, or horrify `victim`."""

    supply: int
    second: bool
    victim: Faction | None


@attrs.frozen
class Influence(Part):
    #: The tokens of each seat. Fenris's are its supply.
    held: tuple[int, ...]
    lying: tuple[Space, ...] = ()

    FACTS: ClassVar = {"influence": int, "influence-at": Space}
    SORTED: ClassVar = ("lying",)
    FAULTS: ClassVar = {"fenris.start": "held", "influence.free": "lying"}
    FIELDS: ClassVar = {
        "influence_held": (TOKENS, range(MOST_PLAYERS)),
        "influence": (1, released.SPACES),
    }

    @classmethod
    def start(cls, game: Draft, facts: Sequence[Facts]) -> Part:
        """fenris.start: whatever is nowhere else is in the supply."""
        lying = tuple(sorted(space for each in facts for space in each.get("influence-at", ())))
        held = [sum(each.get("influence", ())) for each in facts]
        seat = seat_if_playing(game, FENRIS)
        if seat is not None and "influence" not in facts[seat]:
            held[seat] = TOKENS - len(lying) - sum(held)
        return cls(tuple(held), lying)

    def facts(self, state: State, seat: int) -> Facts:
        own = seat == seat_if_playing(state, FENRIS)
        return {"influence-at": self.lying} if own else {"influence": (self.held[seat],)}

    def with_more(self, seat: int, count: int) -> Influence:
        return Influence(replaced(self.held, seat, self.held[seat] + count), self.lying)

    def lost_since(self, earlier: Influence, before: State) -> Iterator[Reason]:
        for player, now, then in zip(before.players, self.held, earlier.held, strict=True):
            if now < then and player.faction is not FENRIS:
                yield Reason("influence.take", faction=player.faction, doubt="influence.take")

    def entries(self, seat: int, seats: int) -> Iterator[Entry]:
        yield from (("influence", (space,), 1) for space in self.lying)
        for other, count in enumerate(self.held):
            yield "influence_held", ((other - seat) % seats,), count


def its_turn(state: State, job: Task) -> list[int]:
    return [state.active] if state.on_turn is FENRIS else []


def supply(state: State, seat: int) -> int:
    return part_of(state, Influence).held[seat] if seat == seat_if_playing(state, FENRIS) else 0


def lying(state: State, owner: Player | None = None) -> SpaceSet:
    return mask_of(part_of(state, Influence).lying)


def take(game: Draft, seat: int, space: Space) -> tuple[Task, ...]:
    """influence.take"""
    part = part_of(game, Influence).with_more(seat, 1)
    keep(game, Influence(part.held, without(part.lying, space)))
    game.report(InfluenceTaken(game.players[seat].faction, space))
    return ()


def _offer(state: State, unit: Unit, space: Space) -> tuple[Task, ...]:
    return (task(_FIRST, state.active),) if unit is CHARACTER else ()


def free(state: State) -> SpaceSet:
    """influence.free"""
    return state.board._territories & ~state.encounter_tokens & ~snares.marked(state)


def _sites(state: State, job: Task) -> SpaceSet:
    """influence.place"""
    if job.job is _FIRST:
        return state.players[job.seat].character.bit
    return state.board._fertile & ~occupied(state)


def options(state: State, job: Task) -> tuple[Move, ...]:
    sites = _sites(state, job) & free(state) if supply(state, job.seat) else 0
    return (*places(sites), PASS) if sites else ()


def place(game: Draft, space: Space) -> None:
    job = game.agenda[0]
    part = part_of(game, Influence).with_more(job.seat, -1)
    keep(game, Influence(part.held, including(part.lying, space)))
    game.report(InfluencePlaced(FENRIS, space))
    answer(game, (task(_SECOND, job.seat),) if job.job is _FIRST else ())


def why_not_place(state: State, player: Player, space: Space) -> Reason | None:
    if not _sites(state, state.agenda[0]) & space.bit:
        return Reason("influence.place", space=space, doubt="influence.place")
    if not free(state) & space.bit:
        return Reason("influence.free", space=space, doubt="influence.free")
    return None


def decision(state: State) -> Decision:
    job = state.agenda[0]
    victim = None if state.phase is PLACING else state.players[job.rival].faction
    return InfluenceChoice(state.phase, FENRIS, supply(state, job.seat), job.job is _SECOND, victim)


def score(state: State, player: Player, has: Holdings) -> None:
    """influence.score"""
    has.influence = part_of(state, Influence).held[seat_of(state, player.faction)]


def add_up(state: State) -> Iterator[Reason]:
    part, seat = part_of(state, Influence), seat_if_playing(state, FENRIS)
    total = 0 if seat is None else TOKENS
    counted = len(part.held) == len(state.players) and min(part.held) >= 0
    if not counted or sum(part.held) + len(part.lying) != total:
        yield Reason("fenris.start", count=total)
    if seat is None:
        return
    barred = ~state.board._territories | state.encounter_tokens
    for owner in state.players:
        for marks in owner._traits.marks:
            barred |= 0 if marks is lying else marks(state, owner)
    # The end can send an attacker back onto a token.
    barred |= 0 if state.is_over else opponents(state, state.players[seat])
    for space in part.lying:
        if part.lying.count(space) > 1 or space not in spaces_in(lying(state) & ~barred):
            yield Reason("influence.free", space=space, doubt="influence.free")


def _may_have_stopped(state: State, player: Player, facts: dict[str, Any]) -> object:
    """A token that stopped a unit has been taken, and nothing else there explains the stop."""
    other = opponents(state, player) | state.encounter_tokens | snares.marked(state) & ~lying(state)
    return _is_playing(state) and player.faction is not FENRIS and not facts["space"].bit & other


def _is_playing(state: State, *_: object) -> bool:
    return seat_if_playing(state, FENRIS) is not None


DOUBTS = (
    Doubt("influence.take", ("move.stop",), applies=_may_have_stopped),
    Doubt("influence.take", claims=("influence",)),
    Doubt("influence.own", claims=("influence",)),
    Doubt("influence.score", ("record.result",), ("score",), _is_playing),
)
#: influence.own: a snare never stops its owner.
TRAITS = Traits(
    marks=(lying,), snares=(Snare(lying, take),), on_rest=(_offer,), after_encounter=(_FIRST,)
)
KINDS = (InfluencePlaced, InfluenceTaken, InfluenceChoice)
RULES = (
    question(_FIRST, PLACING, options).within(seat=its_turn),
    question(_SECOND, PLACING, options).within(seat=its_turn),
    Action(Verb.PLACE, (PLACING,), place, why_not_place),
)
