"""`scythe-rules validate`"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import attrs
import click

from .. import score
from ..languages import language
from ..records import UnreadableRecord, Verdict
from ..records.judging.judge import unreadable_file, verdict_of
from ..records.judging.referee import Referee
from ..records.reading.reader import RawGame, parse_game
from ..render.verdicts import exit_status, verdict_text
from ..results.files import cannot_open
from ..support.parallel import batched_map
from .inputs import decoded, files_in, games_in
from .options import file_options, files_argument, flag, trust_option
from .workers import with_executor

#: A file, the number of a game in it, and that game or why the file gave none.
_Entry = tuple[str, int, RawGame | UnreadableRecord]


def _entries(paths: Sequence[str], lang: str) -> Iterator[_Entry]:
    for path in files_in(paths):
        number = 0
        try:
            for number, game in enumerate(games_in(decoded(path, lang).text), 1):
                yield path, number, game
        except UnreadableRecord as error:
            yield path, number + 1, error
        except OSError as error:
            yield path, number + 1, cannot_open(path, error)


def _as_json(verdict: Verdict) -> dict[str, Any]:
    names = ("verdict", "line", "rule", "message", "finished", "allowed")
    return {name: getattr(verdict, name) for name in names}


def _result(verdict: Verdict) -> dict[str, Any]:
    if verdict.is_refused or not (verdict.finished and verdict.state):
        return {"ending": None, "scores": None}
    return {"ending": verdict.state.ending, "scores": [*map(attrs.asdict, score(verdict.state))]}


def _judge(
    entry: _Entry, lang: str, as_json: bool, keep_going: bool, strict: bool
) -> tuple[str, str]:
    """The verdict and its report. Only text goes back from a worker, since states are heavy."""
    path, number, game = entry
    if isinstance(game, UnreadableRecord):
        verdict = unreadable_file(game, lang, number)
    else:
        verdict = verdict_of(Referee(parse_game(game)), number, lang, keep_going, strict)
    if not as_json:
        return verdict.verdict, verdict_text(path, verdict, lang)
    further = {"further": [_as_json(each) for each in verdict.further]} if keep_going else {}
    unchecked = [*map(attrs.asdict, verdict.unchecked)]
    more = {"unchecked": unchecked, "ignored": verdict.ignored, **_result(verdict), **further}
    return verdict.verdict, json.dumps({"file": path, "game": number, **_as_json(verdict), **more})


@click.command("validate")
@files_argument
@flag("--json", "as_json", help="Print one JSON object for each game.")
@flag("--keep-going", help="Also show later faults that stand on their own.")
@flag("--strict", help="Make a fault of anything that is not read.")
@trust_option
@file_options
@with_executor
def command(
    files: tuple[str, ...], trust: bool, lang: str, executor: Executor | None, **how: Any
) -> int:
    """Check recorded games against the rules.

    FILE is a record, a folder of .scythe files, or - for the standard input. The exit status is 2
    if any game cannot be read, else 1 if any is illegal, else 3 if any is unverified, and else 0.
    """
    counts: Counter[str] = Counter()
    judge = partial(_judge, lang=lang, **how)
    for verdict, text in batched_map(judge, _entries(files, lang), executor):
        counts[verdict] += 1
        click.echo(text)
    if counts.total() > 1 and not how["as_json"]:
        tally = {name: counts[name] for name in ("legal", "unverified", "illegal", "unreadable")}
        click.echo(language(lang).say("summary", games=counts.total(), **tally))
    return exit_status(counts, trust)
