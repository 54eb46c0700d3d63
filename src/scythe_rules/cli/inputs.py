"""The files that commands are given, and the options that several commands share."""

from __future__ import annotations

import errno
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

import click

from ..languages import codes
from ..records import Game, UnreadableRecord
from ..records.reading.decoding import require_encoding
from ..records.reading.reader import RawGame, parse_game, raw_games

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


#: It gives the command no argument: `games_in` asks `given_encoding`, and so may others.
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


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    if path != "-":
        with Path(path).open("rb") as stream:
            yield stream
    elif sys.stdin is None:
        raise OSError(errno.EBADF, "the standard input is closed", path)
    else:
        yield sys.stdin.buffer


def files_in(paths: Iterable[str]) -> Iterator[str]:
    """The paths, with each folder replaced by the `.scythe` files anywhere under it, if any."""
    for path in paths:
        found = []
        if path not in ("-", "") and Path(path).is_dir():
            inside = sorted(each for each in Path(path).rglob("*") if not each.is_dir())
            found = [str(each) for each in inside if each.suffix.lower() == ".scythe"]
            if any(each.suffix.lower() in (".csv", ".tsv", ".xlsx", ".ods") for each in inside):
                note = "spreadsheets in a folder are passed over; name them to have them read"
                click.echo(f"scythe-rules: {note}", err=True)
        yield from found or [path]


def games_in(path: str, lang: str = "en") -> Iterator[RawGame]:
    try:
        with opened(path) as stream:
            yield from raw_games(stream, given_encoding())
    except UnreadableRecord as error:
        raise click.ClickException(f"{path}: {error.message_in(lang)}") from None


def one_game(path: str, number: int | None, lang: str = "en") -> Game:
    found = list(islice(games_in(path, lang), (number or 1) - 1, number or 2))
    if not found:
        raise click.ClickException(f"{path}: there is no game {number} in this file")
    if len(found) > 1:
        raise click.ClickException(f"{path}: this file holds several games; pick one with --game N")
    return parse_game(found[0])
