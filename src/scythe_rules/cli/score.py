"""`scythe-rules score`"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import click

from .. import records
from ..languages import language
from ..render.scores import score_table
from ..render.verdicts import exit_status
from ..results.sheets.games import SheetGame, is_sheet, place_in, sheet_games
from ..rules.scoring import score
from ..support.text import printable
from .inputs import encoding_option, game_option, given_encoding, lang_option, opened, trust_option
from .stopping import last_state


def _holds_a_sheet(path: str) -> bool:
    """A pipe can be read only once, so it needs --sheet."""
    if path == "-" or not Path(path).is_file():
        return False
    with opened(path) as stream:
        return is_sheet(stream, given_encoding())


def _picked(games: Iterator[SheetGame], number: int, lang: str) -> list[SheetGame]:
    if not (picked := list(islice(games, number - 1, number))):
        raise click.ClickException(language(lang).say("sheet-no-game", number=number))
    return picked


def _print_games(path: str, games: Iterable[SheetGame], as_json: bool, lang: str) -> int:
    """Returns the exit status."""
    words, games, status = language(lang), iter(games), 0
    first = list(islice(games, 2))
    for number, game in enumerate(chain(first, games), 1):
        label, notes = game.label or str(number), [each.text(lang) for each in game.remarks]
        if len(first) > 1 and not as_json:
            title = words.say("sheet-game", label=label) if label.isdigit() else printable(label)
            click.echo("\n" * (number > 1) + title)
        if game.fault:
            place, status = place_in(path, game.tab, game.fault.line), 2
            click.echo(printable(f"Error: {place}: {game.fault.message_in(lang)}"), err=True)
        elif as_json:
            named = {"game": label} if len(first) > 1 else {}
            click.echo(json.dumps(json.loads(records.to_json(game.scores)) | named))
        else:
            click.echo(score_table(game.scores, lang))
        for note in notes:
            place = f"{place_in(path, game.tab, game.line)}: " * as_json
            click.echo(printable(place + note), err=as_json or bool(game.fault))
    return status


@click.command("score")
@click.argument("file")
@click.option(
    "--sheet", is_flag=True, help="FILE has counts, in a row or a column for each player."
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as a JSON document.")
@trust_option
@game_option
@encoding_option
@lang_option
def command(
    file: str, sheet: bool, as_json: bool, trust: bool, game: int | None, lang: str
) -> None:
    """Print the score where a record stops, or from counts alone.

    A sheet is a CSV, TSV, .xlsx or .ods with the columns player, coins, popularity, stars,
    territories, resources and bonus. It may also have game, faction, mat, factory, bid, adjustment,
    resigned and total; and, to break a tie, units (workers, mechs and structures) and power.
    """
    try:
        if sheet or _holds_a_sheet(file):
            with opened(file) as stream:
                games = sheet_games(stream, given_encoding())
                picked = _picked(games, game, lang) if game else games
                raise click.exceptions.Exit(_print_games(file, picked, as_json, lang))
    except records.UnreadableRecord as error:
        place = place_in(file, "", error.line)
        raise click.ClickException(f"{place}: {error.message_in(lang)}") from None
    state, verdict = last_state(file, game, lang)
    scores = score(state)
    click.echo(records.to_json(scores) if as_json else score_table(scores, lang, verdict.names))
    if not (as_json or state.is_over):
        click.echo(language(lang).say("score-so-far", turns=state.turn))
    raise click.exceptions.Exit(exit_status([verdict.verdict], trust))
