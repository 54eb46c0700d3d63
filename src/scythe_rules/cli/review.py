"""`scythe-rules review`"""

import json
from collections.abc import Iterator
from concurrent.futures import Executor

import attrs
import click

from ..bots.reviews import BUDGET, TurnReview, review
from ..languages import language
from ..render.page import write_page
from ..render.verdicts import exit_status
from ..support.files import PAGE
from .drawings import check_output, deliver, force_option
from .inputs import replayed
from .options import flag, game_options
from .workers import progress_bar, with_executor


@click.command()
@click.argument("file")
@game_options
@click.option(
    "--budget",
    type=click.IntRange(1, 10**6),
    default=BUDGET,
    metavar="N",
    help=f"How hard to search each turn. [default: {BUDGET}]",
)
@flag("--json", "as_json", help="Print the review as JSON.")
@click.option(
    "-o", "--output", metavar="PATH", help="Write it as a replay page, such as game.html."
)
@force_option
@with_executor
def command(
    file: str,
    game: int | None,
    lang: str,
    budget: int,
    executor: Executor | None,
    as_json: bool,
    output: str | None,
    force: bool,
) -> int:
    """Say what each turn of a game did to its player's chances, and what would have been better.

    A record that breaks a rule is reviewed up to there, and the exit status is that of validate.
    """
    check_output(output, ".html", force, lang)
    replay = replayed(file, game, lang)
    reviews = review(replay, budget=budget, executor=executor)
    turns = list(progress_bar(len(replay.turns), iterable=reviews, unit="turn"))
    if output:
        deliver(write_page(replay, lang, turns), output, PAGE, force)
    if as_json:
        click.echo(json.dumps({"version": 1, "turns": [*map(attrs.asdict, turns)]}, indent=2))
    elif not output:
        click.echo("\n".join(_lines(turns, lang)))
    return exit_status([replay.verdict.verdict], trust=True)


def _lines(turns: list[TurnReview], lang: str) -> Iterator[str]:
    say = language(lang).say
    yield say("review-heading")
    for turn in turns:
        chances = f"{turn.before:6.0%}  {turn.after:5.0%}"
        yield f"{turn.line:5}  {turn.round:5}  {chances}  {turn.loss:5.1f}  {turn.text}"
        if turn.better:
            yield say("review-better", better=turn.better)
    for faction in dict.fromkeys(turn.faction for turn in turns):
        faults = [turn for turn in turns if turn.faction is faction and turn.better]
        if worst := sorted(faults, key=lambda turn: -turn.loss)[:3]:
            yield say("review-worst", faction=faction, lines=tuple(turn.line for turn in worst))
