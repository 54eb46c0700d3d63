"""`--plugin`: importing a module from another package, here and in each worker."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import click

from ..model.registry import MODULES

#: What this process has imported, for its workers to import too.
LOADED: list[str] = []


@contextmanager
def current_folder_first() -> Iterator[None]:
    """Imports look there, as they do under `python -m`."""
    sys.path.insert(0, folder := str(Path.cwd()))
    try:
        yield
    finally:
        sys.path.remove(folder)


def load(names: Iterable[str]) -> None:
    for name in [each for each in names if each not in LOADED]:
        if name.endswith(".py") or not all(map(str.isidentifier, name.split("."))):
            raise click.UsageError(f"{name!r} is no module name: for toy.py, write toy")
        try:
            with current_folder_first():
                import_module(name)
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise click.UsageError(f"cannot import {name}: {cause}") from None
        if not MODULES.outside:
            raise click.UsageError(f"{name} registers no module")
        LOADED.append(name)


OPTION = click.Option(
    ["--plugin"],
    multiple=True,
    metavar="MODULE",
    expose_value=False,
    callback=lambda context, option, names: load(names),
    help="First import this Python module, which adds to the game. May be repeated.",
)
#: Takes only this option from a command's arguments, since the command itself loads the records.
EARLY = click.Command(
    None,
    {"ignore_unknown_options": True, "allow_extra_args": True},
    params=[OPTION],
    add_help_option=False,
)
