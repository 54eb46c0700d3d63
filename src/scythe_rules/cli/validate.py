"""`scythe-rules validate`"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import attrs
import click

from .. import score
from ..errors import Reason
from ..languages import language
from ..records import UnreadableRecord, Verdict, repair
from ..records.judging.judge import unreadable_file, verdict_of
from ..records.judging.referee import Referee
from ..records.reading.reader import parse_game
from ..render.verdicts import exit_status, verdict_text
from ..results.files import Found, games_in
from ..results.sheets.games import SheetGame, place_in
from ..support.parallel import parallel_map
from ..support.text import printable
from .inputs import files_in, warn
from .options import (
    file_options,
    files_argument,
    flag,
    given_columns,
    given_encoding,
    trust_option,
)
from .workers import with_executor


def _entries(paths: Sequence[str], lang: str) -> Iterator[Found]:
    for path in files_in(paths):
        for found in games_in(path, given_encoding(), given_columns()):
            if isinstance(found.game, Reason):
                warn(f"{path}: {found.game.text(lang)}")
            else:
                yield found


def _as_json(verdict: Verdict) -> dict[str, Any]:
    names = ("verdict", "line", "rule", "message", "finished", "allowed")
    return {name: getattr(verdict, name) for name in names}


def _document(verdict: Verdict, keep_going: bool) -> dict[str, Any]:
    end = verdict.state if verdict.finished and not verdict.is_refused else None
    return {
        **_as_json(verdict),
        "unchecked": [*map(attrs.asdict, verdict.unchecked)],
        "ignored": verdict.ignored,
        "ending": end and end.ending,
        "scores": end and [*map(attrs.asdict, score(end))],
        **({"further": [*map(_as_json, verdict.further)]} if keep_going else {}),
    }


def _judge(
    found: Found, lang: str, as_json: bool, keep_going: bool, strict: bool
) -> tuple[str, str]:
    """The verdict and its report. Only text goes back from a worker, since states are heavy."""
    (path, number, game, _), slip, say = found, None, language(lang).say
    assert not isinstance(game, Reason)
    if isinstance(game, UnreadableRecord):
        verdict = unreadable_file(game, lang, number)
    elif isinstance(game, SheetGame):
        why = game.why_not_legal(lang)
        line, message = game.line if why else None, why or say("sheet-holds")
        verdict = Verdict(verdict=game.verdict, line=line, message=message, finished=not why)
        if not as_json:
            place = place_in(path, game.tab, game.line)
            which = say("stats-game", game=game.label or number)
            return game.verdict, printable(f"{place}: {which}{message}")
    else:
        verdict = verdict_of(Referee(record := parse_game(game)), number, lang, keep_going, strict)
        slip = repair(record, lang) if verdict.verdict == "illegal" else None
    if not as_json:
        return verdict.verdict, verdict_text(path, verdict, lang, repair=slip)
    document = {"file": path, "game": number, **_document(verdict, keep_going)}
    return verdict.verdict, json.dumps(document | ({"repair": attrs.asdict(slip)} if slip else {}))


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

    FILE is a record, a score sheet, a folder of .scythe files, or - for the standard input. The
    exit status is 2 if any game cannot be read, else 1 if any is illegal, else 3 if any is
    unverified, and else 0.
    """
    counts: Counter[str] = Counter()
    judge = partial(_judge, lang=lang, **how)
    for verdict, text in parallel_map(judge, _entries(files, lang), executor, batch=4):
        counts[verdict] += 1
        click.echo(text)
    if counts.total() > 1 and not how["as_json"]:
        tally = {name: counts[name] for name in ("legal", "unverified", "illegal", "unreadable")}
        click.echo(language(lang).say("summary", games=counts.total(), **tally))
    return exit_status(counts, trust)
