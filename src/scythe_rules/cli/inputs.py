"""The files that commands are given, and the options that several commands share."""

from __future__ import annotations

import errno
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

import click

from ..languages import codes
from ..records import Game, UnreadableRecord
from ..records.reading.decoding import decode, require_encoding
from ..records.reading.reader import RawGame, parse_game, raw_games
from ..results.files import files_in as files_and_others
from ..results.sheets.words import require_meanings
from ..support.text import printable

game_option = click.option(
    "--game",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Which game of the file, from 1. Needed when it holds several.",
)
lang_option = click.option(
    "--lang",
    type=click.Choice(codes(), case_sensitive=False),
    default="en",
    help="The language of messages and tables.",
)
trust_option = click.option(
    "--trust", is_flag=True, help="Accept a game in which something was not checked."
)


def _keep_encoding(context: click.Context, option: click.Parameter, name: str | None) -> None:
    try:
        if name is not None:
            require_encoding(name)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    context.meta["encoding"] = name


#: It gives the command no argument: `text_in` asks `given_encoding`, and so may others.
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=_keep_encoding,
    help="The file's encoding, such as cp1250, if it is not Unicode or Windows-1252.",
)


def given_encoding() -> str | None:
    name: str | None = click.get_current_context().meta.get("encoding")
    return name


def _keep_columns(context: click.Context, option: click.Parameter, pairs: Sequence[str]) -> None:
    parts = (each.rpartition("=") for each in pairs)
    try:
        context.meta["columns"] = require_meanings({x.strip(): y.strip() for x, _, y in parts})
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


column_option = click.option(
    "--column",
    metavar="HEADING=MEANING",
    multiple=True,
    expose_value=False,
    callback=_keep_columns,
    help='What a column holds, as in "Handicap=penalty" or "Elo=ignore".',
)


def given_columns() -> Mapping[str, str]:
    columns: Mapping[str, str] = click.get_current_context().meta.get("columns", {})
    return columns


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    if path != "-":
        with Path(path).open("rb") as stream:
            yield stream
    elif sys.stdin is None:
        raise OSError(errno.EBADF, "the standard input is closed", path)
    else:
        yield sys.stdin.buffer


def text_in(path: str, lang: str = "en") -> str:
    """The text of a file. What was assumed in reading it is said on the standard error."""
    with opened(path) as stream:
        text, remarks, _ = decode(stream, given_encoding())
    for remark in remarks:
        click.echo(printable(f"{path}: {remark.text(lang)}"), err=True)
    return text


def files_in(paths: Sequence[str]) -> list[str]:
    """The paths, with each folder replaced by the `.scythe` files anywhere under it, if any."""
    read, others = files_and_others(paths)
    if any(each.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")) for each in others):
        note = "spreadsheets in a folder are passed over; name them to have them read"
        click.echo(f"scythe-rules: {note}", err=True)
    return read


def games_in(path: str, lang: str = "en", text: str | None = None) -> Iterator[RawGame]:
    try:
        yield from raw_games(text_in(path, lang) if text is None else text, None, given_columns())
    except UnreadableRecord as error:
        raise click.ClickException(f"{path}: {error.message_in(lang)}") from None


def one_game(path: str, number: int | None, lang: str = "en", text: str | None = None) -> Game:
    found = list(islice(games_in(path, lang, text), (number or 1) - 1, number or 2))
    if not found:
        raise click.ClickException(f"{path}: there is no game {number} in this file")
    if len(found) > 1:
        raise click.ClickException(f"{path}: this file holds several games; pick one with --game N")
    return parse_game(found[0])
