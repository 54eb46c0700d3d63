"""The colours and the shapes. Each shape is centred on the origin, and is defined once a picture.

Nothing is told by colour alone: a terrain has its shape, and a piece its shape and a letter.
"""

from functools import cache

from ..components.names import Faction, Terrain
from .captions import initial
from .markup import FAINT, INK, RED, WHITE, bold, tag

_COLOURS = {
    "nordic": "#1f66c4",
    "rusviet": "#d0302b",
    "togawa": "#8244b5",
    "crimea": "#f7c81e",
    "saxony": "#33363c",
    "polania": WHITE,
    "albion": "#1c7a45",
    "fenris": "#c85400",
    "vesna": "#5fd6d0",
}
#: For factions from outside the package.
_SPARE_COLOURS = ("#b0247f", "#6b4a2b", "#5c6b12", "#4d6578")
#: The light colours, each with a shade that shows as a line on white.
_SHADES = {"crimea": "#c79500", "polania": "#8d887c", "vesna": "#12a09a"}
#: For each terrain: its ground, and the darker shade of its shape.
GROUND: dict[Terrain, tuple[str, str]] = {
    Terrain.MOUNTAIN: ("#cbc8c6", "#726d6b"),
    Terrain.FARM: ("#f3e2a0", "#a5821c"),
    Terrain.FOREST: ("#b4d3a0", "#47783c"),
    Terrain.TUNDRA: ("#eef3f5", "#7792a3"),
    Terrain.VILLAGE: ("#efc5a8", "#a95f3a"),
    Terrain.LAKE: ("#8fc3e6", "#2f74a8"),
    Terrain.FACTORY: ("#c5b6d8", "#5f4b7d"),
}
RIVER = "#1b6fb5"
_GOLD = "#f2b01e"
AMBER = "#ff9500"
_GREEN = "#00794a"


def _solid(outline: str, fill: str | None = None) -> str:
    return tag("path", d=outline, fill=fill, fill_rule="evenodd")


def _drawn(outline: str, width: float = 2, colour: str = "currentColor") -> str:
    return tag(
        "path", d=outline, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round"
    )


def _edged(outline: str, fill: str | None = None, width: float = 1.5) -> str:
    return tag("path", d=outline, fill=fill, stroke=INK, stroke_width=width)


def _disc(radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M-{radius} 0{half} {2 * radius} 0{half}-{2 * radius} 0z"


def _sign(colour: str, strokes: str) -> str:
    disc = tag("circle", r=12, fill=colour, stroke=WHITE, stroke_width=2)
    return disc + _drawn(strokes, 3, WHITE)


def _outlines(kind: str, colour: str, tint: str, dashes: str | None = None) -> dict[str, str]:
    paint = {"fill": tint, "fill_opacity": 0.3, "stroke": colour, "stroke_dasharray": dashes}
    return {
        f"{kind}-hex": tag("path", d=_HEXAGON, transform="scale(.93)", stroke_width=8, **paint),
        f"{kind}-base": tag("circle", r=57, stroke_width=6, **paint),
    }


_HEXAGON = "M0-68 60-34V34L0 68-60 34V-34z"
_TRAP = "M0-17 5-11 12-12 11-5 17 0 11 5 12 12 5 11 0 17-5 11-12 12-11 5-17 0-11-5-12-12-5-11z"
_STAR = "M0-8 2.4-2.9 8-2.2 3.9 1.7 4.9 7.2 0 4.5-4.9 7.2-3.9 1.7-8-2.2-2.4-2.9z"
_DIAMOND = "M0-11 11 0 0 11-11 0z"
_ARCH = "M-10 8V0a10 10 0 0 1 20 0V8z"

_SHAPES: dict[str, str] = {
    "hex": tag("path", d=_HEXAGON),
    # Terrain, about 22 across
    "mountain": _solid("M-12 8-3-9 2 0 5-4 12 8zM-3-5.5-5.5-1-3-2-1-1z"),
    "farm": _drawn("M0 10V-9M0 6-6 1M0 6 6 1M0 1-6-4M0 1 6-4M0-4-4-8M0-4 4-8"),
    "forest": _solid("M0-11 6-3H3L9 6H1.5V11H-1.5V6H-9L-3-3H-6z"),
    "tundra": _drawn("M0-10V10M-9-5 9 5M-9 5 9-5M-3-9 0-6 3-9M-3 9 0 6 3 9", 1.7),
    "village": _solid("M0-10 11 0H8V9H2.5V2H-2.5V9H-8V0H-11z"),
    "lake": _drawn("M-10-4q2.5-4 5 0t5 0 5 0 5 0M-10 4q2.5-4 5 0t5 0 5 0 5 0"),
    "factory": _solid("M-11 9V-1L-5-5V-1L1-5V-1H5V-11H10V9z"),
    "tunnel": _edged(_ARCH, INK) + _solid("M-4.5 8V1a4.5 4.5 0 0 1 9 0V8z", WHITE),
    "encounter": _edged(_DIAMOND, "#0b7f78")
    + bold("?", 0, 5, 14, fill=WHITE, text_anchor="middle"),
    "visited": tag("path", d=_DIAMOND, fill="none", stroke="#0b7f78", stroke_dasharray="3 2"),
    # Pieces, about 34 across, in the colour of whoever uses them
    "character": _edged("M-15-18-7.5-12 0-20 7.5-12 15-18V3Q15 14 0 19-15 14-15 3z"),
    "mech": _edged("M-10-16H10L14-12V-9H19V-4H14V6L11 8 16 17H6L3 9H-3L-6 17H-16L-11 8-14 6V-12z"),
    "worker": _edged(_disc(13)),
    "monument": _edged("M0-20 6-13 9 11H14V17H-14V11H-9L-6-13z"),
    "mill": _drawn("M-13-19 13-1M13-19-13-1", 4, INK) + _edged("M0-14 7-7 11 17H-11L-7-7z"),
    "mine": _edged("M-12-8-8-14-3-12 2-17 8-13 12-8z", "#8b8580")
    + _edged("M-16-8H16L12 11H-12z")
    + _drawn("M-8 14h0M8 14h0", 8, INK),
    "armory": _edged("M-14-15H-8V-9H-3V-15H3V-9H8V-15H14V-4L11-1V17H-11V-1L-14-4z"),
    "flag": _drawn("M-12-17V18", 2.5, INK) + _edged("M-12-16H16L10-6 16 4H-12z"),
    "trap": _edged(_TRAP),
    "disarmed": tag("path", d=_TRAP, fill=WHITE, stroke=INK, stroke_dasharray="2 2"),
    "influence": _edged("M0-16 15 11H-15z", _COLOURS["fenris"]) + _drawn("M-5 3H5", 3, WHITE),
    "rival": tag("path", d=_STAR, transform="scale(2.5)", stroke=INK, stroke_width=0.6),
    # Marks
    "combat": _drawn("M-7 7 7-7M7 7-7-7M-7 2-2 7M7 2 2 7", 1.8, RED),
    "end": _edged("M-6 9V-8H8V2H-6", WHITE, 1.2) + _solid("M-6-8H1V2H8V-3H-6z", INK),
    "marked": _edged(_disc(6), AMBER),
    "allowed": _sign(_GREEN, "M-5.5 0-2 4 5.5-4"),
    "refused": _sign(RED, "M-4.5-4.5 4.5 4.5M-4.5 4.5 4.5-4.5"),
    "mistake": _sign(AMBER, "M0-5.5V1M0 5V5.5"),
    **_outlines("marked", AMBER, "#fff6dc"),
    **_outlines("allowed", _GREEN, "#e6ffee"),
    **_outlines("refused", RED, "#ffe3e3", "14 7"),
    # Resources and tracks, about 14 across
    "oil": _solid("M0-8Q5.5-1 5.5 2a5.5 5.5 0 0 1-11 0Q-5.5-1 0-8z", INK),
    "metal": _edged("M-4.5-4H4.5L7 4.5H-7z", "#9aa7b4", 1),
    "wood": _edged("M-7 3 3-7 7-3-3 7z", "#96592a", 1) + _drawn("M-3 3 3-3", 1, "#ecc99c"),
    "food": _edged("M0-3Q6-7 6 0 5 8 0 6.5-5 8-6 0-6-7 0-3z", "#f08a24", 1)
    + _drawn("M0-3 2-7", 1.5, INK),
    "power": _solid("M2-8-6 1.5H-1L-2 8 6-1.5H1z", INK),
    "popularity": _solid("M0 7-6 .5A3.9 3.9 0 0 1 0-4.5 3.9 3.9 0 0 1 6 .5z", "#d0306a"),
    "coins": _edged(_disc(6.5), _GOLD, 1) + _drawn("M0-3V3", 1.5, INK),
    "cards": _edged("M-5-7H5V7H-5z", "#fbe9a7", 1) + _solid("M0-3.5 2.5 0 0 3.5-2.5 0z", INK),
    "objectives": _edged(_disc(6.5), WHITE, 1.2) + _solid(_disc(3), INK),
    "no-star": tag("path", d=_STAR, fill="none", stroke=FAINT),
    "pawn": _solid("M-5 6-1.5-1A3.4 3.4 0 1 1 1.5-1L5 6z", INK),
    "recruit": _drawn("M-5 0 0-4 5 0M-5 5 0 1 5 5", 2, "#0b7f78"),
    "star": _edged(_STAR, _GOLD, 1),
}


@cache
def definitions() -> str:
    shapes = (
        tag("g", shape, id=f"sr-{name}", stroke_linejoin="round") for name, shape in _SHAPES.items()
    )
    return tag("defs", *shapes)


def use(name: str, x: float = 0, y: float = 0, /, **attributes: object) -> str:
    return tag("use", href=f"#sr-{name}", x=x or None, y=y or None, **attributes)


def colour_of(faction: Faction) -> str:
    return _COLOURS.get(faction) or _SPARE_COLOURS[faction.number % len(_SPARE_COLOURS)]


def swatches() -> str:
    """A style sheet that gives the class of each faction its colour."""
    return "".join(f".f{x.number} {{ --colour: {colour_of(x)}; }}\n" for x in Faction.every())


def line_colour(faction: Faction) -> str:
    return _SHADES.get(faction) or colour_of(faction)


def lettering(faction: Faction) -> str:
    """The colour that reads well on the faction's own."""
    return INK if faction in _SHADES else WHITE


#: The baseline and size of the letter on each piece.
_LETTER = {
    "character": (8, 19),
    "mech": (2.5, 17),
    "worker": (5.5, 15),
    "monument": (11, 14),
    "mill": (13, 15),
    "mine": (7, 16),
    "armory": (11, 16),
    "flag": (-1, 14),
    "trap": (5.5, 15),
    "rival": (5.5, 14),
}


def piece(name: str, faction: Faction) -> str:
    letter = bold(
        initial(faction), 0, *_LETTER[name], fill=lettering(faction), text_anchor="middle"
    )
    return use(name, fill=colour_of(faction)) + letter
