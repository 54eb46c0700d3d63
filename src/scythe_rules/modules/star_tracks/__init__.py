"""The War track, the Peace track and the Triumph tiles, with the four goals that they add."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

import attrs

from ...components.cards import UNKNOWN
from ...components.mats import MOST_PLAYERS, MOST_STARS
from ...components.names import Chance, Faction, Star
from ...errors import Reason
from ...model.agenda import Job, Task
from ...model.declarations import Action, Goal, JobRule, Track, chore
from ...model.draft import Draft, keep, task
from ...model.machine import Phase
from ...model.module import Module
from ...model.moves import Move, Verb, moves_of
from ...model.parts import Entry, Facts, Part, part_of
from ...model.state import Player, State, seat_of
from ...model.traits import Doubt, Traits, ability
from ...rules import stars
from ...rules.cards import deal
from ...rules.cards.factory import has_taken_one
from ...rules.control import controlled, stock_on
from ...support.storage import replaced

CARDS, ENCOUNTERS = Star.add("cards"), Star.add("encounters")
FACTORY, RESOURCES = Star.add("factory"), Star.add("resources")
_COUNT_ENCOUNTER, _ALL_STARS = Job.add("count-encounter"), Job.add("all-stars")
_NEW_OBJECTIVE = Job.add("new-objective")
_ENCOUNTERS_NEEDED = 3


@attrs.frozen
class Encounters(Part):
    """How many encounter tokens each seat has taken."""

    taken: tuple[int, ...]

    FACTS: ClassVar = {"encounters": int}
    FAULTS: ClassVar = {"goal.encounters": "taken"}
    FIELDS: ClassVar = {"encounters_taken": (11, range(MOST_PLAYERS))}

    @classmethod
    def start(cls, game: Draft, facts: Sequence[Facts]) -> Part:
        implied = ([_ENCOUNTERS_NEEDED * (ENCOUNTERS in each.stars)] for each in game.players)
        given = (x.get("encounters", least) for x, least in zip(facts, implied, strict=True))
        return cls(tuple(map(sum, given)))

    def facts(self, state: State, seat: int) -> Facts:
        return {"encounters": (self.taken[seat],)}

    def lost_since(self, earlier: Encounters, before: State) -> Iterator[Reason]:
        if any(now < then for now, then in zip(self.taken, earlier.taken, strict=True)):
            yield Reason("goal.encounters")

    def entries(self, seat: int, seats: int) -> Iterator[Entry]:
        for other, count in enumerate(self.taken):
            yield "encounters_taken", ((other - seat) % seats,), count


def _count_encounter(game: Draft, job: Task) -> None:
    taken = part_of(game, Encounters).taken
    keep(game, Encounters(replaced(taken, job.seat, taken[job.seat] + 1)))
    game.agenda = (task(Job.STARS, job.seat), *game.agenda)


def _are_counted(state: State) -> Iterator[Reason]:
    taken = part_of(state, Encounters).taken
    most = len(state.board.encounters)
    if len(taken) != len(state.players) or not all(0 <= each <= most for each in taken):
        yield Reason("goal.encounters")


def _encounters(state: State, player: Player) -> int:
    return part_of(state, Encounters).taken[seat_of(state, player.faction)]


def _resources(state: State, player: Player) -> int:
    return sum(stock_on(state, controlled(state, player)))


def _all_stars(game: Draft, job: Task) -> None:
    """A Move can bring resources under anybody's control. The player on turn comes first."""
    seats = len(game.players)
    game.agenda = (*[task(Job.STARS, (job.seat + n) % seats) for n in range(seats)], *game.agenda)


def _new_objective(game: Draft, job: Task) -> None:
    """peace.objectives"""
    if stars.open_places(game, game.players[job.seat], Star.OBJECTIVE) < 1:
        return
    if len(game.cards.objective_deck) > sum(p.objectives.count(UNKNOWN) for p in game.players):
        game.agenda = (task(Job.DEAL_OBJECTIVE, job.seat), *game.agenda)


def _objective_options(state: State, job: Task) -> tuple[Move, ...]:
    """With unknown cards it may stay unnamed, as a combat card may."""
    unnamed = moves_of(Verb.CARD, [UNKNOWN] * (state.table.chance is Chance.UNKNOWN))
    return unnamed + moves_of(Verb.DEAL_OBJECTIVE, state.cards.objective_deck)


def _why_not_card(state: State, player: Player, card: int) -> Reason | None:
    drawing = state.agenda[0].job is Job.DEAL_OBJECTIVE
    return Reason("peace.objectives") if drawing and card != UNKNOWN else None


_DEALING = next(x for x in deal.RULES if isinstance(x, JobRule) and x.job is Job.DEAL_OBJECTIVE)
_DRAWING_ANEW = (
    attrs.evolve(_DEALING, offer=_objective_options),
    Action(Verb.CARD, (Phase.DEAL,), deal.deal_objective, _why_not_card),
)


_GOALS = (
    Goal(CARDS, 8, lambda state, player: len(player.hand), last=True),  # goal.cards
    Goal(ENCOUNTERS, _ENCOUNTERS_NEEDED, _encounters, lasting=True),  # goal.encounters
    Goal(FACTORY, 1, has_taken_one, lasting=True, last=True),  # goal.factory
    Goal(RESOURCES, 16, _resources, shifting=True),  # goal.resources
)
_NAMES = ("war-track", "peace-track", "triumph-tiles")


def _module(name: str, places: str, traits: Traits, drawn: int = 0, **more: Any) -> Module:
    """In `places`, a slash joins the goals that share one."""
    track = Track(tuple(tuple(map(Star, each.split("/"))) for each in places.split()), drawn)
    looks_again = (_ALL_STARS,) * (RESOURCES in places.split())
    return Module(
        name,
        track=track,
        goals=(*_GOALS, *more.pop("goals", ())),
        traits=attrs.evolve(traits, after_encounter=(_COUNT_ENCOUNTER,), after_move=looks_again),
        rules=(
            chore(_COUNT_ENCOUNTER, _count_encounter).within(),
            chore(_ALL_STARS, _all_stars).within(),
            chore(_NEW_OBJECTIVE, _new_objective).within(),
            *more.pop("rules", ()),
        ),
        part=Encounters,
        invariants=(_are_counted,),
        conflicts={other: "fenris.modules" for other in _NAMES if other != name},
        **more,
    )


def _doubt(rule: str, applies: Callable[[State, Player], object]) -> Doubt:
    """A Doubtful goal shows in what a record says of the stars, and in when the game ends."""
    keys = ("end.sixth-star", "record.result/running")
    return Doubt(rule, keys, ("stars",), lambda state, player, _: applies(state, player))


def _is_met(goal: Goal) -> Callable[[State, Player], bool]:
    return lambda state, player: (
        stars.most_of(state, player, goal.star) > 0 and goal.count(state, player) >= goal.need
    )


def _is_saxony(state: State, player: Player) -> bool:
    return player.faction is Faction.SAXONY


_TIMING = (
    _doubt("goal.encounters", _is_met(_GOALS[1])),
    _doubt("goal.factory", _is_met(_GOALS[2])),
)
_LIKED = attrs.evolve(stars.POPULAR, need=13)
_WITHOUT_23 = Doubt(
    "peace.setup",
    ("objective.held", "setup.cards/objective"),
    applies=lambda _, __, facts: facts["card"] == 23,
)
# war.track
WAR = _module(
    "war-track",
    "upgrades/structures mechs recruits objective combat combat combat combat power cards",
    Traits(),
)
# peace.track, peace.setup
PEACE = _module(
    "peace-track",
    "upgrades structures mechs/recruits workers objective objective popularity "
    "encounters factory resources",
    Traits(
        keeps_objectives=True,
        after_objective=(_NEW_OBJECTIVE,),
        doubts=(*_TIMING, _WITHOUT_23, _doubt("peace.setup", _is_saxony)),
    ),
    goals=(_LIKED,),
    rules=_DRAWING_ANEW,
    without_objectives=(23,),
    abilities=(
        ability("saxony.dominate", star_limits=((Star.OBJECTIVE, MOST_STARS),), extra_objectives=1),
    ),
)
# triumph.tiles, triumph.saxony, triumph.no-tile
TRIUMPH = _module(
    "triumph-tiles",
    "upgrades mechs structures recruits workers objective combat combat combat combat "
    "popularity power cards encounters factory resources",
    Traits(
        doubts=(
            *_TIMING,
            # No track asks for less popularity than the Peace track.
            _doubt("triumph.tiles", _is_met(_LIKED)),
            _doubt("triumph.saxony", _is_saxony),
        )
    ),
    drawn=10,
)
