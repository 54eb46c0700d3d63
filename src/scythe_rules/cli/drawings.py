"""What `show` and `replay` share: replaying the record, and where the result goes."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from .. import records
from ..languages import language
from ..render.scenes import fault_sentence
from ..support.files import Kind, replacing
from ..support.text import printable
from .stopping import mention_unchecked

_OTHER_FORMATS = (".scythe", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")

force_option = click.option(
    "--force", is_flag=True, help="Write to the PATH of -o, whatever it holds or is called."
)


def check_output(output: str | None, suffix: str, force: bool, lang: str) -> None:
    """Refuse, before any work, a new file whose name would promise another format."""
    path, say = Path(output or "-"), language(lang).say
    if output == "":
        problem = say("draw-no-name")
    elif path.suffix.lower() in _OTHER_FORMATS and not (force or path.exists()):
        problem = say("draw-format", suffix=path.suffix, better=path.with_suffix(suffix))
    else:
        return
    raise click.BadParameter(problem, param_hint="-o")


def on_terminal(output: str | None) -> bool:
    return output is None and sys.stdout.isatty()


def replayed(game: records.Game, file: str, lang: str) -> records.Replay:
    """A fault is reported but is no failure, since it is what the picture is for."""
    replay = records.replay(game, lang)
    if replay.verdict.is_refused:
        fault = f"{file}: {fault_sentence(replay.verdict, lang)}"
        if replay.start is None and replay.verdict.verdict == "unreadable":
            raise click.ClickException(fault)
        click.echo(printable(fault), err=True)
    else:
        mention_unchecked(file, replay.verdict, lang)
    return replay


def deliver(content: str, output: str | None, kind: Kind, force: bool) -> None:
    if output is None or output == "-":
        # As bytes: the document is UTF-8 whatever the locale says.
        click.echo(content.encode(), nl=False)
    else:
        with replacing(Path(output), None if force else kind) as stream:
            stream.write(content)
