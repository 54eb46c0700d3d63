"""`scythe-rules score`"""

import json
from collections.abc import Sequence

import click

from .. import records, score
from ..languages import language
from ..render.scores import TOTALS, score_table
from ..render.verdicts import exit_status
from ..results.sheets.games import SheetGame, is_sheet, place_in, sheet_games
from ..support.text import printable
from . import inputs
from .options import flag, game_options, given_columns, trust_option


def _document(game: SheetGame) -> dict[str, object]:
    document: dict[str, object] = json.loads(records.to_json(game.scores))
    if not game.has_counts:
        kept = ("faction", *TOTALS, "resigned")
        totals = [{name: getattr(each, name) for name in kept} for each in game.scores]
        document |= {"kind": "totals", "data": totals}
    return document


def _print_games(path: str, games: Sequence[SheetGame], as_json: bool, lang: str) -> None:
    for number, game in enumerate(games, 1):
        label, place = game.label or str(number), place_in(path, game.tab, game.line)
        if len(games) > 1 and not as_json:
            title = language(lang).say("sheet-game", label=label) if label.isdigit() else label
            click.echo("\n" * (number > 1) + printable(title))
        if game.fault:
            click.echo(printable(f"Error: {place}: {game.fault.message_in(lang)}"), err=True)
        elif game.scores and as_json:
            click.echo(json.dumps(_document(game) | ({"game": label} if len(games) > 1 else {})))
        elif game.scores:
            click.echo(score_table(game.scores, lang, has_counts=game.has_counts))
        for note in (*game.wrong, *game.doubts, *game.remarks):
            text = f"{place}: " * as_json + note.text(lang)
            click.echo(printable(text), err=as_json or bool(game.fault))


@click.command("score")
@click.argument("file")
@flag("--sheet", help="FILE is a score sheet, whatever it looks like.")
@flag("--json", "as_json", help="Print the scores as a JSON document.")
@trust_option
@game_options
def command(file: str, sheet: bool, as_json: bool, trust: bool, game: int | None, lang: str) -> int:
    """Print the score where a record stops, or that of each game of a score sheet.

    A sheet is a CSV, TSV, .xlsx or .ods with a player and a score, or with the counts: coins,
    popularity, stars, territories, resources and bonus. It may also have game, faction, mat, bid,
    penalty, winner and place. The exit status is that of validate.
    """
    try:
        text, named = inputs.decoded(file, lang).text, given_columns()
        games = sheet_games(text, named) if sheet or is_sheet(text, named) else []
    except records.UnreadableRecord as error:
        place = place_in(file, "", error.line)
        raise click.ClickException(f"{place}: {error.message_in(lang)}") from None
    if games:
        if not (games := games[game - 1 : game] if game else games):
            raise click.ClickException(language(lang).say("sheet-no-game", number=game))
        _print_games(file, games, as_json, lang)
        return exit_status([each.verdict for each in games], trust)
    state, verdict = inputs.last_state(file, game, lang, text)
    scores = score(state)
    click.echo(records.to_json(scores) if as_json else score_table(scores, lang, verdict.names))
    if not (as_json or state.is_over):
        click.echo(language(lang).say("score-so-far", turns=state.turn))
    return exit_status([verdict.verdict], trust)
