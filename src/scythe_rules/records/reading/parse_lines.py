"""Parsing one line: its list markers and round number, then whether it is a turn or a header."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from ...components.names import Faction
from ...errors import Reason
from ...languages import codes, language
from .. import limits
from ..faults import UnreadableRecord
from ..syntax import Content, Header, Line, Turn, Unreadable
from .parse_clauses import CLAUSES, parse_clauses
from .parse_facts import SETTINGS, is_board_fact, parse_facts, parse_players, parse_setting
from .vocabulary import fold, misspelt, nearest, phrases, quoted
from .words import FACTIONS, MATS, Words

_FACT_LINES = ("position", "check", "deal")
_KEYWORDS = ("players", *SETTINGS, *_FACT_LINES)
_CLEAN_TURN = re.compile(r"([0-9]{1,9})\. ([A-Z][a-z]+):")
_FACTIONS = {faction.title(): faction for faction in Faction}
_DECORATION = re.compile(r"[\s\-=~+|:.>,;]*")
_FENCE = re.compile(r"\s*(```|~~~)[\w -]*")


@cache
def _marker() -> re.Pattern[str]:
    """Bullets, and a round number in any of its forms: `3.`, `3)`, `Turn 3:`, `T3`."""
    words = {fold(w) for code in codes() for w in language(code).words.get("round", ())}
    names = "|".join(sorted({"round", *words}, key=lambda word: (-len(word), word)))
    return re.compile(rf"[\s>+-]*(?:\(?(?:(?:{names}) *)?([0-9]+)(?![0-9/])[\s.):,>-]*){{0,2}}")


@lru_cache(maxsize=256)
def _head_words(head: str) -> tuple[str, ...]:
    # A name in brackets, as in "Nordic (Alice):", is for the reader.
    words = Words(re.sub(r"\([^()]*\)", " ", head).replace("(", " ")).words
    return tuple(word for word in words if word not in ("-", "."))


def _split(body: str) -> tuple[str, int, int]:
    """The round number, where the line proper starts, and where its first colon is (or -1)."""
    folded = fold(body)
    marker = _marker().match(folded)
    assert marker
    return marker[1] or "", marker.end(), folded.find(":", marker.end())


@cache
def _like_players() -> re.Pattern[str]:
    spellings = (phrase[0] for phrase, word in phrases().items() if word == "players")
    return re.compile(
        "|".join(sorted({part for each in spellings for part in (each[:3], each[-4:])}))
    )


def may_begin_game(source: str) -> bool:
    """A quick first test, since every line of a file is asked."""
    start = source[:60]
    return _like_players().search(start.lower() if start.isascii() else fold(start)) is not None


def begins_game(source: str) -> bool:
    """Whether a line is meant as a `players:` header, so that a slip spares the game above."""
    if _CLEAN_TURN.match(source) or not may_begin_game(source.lstrip()):
        return False
    body = source.lstrip()[:200].partition("#")[0]
    _, start, colon = _split(body)
    if colon >= 0 and _head_words(body[start:colon]) == ("players",):
        return True
    first, _, rest = body[start:].replace(":", " ", 1).strip().partition(" ")
    return not MATS.keys().isdisjoint(_head_words(rest)) and _resembles(first, ("players",))


def parse_line(number: int, source: str) -> Line:
    if len(source) > limits.LINE_LENGTH:
        reason = Reason("read/line-length", most=limits.LINE_LENGTH)
        return Line(Unreadable(reason, turn=True), "", number, source[:80])
    body, mark, comment = source.partition("#")
    content: Content
    try:
        content = _content(body)
    except UnreadableRecord as fault:
        content = Unreadable(fault.reason, fault.span, _may_be_a_turn(body))
    # A free header is written back unchanged, with the space before its comment.
    gap = body[len(body.rstrip()) :] if type(content) is Header else ""
    return Line(content, (gap + mark + comment).rstrip(), number, source)


def _turn(label: str, faction: Faction | None, body: str, start: int) -> Turn:
    clauses, spans = parse_clauses(body[start:], start)
    if not clauses:
        raise UnreadableRecord(Reason("read/empty-turn"))
    return Turn(label, faction, clauses, spans)


def _content(body: str) -> Content:
    if (clean := _CLEAN_TURN.match(body)) and clean[2] in _FACTIONS:
        return _turn(clean[1], _FACTIONS[clean[2]], body, clean.end())
    if _DECORATION.fullmatch(fold(body)) or _FENCE.fullmatch(body):
        return None
    label, start, colon = _split(body)
    if colon >= 0:
        head = _head_words(body[start:colon])
        if len(head) == 1 and head[0] in FACTIONS:
            return _turn(label, FACTIONS[head[0]], body, colon + 1)
        if head and head[0] in _KEYWORDS and (known := _keyword_line(head, body, start, colon)):
            return known
        if not head or head[0] not in CLAUSES or not _reads_as_turn(body[start:]):
            return _header(label, body, start, colon)
    words = Words(body[start:], start)
    if not words.words:
        return None  # "Round 3", as a heading
    if words.word in FACTIONS and words.ahead(1 + (words.ahead() in ("-", ","))) in CLAUSES:
        return _turn(label, FACTIONS[words.word], body, start + words.spans[0][1])
    if words.word in _KEYWORDS and words.word not in CLAUSES:
        raise UnreadableRecord(Reason("read/colon"))
    return _turn(label, None, body, start)


def _keyword_line(head: tuple[str, ...], body: str, start: int, colon: int) -> Content:
    words = Words(body[colon + 1 :], colon + 1)
    if head == ("players",):
        return parse_players(words)
    if head[0] in SETTINGS and head[1:] in ((), ("cards",), ("players",)):
        return parse_setting(head[0], words)
    if head[0] not in _FACT_LINES:
        return None
    subject = Words(body[start:colon], start)
    subject.advance()
    subject.skip_joiners()
    if not subject.word:
        # Whose facts these are is settled with the whole game, which must then have one player.
        return parse_facts(
            head[0], None, words, about_a_player=head[0] == "deal" or not is_board_fact(words.word)
        )
    on_board = head[0] != "deal" and subject.accept("board")
    faction = None if on_board else subject.one_of(FACTIONS, "subject")
    subject.finish()
    return parse_facts(head[0], faction, words, about_a_player=not on_board)


def _reads_as_turn(text: str) -> bool:
    try:
        return bool(parse_clauses(text)[0])
    except UnreadableRecord:
        return False


@lru_cache(maxsize=256)
def _resembles(written: str, words: tuple[str, ...]) -> bool:
    return len(written) > 3 and nearest(written, words, cutoff=0.8) is not None


def _header(label: str, body: str, start: int, colon: int) -> Header:
    """A free header, unless it could be a slip for something that matters."""
    name, text = body[start:colon].strip(" \t*_`"), body[colon + 1 :].strip()
    if body[start:colon].count("*") % 4 == 2 or body[:start].count("*") > 1:
        text = text.removeprefix("**").strip()  # "**date:** today"
    head = _head_words(name)
    if head != ("(note)",) or label:
        span = (start, max(colon, start + 1))
        first, *others = name.split() or [""]
        about_somebody = len(head) == 2 and head[1] in (*FACTIONS, "board")
        meant = (*FACTIONS, *_KEYWORDS) if not others else _FACT_LINES * about_somebody
        if meant and _resembles(first, meant):
            raise UnreadableRecord(misspelt(first, meant), span=span)
        if head and head[0] in _KEYWORDS and not FACTIONS.keys().isdisjoint(head):
            raise UnreadableRecord(Reason("read/colon"), span=span)
        if label or not name or about_somebody or _looks_like_actions(text):
            raise UnreadableRecord(Reason("read/not-a-faction", word=quoted(name)), span=span)
    return Header(name, text)


def _looks_like_actions(text: str) -> bool:
    """Whether a text is a turn, or would be but for one misspelt word."""
    try:
        words = Words(text)
    except UnreadableRecord:
        return False
    if not words.words or not (words.word in CLAUSES or _resembles(words.written(), (*CLAUSES,))):
        return False
    if any(word.startswith("(") and len(word) > 1 for word in words.words):
        return False  # Words such as "opening" are known only as the names of headers.
    unknown = [
        text[start:end]
        for word, (start, end) in zip(words.words, words.spans, strict=True)
        if word.startswith("!")
    ]
    return not unknown or (len(unknown) == 1 and _resembles(unknown[0], ()))


def _may_be_a_turn(body: str) -> bool:
    _, start, colon = _split(body)
    head = _head_words(body[start:colon] if colon >= 0 else body[start : start + 40])
    if not head or head[0] in (*FACTIONS, *CLAUSES):
        return not (colon >= 0 and head[:1] == ("factory",))
    return not (head[0] in _KEYWORDS or _resembles(head[0], _KEYWORDS))


def is_prose(line: Line) -> bool:
    """Whether a line that cannot be read is plainly no attempt at the notation, like a title."""
    if not isinstance(line.content, Unreadable) or line.content.reason.key == "read/line-length":
        return False
    body = line.source.partition("#")[0]
    label, start, colon = _split(body)
    if _looks_like_actions(body[start:]):
        return False
    if colon >= 0:
        head = _head_words(body[start:colon])
        named = any(word in (*FACTIONS, *_KEYWORDS) for word in head) and len(head) <= 2
        slip = line.content.reason.key == "read/misspelt"
        return not (named or slip or _looks_like_actions(body[colon + 1 :]))
    first, _, rest = body[start:].strip().partition(" ")
    head, others = _head_words(first), _head_words(rest[:80])
    if head and head[0] in _KEYWORDS and head[0] not in CLAUSES:
        return not (others and others[0] in (*FACTIONS, *MATS))
    by_faction = bool(head) and (head[0] in FACTIONS or _resembles(first, (*FACTIONS,)))
    numbered_action = label and head and head[0] in CLAUSES
    return not (numbered_action or (by_faction and _looks_like_actions(rest)))
