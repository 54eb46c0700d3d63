"""The state in which a record stops, for the commands that report on it."""

from __future__ import annotations

import click

from ..model.state import State
from ..records import Verdict
from ..records.judging.judge import verdict_of
from ..records.judging.referee import Referee
from ..render.verdicts import exit_status, verdict_text
from .inputs import one_game


def mention_unchecked(path: str, verdict: Verdict, lang: str, game: int | None = None) -> None:
    """A command that works on an unverified game says so, beside its own output."""
    if verdict.unchecked:
        click.echo(verdict_text(path, verdict, lang, game, scores=False), err=True)


def last_state(
    path: str, number: int | None, lang: str, text: str | None = None
) -> tuple[State, Verdict]:
    """A record that is refused ends the command as `validate` would."""
    verdict = verdict_of(Referee(one_game(path, number, lang, text)), number or 1, lang)
    if verdict.is_refused or verdict.state is None:
        click.echo(verdict_text(path, verdict, lang), err=True)
        raise click.exceptions.Exit(exit_status([verdict.verdict]))
    mention_unchecked(path, verdict, lang)
    return verdict.state, verdict
