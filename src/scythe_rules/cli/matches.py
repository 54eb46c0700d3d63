"""What `selfplay` and `arena` have in common."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

import click

from .. import Option, new_game, records
from ..bots.entrants import UnknownBot
from ..bots.lineups import LEVELS, Pair, level_of, without_automa
from ..bots.matches import MOST_ROUNDS
from ..model.not_covered import require_covered
from .options import Decorator, listed, read_by, several, together
from .plugins import current_folder_first
from .workers import with_executor

MOST_GAMES = 10**9
BOT_NAMES = """A bot is random, greedy, mcts, mcts:BUDGET, or module:name for your own class or
function, from a module in this folder or on the Python path."""


def _modules(names: list[str]) -> list[str]:
    new_game(2, seed=0, modules=without_automa(names))
    return names


def pairs_in(text: str, levels: Sequence[str]) -> Sequence[Pair]:
    """`--players`, which is read as a record's `players:` line is.

    With `--automa`, a last faction that has no mat is the Automa's, as in `play`.
    """
    words = text.split()
    if len(text.rpartition(",")[2].split()) == 1:
        words += levels[:1]
    try:
        return records.loads(f"players: {' '.join(words)}")[0].players
    except records.UnreadableRecord as error:
        raise click.BadParameter(error.message, param_hint="'--players'") from None


def match_options(*, games: int) -> Decorator:
    """The arguments that `selfplay` and `arena` both take."""
    return together(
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
        several(
            "--options",
            read=lambda names: [Option(require_covered(name)) for name in names],
            metavar="NAMES",
            help=f"Any of {', '.join(Option)}.",
        ),
        several("--modules", read=_modules, metavar="NAMES", help="Such as war-track or rivals."),
        read_by(
            lambda words: [level_of(name) for name in listed(words) or words],
            "--automa",
            multiple=True,
            metavar="LEVELS",
            help=f"Play a bot alone against the Automa, at any of {', '.join(LEVELS)}.",
        ),
        with_executor,
    )


@contextmanager
def hosting_bots() -> Iterator[None]:
    """Find bots in the current folder, and keep their prints off stdout."""
    try:
        with current_folder_first(), redirect_stdout(sys.stderr):
            yield
    except UnknownBot as error:
        raise click.ClickException(str(error)) from None
