"""Seats and totals that are listed one to a line, gathered onto the line of their header."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ...components.names import Faction
from ...notation.vocabulary import tidy
from .content import shape
from .headers import form_of
from .parse_lines import head_before_colon, is_note, split
from .tables import Row, Text

#: A header with nothing after its colon but the number of players, or the first of several.
_MAY_OPEN = re.compile(r"[^#]*:[\s*_\d\u200e]*(?:#|$)|[^#:]{1,20}1[\s*]*:")
#: The shape of an item, by the list that it is in.
_SEAT = re.compile(r"(?!.*(?:[AVKRb]\W?:|:.?[AV]))(?=.*M)")
_TOTAL = re.compile(r"(?!.*(?:[AVKTb*]|R:)|r)(?=.*[F!]).*N[GR),]*$")
_LONGEST_ITEM = 200


def _opens(source: str) -> tuple[re.Pattern[str], str] | None:
    """What the items look like, if this line is the header of a list; and that header."""
    body = tidy(source.partition("#")[0])
    head, colon = head_before_colon(body), split(body)[2]
    if head == ("players", "1"):
        return _SEAT, f"players: {body[colon + 1 :].strip()};"
    header, _, rest = body.rpartition(":")
    # The header may be in a message of a chat, after its sender.
    head = head_before_colon(header.rpartition(":")[2] + ":")
    if re.search(r"[^\W\d_]", rest) or is_note(body.partition(":")[0]):
        return None
    if head == ("players",):
        return _SEAT, f"{header}:"
    is_result = (form := form_of(head)) and form.name == "result" and not re.search(r"\d", rest)
    return (_TOTAL, f"{header}:") if is_result else None


def _is_an_item(body: str, item: re.Pattern[str]) -> bool:
    return not is_note(body.partition(":")[0]) and item.match(shape(body)) is not None


def with_lists_gathered(lines: Iterable[Text]) -> Iterator[Text]:
    source = iter(lines)
    line = next(source, None)
    while line:
        opened = line[2] is not True and _MAY_OPEN.match(line[1]) and _opens(line[1])
        if not opened:
            yield line
            line = next(source, None)
            continue
        top, (item, header) = line, opened
        items: list[str] = []
        comments, gap = [top[1].partition("#")[2]], None
        while (line := next(source, None)) and len(items) <= len(Faction):
            body, _, comment = line[1].partition("#")
            if not line[1].strip():
                gap = line
            elif len(line[1]) < _LONGEST_ITEM and _is_an_item(body, item):
                items, comments, gap = [*items, body.strip()], [*comments, comment], None
            else:
                break
        gathered = f"{header} {'; '.join(items)}" + "".join(f"  #{x}" for x in comments if x)
        # A heading and its totals may have been stored as free headers.
        yield (top[0], gathered, Row() if item is _TOTAL else None) if items else top
        if gap:
            yield gap
