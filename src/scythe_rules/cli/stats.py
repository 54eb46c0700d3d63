"""`scythe-rules stats`"""

from __future__ import annotations

import csv
import json
import sys
from pathlib import Path
from typing import Any

import attrs
import click
from tqdm import tqdm

from ..results.files import files_in, games_in
from ..results.games import Result, results
from ..results.tables import CSV_COLUMNS, csv_rows, stats_text
from ..results.tally import Tally
from .inputs import encoding_option, given_encoding, lang_option, opened
from .workers import executor_for, worker_options

_STATUS = {"illegal": 1, "unfinished": 1, "unreadable": 2, "no_game": 2, "not_read": 0}


def _progress_bar(files: list[str], quiet: bool) -> tqdm[Any]:
    """By bytes, since a file does not say how many games it holds. Only on a terminal."""
    tqdm.monitor_interval = 0  # Its thread must not be there when the workers are forked.
    size = sum(path.stat().st_size for path in map(Path, files) if path.is_file())
    return tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=quiet or None)


@click.command("stats")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print the statistics as one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each player of each game.")
@lang_option
@encoding_option
@worker_options
def command(
    files: tuple[str, ...], as_json: bool, as_csv: bool, lang: str, jobs: int, scheduler: str | None
) -> None:
    """Print the standings and statistics of many games.

    FILE is a record, a score sheet, a folder of .scythe files, or - for the standard input. Only
    legal, finished games count, and the others are named. The exit status is 0 if every game
    counts, 2 if any game or file cannot be read, and otherwise 1.
    """
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    read, others = files_in(files)
    found = (each for file in read for each in games_in(file, given_encoding(), opened))
    tally, rows = Tally(lang), csv.writer(sys.stdout, lineterminator="\n")
    # Rows on the terminal show the progress by themselves.
    quiet = as_csv and sys.stdout.isatty()
    with executor_for(jobs, scheduler) as executor, _progress_bar(read, quiet) as bar:
        if as_csv:
            rows.writerow(CSV_COLUMNS)
        for game, size in results(found, others, lang, executor):
            tally.add(game)
            bar.update(size)
            if as_csv and isinstance(game, Result):
                rows.writerows(csv_rows(game, tally))
    stats = tally.stats()
    causes = [cause for cause, left_out in stats.left_out.items() if left_out]
    if as_json:
        click.echo(json.dumps({"version": 1, **attrs.asdict(stats)}, indent=2))
    elif not as_csv:
        click.echo(stats_text(stats))
    elif causes or stats.remarks:
        click.echo(stats_text(stats, tables=False), err=True)
    raise click.exceptions.Exit(max(map(_STATUS.__getitem__, causes), default=0))
