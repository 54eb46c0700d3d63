"""A verdict, for a person to read."""

from __future__ import annotations

from collections.abc import Container

from .. import score
from ..languages import language
from ..records import Verdict
from ..support.text import printable
from .scores import score_table

_WIDEST = 160
_MOST_LISTED = 10


def exit_status(verdicts: Container[str]) -> int:
    return 2 if "unreadable" in verdicts else int("illegal" in verdicts)


def _excerpt(source: str, span: tuple[int, int] | None) -> list[str]:
    """The line with the clause marked under it. Of a very long line, the part around the clause."""
    text = printable(source).rstrip()
    body = text.partition("#")[0].rstrip()
    start, end = span or (len(body) - len(body.lstrip()), len(body))
    if len(text) > _WIDEST:
        cut = max(0, start - _WIDEST // 4)
        more = len(text) > cut + _WIDEST
        text = "..." * (cut > 0) + text[cut : cut + _WIDEST] + "..." * more
        start, end = (min(each - cut, _WIDEST) + 3 * (cut > 0) for each in (start, end))
    return [f"    {text}", f"    {' ' * start}{'^' * max(1, end - start)}"]


def _fault(path: str, verdict: Verdict, lang: str, game: int) -> list[str]:
    say = language(lang).say
    place = printable(path) + (f":{verdict.line}" if verdict.line else "")
    if not verdict.line:
        return [f"{place}: {verdict.message}"]
    lines = [say(f"verdict-{verdict.verdict}", place=place, game=game, rule=verdict.rule)]
    lines += _excerpt(verdict.source, verdict.span)
    if verdict.rule is None and verdict.allowed:
        # The message ends in the readings, which are easier to compare one to a line.
        lines.append(f"  {verdict.message.removesuffix(' | '.join(verdict.allowed))}".rstrip())
        return lines + [f"    {reading}" for reading in verdict.allowed]
    lines.append(
        f"  {verdict.message[:1].upper()}{verdict.message[1:]}".rstrip(".")
        + "." * (verdict.message[-1] != "?")
    )
    if verdict.allowed:
        lines.append(f"  {say('allowed', moves='; '.join(verdict.allowed))}")
    return lines


def ignored_text(verdict: Verdict, lang: str) -> str:
    """What was passed over, in one short line."""
    say, parts = language(lang).say, []
    lines = [str(each) for each in verdict.ignored if isinstance(each, int)]
    columns = [each for each in verdict.ignored if isinstance(each, str)]
    for items, one, several in (
        (lines, "ignored-line", "ignored-lines"),
        (columns, "ignored-column", "ignored-columns"),
    ):
        shown = ", ".join(items[:_MOST_LISTED]) + ", ..." * (len(items) > _MOST_LISTED)
        parts += [say(several if items[1:] else one, items=shown)] if items else []
    return say("ignored", what="; ".join(parts))


def verdict_text(path: str, verdict: Verdict, lang: str = "en", game: int | None = None) -> str:
    number, state = game or verdict.game, verdict.state
    if verdict.verdict != "legal":
        faults = (verdict, *verdict.further)
        lines = [line for each in faults for line in _fault(path, each, lang, number)]
    else:
        key = "verdict-legal" if state and state.turn else "verdict-no-turn"
        lines = [language(lang).say(key, place=printable(path), game=number, how=verdict.message)]
    if verdict.ignored:
        lines.append(f"  {ignored_text(verdict, lang)}")
    if verdict.verdict == "legal" and verdict.finished and state:
        lines.append(score_table(score(state), lang))
    return "\n".join(lines)
