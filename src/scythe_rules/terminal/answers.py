"""From what a person types to the moves that it means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from ..bots.observation import Observation
from ..moves import Move, parse_move
from ..rules.refusals import why_not
from .console import suggestion
from .menus import Entry, Menu

_MOST_LISTED = 8


class Unclear(Exception):
    """The answer picks no one move. The text says why."""


def _words(text: object) -> Counter[str]:
    return Counter(str(text).lower().replace(",", " ").split())


def understand(typed: str, menu: Menu, view: Observation, commands: Iterable[str]) -> Entry:
    """An entry by its number, any legal move by its text, or words that fit just one on offer."""
    by_key = {entry.key: entry for entry in menu.entries}
    if entry := by_key.get(typed.rstrip(".)")):
        return entry
    keys = f"Type a number from {menu.entries[0].key} to {menu.entries[-1].key}, or help."
    if not _words(typed) or typed.isdigit():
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
    hint = suggestion(typed, [*commands, *(str(move) for move in offered)])
    raise Unclear(f'"{typed[:40]}" is not on the menu.{hint} {keys}')
