"""The headers that the rules read, other than `players:`. Each is one entry of `SETTINGS`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs

from ...components.names import Faction, Option, Tile
from ...errors import Reason
from ...model.moves import parse_move
from ..faults import UnreadableRecord
from ..syntax import Setting
from .seats import skip_separators
from .words import END, FACTIONS, MATS, Words, by_word


@attrs.frozen
class Form:
    """How a header is read and written."""

    name: str
    parse: Callable[[Words], tuple[Any, ...]]
    #: What stands between its values in clean notation.
    glue: str = ", "
    #: Whether it belongs above the first turn.
    sets_up: bool = True
    #: Whether its name is followed by a faction's, as in `adjust Saxony:`.
    of_a_faction: bool = False
    #: Whether text that cannot be read under this name is always a fault. Stored records may use
    #: any other name for a free header, so a header that is added must leave this False.
    reserved: bool = False
    #: Other words that make a heading this header, as in "Final scores".
    headings: tuple[str, ...] = ()


def _options(words: Words) -> tuple[Option, ...]:
    found = []
    while words.word != END and not words.accept_any("nothing", "no"):
        found.append(words.one_of(by_word(Option), "option"))
        words.skip_joiners()
    return tuple(found)


def _tile(words: Words) -> tuple[Tile]:
    words.accept("structure")
    return (words.one_of(by_word(Tile), "tile"),)


def totals(words: Words) -> tuple[tuple[Faction, int], ...]:
    found: list[tuple[Faction, int]] = []
    while not found or words.word != END:
        skip_separators(words)
        if words.word.isdigit() and words.word <= str(len(found) + 1) and len(words.word) == 1:
            words.advance()  # The place.
            skip_separators(words)
        faction = words.one_of(FACTIONS, "faction")
        skip_separators(words)
        while words.word in MATS or words.word in (faction, "coins"):
            words.advance()
            skip_separators(words)
        found.append((faction, words.number()))
        words.accept_any("coins", "(points)")
        skip_separators(words)
    return tuple(found)


def _decisions(words: Words) -> tuple[Any, ...]:
    try:
        moves = tuple(parse_move(text) for text in words.text.split(";"))
    except ValueError:
        raise UnreadableRecord(Reason("read/decisions")) from None
    words.advance(len(words.words))
    return moves


#: By the word of the notation that names each.
SETTINGS = {
    "bonus": Form("bonus", _tile, reserved=True),
    "factory": Form("factory", Words.cards, glue=" ", reserved=True),
    "option": Form("options", _options, reserved=True),
    "next": Form("next", lambda words: (words.one_of(FACTIONS, "faction"),), reserved=True),
    "result": Form(
        "result",
        totals,
        sets_up=False,
        reserved=True,
        headings=("score", "(result)", "(summary)", "(points)"),
    ),
    "unfinished-turn": Form("unfinished-turn", _decisions, "; ", sets_up=False, reserved=True),
}
FORMS = {form.name: form for form in SETTINGS.values()}
#: Words that may stand in a heading beside the one that names the header.
_BESIDE = frozenset({"(heading)", "(result)", "(points)", "from", "cards", "structure", "build"})


def form_of(head: tuple[str, ...]) -> Form | None:
    """The header that these words name, as "Structure bonus tile" names `bonus`."""
    for word, form in SETTINGS.items():
        own = {word, *form.headings}
        rest = [each for each in head if each not in own and each not in _BESIDE]
        if own & {*head} and [each in FACTIONS for each in rest] == [True] * form.of_a_faction:
            return form
    return None


def parse_setting(form: Form, head: tuple[str, ...], words: Words) -> Setting:
    values = form.parse(words)
    words.finish()
    return Setting(form.name, values, next((FACTIONS[x] for x in head if x in FACTIONS), None))
