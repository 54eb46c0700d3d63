"""The part of the map that no move changes: hexes, names, rivers, tunnels and bases."""

from contextlib import suppress
from functools import cached_property, lru_cache

from ..components import BOARD, Board
from ..components.names import Faction, Space, Terrain
from ..languages import language
from ..model.state import State
from .captions import name
from .markup import INK, WHITE, bold, number, placed, tag
from .symbols import GROUND, RIVER, colour_of, lettering, use

#: The line of a hex that holds its name, with a small shape on each side.
HEADING = -33
_BORDER = "#8d887c"

Point = tuple[float, float]


class Map:
    """A board as one game has it, in one language. Whatever is cached is cached by its map."""

    def __init__(self, board: Board, playing: tuple[Faction, ...], lang: str) -> None:
        self.board, self.lang, self.say = board, lang, language(lang).say
        self.territories = [s for s in board.spaces if board.terrain(s) is not Terrain.BASE]
        #: A base goes by the player who has taken it, or else by the faction printed on it.
        self.owners: dict[Space, Faction] = {}
        for faction in (*Faction.every(), *playing):
            with suppress(ValueError):
                self.owners[board.home(faction)] = faction
        across, down = zip(*map(board.xy, board.spaces), strict=True)
        self._origin = min(across), min(down)
        self.columns, self.rows = max(across) - min(across), max(down) - min(down)
        self.width, self.height = 144 + 60 * self.columns, 160 + 102 * self.rows

    def cell(self, space: Space) -> tuple[int, int]:
        """Half hexes from the leftmost space, and rows from the top one."""
        (x, y), (left, top) = self.board.xy(space), self._origin
        return x - left, y - top

    def centre(self, space: Space) -> Point:
        across, down = self.cell(space)
        return 72 + 60 * across, 80 + 102 * down

    def place(self, space: Space) -> str:
        return self.say("map-base", faction=self.owners[space]) if space in self.owners else space

    def banner_side(self, base: Space) -> int:
        """A base has its name at its foot, which is 1, or on top of the map at its head."""
        return 1 if self.cell(base)[1] else -1

    def draw(self, underlay: str, contents: str, overlay: str) -> str:
        """With the three layers that change, each at its own depth."""
        return "\n".join((self._ground, underlay, self._landmarks, contents, overlay, self._names))

    @cached_property
    def _ground(self) -> str:
        edge = {"stroke": _BORDER, "stroke_width": 1.5}
        parts = [
            use("hex", *self.centre(s), fill=self._colour(s), **edge) for s in self.territories
        ]
        for base, faction in self.owners.items():
            tint = tag("circle", r=54.5, fill=colour_of(faction), fill_opacity=0.16)
            parts.append(placed(*self.centre(base), tag("circle", r=58, fill=WHITE, **edge), tint))
        return tag("g", *parts)

    @cached_property
    def _landmarks(self) -> str:
        dashes = {"stroke_dasharray": "7 5", "stroke_width": 2.5, "opacity": 0.6}
        tunnel = use("hex", transform="scale(.91)", fill="none", stroke=INK, **dashes)
        tunnel += placed(30, HEADING + 2, use("tunnel"), scale=0.85)
        edges = (sorted(self._corners(a) & self._corners(b)) for a, b in self.board.rivers)
        return tag(
            "g",
            *(placed(*self.centre(space), tunnel) for space in self.board.tunnels),
            river_paint("".join("M" + " ".join(map(number, (*a, *b))) for a, b in edges)),
            *map(self._banner, self.owners),
            text_anchor="middle",
        )

    @cached_property
    def _names(self) -> str:
        """With a rim of the ground's colour, so that no arrow hides a name."""
        written = []
        for space in self.territories:
            x, y = self.centre(space)
            written.append(bold(space, x, y + HEADING - 1, 20, stroke=self._colour(space)))
        rim = {"stroke_width": 4, "stroke_linejoin": "round", "paint_order": "stroke"}
        return tag("g", *written, text_anchor="middle", pointer_events="none", **rim)

    def _colour(self, space: Space) -> str:
        return GROUND[self.board.terrain(space)][0]

    def _corners(self, space: Space) -> set[Point]:
        x, y = self.centre(space)
        around = ((0, -68), (60, -34), (60, 34), (0, 68), (-60, 34), (-60, -34))
        return {(x + across, y + down) for across, down in around}

    def _banner(self, base: Space) -> str:
        (x, y), faction = self.centre(base), self.owners[base]
        paint = {"fill": colour_of(faction), "stroke": INK}
        return placed(
            x,
            y + 1 + 39 * self.banner_side(base),
            tag("rect", x=-42, y=-12.5, width=84, height=25, rx=12.5, **paint),
            bold(name(faction, self.lang), 0, 5.5, 16, fill=lettering(faction)),
        )


_map = lru_cache(maxsize=32)(Map)


def map_of(state: State | None, lang: str) -> Map:
    """Without a state, the printed map."""
    if state is None:
        return _map(BOARD, (), lang)
    return _map(state.board, tuple(player.faction for player in state.players), lang)


def river_paint(course: str) -> str:
    """A dark band with a light core, which stands out in grey as well."""
    strokes = ((WHITE, 11), (RIVER, 9), ("#a9dcff", 2))
    return tag(
        "g",
        *(tag("path", d=course, stroke=colour, stroke_width=width) for colour, width in strokes),
        fill="none",
        stroke_linecap="round",
    )


def emblem(terrain: Terrain, x: float, y: float, scale: float, **attributes: object) -> str:
    shade = GROUND[terrain][1]
    return placed(x, y, use(terrain), scale=scale, fill=shade, color=shade, **attributes)
