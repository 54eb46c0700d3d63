"""Parsing who plays: each faction with its mat, and the person's name if it is given."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product

from ...components.names import Faction, Mat
from ...notation.faults import Span, UnreadableRecord
from ...notation.vocabulary import fold, parts_of, phrases, resembles
from ...notation.words import FACTIONS, MATS, Words, scan
from ..syntax import Players

#: Words that belong to the faction or mat beside them, as in "plays Saxony with the ... board".
_ATTACHED = frozenset({"(seat)", "(faction)", "(actions)", "players", "board", "with", "at"})
_DIVIDERS = ((";",), (";", ","), (";", ",", "vs", "and", "&", "!|"), (";", ",", "/", "+", "-"))
_AROUND_A_NAME = ' \t\xa0\u202f,;:.=/|+*_`"<>-\u2013\u2014\u2192\u2022'
#: Before a seat, as in `1.`, `P2` or `Player 3:`.
_SEAT_NUMBER = re.compile(r"^\W*(?:player |joueur |seat |[pj])?[1-7](?:[.)]|\s*:|(?= ))", re.I)
#: A seat as `format` writes it, where any text may be the name: `Saxony Industrial (Red Fox), `.
_CLEAN_SEAT = re.compile(r"\s*(\w+) (\w+)(?: \((.+?)\))?\s*(?:$|[,;](?=\s*\w+ \w+(?: \(|,|\s*$)))")
#: An item of `names:` with the faction at either end: `Nordic Jo`, `blue: Jo`, `Jo (blue)`.
_FACTION_FIRST = re.compile(r"(?P<faction>\w+)(?P<mark>[:=]| [-:=] | (\()| )(?P<name>.+)(?(3)\))")
_FACTION_LAST = re.compile(r"(?P<name>.+?)(?P<mark>[:=]\s*|\s[-:=]\s|\s\(|\s)(?P<faction>\w+)\)?")

_Seat = tuple[Faction, Mat, str]


@lru_cache(maxsize=256)
def word_for(text: str) -> str:
    """The word of the notation that a whole text is, if it is one."""
    words = scan(text)
    return words[0][0] if len(words) == 1 else ""


@lru_cache(maxsize=256)
def spelt_out(text: str) -> Faction | None:
    """The faction that a text names by a form of its own name, and not by a colour or a leader."""
    faction = FACTIONS.get(word_for(text))
    return faction if faction and faction[:3] in fold(text) else None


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
        yield [item for item in (*items, text[begun:]) if item.strip()][: len(Faction) + 1]


def _clean_seats(text: str) -> list[_Seat | None]:
    seats: list[_Seat | None] = []
    while seat := _CLEAN_SEAT.match(text):
        faction, mat = FACTIONS.get(word_for(seat[1])), MATS.get(word_for(seat[2]))
        seats.append((faction, mat, (seat[3] or "").strip()) if faction and mat else None)
        text = text[seat.end() :]
    return [] if text else seats


def seat_in(item: str) -> _Seat | None:
    """One item of a list: a mat and the faction beside it. All that is left is the name."""
    text = _SEAT_NUMBER.sub("", item[:200])
    words, spans = zip(*(scan(text) or [("", (0, 0))]), strict=True)
    factions, mats = ([n for n, x in enumerate(words) if x in kind] for kind in (FACTIONS, MATS))
    if not (factions and mats):
        return None
    written = [text[slice(*each)] for each in spans]
    faction, mat = min(
        product(factions, mats),
        key=lambda at: (not spelt_out(written[at[0]]), len(written[at[1]]) < 5, abs(at[0] - at[1])),
    )
    used = {faction, mat}
    for index in (*range(len(words)), *reversed(range(len(words)))):
        if words[index] in _ATTACHED and not used.isdisjoint((index - 1, index + 1)):
            used.add(index)
    gaps = _gaps(text, spans, used)
    if any(map(_is_a_slip, gaps)):
        return None
    pieces = (x.strip(_AROUND_A_NAME) for gap in gaps for x in re.split(r"[()\[\]]", gap))
    return FACTIONS[words[faction]], MATS[words[mat]], " ".join(filter(None, pieces))


def _gaps(text: str, spans: Sequence[Span], used: set[int]) -> list[str]:
    """The text around these words, without a "the" before any of them."""
    starts = [0, *(spans[at][1] for at in sorted(used))]
    ends = [*(spans[at - 1][1] if at else 0 for at in sorted(used)), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _is_a_slip(gap: str) -> bool:
    """Another seat is no name. Nor is half of one, or a total, that no mark sets off."""
    parts = re.findall(r"\w+", gap)[:9]
    has_mat = any(len(each) > 4 and resembles(each, (*MATS,)) for each in parts)
    has_faction = any(map(spelt_out, parts))
    if re.match(r"\s*[-\u2013\u2014:(]", gap) or re.search(r"[-\u2013\u2014:(]\s*$", gap):
        return has_mat and any(word_for(each) in FACTIONS for each in parts)
    return has_mat or has_faction or "".join(parts).isdigit()


def _players(seats: Sequence[_Seat | None]) -> Players | None:
    pairs, names = [], []
    for faction, mat, name in filter(None, seats):
        level = MATS.get(phrases().get((mat, *parts_of(name)), "")) if parts_of(name) else None
        pairs.append((faction, level or mat))  # A level may follow in brackets, as "(hard)" does.
        names += [(faction, name)] if name and not level else []
    return Players((*pairs,), (*names,)) if seats and all(seats) else None


def parse_players(text: str, offset: int = 0) -> Players:
    if players := _players(_clean_seats(text)):
        return players
    with suppress(UnreadableRecord):
        return _bare(Words(text))
    loose = (_players([*map(seat_in, items)]) for items in _divisions(text))
    return next(filter(None, loose), None) or _bare(Words(text, offset))


def _assigned(item: str, playing: Sequence[Faction]) -> tuple[Faction, str] | None:
    """A colour or a leader counts only where a mark sets it off, since people are called so too."""
    found = [each for form in (_FACTION_FIRST, _FACTION_LAST) if (each := form.fullmatch(item))]
    for each in sorted(found, key=lambda each: not spelt_out(each["faction"])):
        faction = FACTIONS.get(word_for(each["faction"]))
        if faction and faction in playing and (each["mark"].strip() or spelt_out(each["faction"])):
            return faction, each["name"].strip()
    return None


def parse_names(text: str, playing: Sequence[Faction]) -> dict[Faction, str]:
    """The people of a `names:` header: each with a faction, or all in the order of the seats."""
    for items in (text.split(","), *_divisions(text)):
        names = [item.strip() for item in items]
        assigned = dict(filter(None, (_assigned(name, playing) for name in names)))
        if len(assigned) == len(names) == len(playing):
            return assigned
        if len(names) == len(playing) and not assigned and all(names):
            return dict(zip(playing, names, strict=True))
    names = [item.strip() for item in text.split(",")]
    some = dict(filter(None, (_assigned(name, playing) for name in names)))
    return some if len(some) == len(names) else {}
