"""The headers that the rules read, other than `players:`. Each is one entry of `SETTINGS`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import attrs

from ...components.names import Option, Tile
from ...errors import Reason
from ...model.moves import parse_move
from ...model.not_covered import NOT_COVERED
from ...notation.faults import UnreadableRecord
from ...notation.vocabulary import resembles
from ...notation.words import ABILITIES, END, FACTIONS, JOINERS, Words, by_word, scan
from ..syntax import Setting
from . import parse_modules, parse_results

#: Among the `cues` of a form, this stands for any number.
_NUMBER = "0"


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
    repeats: bool = False
    #: For one that is not reserved: the words that make a text a near miss, and not a free header.
    cues: tuple[str, ...] = ()
    example: str = ""


def _options(words: Words) -> tuple[Option, ...]:
    found = []
    while words.word != END and not words.accept_any("nothing", "no"):
        found.append(words.one_of(by_word(Option), "option"))
        words.skip_joiners()
    return tuple(found)


def _tile(words: Words) -> tuple[Tile]:
    words.accept("structure")
    return (words.one_of(by_word(Tile), "tile"),)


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
        parse_results.totals,
        sets_up=False,
        reserved=True,
        headings=("score", "(result)", "(summary)", "(points)"),
    ),
    "(winner)": Form("winner", parse_results.winners, sets_up=False),
    "unfinished-turn": Form("unfinished-turn", _decisions, "; ", sets_up=False, reserved=True),
    "bids": Form(
        "bids", parse_results.totals, cues=(*FACTIONS, _NUMBER), example="bids: Saxony 20"
    ),
    "adjust": Form(
        "adjust",
        parse_results.adjustment,
        sets_up=False,
        of_a_faction=True,
        repeats=True,
        cues=(*FACTIONS, _NUMBER),
        example="adjust Saxony: -2",
    ),
    "ended": Form(
        "ended",
        parse_results.ending,
        glue=" ",
        sets_up=False,
        headings=("(heading)", "(result)", "over"),
        cues=("time", parse_results.RESIGNS),
        example="ended: time",
    ),
    "modules": Form(
        "modules",
        parse_modules.modules,
        cues=(*parse_modules.MODULE_NAMES, *NOT_COVERED),
        example="modules: war-track, rivals",
    ),
    "goals": Form(
        "goals",
        parse_modules.goals,
        glue=" ",
        cues=tuple(parse_modules.STARS),
        example="goals: combat combat mechs ...",
    ),
    **{
        word: Form(name, parse, " ", of_a_faction=True, cues=tuple(cues), example=example)
        for word, name, parse, cues, example in (
            ("rivals", "rivals", parse_modules.rivals, FACTIONS, "rivals Saxony: Nordic Nordic"),
            ("slots", "slots", parse_modules.slots, ABILITIES, "slots Vesna: speed sword ..."),
            ("home", "base", parse_modules.base, FACTIONS, "base Fenris: Nordic"),
        )
    },
}
FORMS = {form.name: form for form in SETTINGS.values()}
#: Words that may stand in a heading beside the one that names the header.
_BESIDE = frozenset({"(heading)", "(result)", "(points)", "from", "cards", "structure", "build"})


def forms_of(head: tuple[str, ...]) -> list[Form]:
    """The headers that these words can name, as "Structure bonus tile" names `bonus`."""
    found = []
    for word, form in SETTINGS.items():
        own = {word, *form.headings}
        rest = [each for each in head if each not in own and each not in _BESIDE]
        if own & {*head} and [each in FACTIONS for each in rest] == [True] * form.of_a_faction:
            found.append(form)
    return found


def form_of(head: tuple[str, ...]) -> Form | None:
    """The header that these words name, whatever text follows them."""
    return next((x for x in forms_of(head) if x.reserved or x.of_a_faction), None)


def is_like(form: Form, text: str) -> bool:
    """Whether at least half of a text's words are the form's own, or slips for them."""
    words = [word for word, _ in scan(text[:200]) if word not in JOINERS and word not in "():"]
    cues = [
        word
        for word in words
        if (_NUMBER if word.isdigit() else word) in form.cues
        or (word[0] == "!" and (word[1:] in form.cues or resembles(word[1:], form.cues)))
    ]
    # A name of several words is not known by its parts.
    items = re.split("[,;]", text[:200])
    return 2 * len(cues) >= len(words) > 0 or any(resembles(x.strip(), form.cues) for x in items)


def near_miss(head: tuple[str, ...], text: str) -> Reason | None:
    """For a line that is a header but for a slip before its colon."""
    for word, form in SETTINGS.items():
        if form.cues and 0 < len(head) < 3 and form not in forms_of(head):
            named = head[0] == word or (head[0][0] == "!" and resembles(head[0][1:], (word,)))
            if named and is_like(form, text):
                return Reason("read/form", example=form.example)
    return None


def parse_setting(form: Form, head: tuple[str, ...], words: Words) -> Setting:
    values = form.parse(words)
    words.finish()
    return Setting(form.name, values, next((FACTIONS[x] for x in head if x in FACTIONS), None))
