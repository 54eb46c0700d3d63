"""`move`: each unit's path, and what it carries."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs

from ..components.mats import MOST_WORKERS
from ..components.names import Section, Space, Unit
from ..components.spaces import mask_of
from ..engine.play import apply
from ..errors import IllegalMove
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State
from ..rules.moving.links import destinations
from ..rules.moving.steps import range_of, the_mover
from .forms import BY_VERB, LEFT_OPEN, Attempt, Clause, Note, Stands, Steps, inner_clause, node
from .patterns import CARRIED, LOAD, Load, is_cargo, join, read_load, spelt
from .words import HOME_BASE, JOINERS, PLACES, UNITS, Place, Words

_VIA = ("via", "(seat)")  # "By" and "par" are a seat's words too.
_GOING_ON = frozenset({"to", "-", *_VIA, *PLACES})
_PREPOSITIONS = ("from", "to", "at")
LEFT_OPEN.update({Verb.PICK: "open-unit", Verb.STEP: "open-route"})


def is_journey(words: Words) -> bool:
    """Whether a unit and its path start here, rather than a unit that is carried."""
    at = int(words.word.isdigit())
    if words.ahead(at) not in UNITS:
        return False
    at += 1 + (words.ahead(at + 1) in ("-", "("))
    return words.ahead(at) in ("with", "via", *_PREPOSITIONS) or words.is_place(at)


def load(attempt: Attempt, cargo: Load) -> None:
    for item, count in cargo:
        attempt.repeat(count, Verb.LOAD, item)


def load_of(items: Sequence[Any]) -> tuple[tuple[Any, int], ...]:
    return tuple((item, items.count(item)) for item in CARRIED.values() if item in items)


def place_of(state: State, space: Space) -> Place:
    return HOME_BASE if space is state.board.home(state.on_turn) else space


def path_note(move: Move) -> Note | None:
    form = BY_VERB.get(move.verb, Clause)
    return form.for_path(move) if issubclass(form, Note) else None


def _routes(attempt: Attempt, leg: Leg) -> list[tuple[Place, ...]]:
    """The shortest ways for the moving unit to get to the end of a leg."""
    if attempt.state.phase is not Phase.STEP:
        return []
    goal = attempt.spaces(leg.path[-1]) & ~the_mover(attempt.state).at.bit
    ways: list[tuple[tuple[Place, ...], State]] = [((), attempt.state)]
    while ways:
        further = []
        for path, at in ways:
            with suppress(IllegalMove):
                load(trial := Attempt(at), leg.cargo)
                steps = trial.offered(Verb.STEP)
                further += [((*path, step.space), apply(trial.state, step)) for step in steps]
        if found := [path for path, _ in further if Space(path[-1]).bit & goal]:
            return found
        ways = [way for way in further if way[1].phase is Phase.STEP]
    return []


def _is_more_cargo(words: Words) -> bool:
    return is_cargo(words) and not (words.ahead(-1) in JOINERS and is_journey(words))


def _cargo(words: Words) -> Load:
    return read_load(words, _is_more_cargo) if words.accept("with") else ()


def _units(words: Words) -> list[Unit]:
    if words.word == "0":
        words.advance()
        words.expected("number")
    count, unit = words.counted(UNITS, "unit")
    return [unit] * min(count or 1, MOST_WORKERS)


def _is_another_unit(words: Words) -> bool:
    return words.ahead(-1) in JOINERS and words.counted_at() in UNITS


def _is_another_leg(words: Words) -> bool:
    return words.ahead(-1) == "then" and (words.word in _PREPOSITIONS or words.is_place())


def _is_another_journey(words: Words) -> bool:
    """`move A, move B` is one action, whereas `+` and `then` join two."""
    joiner = words.ahead(-1)
    if joiner in (",", "and", "&"):
        words.accept("move")
    return joiner in JOINERS and (words.word in UNITS or words.word.isdigit())


@node
class Leg:
    """The steps that a unit takes with one cargo."""

    start: Place | None
    path: tuple[Place, ...]
    cargo: Load = ()

    @classmethod
    def parse(cls, words: Words) -> Leg:
        """The cargo may stand before the path, after its start or after its end."""
        if cargo := _cargo(words):
            words.accept(",")
        lead = "to" if words.word in _VIA else words.word
        words.accept_any("-", *_VIA, *_PREPOSITIONS)
        path = [words.place()]
        if lead not in ("to", "-"):
            cargo = cargo or _cargo(words)
        while words.word in _GOING_ON:
            # "to D2 via D1" names the end first, and "from C1 via D1 to D2" does not.
            via = words.word in _VIA and (len(path) > 1 or lead == "to")
            gap = words.word in ("-", "to", *_VIA)
            if words.word != "to" and not words.is_place(gap):
                if gap and words.ahead().startswith("!"):
                    words.advance()
                    words.expected("place", PLACES)
                break
            words.advance(gap)
            path.insert(len(path) - via, words.place())
        if lead == "from" and len(path) == 1:
            words.expected("destination")
        start = None if lead in ("to", "-") or len(path) == 1 else path.pop(0)
        return cls(start, tuple(path), cargo or _cargo(words))

    def __str__(self) -> str:
        path = "-".join(map(spelt, self.path))
        route = f"{spelt(self.start)}-{path}" if self.start else f"to {path}"
        return f"{route} with {LOAD.write(self.cargo)}" if self.cargo else route


@node
class Journey:
    #: Several for `character and mech to D1`.
    units: tuple[Unit, ...]
    legs: tuple[Leg, ...]
    token: Note | None = None

    @classmethod
    def parse(cls, words: Words) -> Journey:
        units = tuple(unit for some in words.series(_units, _is_another_unit) for unit in some)
        words.unbracket()
        legs = words.series(Leg.parse, _is_another_leg)
        return cls(units, legs, inner_clause(words, Stands.IN_A_PATH))

    def __str__(self) -> str:
        several = " and ".join(LOAD.write([each]) for each in load_of(self.units))
        units = several if self.units[1:] else self.units[0]
        return join(units, " then ".join(map(str, self.legs)), self.token)

    def apart(self, attempt: Attempt) -> list[Journey]:
        """One for each unit. A mech takes the cargo, and workers beside it may walk or ride."""
        units, legs = sorted(self.units, key=lambda unit: unit is not Unit.MECH), self.legs
        if Unit.MECH in units and Unit.WORKER in units and attempt.choose((False, True)):
            riders = (Unit.WORKER, units.count(Unit.WORKER))
            units = [unit for unit in units if unit is not Unit.WORKER]
            legs = tuple(Leg(leg.start, leg.path, (riders, *leg.cargo)) for leg in legs)
        bare = tuple(Leg(leg.start, leg.path) for leg in legs)
        bearer = units.index(Unit.CHARACTER) if Unit.CHARACTER in units else 0
        return [
            Journey((unit,), bare if n else legs, self.token if n == bearer else None)
            for n, unit in enumerate(units)
        ]

    def play(self, attempt: Attempt) -> None:
        unit, here, player, steps = self.units[0], self.legs[0].start, attempt.player, 0
        if type(here) is not Space:
            spaces = {Unit.WORKER: player.workers, Unit.MECH: player.mechs}
            if not (owned := mask_of(spaces.get(unit, [player.character]))):
                attempt.refuse("move.unit/none", faction=player.faction, unit=unit)
            here = attempt.locate(here, owned)
        attempt.do(Verb.PICK, unit, here)
        for leg in self.legs:
            if steps and leg.start and (start := attempt.locate(leg.start, here.bit)) is not here:
                attempt.refuse("move.unit/elsewhere", unit=unit, space=here, start=start)
            routes = _routes(attempt, leg) if attempt.by_ends and len(leg.path) == 1 else []
            for place in attempt.choose(routes) if routes else leg.path:
                if attempt.state.phase is not Phase.STEP:
                    most = range_of(player, unit, player.section is Section.FACTORY)
                    key = "move.stop" if steps < most else "move.range"
                    attempt.refuse(key, unit=unit, space=here, most=most)
                if type(place) is not Space:
                    reach = destinations(attempt.state, attempt.player, unit, here)
                    place = attempt.locate(place, reach, attempt.state.board.around(here.bit))
                load(attempt, leg.cargo)
                attempt.do(Verb.STEP, place)
                here, steps = place, steps + 1
        attempt.leave(Phase.STEP)
        if self.token:
            attempt.notes.insert(0, (attempt.clause, self.token.after_path(attempt, unit, here)))
        attempt.settle()

    def with_step(self, state: State, target: Space) -> Journey:
        assert state.movement
        legs, cargo = self.legs, load_of(state.movement.cargo)
        leg = Leg(place_of(state, the_mover(state).at), (place_of(state, target),), cargo)
        if legs and legs[-1].cargo == cargo:
            legs, leg = legs[:-1], Leg(legs[-1].start, legs[-1].path + leg.path, cargo)
        return Journey(self.units, (*legs, leg))


@node
class Moving(Clause):
    WORDS, STANDS, section = ("move",), Stands.AS_AN_ACTION, Section.MOVE
    journeys: tuple[Journey, ...]

    @classmethod
    def parse(cls, words: Words) -> Clause:
        words.advance()
        words.unbracket()
        return cls(
            () if words.accept("nothing") else words.series(Journey.parse, _is_another_journey)
        )

    def __str__(self) -> str:
        return f"move {', '.join(map(str, self.journeys)) or 'nothing'}"

    def play(self, attempt: Attempt) -> None:
        by_card = attempt.state.phase is Phase.BOTTOM and attempt.player.section is Section.FACTORY
        if self.journeys or not by_card:
            attempt.do(Verb.TOP if self.journeys else Verb.SKIP, Section.MOVE)
        journeys = (y for x in self.journeys for y in (x.apart(attempt) if x.units[1:] else [x]))
        for moved, journey in enumerate(journeys):
            if attempt.state.phase is not Phase.MOVE:
                if by_card:
                    attempt.refuse("factory.move")
                attempt.refuse("move.count", faction=attempt.player.faction, most=moved)
            journey.play(attempt)
        attempt.leave(Phase.MOVE)

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        journeys: list[Journey] = []
        for state, move in steps:
            if move.verb is Verb.PICK:
                journeys.append(Journey((move.unit,), ()))
            elif move.verb is Verb.STEP:
                journeys[-1] = journeys[-1].with_step(state, move.space)
            elif token := path_note(move):
                journeys[-1] = attrs.evolve(journeys[-1], token=token)
        return [cls(tuple(journeys))]
