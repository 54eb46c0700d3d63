"""Reading notation from behind a chat's frame or a label. What does not parse there is unread."""

import re
from collections.abc import Iterator
from functools import cache

import attrs

from ...notation import limits
from ...notation.entries import Setting
from ...notation.turns import ACTIONS
from ...notation.vocabulary import fold, spellings, tidy
from ...notation.words import FACTIONS, scan
from ..syntax import Facts, Header, Line, Players, Turn, Unread, Unreadable
from .parse_lines import FORFEIT, NAMES, begins_an_action, head_of, parse_line, split
from .people import People
from .seats import spelt_out, word_for

#: A date or a time: `25/12/2026`, `2026-12-25T20:31:05Z`, `25-Dec-26`, `8:31 PM`, `20h31`.
WHEN = (
    r"(?<![\w:])(?:\d{1,4}[/.-] ?(?:\d{1,2}|\w{3})[/.-] ?\d{2,4}"
    r"(?:\W{1,2}\d\d\.\d\d(?:\.\d\d)?|T[\d:.]+Z?)?"
    r"|\d{1,2}(?::\d\d(?::\d\d)?|h\d\d)(?:\s?[aApP]\.?\s?[mM]\b\.?)?)(?!\d)"
)
_TIME = rf"{WHEN}(?:\W{{1,3}}(?:\w{{1,2}} )?{WHEN})?(?:[\])]|\s*[-,|])?\s*"
#: The time before the sender, as in WhatsApp: `[25/12/2026, 20:31:05] `.
_STAMP = re.compile(rf"\W*{_TIME}")
#: The sender before the time, as in Discord or Slack: `Jo — Today at 8:31 PM`, `Jo  [8:31 PM]`.
_SIGNED = re.compile(rf"(?P<who>.{{1,40}}?)(?:\s[\u2014\u2013]\s[^\d:]{{0,20}}|,?\s+\[){_TIME}")
#: After a stamp: `Jo: ` or `<Jo> `.
_SENDER = re.compile(r"\s*(?:<([^<>]+)>|([^:]{1,60}):)")
#: A forum's tag: `[b]`, `[/quote]`, `[quote="Jo"]`, `[color=red]`.
_TAG = re.compile(
    r"\[/?(?:(?:quote|q)(?:(?: \w+)?=(?P<author>[^\]]{0,99}))?"
    r"|(?:[biuoc*]|code|tt|pre|list|li|size|color|font|spoiler|indent|center)"
    r"(?:=[^\]\s]{0,30})?)\]",
    re.IGNORECASE,
)
#: The `#` of "Jo#1234" or "Post #3" starts no comment in a frame.
_COMMENT = re.compile("#(?![0-9])")
_LABEL_WORDS, _SENDER_WORDS = 5, 3
_NOTATION = (Turn, Facts, Setting, Players)


@cache
def _wrote() -> re.Pattern[str]:
    """Above a quotation: `Jo wrote:`, or `On Fri, 25 Dec 2026 at 20:31, Jo wrote:`."""
    return re.compile(rf"(?:[^:]*{WHEN}\W*)?(?P<who>[^:]+?) (?:a )?(?:{spellings('(wrote)')}) ?:")


@cache
def _edited() -> re.Pattern[str]:
    """After a message: `(edited)`, or `<This message was edited>`."""
    return re.compile(rf"[<(](?:{spellings('(edited)')})[>)]\s*$")


def _blank(text: str, start: int, end: int) -> str:
    """Spaces in the place of a part, so that the rest stays where it is in the line."""
    return text[:start] + " " * (end - start) + text[end:]


def _is_a_sender(name: str, people: People) -> bool:
    """With no message to show it, a sender is seated, or is a few words that mean nothing."""
    name = name if people.whose(name) else re.sub(r"#\d+$", "", name)
    known = [word for word, _ in scan(name) if word[0].isalpha()]
    is_short = len(name.split()) <= _SENDER_WORDS and not any(people.found_in(name))
    return bool(people.whose(name)) or (is_short and (not known or word_for(name) in FACTIONS))


def _messages(text: str, people: People, tagged: bool) -> Iterator[tuple[int, str]]:
    """Where a message may begin in a chat, each with its sender if there is one."""
    stamp = _STAMP.match(text)
    above = None if stamp else _wrote().match(fold(text)) or _SIGNED.match(text)
    start = frame.end() if (frame := above or stamp) else 0
    named = next(people.found_in(text[start:], heading=True), None)
    if above:
        yield start, text[slice(*above.span("who"))].strip()
    elif named and not text[start : start + named.start()].strip(" *_`>-"):
        yield text.index(":", start + named.end()) + 1, named[0]
    elif stamp and (sender := _SENDER.match(text, start)):
        name = (sender[1] or sender[2]).strip()
        unnumbered = name[split(name)[1] :]
        if people.whose(name) or not (spelt_out(unnumbered) or people.whose(unnumbered)):
            yield sender.end(), name
    if not above and (stamp or tagged):
        yield start, ""
    if not above and (stamp or people.whose(text.strip(" *"))):
        yield len(text), text[start:].strip(" *")


def _labels(text: str) -> Iterator[int]:
    """Where a label may end: a few words without an action, and then a mark or a round's number."""
    for gap in re.finditer(r"\W+", text[:100]):
        label = text[: gap.end()].strip()
        if len(re.findall(r"\w+", label)) > _LABEL_WORDS or ACTIONS & {*head_of(label)}:
            return
        if not label[-1:].isalpha() or re.match(r"\d+[.)] ", text[gap.end() :]):
            yield gap.end()
        if ":" in label:
            return


def _has_a_turn(text: str, people: People) -> bool | None:
    """Whether a faction or a person has an action, after a colon or in another cell.

    None if no colon follows one of them at all.
    """
    ends = [end for word, (_, end) in scan(text) if word in FACTIONS]
    ends += [each.end() for each in people.found_in(text)]
    rests = [text[end:].lstrip(" *_`)]") for end in ends]
    found = [begins_an_action(rest[1:]) for rest in rests if rest.startswith(":")]
    cells = re.split(r"[,;|\t]", text)[:20]
    if any(map(spelt_out, cells)) and any(map(begins_an_action, cells)):
        return True
    return any(found) if found else None


def _parsed(number: int, source: str, people: People) -> Line:
    """Only `note:` and its like may hold a turn. Under `venue:` or `names:` it is no remark."""
    line = parse_line(number, source, people)
    if not isinstance(header := line.content, Header):
        return line
    is_free = head_of(header.name) == ("(note)",) and fold(header.name) not in (*NAMES, FORFEIT)
    if not is_free and _has_a_turn(header.text, people):
        return attrs.evolve(line, content=Unread(header=header))
    return line


def read_line(number: int, source: str, people: People) -> Line:
    """A line with its kind. What stood around its notation becomes a comment."""
    line = _parsed(number, source, people)
    if isinstance(line.content, Unread | Unreadable) and len(source) <= limits.LINE_LENGTH:
        line = _unframed(line, people)
    if isinstance(line.content, Unread) and line.content.title != "never":
        has_a_turn = _has_a_turn(_COMMENT.split(tidy(source))[0], people)
        if has_a_turn is not None:
            unread = attrs.evolve(line.content, title="never" if has_a_turn else "touching")
            return attrs.evolve(line, content=unread)
    return line


def _unframed(line: Line, people: People) -> Line:
    text = whole = tidy(line.source)
    body = _COMMENT.split(whole)[0]
    tags = [*_TAG.finditer(body)]
    around = [each.span() for each in (*tags, *_edited().finditer(fold(body)))]
    for span in around:
        text = _blank(text, *span)
    author = next((x["author"] for x in tags if x["author"]), "").strip("\"' ")
    messages = dict(reversed([*_messages(text[: len(body)], people, bool(around))]))
    slips = []
    for cut in [*reversed(messages)] or _labels(text[: len(body)]):
        read, sender = _parsed(line.number, _blank(text, 0, cut), people), messages.get(cut)
        content, speaker = read.content, people.whose(sender or author)
        if isinstance(content, Turn) and content.faction is None:
            is_said = sender is not None and content.clauses
            content = attrs.evolve(content, faction=speaker) if is_said else None
        if sender is not None and not text[cut : len(body)].strip(" *"):
            if _is_a_sender(sender, people):  # Its messages are the lines below.
                return Line(None, f"# {whole.strip()}", line.number, whole, speaker=speaker)
        elif isinstance(content, _NOTATION) or (messages and isinstance(content, Header)):
            frame = " ".join([text[:cut].strip(), *(whole[slice(*x)] for x in around)]).strip()
            comment = f"{'  ' * isinstance(content, Header)}# {frame}  {read.comment.strip()}"
            return Line(content, comment.rstrip(), line.number, whole, labelled=not messages)
        elif isinstance(content, Unreadable) or (isinstance(content, Unread) and content.turn):
            slips.append(content)
    if slips and slips[0].reason and isinstance(own := line.content, Unread | Unreadable):
        slip = attrs.evolve(own, reason=slips[0].reason, span=slips[0].span)
        return attrs.evolve(line, content=slip)
    return line
