"""`scythe-rules score`"""

from __future__ import annotations

from collections.abc import Sequence

import click

from ..errors import BrokenRule
from ..languages import language
from ..records import UnreadableRecord
from ..records.sheet import read_sheet
from ..render.scores import score_table
from ..rules.ranking import Score
from ..rules.scoring import score
from .inputs import encoding_option, game_option, lang_option, opened
from .stopping import last_state


def _from_sheet(path: str, lang: str) -> Sequence[Score]:
    try:
        with opened(path) as stream:
            return read_sheet(stream)
    except UnreadableRecord as error:
        place = f"{path}:{error.line}" if error.line else path
        raise click.ClickException(f"{place}: {error.message_in(lang)}") from None
    except BrokenRule as error:
        raise click.ClickException(f"{path}: {error.message_in(lang)} [{error.rule}]") from None


@click.command("score")
@click.argument("file")
@click.option("--sheet", is_flag=True, help="FILE is a CSV of counts, one row for each player.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as a JSON document.")
@game_option
@encoding_option
@lang_option
def command(file: str, sheet: bool, as_json: bool, game: int | None, lang: str) -> None:
    """Print the score where a record stops, or from counts alone.

    A sheet has the columns player, coins, popularity, stars, territories, resources and bonus.
    The columns units (workers, mechs and structures) and power are needed only to break a tie.
    """
    state = None if sheet else last_state(file, game, lang)
    scores = score(state) if state else _from_sheet(file, lang)
    if as_json:
        from ..records import to_json

        click.echo(to_json(list(scores)))
        return
    click.echo(score_table(scores, lang))
    if state and not state.is_over:
        click.echo(language(lang).say("score-so-far", turns=state.turn))
    if sheet and len({each.place for each in scores}) < len(scores):
        click.echo(language(lang).say("score-tie"))
