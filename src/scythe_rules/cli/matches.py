"""What `selfplay` and `arena` have in common."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, TypeVar

import click
from tqdm import tqdm

from ..bots.entrants import UnknownBot
from ..bots.lineups import LEVELS, Pair, level_of, without_automa
from ..bots.matches import MOST_ROUNDS
from ..components.names import Option
from ..engine.setup import new_game
from ..model.not_covered import require_covered
from ..records import UnreadableRecord, loads
from .workers import worker_options

_Command = TypeVar("_Command", bound=Callable[..., Any])

MOST_GAMES = 10**9
BOT_NAMES = """A bot is random, greedy, mcts, mcts:BUDGET, or module:name for your own class or
function, from a module in this folder or on the Python path."""


def listed(words: Sequence[str]) -> list[str]:
    """Names given one by one, or with commas between."""
    return [name.strip() for word in words for name in word.split(",") if name.strip()]


def _options(ctx: click.Context, parameter: click.Parameter, words: Sequence[str]) -> list[Option]:
    try:
        return [Option(require_covered(name)) for name in listed(words)]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _modules(ctx: click.Context, parameter: click.Parameter, words: Sequence[str]) -> list[str]:
    try:
        new_game(2, seed=0, modules=without_automa(listed(words)))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return listed(words)


def _levels(ctx: click.Context, parameter: click.Parameter, words: Sequence[str]) -> list[str]:
    try:
        return [level_of(name) for name in listed(words) or words]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def pairs_in(text: str, levels: Sequence[str]) -> Sequence[Pair]:
    """`--players`, which is read as a record's `players:` line is.

    With `--automa`, a last faction that has no mat is the Automa's, as in `play`.
    """
    words = text.split()
    if len(text.rpartition(",")[2].split()) == 1:
        words += levels[:1]
    try:
        return loads(f"players: {' '.join(words)}")[0].players
    except UnreadableRecord as error:
        raise click.BadParameter(error.message, param_hint="'--players'") from None


def match_options(*, games: int) -> Callable[[_Command], _Command]:
    """Add `games`, `seed`, `max_turns`, `options`, `modules`, `automa` and those of workers."""
    decorators = (
        click.option(
            "--games",
            type=click.IntRange(1, MOST_GAMES),
            default=games,
            metavar="N",
            help=f"How many games to play. [default: {games}]",
        ),
        click.option(
            "--seed",
            type=int,
            metavar="N",
            help="The same seed gives the same games. [default: a fresh one, which is reported]",
        ),
        click.option(
            "--max-turns",
            type=click.IntRange(min=1),
            metavar="N",
            help=f"Stop a game after N turns in all. [default: {MOST_ROUNDS} for each player]",
        ),
        click.option(
            "--options",
            multiple=True,
            callback=_options,
            metavar="NAMES",
            help=f"Any of {', '.join(Option)}.",
        ),
        click.option(
            "--modules",
            multiple=True,
            callback=_modules,
            metavar="NAMES",
            help="Such as war-track, rivals, fenris or vesna.",
        ),
        click.option(
            "--automa",
            multiple=True,
            callback=_levels,
            metavar="LEVELS",
            help=f"Play a bot alone against the Automa, at any of {', '.join(LEVELS)}.",
        ),
    )

    def decorate(command: _Command) -> _Command:
        command = worker_options(command)
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


@contextmanager
def hosting_bots() -> Iterator[None]:
    """Find bots in the current folder, as `python -m` does, and keep their prints off stdout."""
    folder = str(Path.cwd())
    sys.path.insert(0, folder)
    try:
        with redirect_stdout(sys.stderr):
            yield
    except UnknownBot as error:
        raise click.ClickException(str(error)) from None
    finally:
        sys.path.remove(folder)


def progress_bar(
    total: int, *, wanted: bool = True, unit: str = "game", items: Any = None
) -> tqdm[Any]:
    """On stderr, and only if that is a terminal."""
    tqdm.monitor_interval = 0  # Its thread must not be there when the workers are forked.
    return tqdm(
        items, total=total, unit=unit, miniters=1, leave=False, disable=None if wanted else True
    )
