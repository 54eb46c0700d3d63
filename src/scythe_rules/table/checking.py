"""What becomes of the records and sheets that are dropped on the page."""

import base64
import os
import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .. import records
from ..render.reports import standings_html, verdict_html
from ..render.words import Words
from .controls import Json

_MOST_SHOWN = 20
_FLAG = re.compile(r'--column "(?P<heading>[^"]+)=(?P<meaning>[^"=]+)"|--encoding (?P<name>\S+)')


def _options(flags: str, say: Words) -> dict[str, Any]:
    """A message shows the flag that a file needs, and the page takes it as it is shown."""
    if rest := _FLAG.sub("", flags).strip():
        raise ValueError(say("table-no-flag", text=rest[:40]))
    found = [*_FLAG.finditer(flags)]
    columns = {each["heading"]: each["meaning"] for each in found if each["heading"]}
    return {"columns": columns, "encoding": next((x["name"] for x in found if x["name"]), None)}


def _standings(files: dict[str, bytes], options: dict[str, Any], say: Words) -> str:
    with TemporaryDirectory() as folder:
        # Each name is only a label, whatever it says.
        paths = [Path(folder, f"{n}-{Path(name).name[-60:]}") for n, name in enumerate(files, 1)]
        for path, data in zip(paths, files.values(), strict=True):
            path.write_bytes(data)
        stats = records.stats(*paths, lang=say.lang, **options)
        return standings_html(stats, str(stats).replace(folder + os.sep, ""), say)


def check(encoded: Json, flags: str, say: Words) -> Json:
    """A card for each game, those with a fault first. Sheets and several games have standings."""
    files = {name: base64.b64decode(data) for name, data in encoded.items()}
    options = _options(flags, say)
    judged: list[tuple[records.Verdict, records.Game | None]] = []
    notes: list[str] = []
    for name, data in files.items():
        try:
            text, remarks, _ = records.decode(data, options["encoding"])
        except records.UnreadableRecord:
            continue  # The standings say why.
        verdicts = records.validate(text, file=name, lang=say.lang, **options)
        games: list[records.Game | None] = [None] * len(verdicts)
        with suppress(records.UnreadableRecord):
            games = [*records.loads(text, **options)]
        # What sets up no game at all may be a sheet, and the standings will say if it is not.
        if any(each.state or each.rule for each in verdicts):
            judged += zip(verdicts, games, strict=True)
            notes += (say("labelled", label=name, text=x.text(say.lang)) for x in remarks)
    judged.sort(key=lambda each: each[0].verdict == "legal")
    cards = [
        {"html": verdict_html(x, game, say), "game": game and x.state and records.dumps(game)}
        for x, game in judged[:_MOST_SHOWN]
    ]
    if more := len(judged) - len(cards):
        notes.append(say("table-more-games", count=more))
    standings = "" if len(judged) == len(files) == 1 else _standings(files, options, say)
    return {"cards": cards, "notes": notes, "standings": standings}
