"""`scythe-rules selfplay`"""

import sys
from collections.abc import Sequence
from typing import Any

import click

from .. import Faction, ScytheError
from ..bots import selfplay
from ..bots.lineups import LEVELS, Pair
from ..errors import Reason
from ..support.text import printable
from .matches import BOT_NAMES, hosting_bots, match_options, pairs_in
from .options import listed, read_by
from .workers import progress_bar

_USUAL_PLAYERS = 4


def _seats(players: int | str | None, levels: Sequence[str]) -> tuple[int | None, Sequence[Pair]]:
    """The number of seats for bots, and the pairs that are fixed."""
    if not isinstance(players, str):
        if levels and players not in (None, 2):
            raise ScytheError(Reason("run-solo"))
        return (1 if levels else players), ()
    pairs = pairs_in(players, levels)
    return sum(mat not in LEVELS for _, mat in pairs) or 1, pairs


@click.command(epilog=BOT_NAMES)
@read_by(
    lambda text: text if any(map(str.isalpha, text)) else click.IntRange(1, len(Faction))(text),
    "--players",
    metavar="N|PAIRS",
    help=f'From 1 to {len(Faction)}, or pairs such as "Nordic Industrial, Rusviet Patriotic". '
    f"[default: one for each bot named, or {_USUAL_PLAYERS}]",
)
@click.option(
    "--bots",
    multiple=True,
    metavar="NAMES",
    help="One bot for all seats, or one for each, in turn order or that of the pairs. "
    "[default: random]",
)
@click.argument("more_bots", nargs=-1, metavar="")
@match_options(games=1)
def command(
    players: int | str | None, bots: tuple[str, ...], more_bots: tuple[str, ...], **run: Any
) -> int:
    """Print the records of games that bots play.

    The seed deals the factions and mats, unless --players names them. The exit status is 1 if a bot
    forfeits a game.
    """
    if more_bots and len(bots) != 1:
        raise click.UsageError(f"unexpected {more_bots[0]!r}: name the bots after one --bots")
    names, (seats, pairs) = listed(bots + more_bots) or ["random"], _seats(players, run["automa"])
    if len(names) == 1:
        names *= seats or _USUAL_PLAYERS
    elif run["automa"]:
        raise ScytheError(Reason("run-solo"))
    elif seats not in (None, len(names)):
        raise click.UsageError(
            f"--bots names {len(names)} for {seats} players: give one for all, or one for each"
        )
    out, forfeited = sys.stdout, False
    with progress_bar(run["games"], prints=True, unit="game") as bar, hosting_bots():
        for outcome in selfplay(names, players=pairs, **run):
            gap = "\n" if outcome.number > 1 else ""
            click.echo(f"{gap}{outcome.record}", file=out, nl=False)
            bar.update()
            if forfeit := outcome.forfeit:
                forfeited = True
                note = f"{forfeit.bot} forfeits, as {forfeit.faction}: {forfeit.reason}"
            elif not outcome.finished:
                note = f"stopped unfinished after {outcome.turns} turns"
            else:
                continue
            bar.write(printable(f"game {outcome.number}: {note}"), file=sys.stderr)
    return int(forfeited)
