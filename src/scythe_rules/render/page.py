"""The replay page: one file, with all its drawing done here.

The page has slots: one for each space, each part of a panel, each row of the scores. A frame names
the layer that fills each slot, and a layer is stored once however many turns show it. So the
script only swaps layers, and knows nothing of the game.
"""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from string import Template

from .. import components, records, score
from ..components.names import Faction, Space
from ..event_types import CombatWon
from ..languages import language
from ..model.state import State
from . import captions, chart, panels, pieces, story
from .key import key
from .marks import overlay, underlay
from .markup import element, escape, picture, tag
from .scenes import Scene, fault_heading, scenes_of
from .scores import columns_of, remarks
from .symbols import colour_of, definitions, piece, use
from .terrain import Map, map_of

#: The template's own words.
_WORDS = (
    *("first", "back", "next", "last", "star", "combat", "zoom", "steps", "turns"),
    *("key", "marks", "script", "replay"),
)


class _Slots:
    """Hands out slots, and keeps the layers that they show."""

    def __init__(self, opening: int) -> None:
        self.opening = opening
        self.layers: dict[str, int] = {}
        #: For each slot, a flat list of pairs: a frame, and the layer shown from then on.
        self.schedules: list[list[int]] = []

    def add(self, name: str, contents: Sequence[str], **attributes: object) -> str:
        """An element that shows `contents[frame]`. It starts filled, to need no script."""
        schedule: list[int] = []
        for frame, content in enumerate(contents):
            if frame == 0 or content != contents[frame - 1]:
                stored = tag("svg", content) if name == "g" else content
                schedule += frame, self.layers.setdefault(stored, len(self.layers))
        if len(schedule) > 2:
            attributes["data_slot"] = len(self.schedules)
            self.schedules.append(schedule)
        return tag(name, contents[self.opening], **attributes)

    def add_all(self, name: str, frames: Iterable[Sequence[str]]) -> str:
        return "".join(self.add(name, contents) for contents in zip(*frames, strict=True))


def _focus(scene: Scene) -> Space | None:
    """Where the magnifier looks if it cannot show all the marks. A base comes last."""
    fought = [event.space for event in scene.events if isinstance(event, CombatWon)]
    marks = scene.marks
    spaces = (*marks.refused, *fought, *marks.spaces, *marks.allowed)
    return min(spaces, key=lambda space: space.endswith("base"), default=None)


def _map(slots: _Slots, scenes: list[Scene], land: Map) -> str:
    spots = (land.centre(space) if (space := _focus(scene)) else None for scene in scenes)
    return picture(
        land.width,
        land.height,
        land.say("map-board"),
        definitions(),
        slots.add("g", [use("hex", *x) if x else "" for x in spots], id="focus", fill="none"),
        land.draw(
            slots.add("g", [underlay(land, scene.marks) for scene in scenes], id="outlines"),
            slots.add_all("g", (pieces.contents(land, scene.state) for scene in scenes)),
            slots.add("g", [overlay(land, scene.marks) for scene in scenes], id="marks"),
        ),
    )


def _table(slots: _Slots, states: list[State], lang: str) -> str:
    """A column for each player, as on a score pad: a phone has no room for one for each item."""
    factions, say = [player.faction for player in states[0].players], language(lang).say
    seated = [
        sorted(score(x), key=lambda each: factions.index(Faction(each.faction))) for x in states
    ]
    columns = columns_of([each for results in seated for each in results])
    rows = []
    for item in sorted(columns, key=lambda x: (x == "place", x == "total", x != "popularity")):
        cells = [
            f"<td>{x.replace(' (', ' <small>(').replace(')', ')</small>')}</td>"
            for x in columns[item]
        ]
        head, size = element("th", say(f"column-{item}"), scope="row"), len(factions)
        frames = [head + "".join(cells[at : at + size]) for at in range(0, len(cells), size)]
        rows.append(slots.add("tr", frames, class_=item))
    heads = (
        tag("svg", piece("worker", x), viewBox="-15 -15 30 30", aria_hidden="true")
        + escape(captions.name(x, lang))
        for x in factions
    )
    head = tag("tr", tag("td", ""), *(tag("th", each, scope="col") for each in heads))
    return tag("table", tag("thead", head), tag("tbody", *rows), id="scores")


def _standings(slots: _Slots, scenes: list[Scene], lang: str) -> dict[str, str]:
    say, states = language(lang).say, [scene.state for scene in scenes if scene.state]
    if not states:
        return {"standings": "", "panels": ""}
    scores, last = list(map(score, states)), states[-1]
    totals: dict[Faction, list[int]] = {player.faction: [] for player in last.players}
    for result in (each for results in scores for each in results):
        totals[Faction(result.faction)].append(result.total)
    marked = [(n, *mark) for n, scene in enumerate(scenes) for mark in story.highlights(scene)]
    plot = chart.Chart(totals, marked)
    cursor = slots.add("g", [plot.cursor(turn) for turn in range(len(states))])
    when = [escape(say("page-final" if each.is_over else "page-so-far")) for each in states]
    tile = components.tile(last.bonus).text(lang) if last.bonus else ""
    facts = say("page-brackets"), f"{captions.opening(captions.bonus(last, lang))}. {tile}"
    standings = (
        tag("h2", escape(f"{say('page-scores')} "), slots.add("small", when)),
        _table(slots, states, lang),
        slots.add("p", [escape(" ".join(remarks(each, lang))) for each in scores], id="remarks"),
        picture(chart.WIDTH, chart.HEIGHT, say("page-chart"), cursor, *plot.draw(lang), id="chart"),
        *(element("p", each, class_="aside") for each in (*facts, captions.goals(last, lang))),
    )
    drawn = (
        picture(panels.WIDTH, height, captions.name(x.faction, lang), slots.add_all("g", frames))
        for x, (height, frames) in zip(last.players, panels.panels(states, lang), strict=True)
    )
    return {"standings": tag("section", *standings, id="standings"), "panels": "".join(drawn)}


def _verdict(last: Scene, turns: int, lang: str) -> str:
    if last.fault:
        how = fault_heading(last.fault, lang)
    elif last.state and last.state.is_over:
        how = captions.winners(last.state, lang)
    else:
        how = language(lang).say("page-unfinished")
    return language(lang).say("page-after", how=how, turns=turns)


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def replay_html(game: records.Game, *, lang: str = "en") -> str:
    """Write a game as one web page that needs no other file and no network.

    The page steps through the turns. If the record breaks a rule, it opens at the fault.

    Args:
        game: One game from `records.loads`, `records.read` or `records.from_moves`.
        lang: The language: `"en"` or `"fr"`.

    Returns:
        A complete HTML document, to be saved as UTF-8.
    """
    if not isinstance(game, records.Game):
        raise TypeError(f"replay_html takes one game from records.loads, not {type(game).__name__}")
    return write_page(records.replay(game, lang), game.headers, lang)


def write_page(replay: records.Replay, headers: Iterable[tuple[str, str]], lang: str) -> str:
    say, scenes = language(lang).say, scenes_of(replay)
    slots = _Slots(len(scenes) - 1 if scenes[-1].fault else 0)
    accounts = [story.account(n, scene, headers, lang) for n, scene in enumerate(scenes)]
    factions = tuple(player.faction for player in replay.start.players) if replay.start else ()
    legend, height = key(panels.WIDTH, lang)
    swatches = "".join(f".f{x.number} {{ --colour: {colour_of(x)}; }}\n" for x in factions)
    style, script = _asset("page.css") + swatches, _asset("page.js")
    parts = {
        **{f"say_{word}": escape(say(f"page-{word}")) for word in _WORDS},
        "lang": lang,
        "style": style,
        "script": script,
        "style_hash": _digest(style),
        "script_hash": _digest(script),
        "title": escape(captions.name(factions, lang) if factions else "Scythe"),
        "verdict": escape(_verdict(scenes[-1], len(replay.turns), lang)),
        "map": _map(slots, scenes, map_of(replay.start, lang)),
        "account": slots.add("section", accounts, id="account", aria_live="polite"),
        "turns": story.turn_list(scenes, lang),
        "key": picture(panels.WIDTH, height, say("page-key"), legend),
        **_standings(slots, scenes, lang),
    }
    return Template(_asset("page.html")).substitute(
        parts,
        opening=slots.opening,
        last=len(scenes) - 1,
        layers="\n".join(tag("template", layer) for layer in slots.layers),
        schedules=json.dumps(slots.schedules, separators=(",", ":")),
    )
