"""The `scythe-rules` command. Each subcommand is the `command` of the module with its name."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from .. import __version__
from ..errors import ScytheError
from ..records.text import printable
from ..storage import BUILD

_COMMANDS = ("validate", "moves", "score", "format", "show", "replay", "play", "selfplay", "arena")


class _Commands(click.Group):
    """Imports a subcommand only when it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f".{cmd_name}", __name__).command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message=f"scythe-rules %(version)s ({BUILD})")
def cli() -> None:
    """Validate, score, draw and play games of Scythe. Unofficial."""


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"scythe-rules: {printable(message, keep_lines=True)}", err=True)
    sys.exit(status)


def _closed_pipe() -> NoReturn:
    # Python flushes again on the way out, and would complain a second time.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    _fail("the output was closed before all of it was written", 141)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and turn whatever a user can cause into a plain message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    status = 0
    try:
        try:
            with cli.make_context("scythe-rules", words) as context:
                cli.invoke(context)
        except click.exceptions.Exit as stop:
            status = stop.exit_code
        sys.stdout.flush()
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        click.echo(printable(shown.getvalue(), keep_lines=True), err=True, nl=False)
        sys.exit(2)
    except (KeyboardInterrupt, EOFError, click.Abort):
        _fail("interrupted", 130)
    except BrokenPipeError:
        _closed_pipe()
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        _fail(f"{where}{error.strerror or error}", 2)
    except ScytheError as error:
        _fail(str(error), 2)
    sys.exit(status)
