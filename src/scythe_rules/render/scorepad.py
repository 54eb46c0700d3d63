"""The scores on a page: as a table, and as a chart over time."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .. import Faction, Score, State
from .captions import seated_scores
from .markup import FAINT, INK, MUTED, element, escape, label, placed, tag, use
from .scores import columns_of
from .symbols import line_colour, piece
from .words import Words

WIDTH, HEIGHT = 440, 250
_LEFT, _RIGHT, _TOP, _FOOT, _APART = 32, 380, 38, 214, 21
_DASHES = (None, "7 3", "2 3", "10 3 2 3", "4 4", "14 4", "7 2 2 2 2 2")

#: A turn that stands out, with a shape and whose it is.
Highlight = tuple[int, str, Faction | None]


def score_rows(scores: list[list[Score]], say: Words) -> Iterator[list[str]]:
    """For each item, its cells at each of these moments. A phone has no room for it as a column."""
    items, size = columns_of([x for each in scores for x in each]), len(scores[0])
    for item in sorted(items, key=lambda x: (x == "place", x == "total", x != "popularity")):
        head = element("th", say(f"column-{item}"), scope="row")
        cells = [tag("td", re.sub(r"\(.*", r"<small>\g<0></small>", x)) for x in items[item]]
        yield [head + "".join(cells[at : at + size]) for at in range(0, len(cells), size)]


def score_html(state: State, say: Words, rows: Sequence[str] = ()) -> str:
    """The table of a state's scores, or with other `rows` for the same players."""
    rows = rows or [tag("tr", *row) for row in score_rows([seated_scores(state)], say)]
    heads = [tag("td", "")]
    for faction in (player.faction for player in state.players):
        disc = tag("svg", piece("worker", faction), viewBox="-15 -15 30 30", aria_hidden="true")
        name = escape(say.names.get(faction) or say.name(faction))
        heads.append(tag("th", disc, name, scope="col", title=say.person(faction)))
    return tag("table", tag("thead", tag("tr", *heads)), tag("tbody", *rows), id="scores")


def _tick(most: int) -> int:
    """The round step that covers `most` in at most six."""
    steps = (int(unit * 10**power) for power in range(len(str(most)) + 1) for unit in (1, 2, 5))
    return next(step for step in steps if 6 * step >= most)


def _across(turn: int, turns: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * min(turn, turns) / max(turns, 1), 1)


def _spread(wanted: dict[Faction, float]) -> dict[Faction, float]:
    """Heights near those wanted, at which no two labels overlap."""
    heights, previous = {}, -math.inf
    for rank, faction in enumerate(sorted(wanted, key=wanted.__getitem__), 1):
        lowest = _FOOT - _APART * (len(wanted) - rank)
        heights[faction] = previous = min(lowest, max(wanted[faction], previous + _APART))
    return heights


def cursor(turn: int, turns: int) -> str:
    return tag("path", d=f"M{_across(turn, turns):g} 0V{_FOOT}", stroke=INK, stroke_width=1.5)


def chart(
    lines: Mapping[Faction, Sequence[int]], highlights: Iterable[Highlight], say: Words
) -> Iterator[str]:
    """Each line has a faction's figure after 0, 1, 2... turns."""
    every = [n for line in lines.values() for n in line]
    # A bid can take a score below 0.
    lowest, highest, turns = min(0, *every), max(1, *every), len(every) // len(lines) - 1
    step = _tick(highest - lowest)
    floor, ceiling = step * (lowest // step), step * math.ceil(highest / step)

    def height(total: int) -> float:
        return round(_FOOT - (_FOOT - _TOP) * (total - floor) / (ceiling - floor), 1)

    for total in range(floor, ceiling + 1, step):
        yield tag("path", d=f"M{_LEFT} {height(total)}H{_RIGHT}", stroke=FAINT, stroke_width=0.6)
        yield label(total, _LEFT - 6, height(total) + 4, 12, fill=MUTED, text_anchor="end")
    for turn in range(0, turns + 1, _tick(turns)):
        yield label(turn, _across(turn, turns), _FOOT + 16, 12, fill=MUTED, text_anchor="middle")
    yield label(say("page-turns"), WIDTH / 2, HEIGHT - 4, 12, fill=MUTED, text_anchor="middle")

    ends = _spread({faction: height(line[-1]) for faction, line in lines.items()})
    for dashes, (faction, line) in zip(_DASHES, lines.items(), strict=False):
        points = " ".join(f"{_across(n, turns):g},{height(x):g}" for n, x in enumerate(line))
        paint = {"fill": "none", "stroke": line_colour(faction), "stroke_dasharray": dashes}
        title = element("title", say.person(faction))
        yield tag("polyline", title, points=points, stroke_width=2, **paint)
        leader = f"M{_across(turns, turns)} {height(line[-1])}L{_RIGHT + 14} {ends[faction]:g}"
        yield tag("path", d=leader, stroke=line_colour(faction), stroke_width=0.8)
        yield placed(_RIGHT + 23, ends[faction], piece("worker", faction), scale=0.8)
        yield label(line[-1], _RIGHT + 36, ends[faction] + 4.5, 13)

    # A star sits on its player's line. Above the lines, combats take three rows to stay apart.
    for turn, shape, who in highlights:
        y: float = 6 + 10 * (turn % 3) if shape == "combat" else 18
        y = height(lines[who][turn]) if who and shape != "combat" else y
        title = say("labelled", label=say("turn-number", number=turn), text=say(f"shape-{shape}"))
        mark = placed(_across(turn, turns) + 12 * (who is None), y, use(shape), scale=0.65)
        yield tag("a", element("title", title), mark, href=f"#turn-{turn}", tabindex=-1)
