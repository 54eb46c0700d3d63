"""Parsing who plays: each faction with its mat, and the person's name if it is given."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...components.names import Faction, Mat
from ...notation.faults import UnreadableRecord
from ...notation.vocabulary import fold, parts_of, phrases, resembles
from ...notation.words import FACTIONS, LEVELS, MATS, Words, scan
from ..syntax import Header, Line, Players
from .content import holds_play

#: These stand for their factions, but people are called so too.
LEADERS = frozenset(
    {"akiko", "anna", "bjorn", "conner", "connor", "gunter", "gunther", "olga", "vesna", "zehra"}
)
#: Words that belong to the faction or mat beside them, as in "plays Saxony with the ... board".
_ATTACHED = frozenset({"(seat)", "(faction)", "(actions)", "players", "board", "with", "at"})
_DIVIDERS = ((";",), (";", ","), (";", ",", "vs", "and", "&", "!|"), (";", ",", "/", "+", "-"))
_AROUND_A_NAME = ' \t\xa0\u202f,;:.=/|+*_`"<>-\u2013\u2014\u2192\u2022'
_NAMES_HEADER = ("name", "names", "nom", "noms")
_SEAT_NUMBER = re.compile(r"(?:[^\W\d]+ |[pj])?[1-7]")


def _bare(words: Words) -> Players:
    pairs: list[tuple[Faction, Mat]] = []
    while not pairs or words.word:
        mat = words.maybe(MATS)
        words.skip_separators()
        if mat is None and words.word not in FACTIONS:
            words.expected("faction", {**FACTIONS, **MATS})
        faction = words.one_of(FACTIONS, "faction")
        while mat is None and words.accept_any("(", "-", "/", "+", "with", ":"):
            pass
        pairs.append((faction, mat or words.one_of(MATS, "mat")))
        words.skip_separators()
    return Players(tuple(pairs))


def _divisions(text: str) -> Iterator[list[str]]:
    """Ways to divide a list into its items, outside brackets."""
    found = scan(text)
    for dividers in _DIVIDERS:
        items, begun, depth = [], 0, 0
        for word, (start, end) in found:
            depth = max(0, depth + (word == "(") - (word == ")"))
            if word in dividers and not depth:
                items.append(text[begun:start])
                begun = end
        yield [item for item in (*items, text[begun:]) if item.strip(_AROUND_A_NAME)]


def _seat(text: str) -> tuple[list[Faction], list[Mat], str]:
    """The factions and mats in one item of a list, and what is left, which is the name."""
    found = scan(text)
    words = [word for word, _ in found]
    named = [index for index, word in enumerate(words) if word in FACTIONS]
    mats = [index for index, word in enumerate(words) if word in MATS]
    by_a_mat = sorted(named, key=lambda at: at + 1 not in mats)[:1]
    named = [at for at in named if fold(text[slice(*found[at][1])]) not in LEADERS] or by_a_mat
    used = {*named, *mats}
    for index in (*range(len(words)), *reversed(range(len(words)))):
        if words[index] in _ATTACHED and not used.isdisjoint((index - 1, index + 1)):
            used.add(index)
    gaps, begun = [], 0
    for index in sorted(used):
        gaps.append(text[begun : found[index - 1][1][1] if index else 0])
        begun = found[index][1][1]
    pieces = [x for gap in (*gaps, text[begun:]) for x in re.split(r"[()\[\]]|: |^\W*\d\.", gap)]
    pieces = [piece.strip(_AROUND_A_NAME) for piece in pieces]
    name = " ".join(piece for piece in pieces if piece and not _numbers_a_seat(piece))
    factions = list(dict.fromkeys(FACTIONS[words[index]] for index in named))
    level = LEVELS.get(phrases().get(("automa", *parts_of(name)), ""))  # "Automa (hard)"
    if level and name and [words[at] for at in mats] == ["automa"]:
        return factions, [level], ""
    return factions, [MATS[words[at]] for at in mats], name


def _numbers_a_seat(text: str) -> bool:
    labels = [word for word, _ in scan(text)][:-1]
    return bool(_SEAT_NUMBER.fullmatch(fold(text))) and set(labels) <= _ATTACHED


def _is_a_name(name: str) -> bool:
    """A total, a misspelt seat or a turn must not pass for a person."""
    slips = any(resembles(word, (*MATS,)) for word in name.split()[:9])
    return not (slips or re.search(r"(?:^|[ $])\d+(?:\D|$)", name) or holds_play(name))


def parse_players(words: Words) -> Players:
    try:
        return _bare(words)
    except UnreadableRecord:
        for items in _divisions(words.text):
            seats = [_seat(item) for item in items[: len(Faction) + 1]]
            if seats and all(len(f) == len(m) == 1 and _is_a_name(name) for f, m, name in seats):
                names = tuple((factions[0], name) for factions, _, name in seats if name)
                return Players(tuple((f[0], m[0]) for f, m, _ in seats), names)
        raise


def _named_in(text: str, factions: list[Faction]) -> dict[Faction, str]:
    """The people of a `names:` header: each with a faction, or all in the order of the seats."""
    _, *divisions = _divisions(text)
    for items in divisions:
        seats = [_seat(item) for item in items[: len(Faction) + 1]]
        if all(len(whose) <= 1 for whose, _, _ in seats):
            in_order = [item.strip(_AROUND_A_NAME) for item in items]
            named = {whose[0]: name for whose, _, name in seats if whose and name}
            if named or len(in_order) != len(factions):
                return named
            return dict(zip(factions, in_order, strict=True))
    return {}


def names_in(lines: Sequence[Line]) -> dict[Faction, str]:
    seats = next((x.content for x in lines if isinstance(x.content, Players)), Players(()))
    factions = [faction for faction, _ in seats.pairs]
    found: dict[Faction, str] = {}
    for header in (line.content for line in lines):
        if isinstance(header, Header) and fold(header.name) in _NAMES_HEADER:
            found |= _named_in(header.text, factions)
    found |= dict(seats.names)
    return {faction: found[faction] for faction in factions if faction in found}
