"""`scythe-rules arena`"""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import attrs
import click

from .. import Faction
from ..bots import Outcome, arena
from ..bots.lineups import LEVELS
from ..bots.standings import Tally
from ..support.files import replacing
from .matches import BOT_NAMES, hosting_bots, match_options, pairs_in
from .options import flag, listed
from .workers import progress_bar


@click.command(epilog=BOT_NAMES)
@click.argument("bots", nargs=-1, required=True)
@click.option(
    "--players",
    metavar="PAIRS",
    help='Factions and mats, such as "Nordic Industrial, Rusviet Patriotic". [default: dealt]',
)
@match_options(games=100)
@click.option(
    "--save",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="FOLDER",
    help="Write each game's record there as soon as it ends.",
)
@flag("--json", "as_json", help="Print the standings as JSON.")
def command(
    bots: tuple[str, ...], players: str | None, save: Path | None, as_json: bool, **run: Any
) -> None:
    """Play bots against each other, and print their win rates.

    All the BOTS sit at one table, and take turns at each seat. A run that is cut short prints the
    standings so far.
    """
    games, automa = run["games"], run["automa"]
    names, pairs = listed(bots), () if players is None else pairs_in(players, automa)
    solo = automa or any(mat in LEVELS for _, mat in pairs)
    if not solo and not 2 <= len(names) <= len(Faction):
        raise click.UsageError(f"name 2 to {len(Faction)} bots, one for each seat, or --automa")
    if save:
        if earlier := next(save.glob("game-*.scythe"), None):
            raise click.UsageError(f"{earlier} is from an earlier run: give --save another folder")
        save.mkdir(parents=True, exist_ok=True)
    tally = Tally()

    @_uninterrupted()
    def on_game(outcome: Outcome) -> None:
        if save and outcome.record:
            with replacing(save / f"game-{outcome.number:0{len(str(games))}}.scythe") as stream:
                stream.write(outcome.record)
        tally.add(outcome)
        bar.update()

    try:
        with hosting_bots(), progress_bar(games, unit="game") as bar:
            arena(names, players=pairs, on_game=on_game, records=save is not None, **run)
    finally:
        if (standings := tally.standings()).games:
            document = {"version": 1, **attrs.asdict(standings)}
            click.echo(json.dumps(document, indent=2) if as_json else standings)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits. In the midst of removing a draft's folder, Python turns it into an OSError."""
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)
