"""The keyboard and the screen."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Mapping

import click

from ..records.text import printable

WIDTH = 80
#: Cursor home, erase the screen, erase what has scrolled off it.
CLEAR = "\033[H\033[2J\033[3J"
QUIT = ("quit", "exit", "q")


def wrapped(text: str, start: str = "", indent: int | None = None) -> str:
    rest = " " * (len(start) if indent is None else indent)
    return textwrap.fill(
        text, WIDTH, initial_indent=start, subsequent_indent=rest, break_on_hyphens=False
    )


def command_list(commands: Mapping[str, str]) -> str:
    return "\n".join(wrapped(text, f"  {name:7}") for name, text in commands.items())


class Console:
    """Everything that `play` prints or reads goes through here."""

    def say(self, *texts: str) -> None:
        click.echo(printable("\n".join(texts), keep_lines=True))

    def clear(self) -> None:
        click.echo(CLEAR, nl=False)

    def ask(self, prompt: str) -> str:
        """One line. Raises EOFError when there are no more."""
        if sys.stdin is None:
            raise EOFError
        try:
            answer = input(prompt)
        except (EOFError, KeyboardInterrupt):
            self.say("")
            raise
        if not sys.stdin.isatty():
            self.say(answer)  # As a terminal would, so that the output reads in order.
        return answer.strip()
