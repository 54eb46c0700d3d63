"""The replay page: one file, with all its drawing done here."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence

import attrs

from .. import Faction, State, bots, records
from . import board, captions, panels, pieces, scorepad, story
from .markup import asset, element, escape, picture, tag, use
from .scenes import Scene, fault_heading, for_spectators, has_secrets, scenes_of
from .scores import remarks
from .symbols import shared_style
from .terrain import Map, map_of
from .verdicts import unchecked_lines
from .words import Words

#: A seed gives away this game, or the next ones of its run, wherever a record notes it.
_SEED = re.compile(r"(\b(?:seed|graine)\b[ :=#-]{0,3})[0-9]+", re.IGNORECASE)


@attrs.define
class _Slots:
    """The parts of the page that change: each space, each part of a panel, each row of scores.

    A frame names the layer that fills each slot, and a layer is stored once however many turns
    show it. So the script only swaps layers, and knows nothing of the game.
    """

    opening: int
    layers: dict[str, int] = attrs.Factory(dict)
    #: For each slot, a flat list of pairs: a frame, and the layer shown from then on.
    schedules: list[list[int]] = attrs.Factory(list)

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

    def drawing(self, frames: Iterable[Sequence[str]]) -> str:
        return "".join(self.add("g", contents) for contents in zip(*frames, strict=True))


def _map(slots: _Slots, scenes: list[Scene], land: Map) -> str:
    foci = [use("hex", *land.centre(x.focus)) if x.focus else "" for x in scenes]
    focus = slots.add("g", foci, id="focus", fill="none")
    drawn = land.draw(
        slots.add("g", [scene.marks.underlay(land) for scene in scenes], id="outlines"),
        slots.drawing(pieces.contents(land, scene.state) for scene in scenes),
        slots.add("g", [scene.marks.overlay(land) for scene in scenes], id="marks"),
    )
    shapes = asset("shapes.xml")
    return picture(land.width, land.height, land.say("map-board"), shapes, focus, drawn)


def _standings(
    slots: _Slots, scenes: list[Scene], states: list[State], say: Words
) -> Iterator[str]:
    scores, last = list(map(captions.seated_scores, states)), states[-1]
    factions = [player.faction for player in last.players]
    marks = [(turn, *mark) for turn, scene in enumerate(scenes) for mark in scene.highlights]

    def chart(lines: dict[Faction, list[int]], title: str, name: str) -> str:
        turns = len(lines[factions[0]]) - 1
        cursor = slots.add("g", [scorepad.cursor(turn, turns) for turn in range(len(states))])
        marked = (x for x in marks if (x[1] == "mistake") == (name == "chances"))
        drawn = scorepad.chart(lines, marked, say)
        return picture(scorepad.WIDTH, scorepad.HEIGHT, say(title), cursor, *drawn, id=name)

    if chances := [scene.review.chances for scene in scenes if scene.review]:
        curves = {x: [round(100 * each[x]) for each in (chances[0], *chances)] for x in factions}
        yield element("h2", say("review-chart")) + chart(curves, "review-chart", "chances")
    when = [escape(say("page-final" if each.is_over else "page-so-far")) for each in states]
    yield tag("h2", escape(f"{say('page-scores')} "), slots.add("small", when))
    rows = [slots.add("tr", row) for row in scorepad.score_rows(scores, say)]
    yield scorepad.score_html(last, say, rows)
    yield slots.add("p", [escape(" ".join(remarks(each, say))) for each in scores], id="remarks")
    totals = {x: [each[seat].total for each in scores] for seat, x in enumerate(factions)}
    yield chart(totals, "page-chart", "chart")
    yield from (element("p", each, class_="note") for each in captions.scoring(last, say))


def _verdict(verdict: records.Verdict, say: Words) -> str:
    if verdict.is_refused:
        return fault_heading(verdict, say)
    if verdict.state and verdict.finished:
        how = captions.outcome(verdict.state, say)[0].removesuffix(".")
        return say("page-not-checked", how=how) if verdict.unchecked else how
    return say("page-unverified" if verdict.unchecked else "page-unfinished")


def digest(source: str) -> str:
    """How a content security policy names a script or a style sheet."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def replay_html(
    game: records.Game, *, lang: str = "en", review: Iterable[bots.TurnReview] = ()
) -> str:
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


def write_page(replay: records.Replay, lang: str, review: Iterable[bots.TurnReview] = ()) -> str:
    if has_secrets(replay.verdict):
        # A better turn could give its player's cards away.
        review = (attrs.evolve(turn, better=None) for turn in review)
    replay = for_spectators(replay, lang)
    say, scenes = Words(lang, replay.verdict.names), scenes_of(replay, review)
    states = [scene.state for scene in scenes if scene.state]
    slots = _Slots(len(scenes) - 1 if scenes[-1].fault else 0)
    headers = (x for x in replay.game.headers if x[0] not in ("draws", "names"))
    facts = [say("labelled", label=name, text=text) for name, text in headers]
    facts += unchecked_lines(replay.verdict, say)
    accounts = [story.account(n, scene, say, facts) for n, scene in enumerate(scenes)]
    people = [say.person(player.faction) for state in states[:1] for player in state.players]
    verdict = say("page-after", how=_verdict(replay.verdict, say), turns=len(replay.turns))
    legend, height = board.key(panels.WIDTH, say)
    style = shared_style() + asset("page.css")
    parts = {
        "lang": lang,
        "style": style,
        "script": asset("page.js"),
        "style-hash": digest(style),
        "script-hash": digest(asset("page.js")),
        "title": escape(", ".join(people) or "Scythe"),
        "verdict": escape(verdict),
        "map": _map(slots, scenes, map_of(replay.start, lang)),
        "account": slots.add("section", accounts, id="account", aria_live="polite"),
        "turns": "\n".join(story.listed(n, scene, say) for n, scene in enumerate(scenes)),
        "key": picture(panels.WIDTH, height, say("page-key"), legend),
        "standings": tag("section", *_standings(slots, scenes, states, say)) if states else "",
        "panels": "".join(
            picture(panels.WIDTH, tall, title, slots.drawing(frames))
            for title, tall, frames in (panels.panels(states, say) if states else ())
        ),
        "opening": str(slots.opening),
        "last": str(len(scenes) - 1),
        "layers": "\n".join(tag("template", layer) for layer in slots.layers),
        "schedules": json.dumps(slots.schedules, separators=(",", ":")),
    }

    def filled(place: re.Match[str]) -> str:
        return parts[place[1]] if place[1] in parts else escape(say(place[1]))

    return _SEED.sub(r"\1?", re.sub(r"\$([a-z-]+)", filled, asset("page.html")))
