"""The options that several commands share."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

import click

from ..languages import codes
from ..records.reading.decoding import require_encoding
from ..results.sheets.words import require_meanings

Decorator = Callable[[Any], Any]


def together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda given, option: option(given), options[::-1], command)


def read_by(read: Callable[[Any], Any], *names: str, **how: Any) -> Decorator:
    """An option whose value goes through `read`, which refuses one by a ValueError."""

    def callback(context: click.Context, option: click.Parameter, value: Any) -> Any:
        try:
            context.meta[option.opts[0]] = None if value is None else read(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
        return context.meta[option.opts[0]]

    return click.option(*names, callback=callback, **how)


def listed(words: Sequence[str]) -> list[str]:
    """Names given one by one, or with commas between."""
    return [name.strip() for word in words for name in word.split(",") if name.strip()]


def several(*names: str, read: Callable[[list[str]], Any] = list, **how: Any) -> Decorator:
    """An option whose values have commas between, or that is given again."""
    return read_by(lambda words: read(listed(words)), *names, multiple=True, **how)


def flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


def _meanings(pairs: Sequence[str]) -> Mapping[str, str]:
    parts = (each.rpartition("=") for each in pairs)
    return require_meanings({heading.strip(): meaning.strip() for heading, _, meaning in parts})


files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
trust_option = flag("--trust", help="Accept a game in which something was not checked.")
lang_option = click.option(
    "--lang",
    type=click.Choice(codes(), case_sensitive=False),
    default="en",
    help="The language of messages and tables.",
)
# These two give the command no argument: whatever reads a file asks for them.
encoding_option = read_by(
    require_encoding,
    "--encoding",
    metavar="NAME",
    expose_value=False,
    help="The file's encoding, such as cp1250, if it is not Unicode or Windows-1252.",
)
column_option = read_by(
    _meanings,
    "--column",
    metavar="HEADING=MEANING",
    multiple=True,
    expose_value=False,
    help='What a column holds, as in "Handicap=penalty" or "Elo=ignore".',
)
#: For a command that reads every game of its files, and for one that reads one game.
file_options = together(column_option, encoding_option, lang_option)
game_options = together(
    click.option(
        "--game",
        type=click.IntRange(1, 10**9),
        metavar="N",
        help="Which game of the file, from 1. Needed when it holds several.",
    ),
    file_options,
)


def given_encoding() -> str | None:
    return click.get_current_context().meta.get("--encoding")


def given_columns() -> Mapping[str, str]:
    return click.get_current_context().meta.get("--column") or {}
