"""The key to the shapes."""

from __future__ import annotations

from functools import cache

from ..components.names import Faction, Resource, Structure, Unit
from .markup import MUTED, label, placed, tag
from .symbols import COLOUR, GROUND, use
from .terrain import emblem, river_paint
from .words import title

_ROW, _NARROWEST = 27, 108


def _entries(with_pieces: bool) -> list[tuple[str, str]]:
    river = ("river", placed(0, 0, river_paint("M-9 0H9"), scale=0.8))
    land = [river, ("tunnel", use("tunnel")), ("encounter", use("encounter"))]
    if not with_pieces:
        return land
    plain = COLOUR[Faction.POLANIA]
    pieces = {
        **{unit.value: unit.value for unit in Unit},
        "Flag": "flag",
        **{title(structure): structure.value for structure in Structure},
        "Trap": "trap",
        "disarmed": "disarmed",
    }
    small = {
        "power": "power",
        "popularity": "popularity",
        "coins": "coins",
        "hand size": "cards",
        "objectives": "objectives",
        "last section": "pawn",
        "recruit": "recruit",
    }
    return [
        *((terrain.value, emblem(terrain, 0, 0, 0.9)) for terrain in GROUND),
        *land,
        ("token gone", use("visited")),
        *((name, placed(0, 0, use(s, fill=plain), scale=0.6)) for name, s in pieces.items()),
        *((kind.value, use(kind)) for kind in Resource),
        *((name, use(shape)) for name, shape in small.items()),
        ("allowed", placed(0, 0, use("allowed"), scale=0.75)),
        ("refused", placed(0, 0, use("refused"), scale=0.75)),
    ]


@cache
def key(width: float, *, with_pieces: bool = True) -> tuple[str, float]:
    """The key in as many columns as fit the width, and its height."""
    entries, columns = _entries(with_pieces), int(width // _NARROWEST)
    cells = (
        placed(
            14 + index % columns * width / columns,
            14 + index // columns * _ROW,
            shape,
            label(name, 16, 4.5, 13, fill=MUTED),
        )
        for index, (name, shape) in enumerate(entries)
    )
    return tag("g", *cells), -(-len(entries) // columns) * _ROW
