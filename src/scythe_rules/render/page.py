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

from .. import records
from ..components.names import Faction
from ..model.state import State
from ..rules.ranking import Score
from ..rules.scoring import score
from . import chart, commentary, panels, pieces, terrain, words
from .key import key
from .marks import overlay, underlay
from .markup import element, escape, picture, tag
from .scenes import Scene, fault_heading, scenes_of
from .symbols import COLOUR, definitions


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


def _map(slots: _Slots, scenes: list[Scene]) -> str:
    contents = (pieces.contents(s.state) if s.state else pieces.descriptions() for s in scenes)
    return picture(
        terrain.WIDTH,
        terrain.HEIGHT,
        "The board",
        definitions(),
        terrain.draw_map(
            slots.add("g", [underlay(scene.marks) for scene in scenes]),
            slots.add_all("g", contents),
            slots.add("g", [overlay(scene.marks) for scene in scenes], id="marks"),
        ),
    )


def _panels(slots: _Slots, states: list[State]) -> str:
    by_seat = zip(*map(panels.panels, states), strict=True)
    return "".join(
        picture(
            panels.WIDTH, panels.HEIGHT, words.title(player.faction), slots.add_all("g", frames)
        )
        for player, frames in zip(states[0].players, by_seat, strict=True)
    )


def _chart(slots: _Slots, scores: list[Sequence[Score]], played: int) -> str:
    totals: dict[Faction, list[int]] = {}
    for results in scores[:played]:
        for result in results:
            totals.setdefault(Faction(result.faction), []).append(result.total)
    plot = chart.Chart(totals)
    cursor = slots.add("g", [plot.cursor(turn) for turn in range(len(scores))])
    return picture(chart.WIDTH, chart.HEIGHT, "The scores after each turn", *plot.draw(), cursor)


def _standings(slots: _Slots, scenes: list[Scene]) -> dict[str, str]:
    states = [scene.state for scene in scenes if scene.state]
    if not states:
        return dict.fromkeys(("scores", "chart", "panels", "bonus"), "") | {"hidden": "hidden"}
    scores = list(map(score, states))
    return {
        "hidden": "",
        "scores": slots.add_all("tr", ([*map(commentary.score_row, each)] for each in scores)),
        "bonus": escape(words.bonus(states[0])),
        "chart": _chart(slots, scores, sum(not scene.fault for scene in scenes)),
        "panels": _panels(slots, states),
    }


def _outcome(last: Scene, turns: int) -> str:
    played = words.several(turns, "turn")
    if last.fault:
        return f"{fault_heading(last.fault)}, after {played}"
    assert last.state
    if not last.state.is_over:
        return f"Legal, unfinished after {played}"
    best = [result for result in score(last.state) if result.place == 1]
    winners = " and ".join(words.title(Faction(result.faction)) for result in best)
    return f"Legal, won by {winners} with {best[0].total} after {played}"


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def replay_html(game: records.Game) -> str:
    """Write a game as one web page that needs no other file and no network.

    The page steps through the turns. If the record breaks a rule, it opens at the fault.

    Args:
        game: One game from `records.loads`, `records.read` or `records.from_moves`.

    Returns:
        A complete HTML document, to be saved as UTF-8.
    """
    if not isinstance(game, records.Game):
        raise TypeError(f"replay_html takes one game from records.loads, not {type(game).__name__}")
    return write_page(records.replay(game), game.headers)


def write_page(replay: records.Replay, headers: Iterable[tuple[str, str]]) -> str:
    scenes = scenes_of(replay)
    slots = _Slots(len(scenes) - 1 if scenes[-1].fault else 0)
    accounts = [commentary.account(n, scene) for n, scene in enumerate(scenes)]
    players = replay.start.players if replay.start else ()
    legend, height = key(panels.WIDTH)
    swatches = "".join(f".{faction} {{ --colour: {COLOUR[faction]}; }}\n" for faction in Faction)
    style, script = _asset("page.css") + swatches, _asset("page.js")
    parts = {
        "style": style,
        "script": script,
        "style_hash": _digest(style),
        "script_hash": _digest(script),
        "title": escape(words.listed(player.faction for player in players) or "A game of Scythe"),
        "outcome": escape(_outcome(scenes[-1], len(replay.turns))),
        "headers": "".join(element("li", f"{name}: {text}") for name, text in headers),
        "map": _map(slots, scenes),
        "account": slots.add("section", accounts, id="account", aria_live="polite"),
        "turns": commentary.turn_list(scenes),
        "key": picture(panels.WIDTH, height, "The key to the shapes", legend),
        **_standings(slots, scenes),
    }
    return Template(_asset("page.html")).substitute(
        parts,
        opening=slots.opening,
        last=len(scenes) - 1,
        layers="\n".join(tag("template", layer) for layer in slots.layers),
        schedules=json.dumps(slots.schedules, separators=(",", ":")),
    )
