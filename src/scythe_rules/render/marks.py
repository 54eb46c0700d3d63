"""Arrows and outlines that point something out on the map."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import reduce
from operator import or_

import attrs

from ..components.board import BASES, spaces_in
from ..components.names import Space
from ..moves import Move, Verb
from ..rules.links import destinations
from ..state import State
from .markup import INK, RED, WHITE, element, number, placed, tag
from .pieces import units_of
from .symbols import use
from .terrain import Point, centre
from .words import place

Step = tuple[Space, Space]
_AMBER, _GREEN = "#ff9500", "#00794a"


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
    origin = state.movement.at if state.movement else None
    return (origin, move.args[0]) if origin and move.verb is Verb.STEP else None


def reach_from(state: State, origin: Space) -> tuple[Space, ...] | None:
    """Where any of the units on a space can go in one step. None if there is no unit."""
    masks = [
        destinations(state, player, unit, origin)
        for player in state.players
        for unit, spaces in units_of(player).items()
        if origin in spaces
    ]
    return spaces_in(reduce(or_, masks)) if masks else None


def _path(*points: Point) -> str:
    return " ".join(number(round(value, 1)) for point in points for value in point)


def arrow(start: Point, end: Point, colour: str = _AMBER, *, inset: float = 36) -> str:
    """From rim to rim, so that it hides no piece. It bows to its right, clear of the way back."""
    (x0, y0), (x1, y1) = start, end
    bow = 0.14
    bend = ((x0 + x1) / 2 - (y1 - y0) * bow, (y0 + y1) / 2 + (x1 - x0) * bow)

    def towards_bend(point: Point, along: float, aside: float = 0) -> Point:
        length = math.dist(point, bend)
        x, y = (bend[0] - point[0]) / length, (bend[1] - point[1]) / length
        return point[0] + x * along - y * aside, point[1] + y * along + x * aside

    neck = inset + 16
    shaft = f"M{_path(towards_bend(start, inset))}Q{_path(bend, towards_bend(end, neck))}"
    tip = (towards_bend(end, neck, -10), towards_bend(end, inset - 2), towards_bend(end, neck, 10))
    head = f"M{_path(*tip)}z"
    return tag(
        "g",
        tag("path", d=shaft + head, stroke=INK, stroke_width=9),
        tag("path", d=shaft + head, stroke=colour, stroke_width=5.5),
        tag("path", d=head, fill=colour),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _outline(space: Space, colour: str, dashes: str | None = None) -> str:
    def ring(**paint: object) -> str:
        if space.bit & BASES:
            return tag("circle", r=60, **paint)
        return use("hex", transform="scale(.93)", **paint)

    casing = ring(stroke=INK if colour == _AMBER else WHITE, stroke_width=7)
    line = ring(stroke=colour, stroke_width=4.5, stroke_dasharray=dashes)
    return placed(*centre(space), casing, line, fill="none")


def _badge(colour: str, sign: str) -> str:
    disc = tag("circle", r=13, fill=colour, stroke=WHITE, stroke_width=2)
    return disc + tag("path", d=sign, fill="none", stroke=WHITE, stroke_width=3.5)


TICK = _badge(_GREEN, "M-7 0-2 5 7-5")
CROSS = _badge(RED, "M-6-6 6 6M-6 6 6-6")


def _badged(space: Space, badge: str) -> str:
    x, y = centre(space)
    return placed(x - 47, y + 32, badge)


def _titled(about: str, *parts: str) -> str:
    return tag("g", element("title", about), *parts)


def _step(kind: str, step: Step, colour: str) -> str:
    origin, target = step
    line = arrow(centre(origin), centre(target), colour) if origin is not target else ""
    return _titled(f"{kind}: {place(origin)} to {place(target)}", line)


def draw_marks(marks: Marks) -> str:
    parts = [_titled(f"marked: {place(s)}", _outline(s, _AMBER)) for s in marks.spaces]
    for space in marks.allowed:
        shapes = _outline(space, _GREEN), _badged(space, TICK)
        parts.append(_titled(f"allowed: {place(space)}", *shapes))
    for space in marks.refused:
        shapes = _outline(space, RED, "12 6"), _badged(space, CROSS)
        parts.append(_titled(f"refused: {place(space)}", *shapes))
    parts += [_step("step", step, _AMBER) for step in marks.steps]
    if marks.refused_step:
        parts.append(_step("refused step", marks.refused_step, RED))
    return "".join(parts)
