"""The `scythe-rules` command. Each subcommand is the `command` of the module with its name."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from .. import __version__
from ..errors import ScytheError
from ..support.storage import BUILD
from ..support.text import printable
from . import plugins

_COMMANDS = (
    *("validate", "moves", "score", "stats", "format"),
    *("show", "replay", "play", "table", "selfplay", "arena", "review", "solve", "components"),
)
#: The parameters for which a shell offers the names of files.
_PATHS = ("file", "files", "output")


class _Commands(click.Group):
    """Imports a subcommand only when it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f".{cmd_name}", __name__).command
        for parameter in command.params:
            if parameter.name in _PATHS and parameter.type is click.STRING:
                parameter.type = click.Path(readable=False)
        if plugins.OPTION not in command.params:
            command.params.append(plugins.OPTION)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        plugins.EARLY.make_context(args[0], args[1:], ctx)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> NoReturn:
        """Turn whatever a user can cause into a plain message and an exit status."""
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except click.ClickException as error:
            error.show(shown := io.StringIO())
            click.echo(printable(shown.getvalue(), keep_lines=True), err=True, nl=False)
            sys.exit(2)
        except (KeyboardInterrupt, EOFError, click.Abort):
            _fail("interrupted", 130)
        except BrokenPipeError:
            # Python flushes again on the way out, and would complain a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            _fail("the output was closed before all of it was written", 141)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            _fail(f"{where}{error.strerror or error}", 2)
        except (ScytheError, ModuleNotFoundError) as error:
            _fail(str(error), 2)
        sys.exit(status or 0)


@click.group(
    cls=_Commands, params=[plugins.OPTION], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, message=f"scythe-rules %(version)s ({BUILD})")
def cli() -> None:
    """Validate, score, draw and play games of Scythe. Unofficial."""


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"scythe-rules: {printable(message, keep_lines=True)}", err=True)
    sys.exit(status)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    cli.main(arguments, "scythe-rules")
