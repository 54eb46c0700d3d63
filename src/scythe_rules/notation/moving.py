"""`move`: each unit's path, and what it carries."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from ..components.mats import MOST_WORKERS
from ..components.names import Section, Space, Unit
from ..components.spaces import mask_of
from ..model.machine import Phase
from ..model.moves import Move, Verb
from ..model.state import State
from ..rules.moving.links import destinations
from ..rules.moving.steps import range_of, the_mover
from .attempt import Attempt
from .facts import Doubt
from .forms import BY_VERB, LEFT_OPEN, Clause, Note, Stands, Steps, inner_clause
from .nodes import node
from .patterns import CARRIED, LOAD, Load, count_of, join, read_load, spelt
from .words import HOME_BASE, PLACES, UNITS, Place, Words

_GOING_ON = frozenset({"to", "-", *PLACES})
_PREPOSITIONS = ("from", "to", "at")
LEFT_OPEN[Verb.PICK] = "open-unit"


def is_journey(words: Words, distance: int) -> bool:
    """Whether a unit and its path start here, rather than a unit that is carried."""
    distance += words.ahead(distance).isdigit()
    if words.ahead(distance) not in UNITS:
        return False
    distance += 1 + (words.ahead(distance + 1) in ("-", "("))
    return words.ahead(distance) in _PREPOSITIONS or words.is_place(distance)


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


@node
class Leg:
    """The steps that a unit takes with one cargo."""

    start: Place | None
    path: tuple[Place, ...]
    cargo: Load = ()

    @classmethod
    def parse(cls, words: Words) -> Leg:
        lead = words.word
        words.accept_any("-", *_PREPOSITIONS)
        path = [words.place()]
        while words.word in _GOING_ON:
            gap = words.word == "-" or words.word == "to"
            if words.word != "to" and not words.is_place(gap):
                if gap and words.ahead().startswith("!"):
                    words.advance()
                    words.expected("place", PLACES)
                break
            words.advance(gap)
            path.append(words.place())
        if lead == "from" and len(path) == 1:
            words.expected("destination")
        start = None if lead in ("to", "-") or len(path) == 1 else path.pop(0)
        return cls(start, tuple(path), read_load(words, is_journey) if words.accept("with") else ())

    def __str__(self) -> str:
        path = "-".join(map(spelt, self.path))
        route = f"{spelt(self.start)}-{path}" if self.start else f"to {path}"
        return f"{route} with {LOAD.write(self.cargo)}" if self.cargo else route


@node
class Journey:
    unit: Unit
    legs: tuple[Leg, ...]
    token: Note | None = None

    @classmethod
    def parse(cls, words: Words) -> list[Journey]:
        count = count_of(words) or words.expected("number")
        unit = words.one_of(UNITS, "unit")
        words.unbracket()
        legs = [Leg.parse(words)]
        while (gap := words.past_joiners()) and words.ahead(gap - 1) == "then":
            if not (words.ahead(gap) in _PREPOSITIONS or words.is_place(gap)):
                break
            words.advance(gap)
            legs.append(Leg.parse(words))
        first = cls(unit, tuple(legs), inner_clause(words, Stands.IN_A_PATH))
        if count == 1:
            return [first]
        # The cargo of `2 workers ... with 3 food` is what they carry between them.
        other = cls(unit, tuple([Leg(leg.start, leg.path) for leg in legs]))
        return [first, *[other] * (min(count, MOST_WORKERS) - 1)]

    def __str__(self) -> str:
        return join(self.unit, " then ".join(map(str, self.legs)), self.token)

    def play(self, attempt: Attempt) -> None:
        unit, here, player, steps = self.unit, self.legs[0].start, attempt.player, 0
        if type(here) is not Space:
            spaces = {Unit.WORKER: player.workers, Unit.MECH: player.mechs}
            if not (owned := mask_of(spaces.get(unit, [player.character]))):
                attempt.refuse("move.unit/none", faction=player.faction, unit=unit)
            here = attempt.locate(here, owned)
        attempt.do(Verb.PICK, unit, here)
        for leg in self.legs:
            if steps and leg.start and (start := attempt.locate(leg.start, here.bit)) is not here:
                attempt.refuse("move.unit/elsewhere", unit=unit, space=here, start=start)
            for place in leg.path:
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
        return Journey(self.unit, (*legs, leg))


@node
class Moving(Clause):
    WORDS, STANDS, CHANGES = ("move",), Stands.AS_AN_ACTION, Doubt.BOARD
    journeys: tuple[Journey, ...]

    @classmethod
    def parse(cls, words: Words) -> Clause:
        words.advance()
        words.unbracket()
        if words.accept("nothing"):
            return cls(())
        journeys = Journey.parse(words)
        while gap := words.past_joiners():
            # "move A, move B" is one action, whereas "+" and "then" join two.
            gap += words.ahead(gap) == "move" and words.ahead(gap - 1) in (",", "and", "&")
            if not (words.ahead(gap) in UNITS or words.ahead(gap).isdigit()):
                break
            words.advance(gap)
            journeys += Journey.parse(words)
        return cls(tuple(journeys))

    def __str__(self) -> str:
        return f"move {', '.join(map(str, self.journeys)) or 'nothing'}"

    def play(self, attempt: Attempt) -> None:
        by_card = attempt.state.phase is Phase.BOTTOM and attempt.player.section is Section.FACTORY
        if self.journeys or not by_card:
            attempt.do(Verb.TOP if self.journeys else Verb.SKIP, Section.MOVE)
        for moved, journey in enumerate(self.journeys):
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
                journeys.append(Journey(move.unit, ()))
            elif move.verb is Verb.STEP:
                journeys[-1] = journeys[-1].with_step(state, move.space)
            elif token := path_note(move):
                journeys[-1] = attrs.evolve(journeys[-1], token=token)
        return [cls(tuple(journeys))]
