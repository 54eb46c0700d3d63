"""A verdict, for a person to read."""

from collections.abc import Container

from .. import score
from ..records import Repair, Verdict
from ..support.text import printable
from .scores import score_table
from .words import Words, opening

_WIDEST = 160
_MOST_LISTED = 10


def exit_status(verdicts: Container[str], trust: bool = False) -> int:
    """That of the gravest verdict. With `trust`, an unverified game counts as a legal one."""
    order = {"unreadable": 2, "illegal": 1, "unverified": 0 if trust else 3}
    return next((status for verdict, status in order.items() if verdict in verdicts), 0)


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


def _fault(path: str, verdict: Verdict, say: Words, game: int) -> list[str]:
    place = printable(path) + (f":{verdict.line}" if verdict.line else "")
    if not verdict.line:
        return [f"{place}: {verdict.message}"]
    lines = [say(f"verdict-{verdict.verdict}", place=place, game=game, rule=verdict.rule)]
    lines += _excerpt(verdict.source, verdict.span)
    if verdict.rule is None and verdict.allowed:
        # The message ends in the readings, which are easier to compare one to a line.
        lines.append(f"  {verdict.message.removesuffix(' | '.join(verdict.allowed))}".rstrip())
        return lines + [f"    {reading}" for reading in verdict.allowed]
    lines.append(f"  {opening(verdict.message)}".rstrip(".") + "." * (verdict.message[-1] != "?"))
    if verdict.allowed:
        lines.append(f"  {say('allowed', moves='; '.join(verdict.allowed))}")
    return lines


def unchecked_lines(verdict: Verdict, say: Words) -> list[str]:
    """What was not checked, a line for each. A long list is cut short."""
    rest = len(verdict.unchecked) - _MOST_LISTED
    lines = [say("unchecked", line=x.line, why=x.message) for x in verdict.unchecked[:_MOST_LISTED]]
    return lines + [say("unchecked-more", count=rest)] * (rest > 0)


def verdict_text(
    path: str,
    verdict: Verdict,
    lang: str = "en",
    game: int | None = None,
    scores: bool = True,
    repair: Repair | None = None,
) -> str:
    say, number, state = Words(lang), game or verdict.game, verdict.state
    if verdict.is_refused:
        faults = (verdict, *verdict.further)
        lines = [line for each in faults for line in _fault(path, each, say, number)]
    else:
        key = "verdict-legal" if verdict.unchecked or (state and state.turn) else "verdict-no-turn"
        lines = [say(key, place=printable(path), game=number, how=verdict.message)]
    if repair:
        lines += [f"  {repair.message}", *(f"    {each}" for each in repair.text.splitlines())]
    lines += [f"  {each}" for each in unchecked_lines(verdict, say)]
    if scores and verdict.finished and state and not verdict.is_refused:
        lines.append(score_table(score(state), lang, verdict.names))
    return "\n".join(lines)
