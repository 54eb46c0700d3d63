"""From what a person types to the command, the faction or the moves that it means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from .. import Faction, Match, Move, State, Verb, legal_moves
from ..errors import Reason
from ..languages import codes
from ..notation.vocabulary import fold, parts_of, phrases
from ..records import UnreadableRecord, describe
from .console import Refusal
from .menus import Entry, Menu

_MOST_LISTED = 8
_SHORT = {"u": "undo", "back": "undo", "map": "board", "?": "help", "h": "help"}
_SHORT |= {"q": "quit", "exit": "quit"}
#: What may follow the word of a command.
_DETAILS = {"mat": "([a-z]*)", "resign": "([a-z]*)", "adjust": r"(?:([a-z]+)[ :]*([-+]?\d{1,9}))?"}


def command_in(typed: str, commands: Iterable[str]) -> tuple[str, ...]:
    """The command, in any language, and its details. Empty if the line is something else."""
    word, _, rest = fold(typed).partition(" ")
    for name in commands:
        spellings = [fold(Reason(f"word-{name}").text(code)) for code in codes()]
        details = re.fullmatch(_DETAILS.get(name, ""), rest.strip())
        if details and _SHORT.get(word, word) in spellings:
            return name, *filter(None, details.groups())
    return ()


def faction_named(typed: str) -> Faction | None:
    """By any of the names that a record may give it."""
    return next((each for each in Faction.every() if each == phrases().get(parts_of(typed))), None)


def require_faction(typed: str, factions: Sequence[Faction]) -> Faction:
    if (found := faction_named(typed)) and found in factions:
        return found
    raise Refusal(Reason("play-unknown-name", word=typed.strip()[:40], names=tuple(factions)))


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
        known = [Reason(f"word-{name}").text(lang) for name in commands]
        known += [describe(move, lang).lower() for move in offered]
        if close := get_close_matches(typed.lower()[:80], known, 1, 0.75):
            raise Refusal(Reason("play-did-you-mean", word=close[0], keys=keys)) from None
        if wanted.total() < 2:
            raise Refusal(Reason("play-not-on-the-menu", word=typed[:40], keys=keys)) from None
        raise
    # A bottom action or an objective that the line leaves out is still offered.
    return Entry("", moves[:-1] if moves[1:] and moves[-1].verb is Verb.END_TURN else moves)
