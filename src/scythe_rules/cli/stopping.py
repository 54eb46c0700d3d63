"""The state in which a record stops, for the commands that report on it."""

from __future__ import annotations

import click

from ..model.state import State
from ..records.judging.judge import verdict_of
from ..records.judging.referee import Referee
from ..render.verdicts import exit_status, ignored_text, verdict_text
from ..support.text import printable
from .inputs import one_game


def last_state(path: str, number: int | None, lang: str) -> State:
    """A record that is not legal ends the command as `validate` would."""
    verdict = verdict_of(Referee(one_game(path, number, lang)), number or 1, lang)
    if verdict.verdict != "legal" or verdict.state is None:
        click.echo(verdict_text(path, verdict, lang), err=True)
        raise click.exceptions.Exit(exit_status([verdict.verdict]))
    if verdict.ignored:
        click.echo(f"{printable(path)}: {ignored_text(verdict, lang)}", err=True)
    return verdict.state
