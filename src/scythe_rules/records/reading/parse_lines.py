"""Parsing one line: its list markers and round number, then whether it is a turn or a header."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache, lru_cache

from ...components.names import Faction
from ...errors import Reason
from ...notation import limits
from ...notation.faults import UnreadableRecord
from ...notation.forms import parse_clauses
from ...notation.turns import ACTIONS
from ...notation.vocabulary import fold, misspelt, phrases, quoted, resembles, spellings, tidy
from ...notation.words import FACTIONS, FIRST_FACTIONS, LEVELS, MATS, Words, scan
from ..syntax import Content, Header, Line, Turn, Unreadable
from .content import looks_like_actions
from .headers import SETTINGS, forms_of, parse_setting
from .parse_facts import is_board_fact, parse_facts
from .seats import parse_players

_FACT_LINES = ("position", "check", "deal", "correct")
#: The names that are never those of free headers.
KEYWORDS = ("players", *(word for word in SETTINGS if SETTINGS[word].reserved), *_FACT_LINES)
CLEAN_TURN = re.compile(r"([0-9]{1,9})\. ([A-Z][a-z]+):")
CLEAN_LINE = re.compile(CLEAN_TURN.pattern + "[A-Za-z0-9 ,;()=+?-]*")
_FACTIONS = {faction.title(): faction for faction in Faction.every()}
_BEGINS_A_TURN = (*ACTIONS, "cards")
_DECORATION = re.compile(r"[\s\-=~+|:.>,;]*")
_FENCE = re.compile(r"\s*(```|~~~)[\w -]*")


@cache
def _marker() -> re.Pattern[str]:
    """Bullets, and a round number in any of its forms: `3.`, `3)`, `Turn 3:`, `T3`."""
    number = rf"\(?(?:(?:{spellings('round')}) *)?([0-9]+)(?![0-9/]|:[0-9][0-9])[\s.):,>-]*"
    return re.compile(rf"[\s>+-]*(?:{number}){{0,2}}")


@lru_cache(maxsize=256)
def head_of(head: str) -> tuple[str, ...]:
    # A name in brackets, as in "Nordic (Alice):", is for the reader.
    words = scan(re.sub(r"\([^()]*\)", " ", tidy(head)).replace("(", " "))
    return tuple([word for word, _ in words if word not in ("-", ".")])


def head_before_colon(body: str) -> tuple[str, ...]:
    _, start, colon = split(body)
    return head_of(body[start:colon]) if colon >= 0 else ()


def is_note(name: str) -> bool:
    """Whether a header's text is free, whatever it says."""
    return head_of(name) in (("(note)",), ("draws",))


def split(body: str) -> tuple[str, int, int]:
    """The round number, where the line proper starts, and where its first colon is (or -1)."""
    folded = fold(body)
    marker = _marker().match(folded)
    assert marker
    return marker[1] or "", marker.end(), folded.find(":", marker.end())


@cache
def _like_players() -> re.Pattern[str]:
    ways = (phrase[0] for phrase, word in phrases().items() if word == "players")
    return re.compile("|".join(sorted({part for each in ways for part in (each[:3], each[-4:])})))


def may_begin_game(source: str) -> bool:
    """A quick first test, since every line of a file is asked."""
    if CLEAN_TURN.match(source):
        return False
    start = source.lstrip()[:120]
    folded = start.lower() if start.isascii() else fold(tidy(start))
    return _like_players().search(folded) is not None


def begins_game(source: str) -> bool:
    """Whether a line is meant as a `players:` header, so that a slip spares the game above."""
    if not may_begin_game(source):
        return False
    body = tidy(source).lstrip()[:200].partition("#")[0]
    _, start, colon = split(body)
    if colon >= 0 and head_of(body[start:colon]) == ("players",):
        return True
    first, _, rest = body[start:].replace(":", " ", 1).strip().partition(" ")
    return not MATS.keys().isdisjoint(head_of(rest)) and resembles(first, ("players",))


def parse_line(number: int, source: str) -> Line:
    if len(source) > limits.LINE_LENGTH:
        reason = Reason("read/line-length", most=limits.LINE_LENGTH)
        return Line(Unreadable(reason, turn=True), "", number, source[:80])
    written, mark, comment = source.partition("#")
    body = tidy(written)
    content: Content
    try:
        content = parse_body(body)
    except UnreadableRecord as fault:
        content = Unreadable(fault.reason, fault.span, _may_be_a_turn(body))
    if type(content) is not Header:
        return Line(content, (mark + comment).rstrip(), number, body + mark + comment)
    # A free header is written back unchanged, with the space before its comment.
    gap = written[len(written.rstrip()) :]
    text = _header_text(written) if written != body else content.text
    return Line(Header(content.name, text), (gap + mark + comment).rstrip(), number, source)


def parse_clean_line(number: int, source: str) -> Line | None:
    """The short way for a line that fits `CLEAN_LINE`. None if it is at fault."""
    head = source[: source.index(":")]
    label, faction = head.split(". ")
    try:
        return Line(_turn(label, _FACTIONS[faction], source, len(head) + 1), "", number, source)
    except (KeyError, UnreadableRecord):
        return None


def _turn(label: str, faction: Faction | None, body: str, start: int) -> Turn:
    if body[start:].strip() == "?":
        return Turn(label, faction, ())
    clauses, spans = parse_clauses(body[start:], start)
    if not clauses:
        raise UnreadableRecord(Reason("read/empty-turn"))
    return Turn(label, faction, clauses, spans)


def parse_body(body: str) -> Content:
    if (clean := CLEAN_TURN.match(body)) and clean[2] in _FACTIONS:
        return _turn(clean[1], _FACTIONS[clean[2]], body, clean.end())
    if _DECORATION.fullmatch(fold(body)) or _FENCE.fullmatch(body):
        return None
    label, start, colon = split(body)
    if colon >= 0:
        head = head_of(body[start:colon])
        if len(head) == 1 and head[0] in FACTIONS:
            return _turn(label, FACTIONS[head[0]], body, colon + 1)
        if len(head) == 1 and head[0] in LEVELS and _reads_as_turn(body[colon + 1 :]):
            return _turn(label, None, body, colon + 1)
        if head and head[0] in KEYWORDS and (known := _keyword_line(head, body, start, colon)):
            return known
        if head and head[0] in SETTINGS and (known := _further_setting(head, body, colon)):
            return known
        if not head or head[0] not in ACTIONS or not _reads_as_turn(body[start:]):
            return _header(label, body, start, colon)
    words = Words(body[start:], start)
    if not words.words:
        return None  # "Round 3", as a heading
    if words.word in FACTIONS and words.ahead(1 + (words.ahead() in ("-", ","))) in _BEGINS_A_TURN:
        return _turn(label, FACTIONS[words.word], body, start + words.spans[0][1])
    if words.word in KEYWORDS and words.word not in ACTIONS:
        raise UnreadableRecord(Reason("read/colon"))
    return _turn(label, None, body, start)


def _keyword_line(head: tuple[str, ...], body: str, start: int, colon: int) -> Content:
    words = Words(body[colon + 1 :], colon + 1)
    if head == ("players",):
        return parse_players(words)
    if head[0] in SETTINGS and head[1:] in ((), ("cards",), ("players",)):
        return parse_setting(SETTINGS[head[0]], head, words)
    if head[0] not in _FACT_LINES:
        return None
    subject = Words(body[start:colon], start)
    subject.advance()
    subject.skip_joiners()
    if not subject.word:
        # Whose facts these are is settled with the whole game, which must then have one player.
        return parse_facts(
            head[0], None, words, about_a_player=head[0] == "deal" or not is_board_fact(words)
        )
    on_board = head[0] != "deal" and subject.accept("board")
    faction = None if on_board else subject.one_of(FACTIONS, "subject")
    subject.finish()
    return parse_facts(head[0], faction, words, about_a_player=not on_board)


def _further_setting(head: tuple[str, ...], body: str, colon: int) -> Content:
    """A header whose name is not reserved, if its text can be read."""
    form = SETTINGS[head[0]]
    if not form.reserved and form in forms_of(head):
        with suppress(UnreadableRecord):
            return parse_setting(form, head, Words(body[colon + 1 :], colon + 1))
    return None


def _reads_as_turn(text: str) -> bool:
    try:
        return bool(parse_clauses(text)[0])
    except UnreadableRecord:
        return False


def _header_text(body: str) -> str:
    colon = split(body)[2]
    text = body[colon + 1 :].strip()
    return text.removeprefix("**").strip() if body[:colon].count("*") % 4 > 1 else text  # **date:**


def _header(label: str, body: str, start: int, colon: int) -> Header:
    """A free header, unless it could be a slip for something that matters."""
    name, text = body[start:colon].strip(" \t*_`"), _header_text(body)
    head = head_of(name)
    if head not in (("(note)",), ("(occasion)",)) or label:
        span = (start, max(colon, start + 1))
        first, *others = name.split() or [""]
        about_somebody = len(head) == len(others) + 1 == 2 and head[1] in (*FIRST_FACTIONS, "board")
        meant = (*FIRST_FACTIONS, *KEYWORDS) if not others else _FACT_LINES * about_somebody
        if meant and resembles(first, meant):
            raise UnreadableRecord(misspelt(first, meant), span=span)
        if head and head[0] in KEYWORDS and not {*head}.isdisjoint(FIRST_FACTIONS):
            raise UnreadableRecord(Reason("read/colon"), span=span)
        if label or not name or about_somebody or looks_like_actions(text):
            raise UnreadableRecord(Reason("read/not-a-faction", word=quoted(name)), span=span)
    return Header(name, text)


def _may_be_a_turn(body: str) -> bool:
    _, start, colon = split(body)
    head = head_of(body[start:colon] if colon >= 0 else body[start : start + 40])
    if not head or head[0] in (*FACTIONS, *ACTIONS):
        return not (colon >= 0 and head[:1] == ("factory",))
    return not (head[0] in KEYWORDS or resembles(head[0], KEYWORDS))
