"""The files that commands are given, and the games in them."""

from collections.abc import Iterator, Sequence
from itertools import islice

import click

from .. import State, records
from ..records.reading.decoding import Decoded, decode
from ..records.reading.reader import RawGame, parse_game, raw_games
from ..render.scenes import fault_sentence
from ..render.verdicts import exit_status, verdict_text
from ..results.files import files_in as files_and_others
from ..results.files import opened
from ..support.text import printable
from .options import given_columns, given_encoding


def warn(text: str) -> None:
    click.echo(printable(text), err=True)


def decoded(path: str, lang: str) -> Decoded:
    """What was assumed in reading the file is said on the standard error."""
    with opened(path) as stream:
        found = decode(stream, given_encoding())
    for remark in found.remarks:
        warn(f"{path}: {remark.text(lang)}")
    return found


def files_in(paths: Sequence[str]) -> list[str]:
    """The paths, with each folder replaced by the `.scythe` files anywhere under it, if any."""
    read, others = files_and_others(paths)
    if any(each.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")) for each in others):
        warn("scythe-rules: spreadsheets in a folder are passed over; name them to have them read")
    return read


def games_in(text: str) -> Iterator[RawGame]:
    return raw_games(text, None, given_columns())


def _replay(path: str, number: int | None, lang: str, text: str | None = None) -> records.Replay:
    try:
        games = games_in(decoded(path, lang).text if text is None else text)
        found = list(islice(games, (number or 1) - 1, number or 2))
    except records.UnreadableRecord as error:
        raise click.ClickException(f"{path}: {error.message_in(lang)}") from None
    if not found:
        raise click.ClickException(f"{path}: there is no game {number} in this file")
    if len(found) > 1:
        raise click.ClickException(f"{path}: this file holds several games; pick one with --game N")
    return records.replay(parse_game(found[0]), lang)


def report(path: str, verdict: records.Verdict, lang: str, number: int | None) -> None:
    """A command that works on a game says, beside its own output, what keeps it from `legal`."""
    if verdict.verdict != "legal":
        click.echo(verdict_text(path, verdict, lang, number, scores=False), err=True)


def last_state(
    path: str, number: int | None, lang: str, text: str | None = None
) -> tuple[State, records.Verdict]:
    """A record that is refused ends the command as `validate` would."""
    verdict = _replay(path, number, lang, text).verdict
    report(path, verdict, lang, number)
    if verdict.is_refused or verdict.state is None:
        raise click.exceptions.Exit(exit_status([verdict.verdict]))
    return verdict.state, verdict


def replayed(path: str, number: int | None, lang: str) -> records.Replay:
    """A fault is reported but is no failure, since it is what a picture is for."""
    replay = _replay(path, number, lang)
    if not replay.verdict.is_refused:
        report(path, replay.verdict, lang, number)
    elif replay.start is None and replay.verdict.verdict == "unreadable":
        raise click.ClickException(f"{path}: {fault_sentence(replay.verdict, lang)}")
    else:
        warn(f"{path}: {fault_sentence(replay.verdict, lang)}")
    return replay
