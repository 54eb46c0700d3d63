"""The phase machine as a diagram for the manual. Every box and arrow is read from the machine.

Most transitions start or end at the initial state, so that is drawn as a tall bar. States that
only go to and from the bar stand on its right. The others stand in a column on its left, where
their own transitions run straight to a neighbour or round the outside.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from transitions import Machine

from scythe_rules.model.machine import AFTERMATH, MACHINE, SETTLE, Phase
from scythe_rules.model.ruleset import MODULES
from scythe_rules.render.markup import (
    INK,
    MUTED,
    WHITE,
    bold,
    document,
    element,
    label,
    placed,
    tag,
)

#: The column from the top, in the order of a turn. A state that is not listed goes below these.
_ORDER = [
    "section",
    "move",
    "step",
    "aftermath",
    "factory",
    "battle",
    "dial",
    "cards",
    "bottom",
    "end",
    "over",
]
_BOX, _REACH, _BAR = 150, 130, 84
_PORT, _LANE, _GAP, _STUB, _MARGIN = 20, 15, 40, 96, 24
_OUT, _BACK = "#1b6fb5", "#a8560c"
_KINDS: dict[str, dict[str, object]] = {
    "a player decides": {"fill": WHITE, "rx": 8},
    "chance decides": {"fill": "#fbe9a7", "rx": 8, "stroke_dasharray": "5 3"},
    "passed through within a move": {"fill": "#d9dde3"},
    "the game is over": {"fill": WHITE, "rx": 8, "stroke_width": 4},
}


class Edge(NamedTuple):
    source: str
    trigger: str
    target: str


def _edges(machine: Machine) -> list[Edge]:
    return [
        Edge(each.source.lower(), trigger, (each.dest or each.source).lower())
        for trigger, event in machine.events.items()
        for transitions in event.transitions.values()
        for each in transitions
    ]


def _style(state: str) -> dict[str, object]:
    player, chance, junction, over = _KINDS.values()
    rules = (rule for module in MODULES.values() for rule in module.rules)
    lots = {rule.phase for rule in rules if getattr(rule, "pool", None)}
    kinds = ((lots, chance), ({SETTLE, AFTERMATH}, junction), ({Phase.OVER}, over))
    return {"stroke": INK, **next((style for among, style in kinds if state in among), player)}


def _box(state: str, x: float, y: float, width: float, height: float) -> str:
    return tag(
        "g",
        tag("rect", x=x, y=y, width=width, height=height, **_style(state)),
        bold(state, x + width / 2, y + height / 2 + 5.5, 16, text_anchor="middle"),
    )


def _arrow(edge: Edge, course: str, x: float, y: float, anchor: str, colour: str = INK) -> str:
    return tag(
        "g",
        element("title", f"{edge.source}: {edge.trigger} > {edge.target}"),
        tag("path", d=course, fill="none", stroke=colour, marker_end=f"url(#head{colour[1:]})"),
        label(edge.trigger, x, y, 13, fill=colour, text_anchor=anchor),
        stroke_width=1.4,
    )


def _to_bar(edges: list[Edge], hub: str, box: float, bar: float, middle: float) -> Iterator[str]:
    for index, edge in enumerate(edges):
        y = middle + (index - (len(edges) - 1) / 2) * _PORT
        start, end, colour = (bar, box, _OUT) if edge.source == hub else (box, bar, _BACK)
        yield _arrow(edge, f"M{start} {y}H{end}", (box + bar) / 2, y - 4, "middle", colour)


def _ports(outside: list[Edge], column: list[str]) -> dict[str, list[tuple[Edge, bool]]]:
    """For each box from the top, the ends (edge, leaving) on its left, so that arcs nest."""

    def order(end: tuple[Edge, bool]) -> tuple[int, int, bool]:
        edge, leaving = end
        span = column.index(edge.target) - column.index(edge.source)
        away = span if leaving else -span
        return (away > 0) - (away < 0), -away, not leaving

    ends = [(edge, leaving) for edge in outside for leaving in (True, False)]
    return {
        state: sorted(
            (e for e in ends if state == (e[0].source if e[1] else e[0].target)), key=order
        )
        for state in column
    }


def _arcs(heights: dict[tuple[Edge, bool], float]) -> Iterator[tuple[float, str]]:
    """Round the outside, to the left of x = 0. Yields how far out each goes, and its arrow."""
    spans = {edge: (y, heights[edge, False]) for (edge, leaving), y in heights.items() if leaving}
    taken: list[tuple[int, float, float]] = []
    for edge, (start, end) in sorted(spans.items(), key=lambda item: abs(item[1][0] - item[1][1])):
        top, foot = sorted((start, end))
        lane = 1 + max((n for n, low, high in taken if low <= foot and top <= high), default=-1)
        taken.append((lane, top, foot))
        x, turn = -_STUB - lane * _LANE, 7 if end > start else -7
        course = f"M0 {start}H{x + 7}q-7 0-7 {turn}V{end - turn}q0 {turn} 7 {turn}H0"
        yield -x, _arrow(edge, course, -12, start - 4, "end")


def _column(column: list[str], edges: list[Edge], hub: str) -> tuple[list[str], float, float]:
    """The boxes stand from x = 0. Returns the drawing, its reach to the left, and its height."""
    inner = [edge for edge in edges if hub not in (edge.source, edge.target)]
    outside = [e for e in inner if abs(column.index(e.source) - column.index(e.target)) != 1]
    parts, heights, y = [], {}, 0.0
    for state, ends in _ports(outside, column).items():
        spokes = [edge for edge in edges if {edge.source, edge.target} == {state, hub}]
        height = max(34, _PORT * max(len(ends), len(spokes)))
        parts.append(_box(state, 0, y, _BOX, height))
        parts += _to_bar(spokes, hub, _BOX, _BOX + _REACH, y + height / 2)
        for index, end in enumerate(ends):
            heights[end] = y + height / 2 + (index - (len(ends) - 1) / 2) * _PORT
        y += height
        pair = set(column[column.index(state) :][:2])
        straight = [e for e in inner if e not in outside and {e.source, e.target} == pair]
        for index, edge in enumerate(straight):
            start, stop = (y, y + _GAP) if edge.source == state else (y + _GAP, y)
            side = -1 if index else 1
            x = _BOX / 2 + 8 * side * (len(straight) > 1)
            anchor = "end" if index else "start"
            parts.append(_arrow(edge, f"M{x} {start}V{stop}", x + 8 * side, y + 24, anchor))
        y += _GAP
    reaches, arcs = zip(*_arcs(heights), strict=True)
    return [*parts, *arcs], max(reaches), y - _GAP


def _key() -> Iterator[str]:
    x = 0
    for meaning, style in _KINDS.items():
        yield tag("rect", x=x, width=30, height=20, stroke=INK, **style)
        yield label(meaning, x + 38, 15, 14, fill=MUTED)
        x += 70 + 7 * len(meaning)


def _head(colour: str) -> str:
    size = {"markerWidth": 10, "markerHeight": 8, "markerUnits": "userSpaceOnUse"}
    tip = tag("path", d="M0 0 10 4 0 8z", fill=colour)
    return tag("marker", tip, id=f"head{colour[1:]}", refX=10, refY=4, orient="auto", **size)


def machine_svg(machine: Machine = MACHINE) -> str:
    edges, hub = _edges(machine), str(machine.initial).lower()
    states = [name.lower() for name in machine.states if name.lower() != hub]
    linked = {state for e in edges if hub not in (e.source, e.target) for state in e[::2]}
    column = [state for state in _ORDER if state in states]
    column += [state for state in states if state in linked and state not in column]
    asked = [state for state in states if state not in column]

    parts, reach, height = _column(column, edges, hub)
    bar = _BOX + _REACH
    right = bar + _BAR + _REACH
    pitch = max(44, round(height / len(asked)))
    height = max(height, pitch * len(asked) - 10)
    parts.append(_box(hub, bar, 0, _BAR, height))
    for row, state in enumerate(asked):
        spokes = [edge for edge in edges if state in (edge.source, edge.target)]
        spokes.sort(key=lambda edge: edge.target == hub)
        parts.append(_box(state, right, row * pitch, _BOX - 30, 34))
        parts += _to_bar(spokes, hub, right, bar + _BAR, row * pitch + 17)

    left = _MARGIN + reach
    return document(
        left + right + _BOX - 30 + _MARGIN,
        height + 3 * _MARGIN + 20,
        "The phases of a turn, and the triggers that lead from one to another",
        tag("defs", *map(_head, (INK, _OUT, _BACK))),
        placed(left, _MARGIN, "\n".join(parts)),
        placed(_MARGIN, height + 2 * _MARGIN, *_key()),
    )
