"""What `show` and `replay` share: replaying the record, and where the result goes."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import click

from .. import records
from ..files import replacing
from ..records.text import printable
from ..render.scenes import fault_sentence

_OTHER_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")


def _is_the_record(output: Path, file: str | None) -> bool:
    try:
        if file is None:
            return False
        source = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        return output.is_file() and os.path.samestat(output.stat(), source)
    except OSError:
        return False


def check_output(output: str | None, file: str | None, suffix: str) -> None:
    """Refuse, before any work, a name that would lose a record or promise another format."""
    path = Path(output or "-")
    if output == "":
        problem = "the name is empty"
    elif path.suffix.lower() == ".scythe" or (output and _is_the_record(path, file)):
        problem = f"{path} is a record, and is never written over"
    elif path.suffix.lower() in _OTHER_FORMATS:
        problem = f"this command writes no {path.suffix} files: try {path.with_suffix(suffix)}"
    else:
        return
    raise click.BadParameter(problem, param_hint="-o")


def on_terminal(output: str | None) -> bool:
    return output is None and sys.stdout.isatty()


def replayed(game: records.Game, file: str) -> records.Replay:
    """A fault is reported but is no failure, since it is what the picture is for."""
    replay = records.replay(game)
    if replay.verdict.verdict != "legal":
        fault = f"{file}: {fault_sentence(replay.verdict)}"
        if replay.start is None and replay.verdict.verdict == "unreadable":
            raise click.ClickException(fault)
        click.echo(printable(fault), err=True)
    return replay


def deliver(content: str, output: str | None) -> None:
    if output is None or output == "-":
        # As bytes: the document is UTF-8 whatever the locale says.
        click.echo(content.encode(), nl=False)
    else:
        with replacing(Path(output)) as stream:
            stream.write(content)
