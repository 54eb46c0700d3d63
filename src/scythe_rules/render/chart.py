"""The chart of the scores over time."""

import math
from collections.abc import Iterator, Mapping, Sequence

import attrs

from ..components.names import Faction
from ..languages import language
from .captions import name
from .markup import FAINT, INK, MUTED, element, label, number, placed, tag
from .symbols import line_colour, piece, use

WIDTH, HEIGHT = 440, 250
_LEFT, _RIGHT, _TOP, _FOOT = 32, 380, 38, 214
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
    #: Turns to mark, each with a shape and whose it is.
    highlights: Sequence[tuple[int, str, Faction | None]] = ()

    @property
    def turns(self) -> int:
        return len(next(iter(self.totals.values()))) - 1

    def _x(self, turn: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / max(self.turns, 1), 1)

    def cursor(self, turn: int) -> str:
        x = number(self._x(turn))
        return tag("path", d=f"M{x} 0V{_FOOT}", stroke=INK, stroke_width=1.5)

    def draw(self, lang: str) -> Iterator[str]:
        say, every = language(lang).say, [n for each in self.totals.values() for n in each]
        # A bid can take a score below 0.
        lowest, highest = min(0, *every), max(1, *every)
        step = _tick(highest - lowest)
        floor, ceiling = step * (lowest // step), step * math.ceil(highest / step)

        def height(total: int) -> float:
            return round(_FOOT - (_FOOT - _TOP) * (total - floor) / (ceiling - floor), 1)

        for total in range(floor, ceiling + 1, step):
            yield tag(
                "path", d=f"M{_LEFT} {height(total)}H{_RIGHT}", stroke=FAINT, stroke_width=0.6
            )
            yield label(total, _LEFT - 6, height(total) + 4, 12, fill=MUTED, text_anchor="end")
        for turn in range(0, self.turns + 1, _tick(self.turns)):
            yield label(turn, self._x(turn), _FOOT + 16, 12, fill=MUTED, text_anchor="middle")
        middle = (_LEFT + _RIGHT) / 2
        yield label(say("page-turns"), middle, HEIGHT - 4, 12, fill=MUTED, text_anchor="middle")

        ends = self._spread({faction: height(each[-1]) for faction, each in self.totals.items()})
        for dashes, (faction, totals) in zip(_DASHES, self.totals.items(), strict=False):
            points = (f"{self._x(turn):g},{height(total):g}" for turn, total in enumerate(totals))
            paint = {"fill": "none", "stroke": line_colour(faction), "stroke_dasharray": dashes}
            title = element("title", name(faction, lang))
            yield tag("polyline", title, points=" ".join(points), stroke_width=2, **paint)
            leader = f"M{self._x(self.turns)} {height(totals[-1])}L{_RIGHT + 14} {ends[faction]:g}"
            yield tag("path", d=leader, stroke=line_colour(faction), stroke_width=0.8)
            yield placed(_RIGHT + 23, ends[faction], piece("worker", faction), scale=0.8)
            yield label(totals[-1], _RIGHT + 36, ends[faction] + 4.5, 13)

        # A star sits on its player's line. Above the lines, combats take three rows to stay apart.
        for turn, shape, who in self.highlights:
            y: float = 6 + 10 * (turn % 3) if shape == "combat" else 18
            y = height(self.totals[who][turn]) if who and shape in ("star", "mistake") else y
            title = say(
                "labelled", label=say("turn-number", number=turn), text=say(f"shape-{shape}")
            )
            mark = placed(self._x(turn) + 12 * (who is None), y, use(shape), scale=0.65)
            yield tag("a", element("title", title), mark, href=f"#turn-{turn}", tabindex=-1)

    @staticmethod
    def _spread(wanted: dict[Faction, float]) -> dict[Faction, float]:
        """Heights near those wanted, at which no two labels overlap."""
        heights, previous = {}, -math.inf
        for rank, faction in enumerate(sorted(wanted, key=wanted.__getitem__), 1):
            lowest = _FOOT - _APART * (len(wanted) - rank)
            heights[faction] = previous = min(lowest, max(wanted[faction], previous + _APART))
        return heights
