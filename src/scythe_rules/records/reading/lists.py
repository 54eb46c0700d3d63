"""Seats and totals that are listed one to a line, gathered onto the line of their header."""

import re
from collections.abc import Sequence

from ...notation.entries import Setting
from ..syntax import Header, Players, Unread, Unreadable
from .frames import read_line
from .parse_lines import head_before_colon, numbers_a_seat, parse_line
from .people import NOBODY, People
from .seats import seat_in
from .tables import Text

#: A header with nothing after its colon but the number of players: `**Results:**`, `players: 2`.
_OPENS_A_LIST = re.compile(r"([^#]*:[\s*_\u200e]*)[1-7]?\s*(#.*)?")
_SAMPLES = {"players": "Nordic Industrial", "result": "Nordic 1"}
_LONGEST_LIST = 20


def is_a_first_seat(text: str) -> bool:
    """Such as `Player 1: Saxony Agricultural`, which needs no header above it."""
    return head_before_colon(text) == ("players", "1") and seat_in(text) is not None


def _kind(text: str) -> str | None:
    content = read_line(0, text, NOBODY).content
    return "players" if isinstance(content, Players) else getattr(content, "name", None)


def list_opened_by(text: str) -> tuple[str, str, str] | None:
    """The name of the header, the line as far as its colon, and its comment."""
    opening = _OPENS_A_LIST.fullmatch(text[:400])
    for name, sample in _SAMPLES.items():
        if opening and _kind(f"{opening[1]} {sample}") == name:
            return name, opening[1].rstrip(), opening[2] or ""
    return None


def _is_an_item(text: str, whole: str, people: People) -> bool:
    """It must read as the end of the whole list, and mean nothing by itself."""
    alone = parse_line(0, text, people).content
    is_a_seat = isinstance(alone, Header) and numbers_a_seat(alone.name)
    is_read = isinstance(parse_line(0, whole, people).content, Players | Setting)
    return is_read and (is_a_seat or isinstance(alone, Unread | Unreadable))


def gathered(lines: Sequence[Text], start: int, people: People, *, heads: bool) -> tuple[str, int]:
    """The line at `start` with the items of any list that it opens, and the index after them."""
    text, end = lines[start][1], start + 1
    is_a_seat = heads and is_a_first_seat(text)
    if not (opening := ("players", "players:", "") if is_a_seat else list_opened_by(text)):
        return text, end
    (name, header, comments), items = opening, ""
    for index in range(start + (not is_a_seat), min(len(lines), start + _LONGEST_LIST)):
        item, *comment = re.split(r"\s(?=#)", lines[index][1], maxsplit=1)
        more = f"{items}; {item.strip().rstrip(',;')}".removeprefix("; ")
        if _is_an_item(item, f"{name}: {more}", people):
            items, comments, end = more, "  ".join([comments, *comment]), index + 1
        elif lines[index][1].strip():
            break
    return f"{header} {items}  {comments.strip()}".rstrip() if items else text, end
