"""From what a person types to the moves that it means."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

from ..engine.refusals import why_not
from ..engine.views import Observation
from ..model.moves import Move, parse_move
from .menus import Entry, Menu

_MOST_LISTED = 8


class Unclear(Exception):
    """The answer picks no one move. The text says why."""


def _words(text: object) -> Counter[str]:
    """In the singular, so that `card` finds `take 1 cards`."""
    return Counter(word.removesuffix("s") for word in str(text).lower().replace(",", " ").split())


def understand(typed: str, menu: Menu, view: Observation, commands: Iterable[str]) -> Entry:
    """An entry by its number, any legal move by its text, or words that fit just one on offer."""
    by_key = {entry.key: entry for entry in menu.entries}
    numbers = sorted(re.findall(r"[^\s+,.)]+", typed))
    if entry := by_key.get("+".join(numbers)):
        return entry
    keys = f"Type one of {', '.join(by_key)}, or help."
    if len(by_key) > _MOST_LISTED:
        keys = "Type one of the numbers on the left, or help."
    if all(map(str.isdigit, numbers)):
        raise Unclear(keys)
    exact: Move | None = None
    with suppress(ValueError):
        exact = parse_move(typed)
    offered = list(dict.fromkeys(menu.moves()))
    if exact in view.legal_moves:
        fitting = [exact]
    else:
        fitting = [move for move in offered if not _words(typed) - _words(move)]
    if len(fitting) == 1:
        return Entry("", str(fitting[0]), (fitting[0],))
    for entry in menu.entries:
        if entry.further and list(entry.further.moves()) == fitting:
            return entry
    if fitting:
        shown = [*map(str, fitting[:_MOST_LISTED]), *["..."] * (len(fitting) > _MOST_LISTED)]
        raise Unclear(f"That could be: {'; '.join(shown)}. {keys}")
    if exact:
        # Judged on the player's own view, so that a refusal gives no secret away.
        reason = why_not(view.state, exact)
        raise Unclear(f"Not allowed: {reason.text()} [{reason.rule}].")
    close = get_close_matches(typed.lower()[:80], [*commands, *map(str, offered)], 1, 0.7)
    hint = f' Did you mean "{close[0]}"?' if close else ""
    raise Unclear(f'"{typed[:40]}" is not on the menu.{hint} {keys}')
