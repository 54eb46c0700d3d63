"""The chart of the scores over time."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

import attrs

from ..components.names import Faction
from .markup import FAINT, INK, MUTED, element, label, number, placed, tag
from .symbols import COLOUR, piece
from .words import title

WIDTH, HEIGHT = 440, 250
_LEFT, _RIGHT, _TOP, _FOOT = 32, 380, 14, 214
#: White and yellow lines would not show on white.
_LINE = COLOUR | {Faction.POLANIA: "#8d887c", Faction.CRIMEA: "#c79500"}
_DASHES = (None, "7 3", "2 3", "10 3 2 3", "4 4", "14 4", "7 2 2 2 2 2")
_APART = 21


def _tick(most: int) -> int:
    """The round step that covers `most` in at most six."""
    steps = (int(unit * 10**power) for power in range(len(str(most)) + 1) for unit in (1, 2, 5))
    return next(step for step in steps if 6 * step >= most)


@attrs.frozen
class Chart:
    #: Each faction's score after 0, 1, 2... turns.
    totals: Mapping[Faction, Sequence[int]]

    @property
    def turns(self) -> int:
        return len(next(iter(self.totals.values()))) - 1

    def _x(self, turn: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / max(self.turns, 1), 1)

    def cursor(self, turn: int) -> str:
        x = number(self._x(min(turn, self.turns)))
        return tag("path", d=f"M{x} {_TOP - 6}V{_FOOT}", stroke=INK, stroke_width=1.5)

    def draw(self) -> Iterator[str]:
        highest = max(1, *map(max, self.totals.values()))
        step = _tick(highest)
        ceiling = step * math.ceil(highest / step)

        def height(total: int) -> float:
            return round(_FOOT - (_FOOT - _TOP) * total / ceiling, 1)

        for total in range(0, ceiling + 1, step):
            yield tag(
                "path", d=f"M{_LEFT} {height(total)}H{_RIGHT}", stroke=FAINT, stroke_width=0.6
            )
            yield label(total, _LEFT - 6, height(total) + 4, 12, fill=MUTED, text_anchor="end")
        for turn in range(0, self.turns + 1, _tick(self.turns)):
            yield label(turn, self._x(turn), _FOOT + 16, 12, fill=MUTED, text_anchor="middle")
        middle = (_LEFT + _RIGHT) / 2
        yield label("turns played", middle, HEIGHT - 4, 12, fill=MUTED, text_anchor="middle")

        ends = self._spread({faction: height(each[-1]) for faction, each in self.totals.items()})
        for dashes, (faction, totals) in zip(_DASHES, self.totals.items(), strict=False):
            points = (f"{self._x(turn):g},{height(total):g}" for turn, total in enumerate(totals))
            paint = {"fill": "none", "stroke": _LINE[faction], "stroke_dasharray": dashes}
            name = element("title", title(faction))
            yield tag("polyline", name, points=" ".join(points), stroke_width=2, **paint)
            leader = f"M{self._x(self.turns)} {height(totals[-1])}L{_RIGHT + 14} {ends[faction]:g}"
            yield tag("path", d=leader, stroke=_LINE[faction], stroke_width=0.8)
            yield placed(_RIGHT + 23, ends[faction], piece("worker", faction), scale=0.8)
            yield label(totals[-1], _RIGHT + 36, ends[faction] + 4.5, 13)

    @staticmethod
    def _spread(wanted: dict[Faction, float]) -> dict[Faction, float]:
        """Heights near those wanted, at which no two labels overlap."""
        heights, previous = {}, -math.inf
        for rank, faction in enumerate(sorted(wanted, key=wanted.__getitem__), 1):
            lowest = _FOOT - _APART * (len(wanted) - rank)
            heights[faction] = previous = min(lowest, max(wanted[faction], previous + _APART))
        return heights
