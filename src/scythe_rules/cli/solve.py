"""`scythe-rules solve`"""

import click

from .. import new_game
from ..bots.solving import solve
from ..components.mats import MOST_STARS
from ..languages import language
from .matches import pairs_in
from .options import lang_option


@click.command()
@click.option("--players", required=True, metavar="PAIR", help='Such as "Crimea Militant".')
@click.option(
    "--stars", type=click.IntRange(1, MOST_STARS), default=MOST_STARS, help="How many to place."
)
@click.option("--seed", type=int, default=0, help="Settles the cards, which the search may see.")
@click.option(
    "--seconds", type=click.IntRange(1, 10**6), default=55, help="About how long to search."
)
@lang_option
def command(players: str, stars: int, seed: int, seconds: int, lang: str) -> None:
    """Find the fewest turns to some stars for one player alone, and print the record.

    Its first line says whether that is proved, or only the best found.
    """
    pairs, say = pairs_in(players, ()), language(lang).say
    if len(pairs) != 1:
        raise click.BadParameter(say("solve-one"), param_hint="'--players'")
    found = solve(new_game(pairs, seed=seed), stars, seconds)
    if found is None:
        raise click.ClickException(say("solve-none"))
    key = "solve-proved" if found.turns == found.at_least else "solve-found"
    click.echo(f"# {say(key, stars=stars, turns=found.turns, least=found.at_least)}")
    click.echo(found.record, nl=False)
