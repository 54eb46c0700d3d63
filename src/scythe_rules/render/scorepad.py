"""The replay page's scores: the table and the chart, from the same numbers."""

import re
from typing import Any

from .. import Faction, Score, State
from ..languages import language
from . import captions, chart
from .frames import Slots
from .markup import element, escape, picture, tag
from .scenes import Scene
from .scores import Names, columns_of, remarks
from .story import highlights
from .symbols import piece


def _table(slots: Slots, scores: list[list[Score]], lang: str, names: Names) -> str:
    """A column for each player: a phone has no room for one for each item."""
    items, size, rows = columns_of([x for each in scores for x in each]), len(scores[0]), []
    for item in sorted(items, key=lambda x: (x == "place", x == "total", x != "popularity")):
        head = element("th", language(lang).say(f"column-{item}"), scope="row")
        cells = [tag("td", re.sub(r"\(.*", r"<small>\g<0></small>", x)) for x in items[item]]
        frames = [head + "".join(cells[at : at + size]) for at in range(0, len(cells), size)]
        rows.append(slots.add("tr", frames, class_=item))
    heads = [tag("td", "")]
    for faction in (Faction(each.faction) for each in scores[0]):
        disc = tag("svg", piece("worker", faction), viewBox="-15 -15 30 30", aria_hidden="true")
        name, person = captions.name(faction, lang), (names or {}).get(faction)
        heads.append(tag("th", disc, escape(person or name), scope="col", title=name))
    return tag("table", tag("thead", tag("tr", *heads)), tag("tbody", *rows), id="scores")


def score_html(state: State, lang: str, names: Names) -> str:
    return _table(Slots(0), [captions.seated_scores(state)], lang, names)


def scorepad(slots: Slots, scenes: list[Scene], lang: str, names: Names) -> str:
    say, states = language(lang).say, [scene.state for scene in scenes if scene.state]
    scores, last = list(map(captions.seated_scores, states)), states[-1]
    factions = [player.faction for player in last.players]
    marks = [(turn, *mark) for turn, scene in enumerate(scenes) for mark in highlights(scene)]
    mistakes = [mark for mark in marks if mark[1] == "mistake"]

    def drawn(lines: dict[Faction, list[int]], marked: Any, title: str, name: str) -> str:
        plot = chart.Chart(lines, marked)
        cursor = slots.add("g", [plot.cursor(turn) for turn in range(len(states))])
        return picture(chart.WIDTH, chart.HEIGHT, say(title), cursor, *plot.draw(lang), id=name)

    totals = {x: [each[seat].total for each in scores] for seat, x in enumerate(factions)}
    charts = [drawn(totals, [x for x in marks if x not in mistakes], "page-chart", "chart")]
    if chances := [scene.review.chances for scene in scenes if scene.review]:
        curves = {x: [round(100 * each[x]) for each in (chances[0], *chances)] for x in factions}
        heading = element("h2", say("review-chart"))
        charts += heading, drawn(curves, mistakes, "review-chart", "chances")
    when = [escape(say("page-final" if each.is_over else "page-so-far")) for each in states]
    return tag(
        "section",
        tag("h2", escape(f"{say('page-scores')} "), slots.add("small", when)),
        _table(slots, scores, lang, names),
        slots.add("p", [escape(" ".join(remarks(x, lang, names))) for x in scores], id="remarks"),
        charts[0],
        *(element("p", each, class_="aside") for each in captions.scoring(last, lang)),
        *charts[1:],
    )
