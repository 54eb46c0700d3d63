"""The part of the map that never changes: hexes, names, rivers, tunnels and bases."""

from __future__ import annotations

from functools import cache

from ..components.names import Faction, Space, Terrain
from ..components.spaces import spaces_in
from ..printed import COORDINATES, HOME, RIVERS, TERRAIN, TERRITORIES, TUNNELS
from .markup import INK, WHITE, bold, number, placed, tag
from .symbols import COLOUR, GROUND, RIVER, lettering, use
from .words import title

WIDTH, HEIGHT = 984, 976
#: The line of a hex that holds its name, with a small shape on each side.
HEADING = -33
_BORDER = "#8d887c"

Point = tuple[float, float]


def centre(space: Space) -> Point:
    across, down = COORDINATES[space]
    return 72 + 60 * across, 182 + 102 * down


def _territory(space: Space) -> str:
    ground = GROUND[TERRAIN[space]][0]
    return use("hex", *centre(space), fill=ground, stroke=_BORDER, stroke_width=1.5)


def _tunnel(space: Space) -> str:
    dashes = {"stroke_dasharray": "7 5", "stroke_width": 2.5, "opacity": 0.6}
    ring = use("hex", transform="scale(.91)", fill="none", stroke=INK, **dashes)
    return placed(*centre(space), ring, placed(30, HEADING + 2, use("tunnel"), scale=0.85))


def _base(faction: Faction) -> str:
    return placed(
        *centre(HOME[faction]),
        tag("circle", r=58, fill=WHITE, stroke=_BORDER, stroke_width=1.5),
        tag("circle", r=54.5, fill=COLOUR[faction], fill_opacity=0.16),
    )


def _banner(faction: Faction) -> str:
    x, y = centre(HOME[faction])
    return placed(
        x,
        y + (-38 if COORDINATES[HOME[faction]][1] < 0 else 40),
        tag("rect", x=-42, y=-12.5, width=84, height=25, rx=12.5, fill=COLOUR[faction], stroke=INK),
        bold(title(faction), 0, 5.5, 16, fill=lettering(faction)),
    )


def _corners(space: Space) -> set[Point]:
    x, y = centre(space)
    around = ((0, -68), (60, -34), (60, 34), (0, 68), (-60, 34), (-60, -34))
    return {(x + across, y + down) for across, down in around}


def river_paint(course: str) -> str:
    """A dark band with a light core, which stands out in grey as well."""
    strokes = ((WHITE, 11), (RIVER, 9), ("#a9dcff", 2))
    return tag(
        "g",
        *(tag("path", d=course, stroke=colour, stroke_width=width) for colour, width in strokes),
        fill="none",
        stroke_linecap="round",
    )


def _rivers() -> str:
    edges = (sorted(_corners(one) & _corners(other)) for one, other in RIVERS)
    return river_paint(
        "".join("M" + " ".join(map(number, (*start, *end))) for start, end in edges),
    )


@cache
def _ground() -> str:
    return tag("g", *map(_territory, spaces_in(TERRITORIES)), *map(_base, Faction))


@cache
def _landmarks() -> str:
    tunnels = map(_tunnel, spaces_in(TUNNELS))
    return tag("g", *tunnels, _rivers(), *map(_banner, Faction), text_anchor="middle")


def draw_map(underlay: str, contents: str, overlay: str) -> str:
    """The map, with the three layers that change each at its own depth."""
    return "\n".join((_ground(), underlay, _landmarks(), contents, overlay, _names()))


@cache
def _names() -> str:
    """With a rim of the ground's colour, so that no arrow hides a name."""
    written = []
    for space in spaces_in(TERRITORIES):
        x, y = centre(space)
        written.append(bold(space, x, y + HEADING - 1, 20, stroke=GROUND[TERRAIN[space]][0]))
    rim = {"stroke_width": 4, "stroke_linejoin": "round", "paint_order": "stroke"}
    return tag("g", *written, text_anchor="middle", pointer_events="none", **rim)


def emblem(terrain: Terrain, x: float, y: float, scale: float, **attributes: object) -> str:
    shade = GROUND[terrain][1]
    return placed(x, y, use(terrain), scale=scale, fill=shade, color=shade, **attributes)
