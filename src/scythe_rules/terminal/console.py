"""The keyboard and the screen."""

import re
import sys
import textwrap

import click

from ..errors import Reason, ScytheError
from ..support.text import printable

WIDTH = 80
#: Cursor home, erase the screen, erase what has scrolled off it.
CLEAR = "\033[H\033[2J\033[3J"


class Refusal(ScytheError):
    """Why a game cannot start or go on, or why an answer is not taken."""


def wrapped(text: str, start: str = "", indent: int | None = None) -> str:
    rest = " " * (len(start) if indent is None else indent)
    # French has a space before these signs, where no line may break.
    glued = re.sub(" (?=[:;?])", "\0", text)
    whole = textwrap.TextWrapper(WIDTH, start, rest, break_long_words=False, break_on_hyphens=False)
    return whole.fill(glued).replace("\0", " ")


class Console:
    """Everything that `play` prints or reads goes through here."""

    def __init__(self, lang: str = "en") -> None:
        self.lang = lang

    def say(self, *texts: str | Reason) -> None:
        """A message is put into words and fitted to the screen. Plain text is shown as it is."""
        self.write("\n".join(x if isinstance(x, str) else self._fitted(x) for x in texts))

    def _fitted(self, message: Reason) -> str:
        return "\n".join(map(wrapped, message.text(self.lang).split("\n")))

    def write(self, text: str) -> None:
        click.echo(printable(text, keep_lines=True))

    def clear(self) -> None:
        click.echo(CLEAR, nl=False)

    def ask(self, prompt: Reason) -> str:
        """One line. Raises EOFError when there are no more."""
        if sys.stdin is None:
            raise EOFError
        try:
            answer = input(prompt.text(self.lang))
        except (EOFError, KeyboardInterrupt):
            self.say("")
            raise
        if not sys.stdin.isatty():
            self.say(answer)  # As a terminal would, so that the output reads in order.
        return answer.strip()
