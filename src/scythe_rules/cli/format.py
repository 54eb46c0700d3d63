"""`scythe-rules format`"""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from .. import ScytheError, State, records
from ..errors import Reason
from ..model.position import is_between_turns
from ..records.reading.reader import parse_game
from ..render.verdicts import exit_status
from ..support.files import RECORD, protect, replacing
from ..support.text import printable
from ..terminal.answers import require_faction
from ..terminal.console import why
from . import inputs
from .options import file_options, files_argument, flag

_RECORDS = ("notation", "position")
_FORMS: dict[str, Callable[[records.Replay], str]] = {
    "notation": lambda played: records.dumps(played.game),
    "json": lambda played: records.to_json(played.game) + "\n",
    "position": lambda played: records.dumps(records.position_of(_last_stop(played))),
    "state": lambda played: records.to_json(played.verdict.state or []) + "\n",
}


def _last_stop(played: records.Replay) -> State:
    """A position lies between two turns, so one that has only begun is left out."""
    states = (played.verdict.state, played.turns[-1].state if played.turns else played.start)
    return next(filter(is_between_turns, filter(None, states)))


def _as_seen(played: records.Replay, viewer: str) -> records.Replay:
    playing = [faction for faction, _ in played.game.players]
    faction = None if viewer.casefold() == "spectator" else require_faction(viewer, playing)
    return records.replay(records.record_for(played.game, faction))


def _rewrite(
    path: str, form: str, viewer: str | None, in_place: bool, lang: str
) -> tuple[str, int]:
    """The file's new text and the exit status. After a fault there is only a position to give."""
    if in_place:
        protect(Path(path), RECORD)
    source, verdicts, texts = inputs.decoded(path, lang), [], []
    for number, raw in enumerate(inputs.games_in(source.text), 1):
        played = records.replay(parse_game(raw), lang)
        verdicts.append(played.verdict.verdict)
        inputs.report(path, played.verdict, lang, number)
        if not played.verdict.is_refused or (form == "position" and played.start):
            texts.append(_FORMS[form](played if viewer is None else _as_seen(played, viewer)))
    if (status := exit_status(verdicts, trust=True)) and form != "position":
        return "", status
    text = ("\n" * (form in _RECORDS)).join(texts)
    if in_place:
        # Text that may have been misread is never written back, nor is any that reads otherwise.
        if "\N{REPLACEMENT CHARACTER}" in text or not (source.is_certain or text.isascii()):
            raise ScytheError(Reason("read/uncertain"))
        if [each.verdict for each in records.validate(text)] != verdicts:
            raise ScytheError(Reason("read/unstable"))
        with replacing(Path(path)) as replacement:
            replacement.write(text)
    return text, status


@click.command("format")
@files_argument
@flag("--in-place", "-i", help="Replace each file instead of printing it.")
@flag("--json", "as_json", help="Print each record as a JSON document.")
@flag("--state", help="Print each record's last state as a JSON document.")
@flag("--position", help="Print the position in which each record stops, as a record.")
@click.option(
    "--as",
    "viewer",
    metavar="FACTION",
    help="Keep only what this faction, or spectator, may know. Comments and notes go too.",
)
@file_options
def command(
    files: tuple[str, ...], in_place: bool, viewer: str | None, lang: str, **forms: bool
) -> int:
    """Rewrite records in clean notation, with the details filled in.

    Comments and headers are kept. A file with a game that is refused is reported and left alone.
    """
    form, *others = [name.removeprefix("as_") for name in forms if forms[name]] or ["notation"]
    if others or (in_place and form != "notation"):
        raise click.UsageError("give only one of --in-place, --json, --state and --position")
    if in_place and (viewer is not None or "-" in files):
        raise click.UsageError("--in-place takes neither --as nor the standard input")
    worst, gap = 0, ""
    for path in inputs.files_in(files):
        try:
            text, status = _rewrite(path, form, viewer, in_place, lang)
        except (OSError, ScytheError) as error:
            inputs.warn(f"scythe-rules: {path}: {why(error, lang)}")
            text, status = "", 2
        worst = max(worst, status)
        if text and not in_place:
            cells = (printable(cell, keep_lines=True) for cell in (gap + text).split("\t"))
            # As bytes, since a record is UTF-8 whatever the terminal is.
            sys.stdout.buffer.write("\t".join(cells).encode(errors="replace"))
            gap = "\n" * (form in _RECORDS)
    return worst
