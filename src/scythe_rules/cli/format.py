"""`scythe-rules format`"""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

import click

from .. import records
from ..components.names import Faction
from ..languages import language
from ..records import Replay
from ..records.reading.decoding import is_certain
from ..records.reading.reader import parse_game
from ..render.verdicts import exit_status, verdict_text
from ..support.files import RECORD, protect, replacing
from ..support.text import printable
from .inputs import (
    column_option,
    encoding_option,
    files_in,
    games_in,
    given_encoding,
    lang_option,
    opened,
)
from .stopping import mention_unchecked

_FORMS: dict[str, Callable[[Replay], str]] = {
    "notation": lambda played: records.dumps(played.game),
    "json": lambda played: records.to_json(played.game) + "\n",
    "state": lambda played: records.to_json(played.verdict.state or []) + "\n",
}


def _as_seen(played: Replay, viewer: str, path: str) -> Replay:
    named: dict[str, Faction] = {faction: faction for faction, _ in played.game.players}
    if viewer.casefold() not in (*named, "spectator"):
        known = ", ".join((*named, "spectator"))
        raise click.ClickException(f"{path}: --as must be one of {known}, not {viewer!r}")
    return records.replay(records.record_for(played.game, named.get(viewer.casefold())))


def _rewrite(path: str, form: str, viewer: str | None, lang: str, out: IO[str]) -> list[str]:
    """Write each game of a file anew, and return the verdicts."""
    verdicts: list[str] = []
    for number, raw in enumerate(games_in(path, lang), 1):
        played = records.replay(parse_game(raw), lang)
        verdicts.append(played.verdict.verdict)
        if not played.verdict.is_refused:
            mention_unchecked(path, played.verdict, lang, number)
            played = played if viewer is None else _as_seen(played, viewer, path)
            out.write("\n" * (number > 1 and form == "notation") + _FORMS[form](played))
        else:
            click.echo(verdict_text(path, played.verdict, lang, number), err=True)
    return verdicts


def _replace(path: str, text: IO[str], verdicts: list[str], lang: str) -> None:
    """Text that may have been misread is never written back, nor is any that reads otherwise."""
    with opened(path) as stream:
        certain = is_certain(stream, given_encoding())
    text.seek(0)
    if any("\N{REPLACEMENT CHARACTER}" in line or not (certain or line.isascii()) for line in text):
        raise click.ClickException(f"{path}: {language(lang).say('read/uncertain')}")
    text.seek(0)
    if [each.verdict for each in records.validate(text.read())] != verdicts:
        raise click.ClickException(f"{path}: {language(lang).say('read/unstable')}")
    text.seek(0)
    with replacing(Path(path)) as replacement:
        shutil.copyfileobj(text, replacement)


def _print(text: IO[str]) -> None:
    text.seek(0)
    for line in text:
        cells = (printable(cell, keep_lines=True) for cell in line.split("\t"))
        # As bytes, since a record is UTF-8 whatever the terminal is.
        sys.stdout.buffer.write("\t".join(cells).encode())


@click.command("format")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--in-place", "-i", is_flag=True, help="Replace each file instead of printing it.")
@click.option("--json", "as_json", is_flag=True, help="Print each record as a JSON document.")
@click.option("--state", is_flag=True, help="Print each record's last state as a JSON document.")
@click.option(
    "--as",
    "viewer",
    metavar="FACTION",
    help="Keep only what this player, or a spectator, may know. Comments and notes go too.",
)
@lang_option
@encoding_option
@column_option
@click.pass_context
def command(
    context: click.Context,
    files: tuple[str, ...],
    in_place: bool,
    as_json: bool,
    state: bool,
    viewer: str | None,
    lang: str,
) -> None:
    """Rewrite records in clean notation, with the details filled in.

    Comments and headers are kept. A file with a game that is refused is reported and left alone.
    """
    if in_place + as_json + state > 1:
        raise click.UsageError("give only one of --in-place, --json and --state")
    if in_place and viewer is not None:
        raise click.UsageError("--as leaves things out, so it cannot replace the file")
    if in_place and "-" in files:
        raise click.UsageError("the standard input cannot be rewritten in place")
    form, worst, printed = "json" if as_json else "state" if state else "notation", 0, False
    for path in files_in(files):
        # Held back until the whole file has passed, on disk so that memory stays flat.
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", newline="\n") as text:
            text.write("\n" * (printed and form == "notation" and not in_place))
            try:
                if in_place:
                    protect(Path(path), RECORD)
                verdicts = _rewrite(path, form, viewer, lang, text)
                status = exit_status(verdicts, trust=True)
                if status == 0 and in_place:
                    _replace(path, text, verdicts, lang)
                elif status == 0:
                    _print(text)
                    printed = True
            except BrokenPipeError:
                raise
            except (click.ClickException, OSError) as error:
                cause = f"{path}: {error.strerror}" if isinstance(error, OSError) else error.message
                click.echo(f"scythe-rules: {printable(cause)}", err=True)
                status = 2
        worst = max(worst, status)
    context.exit(worst)
