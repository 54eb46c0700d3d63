"""Where a picture or a page goes."""

import sys
from pathlib import Path

import click

from ..languages import language
from ..support.files import Kind, replacing
from .options import flag

_OTHER_FORMATS = (".scythe", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")

force_option = flag("--force", help="Write to the PATH of -o, whatever it holds or is called.")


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


def deliver(content: str, output: str | None, kind: Kind, force: bool) -> None:
    if output is None or output == "-":
        # As bytes: the document is UTF-8 whatever the locale says.
        click.echo(content.encode(), nl=False)
    else:
        with replacing(Path(output), None if force else kind) as stream:
            stream.write(content)
