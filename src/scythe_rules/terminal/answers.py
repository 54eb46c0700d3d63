"""From what a person types to the moves that it means."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from .. import Match, Move, State, Verb, legal_moves
from ..errors import Reason
from ..notation.vocabulary import fold
from ..records import UnreadableRecord, describe
from .console import Refusal
from .menus import Entry, Menu

_MOST_LISTED = 8


def _words(text: object) -> Counter[str]:
    """In the singular, so that `card` finds `take 1 cards`."""
    return Counter(word.removesuffix("s") for word in re.findall(r"[\w?]+", fold(str(text))))


def understand(typed: str, menu: Menu, state: State, lang: str, commands: Iterable[str]) -> Entry:
    """An entry by its number or by words that fit just one, any legal move, or a line of notation.

    Raises:
        ScytheError: If it is none of these, or breaks a rule.
    """
    by_key = {entry.key: entry for entry in menu.entries}
    numbers = sorted(re.findall(r"[^\s+,.)]+", typed))
    if entry := by_key.get("+".join(numbers)):
        return entry
    listed = len(by_key) > _MOST_LISTED and menu.entries[0].label
    keys = Reason("play-keys-left") if listed else Reason("play-keys", keys=tuple(by_key))
    if all(map(str.isdigit, numbers)):
        raise Refusal(keys)
    wanted, offered = _words(typed), list(dict.fromkeys(menu.moves()))

    def names(move: Move) -> tuple[Counter[str], ...]:
        return _words(move), _words(describe(move, lang))

    fitting = [move for move in legal_moves(state) if wanted in names(move)] or [
        move for move in offered if wanted and any(wanted <= each for each in names(move))
    ]
    if len(fitting) == 1:
        return Entry("", (fitting[0],))
    for entry in menu.entries:
        if entry.further and list(entry.further.moves()) == fitting:
            return entry
    if fitting:
        shown = [describe(move, lang) for move in fitting[:_MOST_LISTED]]
        shown += ["..."] * (len(fitting) > _MOST_LISTED)
        raise Refusal(Reason("play-could-be", moves="; ".join(shown), keys=keys))
    try:
        moves = Match(state).push_turn(typed, by=state.to_act)
    except UnreadableRecord:
        known = [*commands, *(describe(move, lang).lower() for move in offered)]
        if close := get_close_matches(typed.lower()[:80], known, 1, 0.75):
            raise Refusal(Reason("play-did-you-mean", word=close[0], keys=keys)) from None
        if wanted.total() < 2:
            raise Refusal(Reason("play-not-on-the-menu", word=typed[:40], keys=keys)) from None
        raise
    # A bottom action or an objective that the line leaves out is still offered.
    return Entry("", moves[:-1] if moves[1:] and moves[-1].verb is Verb.END_TURN else moves)
