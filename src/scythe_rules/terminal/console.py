"""The keyboard and the screen."""

import re
import sys
import textwrap

import click

from ..errors import BrokenRule, Reason, ScytheError
from ..support.text import printable

WIDTH = 80
#: Cursor home, erase the screen, erase what has scrolled off it.
CLEAR = "\033[H\033[2J\033[3J"


class Refusal(ScytheError):
    """Why a game cannot start or go on, or why an answer is not taken."""


def why(error: Exception, lang: str) -> str:
    """The sentence, with the line or the rule that it has."""
    if not isinstance(error, ScytheError):
        return getattr(error, "strerror", None) or str(error)
    text = error.message_in(lang)
    if line := getattr(error, "line", None):
        return Reason("play-at-line", line=line, why=text).text(lang)
    return f"{text} [{error.rule}]" if isinstance(error, BrokenRule) else text


def wrapped(text: str, start: str = "", indent: int | None = None) -> str:
    """Each line of the text, fitted to the screen."""
    rest = " " * (len(start) if indent is None else indent)
    # French has a space before these signs, where no line may break.
    glued = re.sub(" (?=[:;?])", "\0", text)
    whole = textwrap.TextWrapper(WIDTH, start, rest, break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(whole.fill, glued.split("\n"))).replace("\0", " ")


class Console:
    """Everything that `play` prints or reads goes through here."""

    def __init__(self, lang: str = "en") -> None:
        self.lang = lang

    def say(self, *texts: str | Reason) -> None:
        """A message is put into words and fitted to the screen. Plain text is shown as it is."""
        lines = (x if isinstance(x, str) else wrapped(x.text(self.lang)) for x in texts)
        self.write("\n".join(lines))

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
