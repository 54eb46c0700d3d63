"""`scythe-rules selfplay`"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import click

from ..bots.lineups import LEVELS, Pair
from ..bots.matches import selfplay
from ..components.names import Faction
from ..errors import Reason, ScytheError
from ..support.text import printable
from .matches import BOT_NAMES, hosting_bots, listed, match_options, pairs_in, progress_bar
from .workers import executor_for

_USUAL_PLAYERS = 4


def _number_or_text(ctx: click.Context, parameter: click.Parameter, text: str | None) -> object:
    named = text is None or any(map(str.isalpha, text))
    return text if named else click.IntRange(1, len(Faction))(text)


def _seats(players: int | str | None, levels: Sequence[str]) -> tuple[int | None, Sequence[Pair]]:
    """The number of seats for bots, and the pairs that are fixed."""
    if not isinstance(players, str):
        if levels and players not in (None, 2):
            raise ScytheError(Reason("run-solo"))
        return (1 if levels else players), ()
    pairs = pairs_in(players, levels)
    return sum(mat not in LEVELS for _, mat in pairs) or 1, pairs


@click.command(epilog=BOT_NAMES)
@click.option(
    "--players",
    callback=_number_or_text,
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
    players: int | str | None,
    bots: tuple[str, ...],
    more_bots: tuple[str, ...],
    games: int,
    automa: list[str],
    jobs: int,
    scheduler: str | None,
    **run: Any,
) -> None:
    """Print the records of games that bots play.

    The seed deals the factions and mats, unless --players names them. The exit status is 1 if a bot
    forfeits a game.
    """
    if more_bots and len(bots) != 1:
        raise click.UsageError(f"unexpected {more_bots[0]!r}: name the bots after one --bots")
    names, (seats, pairs) = listed(bots + more_bots) or ["random"], _seats(players, automa)
    if len(names) == 1:
        names *= seats or _USUAL_PLAYERS
    elif automa:
        raise ScytheError(Reason("run-solo"))
    elif seats not in (None, len(names)):
        raise click.UsageError(
            f"--bots names {len(names)} for {seats} players: give one for all, or one for each"
        )
    out, forfeited = sys.stdout, False
    with hosting_bots(), executor_for(jobs, scheduler) as executor:
        outcomes = selfplay(
            names,
            games=games,
            players=pairs,
            automa=automa,
            executor=executor,
            **run,
        )
        with progress_bar(games, wanted=not out.isatty()) as bar:
            for outcome in outcomes:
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
    click.get_current_context().exit(int(forfeited))
