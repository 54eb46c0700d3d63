"""What a score sheet may write in a heading or a cell. Each language lists its own words."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from ...errors import Reason
from ...languages import codes, language
from ...notation.vocabulary import fold, quoted
from ...records.reading.tables import meanings

COUNTS = ("coins", "popularity", "tier", "stars", "territories", "resources", "pairs", "bonus")
#: Before the bids, two that do not say, and after the bids.
TOTALS = ("raw", "total", "final", "net")
CHANGES = ("bid", "penalty", "adjustment")
MARKS = ("winner", "loser", "place", "resigned")
FIGURES = (*COUNTS, *TOTALS, *CHANGES, "factory", "units", "power", "influence")
#: Such a heading has the first of these meanings, unless another column has any of them.
VAGUE = {
    "on-combo": ("player",),
    "name": ("player",),
    "combo": ("faction",),
    "rank": ("place",),
    "points": ("total", *TOTALS),
}
_MEANINGS = (
    *("game", "player", "faction", "mat", *FIGURES, *MARKS, *VAGUE),
    *("rounds", "opponent", "timestamp", "tally", "ignore"),
)
SIDES = ("home", "away", "winner", "loser")
_LETTER = r"\b((?<= )[a-g]|[a-g](?= ))\b"
_ORDINAL = r"(?:st|nd|rd|th|er|re|e|eme)"
MONEY = re.compile(r"[$€£]|(?:pts?|points?|vp|pv|coins?|pieces?)\.?$")
#: As a spreadsheet may show a number. "1,000" could be one or a thousand, so is not among them.
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,2})?|[0-9](?:[.,][0-9]{1,9})?e\+0[0-9]")


def spellings(key: str) -> list[str]:
    return [each for code in codes() for each in language(code).say(key).split(", ")]


@cache
def words_for(kind: str) -> frozenset[str]:
    return frozenset(map(fold, spellings(f"sheet-{kind}")))


@lru_cache(maxsize=1024)
def says(cell: str, *kinds: str) -> bool:
    return any(fold(cell).strip("\ufe0f!.: ") in words_for(kind) for kind in kinds)


@lru_cache(maxsize=1024)
def is_blank(cell: str) -> bool:
    """A dash stands for nothing, and an accounting format puts its currency beside it."""
    return not fold(cell).strip("-$€£ ") or says(cell, "blank")


@lru_cache(maxsize=1024)
def number_in(cell: str) -> Decimal | None:
    plain = re.sub(r"^([+-]) +", r"\1", MONEY.sub("", fold(cell)).strip())
    return Decimal(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def place_of(cell: str) -> int | None:
    """Also of "2nd", or of "T2", "=2" and "2.5" for a shared place."""
    found = re.fullmatch(rf"[t=#]?(\d\d?)(?:[.,]5?0*|{_ORDINAL}|=)?", fold(cell))
    return int(found[1]) if found else None


class Heading(NamedTuple):
    meaning: str | None
    #: Without the two that follow.
    words: str
    #: The 3 of "R3 Score".
    game: str = ""
    #: The 2 of "Faction 2", the B of "Player B", or one of `SIDES`.
    number: str = ""


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+|\d+|%|#(?! ?\d)", fold(text).replace("'s ", " ")))


def _without(kind: str, words: str) -> str:
    return " ".join(word for word in words.split() if word not in words_for(kind))


@cache
def _headings() -> dict[str, str]:
    whole = {_words(x): name for name in _MEANINGS for x in spellings(f"heading-{name}")}
    return {_without("padding", x): name for x, name in reversed(whole.items())} | whole


def _meaning(words: str) -> str | None:
    plain = _without("padding", words)
    tries = (words, plain, _without("qualifiers", plain))
    return next((_headings()[each] for each in tries if each and each in _headings()), None)


def mentions(text: str, among: tuple[str, ...]) -> bool:
    return any(_headings().get(word) in among for word in _words(text).split())


def _taken(pattern: str, words: str) -> tuple[str, str]:
    """What the pattern's group holds, and the other words."""
    if found := re.search(rf"\b{pattern}\b", words):
        return found[1].lstrip("0"), _words(words[: found.start()] + words[found.end() :])
    return "", words


def is_a_title(cell: str) -> bool:
    """Such as "Game 2" or "Final, table B"."""
    words = _words(cell[:60])
    numbered = re.findall(r"(\w+) (?=(?:\d+|[a-z])\b)", words)
    return any(_headings().get(x) == "game" for x in numbered) or says(words, "titles")


@lru_cache(maxsize=1024)
def heading_of(cell: str) -> Heading:
    # Data tools write a heading that repeats as "Score.1", and "Raw score" as "rawScore".
    cell = fold(re.sub(r"\.\d+$|(?<=[a-z])(?=[A-Z][a-z])", " ", cell[:60]))
    whole = _words(cell)
    if not re.search(_LETTER, whole) and (meaning := _meaning(whole)):
        return Heading(meaning, whole)
    cell, ordinals = re.subn(rf"(?<=\d){_ORDINAL}\b(?: place)?", "", cell)
    game, words = _taken(rf"(?:{'|'.join(words_for('stage'))}) (\d+)", _words(cell))
    number, words = _taken(r"(\d+)" if re.search(r"\d", words) else _LETTER, words)
    # Brackets explain, as in "Penalty (if any)", unless they name a figure: "Stars (coins)".
    aside = " ".join(re.findall(r"\((.*?)\)", cell))
    if aside and not _meaning(words) and not mentions(aside, FIGURES):
        words = heading_of(cell[: cell.index("(")]).words
    for side in () if number or _meaning(words) else SIDES:
        if (others := _without(side, words)) != words:
            number, words = side, others
    if number and (says(words, "seat") or (not words and (ordinals or number in SIDES))):
        return Heading("player", words, game, number)
    if game and not words:
        return Heading("game", whole.split()[0], game, number)
    return Heading(_meaning(words), words, game, number)


def require_meanings(columns: Mapping[str, str]) -> Mapping[str, str]:
    """A meaning is any heading that is known, in a sheet or in a record's table."""
    for heading, meaning in columns.items():
        if not (heading and (heading_of(meaning).meaning or "(actions)" in meanings(meaning))):
            raise ValueError(Reason("sheet-meaning", word=quoted(f"{heading}={meaning}")).text())
    return columns
