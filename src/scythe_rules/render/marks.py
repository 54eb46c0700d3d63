"""Arrows and outlines that point something out on the map."""

import math
from collections.abc import Iterable, Iterator

import attrs

from .. import Move, Space, State, Verb, queries
from .markup import INK, RED, element, placed, tag, use
from .pieces import units_of
from .terrain import Map

Step = tuple[Space, Space]
_AMBER = "#ff9500"


@attrs.frozen
class Marks:
    steps: tuple[Step, ...] = ()
    spaces: tuple[Space, ...] = ()
    #: Where the rules allow something.
    allowed: tuple[Space, ...] = ()
    #: Where they refuse it, and the step that would have led there.
    refused: tuple[Space, ...] = ()
    refused_step: Step | None = None

    def _outlined(self) -> Iterator[tuple[str, Space]]:
        kinds = {"marked": self.spaces, "allowed": self.allowed, "refused": self.refused}
        return ((kind, space) for kind, spaces in kinds.items() for space in spaces)

    def underlay(self, land: Map) -> str:
        """The outlines. They go under the rivers and the pieces, and so hide neither."""
        return "".join(
            use(f"{kind}-{'base' if space in land.owners else 'hex'}", *land.centre(space))
            for kind, space in self._outlined()
        )

    def overlay(self, land: Map) -> str:
        """The arrows, and the signs that tell the outlines apart without colour."""
        parts = []
        for kind, space in self._outlined():
            title = land.say("labelled", label=land.say(f"shape-{kind}"), text=land.place(space))
            parts.append(placed(*land.centre(space), element("title", title), use(kind, 0, -62)))
        parts += (_arrow(land, *step, "map-step", _AMBER) for step in self.steps)
        if self.refused_step:
            parts.append(_arrow(land, *self.refused_step, "map-refused-step", RED))
        return "".join(parts)


def _arrow(land: Map, origin: Space, target: Space, key: str, colour: str) -> str:
    """From rim to rim, to leave the pieces in view. It bows to its right, clear of the way back."""
    (x0, y0), (x1, y1) = land.centre(origin), land.centre(target)
    length, angle = math.hypot(x1 - x0, y1 - y0), math.degrees(math.atan2(y1 - y0, x1 - x0))
    course = f"M30 8Q{length / 2 - 12:.0f} {length / 11:.0f} {length - 40:.0f} 6m-13 14l13-14-17-9"
    strokes = (
        tag("path", d=course, stroke=paint, stroke_width=width, fill="none")
        for paint, width in ((INK, 10), (colour, 6.5))
        if length
    )
    title = land.say(key, origin=land.place(origin), target=land.place(target))
    frame = f"translate({x0} {y0})rotate({angle:.0f})"
    return tag("g", element("title", title), *strokes, transform=frame, stroke_linecap="round")


def spaces_of(moves: Iterable[Move]) -> tuple[Space, ...]:
    """The spaces that these moves name."""
    return tuple({arg: None for move in moves for arg in move.args if isinstance(arg, Space)})


def step_of(state: State | None, move: Move | None) -> Step | None:
    now = state and queries.decision(state)
    if move and move.verb is Verb.STEP and isinstance(now, queries.Step):
        return now.space, move.space
    return None


def reach_from(state: State, origin: Space) -> tuple[Space, ...] | None:
    """Where the units on a space can go in one step. None if none stands there that takes steps."""
    automa = queries.automa(state)
    found = [
        queries.steps(state, player.faction, unit, origin)
        for player in state.players
        for unit, space in units_of(player)
        if space is origin and not (automa and automa.faction is player.faction)
    ]
    return tuple(sorted(set().union(*found))) if found else None
