"""Arrows and outlines that point something out on the map."""

import math
from collections.abc import Iterable, Iterator

import attrs

from .. import queries
from ..components.names import Space
from ..model.moves import Move, Verb
from ..model.state import State
from .markup import INK, RED, element, tag
from .pieces import units_of
from .symbols import AMBER, use
from .terrain import Map, Point

Step = tuple[Space, Space]


@attrs.frozen
class Marks:
    steps: tuple[Step, ...] = ()
    spaces: tuple[Space, ...] = ()
    #: Where the rules allow something.
    allowed: tuple[Space, ...] = ()
    #: Where they refuse it, and the step that would have led there.
    refused: tuple[Space, ...] = ()
    refused_step: Step | None = None


def spaces_of(moves: Iterable[Move]) -> tuple[Space, ...]:
    """The spaces that these moves name."""
    return tuple({arg: None for move in moves for arg in move.args if isinstance(arg, Space)})


def step_of(state: State, move: Move) -> Step | None:
    decision = queries.decision(state)
    if move.verb is Verb.STEP and isinstance(decision, queries.Step):
        return decision.space, move.space
    return None


def reach_from(state: State, origin: Space) -> tuple[Space, ...] | None:
    """Where the units on a space can go in one step. None if none stands there that takes steps."""
    automa = queries.automa(state)
    found = [
        queries.steps(state, player.faction, unit, origin)
        for player in state.players
        for unit, spaces in units_of(player).items()
        if origin in spaces and not (automa and automa.faction is player.faction)
    ]
    return tuple(sorted(set().union(*found))) if found else None


def _path(*points: Point) -> str:
    return " ".join(str(round(value)) for point in points for value in point)


def _arrow(start: Point, end: Point, colour: str) -> str:
    """From rim to rim, to leave the pieces in view. It bows to its right, clear of the way back."""
    (x0, y0), (x1, y1) = start, end
    bow, tail, point, neck = 0.1, 37, 44, 60
    bend = ((x0 + x1) / 2 - (y1 - y0) * bow, (y0 + y1) / 2 + (x1 - x0) * bow)

    def towards_bend(base: Point, along: float, aside: float = 0) -> Point:
        length = math.dist(base, bend)
        x, y = (bend[0] - base[0]) / length, (bend[1] - base[1]) / length
        return base[0] + x * along - y * aside, base[1] + y * along + x * aside

    shaft = f"M{_path(towards_bend(start, tail))}Q{_path(bend, towards_bend(end, neck))}"
    tip = (towards_bend(end, neck, -9), towards_bend(end, point), towards_bend(end, neck, 9))
    head = f"M{_path(*tip)}z"
    return tag(
        "g",
        tag("path", d=shaft + head, stroke=INK, stroke_width=8),
        tag("path", d=shaft + head, stroke=colour, stroke_width=5),
        tag("path", d=head, fill=colour),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _each_space(marks: Marks) -> Iterator[tuple[str, Space]]:
    kinds = {"marked": marks.spaces, "allowed": marks.allowed, "refused": marks.refused}
    return ((kind, space) for kind, spaces in kinds.items() for space in spaces)


def underlay(land: Map, marks: Marks) -> str:
    """The outlines. They go under the rivers and the pieces, and so hide neither."""
    return "".join(
        use(f"{kind}-{'base' if space in land.owners else 'hex'}", *land.centre(space))
        for kind, space in _each_space(marks)
    )


def _sign(land: Map, kind: str, space: Space) -> str:
    x, y = land.centre(space)
    title = land.say("labelled", label=land.say(f"shape-{kind}"), text=land.place(space))
    return tag("g", element("title", title), use(kind, x, y - 62))


def _step(land: Map, key: str, step: Step, colour: str) -> str:
    origin, target = step
    line = _arrow(land.centre(origin), land.centre(target), colour) if origin is not target else ""
    title = land.say(key, origin=land.place(origin), target=land.place(target))
    return tag("g", element("title", title), line)


def overlay(land: Map, marks: Marks) -> str:
    """The arrows, and the signs that tell the outlines apart without colour."""
    parts = [_sign(land, kind, space) for kind, space in _each_space(marks)]
    parts += [_step(land, "map-step", step, AMBER) for step in marks.steps]
    if marks.refused_step:
        parts.append(_step(land, "map-refused-step", marks.refused_step, RED))
    return "".join(parts)
