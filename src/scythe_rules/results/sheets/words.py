"""What a score sheet may write, in every language. The messages list it, with commas between."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from ...errors import Reason
from ...languages import codes, language
from ...notation.vocabulary import fold, quoted
from ...records.reading.tables import meanings

COUNTS = ("coins", "popularity", "tier", "stars", "territories", "resources", "pairs", "bonus")
#: Before the bids, after them, and two that do not say.
TOTALS = ("raw", "net", "total", "final")
CHANGES = ("bid", "penalty", "adjustment")
MARKS = ("winner", "loser", "place", "resigned")
FIGURES = (*COUNTS, *TOTALS, *CHANGES, "factory", "units", "power", "influence")
#: A vague heading has the first of these meanings, unless another column has any of them.
VAGUE = {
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


class Heading(NamedTuple):
    meaning: str | None
    #: Without the two that follow.
    words: str
    #: The 3 of "R3 Score".
    game: str = ""
    #: The 2 of "Faction 2", the B of "Player B", or one of `SIDES`.
    number: str = ""


def spellings(key: str) -> list[str]:
    return [each for code in codes() for each in language(code).say(key).split(", ")]


@cache
def words_for(name: str) -> frozenset[str]:
    return frozenset(map(fold, spellings(f"sheet-{name}")))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+|\d+|#(?! ?\d)", fold(text).replace("'s ", " ")))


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


@cache
def _stage() -> str:
    return rf"(?:{'|'.join(sorted(words_for('stage')))}) (\d+)"


def is_a_title(cell: str) -> bool:
    """Such as "Game 2" or "Final, table B"."""
    words = _words(cell[:60])
    numbered = re.findall(r"(\w+) (?=(?:\d+|[a-z])\b)", words)
    return any(_headings().get(x) == "game" for x in numbered) or words in words_for("titles")


@lru_cache(maxsize=1024)
def heading_of(cell: str) -> Heading:
    # Data tools write a heading that repeats as "Score.1".
    cell = re.sub(r"\.\d+$|(?<=[a-z])(?=[A-Z][a-z])", " ", cell[:60])
    whole = _words(cell)
    if not re.search(_LETTER, whole) and (meaning := _meaning(whole)):
        return Heading(meaning, whole)
    cell, ordinals = re.subn(r"(?<=\d)(?:st|nd|rd|th|er|e)\b(?: place)?", "", fold(cell))
    game, words = _taken(_stage(), _words(cell))
    number, words = _taken(r"(\d+)" if re.search(r"\d", words) else _LETTER, words)
    if not _meaning(words):
        # Brackets explain, as in "Penalty (if any)", unless they name a figure: "Stars (coins)".
        aside = " ".join(re.findall(r"\((.*?)\)", cell))
        if aside and not mentions(aside, FIGURES):
            words = heading_of(cell[: cell.index("(")]).words
    for side in () if number or _meaning(words) else SIDES:
        if (others := _without(side, words)) != words:
            number, words = side, others
    if number and (words in words_for("seat") or (not words and (ordinals or number in SIDES))):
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
