"""The colours of the factions and the terrains. A piece has a letter too, and a terrain a shape."""

from .. import Faction, Terrain
from .markup import INK, WHITE, asset, bold, use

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
GROUND = {
    Terrain.MOUNTAIN: "#cbc8c6",
    Terrain.FARM: "#f3e2a0",
    Terrain.FOREST: "#b4d3a0",
    Terrain.TUNDRA: "#eef3f5",
    Terrain.VILLAGE: "#efc5a8",
    Terrain.LAKE: "#8fc3e6",
    Terrain.FACTORY: "#c5b6d8",
}
RIVER = "#1b6fb5"
#: The baseline and size of the letter, on the pieces that have no room for it in their middle.
_LETTER = {
    "character": (8, 19),
    "mech": (2.5, 17),
    "monument": (11, 14),
    "mill": (13, 15),
    "mine": (7, 16),
    "armory": (11, 16),
    "flag": (-1, 14),
}


def colour_of(faction: Faction) -> str:
    return _COLOURS.get(faction) or _SPARE_COLOURS[faction.number % len(_SPARE_COLOURS)]


def line_colour(faction: Faction) -> str:
    return _SHADES.get(faction) or colour_of(faction)


def lettering(faction: Faction) -> str:
    """The colour that reads well on the faction's own."""
    return INK if faction in _SHADES else WHITE


def initial(faction: Faction) -> str:
    return faction[0].upper()


def piece(shape: str, faction: Faction) -> str:
    baseline, size = _LETTER.get(shape, (5.5, 15))
    letter = bold(
        initial(faction), 0, baseline, size, fill=lettering(faction), text_anchor="middle"
    )
    return use(shape, fill=colour_of(faction)) + letter


def shared_style() -> str:
    """For the replay page and the table. The class of each faction has its colour."""
    swatches = (f".f{x.number} {{ --colour: {colour_of(x)}; }}\n" for x in Faction.every())
    return asset("shared.css") + "".join(swatches)
