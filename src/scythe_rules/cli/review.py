"""`scythe-rules review`"""

from __future__ import annotations

import json
from collections.abc import Iterator

import attrs
import click

from ..bots.reviews import BUDGET, TurnReview, review
from ..languages import language
from ..render.page import write_page
from ..support.files import PAGE
from .drawings import check_output, deliver, force_option, replayed
from .inputs import encoding_option, game_option, lang_option, one_game
from .matches import progress_bar
from .workers import executor_for, worker_options


@click.command()
@click.argument("file")
@game_option
@encoding_option
@lang_option
@click.option(
    "--budget",
    type=click.IntRange(1, 10**6),
    default=BUDGET,
    metavar="N",
    help=f"How hard to search each turn. [default: {BUDGET}]",
)
@worker_options
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
@click.option(
    "-o", "--output", metavar="PATH", help="Write it as a replay page, such as game.html."
)
@force_option
def command(
    file: str,
    game: int | None,
    lang: str,
    budget: int,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    output: str | None,
    force: bool,
) -> None:
    """Say what each turn of a game did to its player's chances, and what would have been better.

    A record that breaks a rule is reviewed up to there, and the exit status is that of validate.
    """
    check_output(output, ".html", force, lang)
    replay = replayed(one_game(file, game, lang), file, lang)
    with executor_for(jobs, scheduler) as executor:
        reviews = review(replay, budget=budget, executor=executor)
        turns = list(progress_bar(len(replay.turns), unit="turn", items=reviews))
    if output:
        deliver(write_page(replay, lang, turns), output, PAGE, force)
    if as_json:
        click.echo(json.dumps({"version": 1, "turns": [*map(attrs.asdict, turns)]}, indent=2))
    elif not output:
        click.echo("\n".join(_lines(turns, lang)))
    click.get_current_context().exit({"illegal": 1, "unreadable": 2}.get(replay.verdict.verdict, 0))


def _lines(turns: list[TurnReview], lang: str) -> Iterator[str]:
    say = language(lang).say
    yield say("review-heading")
    for turn in turns:
        yield say("review-turn", **attrs.asdict(turn))
        if turn.better:
            yield say("review-better", better=turn.better)
    for faction in dict.fromkeys(turn.faction for turn in turns):
        faults = [turn for turn in turns if turn.faction is faction and turn.better]
        if worst := sorted(faults, key=lambda turn: -turn.loss)[:3]:
            yield say("review-worst", faction=faction, lines=tuple(turn.line for turn in worst))
