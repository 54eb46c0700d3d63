"""The key to the shapes."""

from functools import lru_cache

from ..components.names import Asset, Name, Resource, Structure, Unit
from ..languages import language
from .captions import name
from .markup import MUTED, WHITE, label, placed, tag
from .symbols import GROUND, use
from .terrain import emblem, river_paint

_ROW, _NARROWEST = 27, 108


def _entries(lang: str, with_pieces: bool) -> list[tuple[str, str]]:
    say = language(lang).say

    def entries(scale: float, *shapes: str) -> list[tuple[str, str]]:
        names = (name(x, lang) if isinstance(x, Name) else say(f"shape-{x}") for x in shapes)
        drawn = (placed(0, 0, use(shape, fill=WHITE), scale=scale) for shape in shapes)
        return list(zip(names, drawn, strict=True))

    river = say("shape-river"), placed(0, 0, river_paint("M-9 0H9"), scale=0.8)
    land = [river, *entries(1, "tunnel", "encounter")]
    if not with_pieces:
        return land
    return [
        *((name(terrain, lang), emblem(terrain, 0, 0, 0.9)) for terrain in GROUND),
        *land,
        *entries(1, "visited"),
        *entries(0.6, *Unit, *Structure, "flag", "trap", "disarmed", "influence", "rival"),
        *entries(1, *Resource, *Asset, "objectives", "pawn", "recruit"),
        *entries(0.75, "allowed", "refused"),
    ]


@lru_cache(maxsize=32)
def key(width: float, lang: str, *, with_pieces: bool = True) -> tuple[str, float]:
    """The key in as many columns as fit the width, and its height."""
    entries, columns = _entries(lang, with_pieces), int(width // _NARROWEST)
    cells = (
        placed(
            14 + index % columns * width / columns,
            14 + index // columns * _ROW,
            shape,
            label(meaning, 16, 4.5, 12, fill=MUTED),
        )
        for index, (meaning, shape) in enumerate(entries)
    )
    return tag("g", *cells), -(-len(entries) // columns) * _ROW
