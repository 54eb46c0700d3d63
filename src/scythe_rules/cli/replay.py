"""`scythe-rules replay`: a record as one web page."""

import click

from ..languages import language
from ..render.page import write_page
from ..support.files import PAGE
from .drawings import check_output, deliver, force_option, on_terminal
from .inputs import replayed
from .options import game_options


@click.command()
@click.argument("file")
@game_options
@click.option("-o", "--output", metavar="PATH", help="The page to write, such as game.html.")
@force_option
def command(file: str, game: int | None, lang: str, output: str | None, force: bool) -> None:
    """Write a game as a web page that steps through it, offline.

    If the record breaks a rule, the page opens at the fault. Without -o, the page goes to the pipe
    or file that the output is sent to.
    """
    check_output(output, ".html", force, lang)
    if on_terminal(output):
        raise click.UsageError(language(lang).say("draw-no-page"))
    deliver(write_page(replayed(file, game, lang), lang), output, PAGE, force)
