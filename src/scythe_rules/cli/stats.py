"""`scythe-rules stats`"""

import csv
import json
import sys
from typing import Any

import attrs
import click

from ..render.verdicts import exit_status
from ..results.export import CSV_COLUMNS, csv_rows
from ..results.games import Result, results
from ..results.standings import stats_text
from ..results.tally import Tally
from . import options
from .workers import progress_bar, with_executor

#: The verdict whose exit status a cause has, where it is none itself.
_AS_VERDICT = {"unfinished": "illegal", "no_game": "unreadable"}
_BAR = "{l_bar}{bar}| {elapsed}<{remaining}"


@click.command("stats")
@options.files_argument
@options.flag("--json", "as_json", help="Print the statistics as one JSON object.")
@options.flag("--csv", "as_csv", help="Print a row for each player of each game.")
@options.trust_option
@options.file_options
@with_executor
def command(
    files: tuple[str, ...], as_json: bool, as_csv: bool, trust: bool, lang: str, executor: Any
) -> int:
    """Print the standings and statistics of many games.

    FILE is a record, a score sheet, a folder of .scythe files, or - for the standard input. Only
    legal, finished games with a sure result count, and the others are named. The exit status is 2
    if any cannot be read, else 1 if any is illegal or unfinished, else 3 if any is unverified.
    """
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    found = results(files, lang, options.given_encoding(), options.given_columns(), executor)
    tally, rows = Tally(lang, trust), csv.writer(sys.stdout, lineterminator="\n")
    with progress_bar(1, prints=as_csv, bar_format=_BAR, miniters=0) as bar:
        rows.writerows([CSV_COLUMNS] if as_csv else [])
        for game, share in found:
            bar.update(min(share, 1 - bar.n))
            if tally.add(game) and as_csv and isinstance(game, Result):
                rows.writerows(csv_rows(game, tally))
    stats = tally.stats()
    causes = [cause for cause, left_out in stats.left_out.items() if left_out]
    if as_json:
        click.echo(json.dumps({"version": 1, **attrs.asdict(stats)}, indent=2))
    elif not as_csv:
        click.echo(stats_text(stats))
    elif causes or stats.remarks:
        click.echo(stats_text(stats, tables=False), err=True)
    return exit_status([_AS_VERDICT.get(x, x) for x in causes])
