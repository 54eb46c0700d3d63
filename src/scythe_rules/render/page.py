"""The replay page: one file, with all its drawing done here."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

import attrs

from .. import records
from ..components.names import Space
from ..event_types import CombatWon
from ..languages import language
from ..model.state import State
from . import captions, panels, pieces, story
from .frames import Slots
from .key import key
from .marks import overlay, underlay
from .markup import escape, picture, tag
from .scenes import Scene, fault_heading, scenes_of
from .scorepad import scorepad
from .scores import player_of
from .spectators import for_spectators
from .symbols import definitions, swatches, use
from .terrain import Map, map_of
from .verdicts import unchecked_lines

#: A seed gives away this game, or the next ones of its run, wherever a record notes it.
_SEED = re.compile(r"(\b(?:seed|graine)\b[ :=#-]{0,3})[0-9]+", re.IGNORECASE)
if TYPE_CHECKING:
    from ..bots import TurnReview

#: The template's own words.
_WORDS = (
    *("first", "back", "next", "last", "star", "combat", "zoom", "steps", "turns"),
    *("star-back", "combat-back", "key", "marks", "script", "replay"),
)


def _focus(scene: Scene) -> Space | None:
    """Where the magnifier looks if it cannot show all the marks. A base comes last."""
    fought = [event.space for event in scene.events if isinstance(event, CombatWon)]
    marks = scene.marks
    spaces = (*marks.refused, *fought, *marks.spaces, *marks.allowed)
    return min(spaces, key=lambda space: space.endswith("base"), default=None)


def _map(slots: Slots, scenes: list[Scene], land: Map) -> str:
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


def _panels(slots: Slots, states: list[State], lang: str) -> Iterator[str]:
    for player, (height, frames) in zip(
        states[0].players, panels.panels(states, lang), strict=True
    ):
        name = captions.name(player.faction, lang)
        yield picture(panels.WIDTH, height, name, slots.add_all("g", frames))


def _verdict(verdict: records.Verdict, turns: int, lang: str) -> str:
    say = language(lang).say
    if verdict.is_refused:
        how = fault_heading(verdict, lang)
    elif verdict.state and verdict.finished:
        how = captions.winners(verdict.state, lang, verdict.names)
        how = say("page-not-checked", how=how) if verdict.unchecked else how
    else:
        how = say("page-unverified" if verdict.unchecked else "page-unfinished")
    return say("page-after", how=how, turns=turns)


def _facts(replay: records.Replay, lang: str) -> Iterator[str]:
    """The free headers, and what was not checked."""
    for name, text in replay.game.headers:
        if name not in ("draws", "names"):
            yield language(lang).say("labelled", label=name, text=text)
    yield from unchecked_lines(replay.verdict, lang)


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def script_digest() -> str:
    """What a page that frames a replay must allow."""
    return _digest(_asset("page.js"))


def replay_html(game: records.Game, *, lang: str = "en", review: Iterable[TurnReview] = ()) -> str:
    """Write a game as one web page that needs no other file and no network.

    The page steps through the turns. If the record breaks a rule, it opens at the fault.

    Args:
        game: One game from `records.loads`, `records.read` or `records.from_moves`.
        lang: The language: `"en"` or `"fr"`.
        review: What `bots.review` gives for it, for a curve of the chances and marks on mistakes.

    Returns:
        A complete HTML document, to be saved as UTF-8.
    """
    if not isinstance(game, records.Game):
        raise TypeError(f"replay_html takes one game from records.loads, not {type(game).__name__}")
    return write_page(records.replay(game, lang), lang, review)


def write_page(replay: records.Replay, lang: str, review: Iterable[TurnReview] = ()) -> str:
    replay = for_spectators(replay, lang)
    say, scenes, names = language(lang).say, scenes_of(replay), replay.verdict.names
    for number, turn in enumerate(list(review)[: len(replay.turns)], 1):
        # While a game runs, a better turn could give its player's cards away.
        shown = turn if replay.verdict.finished else attrs.evolve(turn, better=None)
        scenes[number] = attrs.evolve(scenes[number], review=shown)
    slots = Slots(len(scenes) - 1 if scenes[-1].fault else 0)
    accounts = [
        story.account(n, x, lang, names, _facts(replay, lang)) for n, x in enumerate(scenes)
    ]
    seated = captions.seated_scores(replay.start) if replay.start else []
    states = [scene.state for scene in scenes if scene.state]
    legend, height = key(panels.WIDTH, lang)
    style, script = _asset("page.css") + swatches(), _asset("page.js")
    parts = {
        **{f"say_{word}".replace("-", "_"): escape(say(f"page-{word}")) for word in _WORDS},
        "lang": lang,
        "style": style,
        "script": script,
        "style_hash": _digest(style),
        "script_hash": _digest(script),
        "title": escape(", ".join(player_of(each, lang, names) for each in seated) or "Scythe"),
        "verdict": escape(_verdict(replay.verdict, len(replay.turns), lang)),
        "map": _map(slots, scenes, map_of(replay.start, lang)),
        "account": slots.add("section", accounts, id="account", aria_live="polite"),
        "turns": story.turn_list(scenes, lang),
        "key": picture(panels.WIDTH, height, say("page-key"), legend),
        "standings": scorepad(slots, scenes, lang, names) if states else "",
        "panels": "".join(_panels(slots, states, lang)) if states else "",
    }
    page = Template(_asset("page.html")).substitute(
        parts,
        opening=slots.opening,
        last=len(scenes) - 1,
        layers="\n".join(tag("template", layer) for layer in slots.layers),
        schedules=json.dumps(slots.schedules, separators=(",", ":")),
    )
    return _SEED.sub(r"\1?", page)
