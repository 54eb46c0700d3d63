"""What becomes of the records and sheets that are dropped on the page."""

import base64
import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import observe, records
from ..render import story
from ..render.board import map_svg
from ..render.scenes import Scene, fault_scene
from ..render.scorepad import score_html
from ..render.verdicts import unchecked_lines
from .words import Json, Words

_MOST_SHOWN = 20


def _card(verdict: records.Verdict, game: records.Game | None, say: Words) -> Json:
    lang, state = say.lang, verdict.state and observe(verdict.state, None).state
    scene = fault_scene(verdict, state) if verdict.is_refused else Scene(state)
    return {
        "verdict": verdict.verdict,
        "title": say("game", file=verdict.file, game=verdict.game),
        "text": "" if scene.fault else say.name(verdict.message),
        "fault": story.account(0, scene, lang) if scene.fault else "",
        "notes": unchecked_lines(verdict, lang),
        "board": map_svg(scene.state, scene.marks, lang) if scene.state else "",
        "scores": score_html(state, lang, verdict.names) if state and verdict.finished else "",
        "game": records.dumps(game) if game and state else None,
    }


def _standings(files: dict[str, bytes], lang: str) -> str:
    with TemporaryDirectory() as folder:
        # Each name is only a label, whatever it says.
        paths = [Path(folder, f"{n}-{Path(name).name[-60:]}") for n, name in enumerate(files, 1)]
        for path, data in zip(paths, files.values(), strict=True):
            path.write_bytes(data)
        return str(records.stats(*paths, lang=lang)).replace(folder + os.sep, "")


def check(encoded: Json, say: Words) -> Json:
    """A card for each game, those with a fault first. Sheets and several games have standings."""
    files = {name: base64.b64decode(data) for name, data in encoded.items()}
    judged: list[tuple[records.Verdict, records.Game | None]] = []
    for name, data in files.items():
        verdicts = records.validate(data, file=name, lang=say.lang)
        games: list[records.Game | None] = [None] * len(verdicts)
        with suppress(records.UnreadableRecord):
            games = [*records.loads(data)]
        # What sets up no game at all may be a sheet, and the standings will say if it is not.
        if any(each.state or each.rule for each in verdicts):
            judged += zip(verdicts, games, strict=True)
    judged.sort(key=lambda each: each[0].verdict == "legal")
    return {
        "cards": [_card(verdict, game, say) for verdict, game in judged[:_MOST_SHOWN]],
        "more": say("more-games", count=len(judged) - _MOST_SHOWN) * (len(judged) > _MOST_SHOWN),
        "standings": "" if len(judged) == len(files) == 1 else _standings(files, say.lang),
    }
