"""Accounting for a line that is not notation as it stands.

It is read from behind its label if that can be done. If not, it is a fault when it has game
content, and otherwise it is passed over, and marked so.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache

import attrs

from ...components.names import Faction
from ...errors import Reason
from ...notation.faults import UnreadableRecord
from ...notation.vocabulary import fold, spellings, tidy
from ...notation.words import FACTIONS, FIRST_FACTIONS, Words, scan
from ..syntax import Content, Facts, Header, Line, Players, Setting, Turn, Unreadable
from .content import WHEN, holds_play, looks_like_actions, shape
from .headers import SETTINGS, form_of, forms_of, is_like, near_miss, parse_setting
from .parse_lines import (
    KEYWORDS,
    begins_game,
    head_before_colon,
    head_of,
    is_note,
    parse_body,
    parse_line,
    split,
)
from .seats import LEADERS

#: The faction of each person who is named, by their name.
People = Mapping[str, Faction]

_JUDGED = (Facts, Setting, Players)
_LONGEST_LABEL = 160
_HEADS = frozenset({*FACTIONS, *KEYWORDS, *SETTINGS, "(result)", "(heading)", "score"})
_STAMP = re.compile(rf".{{0,60}}?{WHEN}(?:\W+(?:\w{{1,2}}\W+)?{WHEN})?[^\w(@~+]*")
_SPEAKER = re.compile(r"[\s>*-]*(?![\s>*-])(?:[0-9]{1,9}[.)] ?)?(<?([^:<>]{1,60})(?::|>(?= )))")
_TAGS = "quote|q|b|i|u|code|c|tt|pre|list|li|\\*|size|color|font|spoiler|o|indent|center"
_TAG = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\]]{0, 99})?\]", re.IGNORECASE)
#: The `#` of "Jo#1234" or "Post #3" starts no comment in a label.
_COMMENT = re.compile("#(?![0-9])")
#: Headers such as `venue`. They need no mention, and may speak of moving or of a mill.
_OCCASION = ("(occasion)",)


@cache
def _edit_mark() -> re.Pattern[str]:
    return re.compile(rf"[<(][^<>()]*\b(?:{spellings('(edited)')})[>)]\s*$")


@cache
def _round_at_end() -> re.Pattern[str]:
    named = rf"\b(?:{spellings('round')}) *[0-9]+\W*"
    return re.compile(rf"(?:{named}|(?<![\w:/.#])[0-9]+[.)] *|(?<=[:\]] )[0-9]+ )$")


def _blank(text: str, start: int, end: int) -> str:
    """Spaces in the place of a part, so that the rest stays where it is in the line."""
    return text[:start] + " " * (end - start) + text[end:]


@attrs.frozen
class _Message:
    """A line taken apart as a chat or a forum shows it."""

    #: The line with all but the message itself blanked, and what was blanked.
    text: str
    frame: str
    comment: str
    is_posted: bool
    speaker: Faction | None


def _message(source: str, people: People) -> _Message:
    written = _COMMENT.split(source)[0]
    text = tidy(written)
    tags = [*_TAG.finditer(text)]
    for tag in tags:
        text = _blank(text, *tag.span())
    comment = source[len(written) :]
    if edited := _edit_mark().search(fold(text)):
        text, comment = text[: edited.start()], f"# {text[edited.start() :].strip()}  {comment}"
    stamp = _STAMP.match(text)
    start = stamp.end() if stamp and not holds_play(stamp[0]) else 0
    authors = [tag[0] for tag in tags if tag[0][1] in "qQ" and re.search("[= ]", tag[0])]
    frame, speaker = "".join([*authors, text[:start]]), None
    text = _blank(text, 0, start)
    if said := _SPEAKER.match(text):
        name = fold(said[2]).strip()
        speaker = next((people[each] for each in people if fold(each) == name), None)
        if speaker or (start and _may_be_a_person(name)):
            frame, text = frame + said[1], _blank(text, *said.span(1))
    return _Message(text, frame.strip(), comment, bool(tags or stamp), speaker)


def _may_be_a_person(name: str) -> bool:
    head = head_of(name)
    if name in LEADERS:
        return True
    is_a_head = re.fullmatch(r"[rN,)-]*(?:F(?:\(.*)?|KF?)?", shape(name)) or form_of(head)
    return not (is_a_head or head in (("players",), ("(note)",)) or holds_play(name))


def _cuts(text: str) -> Iterator[int]:
    """Where notation may begin after a label: at a faction or a header's name, before a colon."""
    found = [start for word, (start, _) in scan(text[:_LONGEST_LABEL]) if word in _HEADS]
    for start in found[:6]:
        label = fold(text[:start])
        numbered = _round_at_end().search(label)
        if numbered or (":" in text[start:] and not re.search("[a-z] *$", label)):
            yield numbered.start() if numbered else start


def _read(text: str, people: People) -> tuple[Content, str]:
    """Notation, or a header under another heading. With it, any names that it has no place for."""
    head, colon = head_before_colon(text), split(text)[2]
    values, faults = text[colon + 1 :], []
    for form in forms_of(head):
        try:
            return parse_setting(form, head, Words(values, colon + 1)), ""
        except UnreadableRecord as fault:
            faults += [fault] * (form is form_of(head) or is_like(form, values))
        plain, names = _without_people(values, people)
        # Beside a total, a name may be anybody's. Elsewhere it may be a slip.
        if names and (form.name == "result" or {*names} <= people.keys()):
            try:
                return parse_setting(form, head, Words(plain, colon + 1)), ", ".join(names)
            except UnreadableRecord as fault:
                faults[-1:] = [fault] * bool(faults)
    if faults:
        raise faults[-1]
    if reason := near_miss(head, values):
        raise UnreadableRecord(reason)
    return parse_body(text), ""


def _without_people(text: str, people: People) -> tuple[str, list[str]]:
    """Totals by faction alone, from those such as `Jo (Saxony) 25` or `Kim 11`."""
    names = []

    def replace(word: re.Match[str]) -> str:
        if word[0] not in people and shape(word[0]) != "!":
            return word[0]
        names.append(word[0])
        return people.get(word[0], " " * len(word[0]))

    known = "".join(f"{re.escape(name)}|" for name in people)
    return re.sub(rf"(?<![^\W\d])(?:{known}[^\W\d_]+)(?![^\W\d])", replace, text), names


def _behind_a_label(line: Line, message: _Message, people: People) -> Line | Unreadable | None:
    """The line as it reads without its label, or why it does not."""
    slip = None
    for cut in (0, *_cuts(message.text)):
        label = message.text[:cut].strip()
        name, _, said = label.partition(":")
        if cut and (is_note(name) or holds_play(label) or (said and _names_a_head(label))):
            break
        text, mark, comment = _blank(message.text, 0, cut).partition("#")
        try:
            content, names = _read(text, people)
        except UnreadableRecord as fault:
            if _names_a_head(text):
                is_a_turn = not _is_a_setting(text)
                slip = Unreadable(fault.reason, fault.span, turn=is_a_turn)
            continue
        if isinstance(content, Turn) and content.faction is None:
            content = attrs.evolve(content, faction=message.speaker)
        if content is not None and not isinstance(content, Header):
            kept = " ".join(filter(None, (message.frame, label, names)))
            comment = f"{kept and f'# {kept}  '}{mark}{comment}{message.comment}".strip()
            labelled = bool(label) or not message.is_posted
            return Line(content, comment, line.number, tidy(line.source), labelled=labelled)
    return slip


def _names_a_head(text: str) -> bool:
    head = head_before_colon(text)
    if len(head) == 1 and head[0] in FACTIONS:
        return True
    return _is_a_setting(text) or (0 < len(head) < 3 and head[0] in KEYWORDS)


def _is_a_setting(text: str) -> bool:
    """Whether a line is meant as a header that the rules read."""
    head, values = head_before_colon(text), text[split(text)[2] + 1 :]
    is_near = near_miss(head, values) or any(is_like(form, values) for form in forms_of(head))
    return bool(is_near or form_of(head))


def is_declared(line: Line) -> bool:
    """Whether a line begins as only notation does, so that it could never be a header or title."""
    body = tidy(line.source.partition("#")[0])
    label, start, colon = split(body)
    if colon < 0:
        return begins_game(body)
    head, name = head_of(body[start:colon]), re.sub(r"\(.*", "", fold(body[start:colon]))
    if len(head) == 1 and head[0] in FACTIONS:
        return len(name.split()) == 1 and bool(label or head[0] in FIRST_FACTIONS)
    slip = isinstance(line.content, Unreadable) and line.content.reason.key == "read/misspelt"
    return (0 < len(head) < 3 and head[0] in KEYWORDS) or (slip and len(name.split()) == 1)


def read_line(number: int, source: str, people: People) -> Line:
    return account_for(parse_line(number, source), people)


def is_accounted_for(line: Line) -> bool:
    content = line.content
    if content is None:
        return not line.source.partition("#")[0].strip()
    return is_note(content.name) if type(content) is Header else type(content) in _JUDGED


def account_for(line: Line, people: People) -> Line:
    """What comes of a line, once nothing in it may go unnoticed.

    One that cannot be read and has no game content comes back marked as `prose`.
    """
    content = line.content
    if isinstance(content, Turn):
        return _with_its_aside(line)
    if is_accounted_for(line):
        return line
    message = _message(line.source, people)
    found = _behind_a_label(line, message, people)
    if isinstance(found, Line):
        return found
    if isinstance(content, Unreadable) and is_declared(line):
        return line
    head, text = head_before_colon(message.text), message.text.replace("#", " ")
    if found and not found.turn and not getattr(form_of(head), "reserved", False):
        return _suspect(line, found)
    unframed = holds_play(text, people, surely=head == _OCCASION)
    framed = message.frame and holds_play(f"{message.frame.rstrip(':>')} {text}", surely=True)
    if head != ("(note)",) and (unframed or framed or (found and isinstance(content, Unreadable))):
        return _suspect(line, found)
    if isinstance(content, Header):
        return attrs.evolve(line, ignored=() if head == _OCCASION else (line.number,))
    if isinstance(content, Unreadable) and not message.is_posted:
        return attrs.evolve(line, content=attrs.evolve(content, prose=True))
    is_a_heading = content is None and not re.search(r"\d\D+\d", text)
    return line if is_a_heading else as_remark(line)


def _with_its_aside(line: Line) -> Line:
    """A turn, with what stands in brackets beside its faction kept as a comment."""
    body = line.source.partition("#")[0]
    _, start, colon = split(body)
    aside = re.search(r"[(\[].*[)\]]", body[start : max(colon, 0)])
    if aside is None or getattr(line.content, "faction", None) is None:
        return line
    if holds_play(aside[0][1:-1]):
        return _suspect(line, None)
    return attrs.evolve(line, comment=f"# {aside[0]}  {line.comment}".rstrip())


def is_posted(source: str) -> bool:
    """Whether a line has the time, the tags or the "Jo wrote:" of a chat or a forum."""
    head = head_before_colon(source)
    is_marked = "(wrote)" in head or _TAG.search(source) or _STAMP.match(source)
    return bool(is_marked) and head not in (("(note)",), _OCCASION)


def _suspect(line: Line, slip: Unreadable | None) -> Line:
    content, body = line.content, tidy(line.source.partition("#")[0])
    _, start, colon = split(body)
    if isinstance(content, Unreadable) and colon < 0 and looks_like_actions(body[start:]):
        return line  # A slip in a turn of a game of one.
    if slip is None and isinstance(content, Unreadable) and content.reason.key != "read/word":
        slip = attrs.evolve(content, turn=True)
    doubt = slip or Unreadable(Reason("read/play"), turn=True)
    return attrs.evolve(line, content=content if isinstance(content, Header) else None, doubt=doubt)


def as_remark(line: Line) -> Line:
    """A title or small talk, as a comment that is reported."""
    return Line(None, f"# {line.source.strip()}", line.number, line.source, ignored=(line.number,))


def heads_a_game_behind_a_label(source: str) -> bool:
    if not source.partition("#")[0].strip():
        return False
    text = _message(source[: 4 * _LONGEST_LABEL], {}).text
    for cut in (0, *_cuts(text)):
        if head_before_colon(text[cut:]) == ("players",):
            seats = "M" in shape(text[cut:]) or text.rstrip(" *").endswith(":")
            return seats and not is_note(text[:cut].partition(":")[0])
    return False
