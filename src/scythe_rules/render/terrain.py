"""The part of the map that no move changes: hexes, names, rivers, tunnels and bases."""

from contextlib import suppress
from functools import cached_property, lru_cache

from .. import Faction, Space, State, Terrain
from ..components import BOARD, Board
from .markup import WHITE, bold, tag, use
from .symbols import GROUND, RIVER, colour_of, lettering
from .words import Words

#: The line of a hex that holds its name, with a small shape on each side.
HEADING = -33
#: A dark band with a light core, which stands out in grey as well.
_RIVER_STROKES = ((WHITE, 11), (RIVER, 9), ("#a9dcff", 2))


class Map:
    """A board as one game has it, in one language. Whatever is cached is cached by its map."""

    def __init__(self, board: Board, playing: tuple[Faction, ...], lang: str) -> None:
        self.board, self.say = board, Words(lang)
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

    def centre(self, space: Space) -> tuple[int, int]:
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
        hexes = (use("hex", *self.centre(x), fill=self._colour(x)) for x in self.territories)
        bases = (use("base", *self.centre(x), fill=colour_of(y)) for x, y in self.owners.items())
        return tag("g", *hexes, stroke="#8d887c", stroke_width=1.5) + "".join(bases)

    @cached_property
    def _landmarks(self) -> str:
        edges = (sorted(self._corners(a) & self._corners(b)) for a, b in self.board.rivers)
        course = "".join(f"M{x0} {y0} {x1} {y1}" for (x0, y0), (x1, y1) in edges)
        rivers = (tag("path", d=course, stroke=x, stroke_width=n) for x, n in _RIVER_STROKES)
        tunnels = (use("tunnel-hex", *self.centre(space)) for space in self.board.tunnels)
        return tag("g", *tunnels, *rivers, *map(self._banner, self.owners), stroke_linecap="round")

    @cached_property
    def _names(self) -> str:
        """With a rim of the ground's colour, so that no arrow hides a name."""
        centres = ((space, *self.centre(space)) for space in self.territories)
        names = (bold(s, x, y + HEADING - 1, 20, stroke=self._colour(s)) for s, x, y in centres)
        rim = {"stroke_width": 4, "paint_order": "stroke"}
        return tag("g", *names, text_anchor="middle", pointer_events="none", **rim)

    def _colour(self, space: Space) -> str:
        return GROUND[self.board.terrain(space)]

    def _corners(self, space: Space) -> set[tuple[int, int]]:
        x, y = self.centre(space)
        around = ((0, -68), (60, -34), (60, 34), (0, 68), (-60, 34), (-60, -34))
        return {(x + across, y + down) for across, down in around}

    def _banner(self, base: Space) -> str:
        (x, y), faction = self.centre(base), self.owners[base]
        y += 1 + 39 * self.banner_side(base)
        ink = {"fill": lettering(faction), "text_anchor": "middle"}
        name = bold(self.say.name(faction), x, y + 5.5, 16, **ink)
        return use("banner", x, y, fill=colour_of(faction)) + name


_map = lru_cache(maxsize=32)(Map)


def map_of(state: State | None, lang: str) -> Map:
    """Without a state, the printed map."""
    if state is None:
        return _map(BOARD, (), lang)
    return _map(state.board, tuple(player.faction for player in state.players), lang)
