"""`scythe-rules validate`"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ..errors import Reason
from ..languages import language
from ..parallel import ordered_map
from ..records import UnreadableRecord, Verdict
from ..records.judging.judge import unreadable_file, verdict_of
from ..records.judging.referee import Referee
from ..records.reading.reader import RawGame, parse_game, raw_games
from ..render.verdicts import exit_status, verdict_text
from .inputs import encoding_option, files_in, given_encoding, lang_option, opened
from .workers import executor_for, worker_options

#: A file, the number of a game in it, and that game or why the file gave none.
_Entry = tuple[str, int, RawGame | UnreadableRecord]
_GAMES_IN_A_TASK = 4


def _entries(paths: Iterable[str]) -> Iterator[_Entry]:
    for path in files_in(paths):
        number = 0
        try:
            with opened(path) as stream:
                for number, game in enumerate(raw_games(stream, given_encoding()), 1):
                    yield path, number, game
        except UnreadableRecord as error:
            yield path, number + 1, error
        except OSError as error:
            key = "read/empty-folder" if path and Path(path).is_dir() else "read/cannot-open"
            key = "read/no-file" if isinstance(error, FileNotFoundError) else key
            yield path, number + 1, UnreadableRecord(Reason(key, cause=error.strerror))


def _as_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "verdict": verdict.verdict,
        "line": verdict.line,
        "rule": verdict.rule,
        "message": verdict.message,
        "finished": verdict.finished,
        "allowed": verdict.allowed,
    }


def _judge(
    batch: list[_Entry], lang: str, as_json: bool, keep_going: bool, strict: bool
) -> list[tuple[str, str]]:
    """Each verdict and its report. Only text goes back from a worker, since states are heavy."""
    reports: list[tuple[str, str]] = []
    for path, number, game in batch:
        if isinstance(game, UnreadableRecord):
            verdict = unreadable_file(game, lang, number)
        else:
            verdict = verdict_of(Referee(parse_game(game)), number, lang, keep_going, strict)
        if as_json:
            further = (
                {"further": [_as_json(each) for each in verdict.further]} if keep_going else {}
            )
            more = {"ignored": verdict.ignored, **further}
            text = json.dumps({"file": path, "game": number, **_as_json(verdict), **more})
        else:
            text = verdict_text(path, verdict, lang)
        reports.append((verdict.verdict, text))
    return reports


@click.command("validate")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each game.")
@click.option("--keep-going", is_flag=True, help="Also show later faults that stand on their own.")
@click.option("--strict", is_flag=True, help="Make a fault of anything that would be ignored.")
@lang_option
@encoding_option
@worker_options
@click.pass_context
def command(
    context: click.Context,
    files: tuple[str, ...],
    as_json: bool,
    keep_going: bool,
    strict: bool,
    lang: str,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Check recorded games against the rules.

    FILE is a record, a folder of .scythe files, or - for the standard input. The exit status is 0
    if every game is legal, 2 if any cannot be read, and otherwise 1.
    """
    counts: Counter[str] = Counter()
    judge = partial(_judge, lang=lang, as_json=as_json, keep_going=keep_going, strict=strict)
    with executor_for(jobs, scheduler) as executor:
        entries, size = _entries(files), _GAMES_IN_A_TASK if executor else 1
        batches = iter(lambda: list(islice(entries, size)), [])
        for reports in ordered_map(judge, batches, executor):
            for verdict, text in reports:
                counts[verdict] += 1
                click.echo(text)
    if counts.total() > 1 and not as_json:
        tally = {name: counts[name] for name in ("legal", "illegal", "unreadable")}
        click.echo(language(lang).say("summary", games=counts.total(), **tally))
    context.exit(exit_status(counts))
