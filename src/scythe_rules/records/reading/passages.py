"""Dividing a file into games, and gathering the seats or totals that are listed one to a line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import IO

import attrs

from ...components.names import Faction
from ...errors import Reason
from ...notation import limits
from ...notation.entries import Setting
from ...notation.faults import unreadable
from ...notation.vocabulary import fold
from ..syntax import Header, Line, Players, Unread, Unreadable
from .decoding import lines_of
from .frames import read_line
from .parse_lines import (
    NAME,
    NAMES,
    begins_game,
    head_before_colon,
    may_begin_game,
    numbers_a_seat,
    parse_line,
)
from .people import NOBODY, People
from .seats import parse_names, seat_in
from .tables import Text, as_notation

Source = str | bytes | IO[bytes]
_LONGEST_LEAD_IN = 50
#: A quick first test for `names:` and `Player 2:`.
_MAY_NAME = re.compile(r"(?:name|nom|player|joueur)[^:]{0,9}:", re.IGNORECASE)
#: A header with nothing after its colon but the number of players: `**Results:**`, `players: 2`.
_OPENS_A_LIST = re.compile(r"([^#]*:[\s*_\u200e]*)[1-7]?\s*(#.*)?")
_SAMPLES = ("Nordic Industrial", "Nordic 1")
_LONGEST_LIST = 20


@attrs.frozen
class RawGame:
    """The text of one game. Finding it is cheap, so that the parsing can go to other processes."""

    lines: tuple[Text, ...]
    #: The number of the line that is meant as its `players:` header, if it has one.
    header: int | None = None
    #: The limit that the game went past, at the last of its lines.
    excess: Reason | None = None

    def seats(self) -> Players:
        at = next((n for n, line in enumerate(self.lines) if line[0] == self.header), None)
        text = "" if at is None else gathered(self.lines, at, NOBODY, heads=True)[0]
        seats = read_line(0, text, NOBODY).content
        return seats if isinstance(seats, Players) else Players(())

    def people(self, seats: Players) -> People:
        """They are known from the start, wherever they are named. The first name given holds."""
        names = dict(seats.names)
        naming = (x for _, x, row in self.lines if row is not True and _MAY_NAME.search(x))
        for text in islice(naming, limits.ODD_LINES):
            if isinstance(header := read_line(0, text, NOBODY).content, Header):
                names = (named_by(header, seats) or {}) | names
        return People(names, [faction for faction, _ in seats.pairs])


def named_by(header: Header, seats: Players) -> dict[Faction, str] | None:
    """The people that a header names. None if it is meant to name some, and does not."""
    if numbers_a_seat(header.name):
        seat = seat_in(header.text)
        return dict([seat[::2]] * bool(seat[2])) if seat and seat[:2] in seats.pairs else None
    if fold(header.name) not in (*NAMES, *NAME):
        return {}
    names = parse_names(header.text, [faction for faction, _ in seats.pairs])
    return names if names or fold(header.name) in NAME else None


def _is_a_first_seat(text: str) -> bool:
    """Such as `Player 1: Saxony Agricultural`, which needs no header above it."""
    return head_before_colon(text) == ("players", "1") and seat_in(text) is not None


def _list_opened_by(text: str) -> tuple[str, str, str] | None:
    """The name of the header, the line as far as its colon, and its comment."""
    if not (opening := _OPENS_A_LIST.fullmatch(text[:400])):
        return None
    seats, totals = (read_line(0, f"{opening[1]} {x}", NOBODY).content for x in _SAMPLES)
    name = "players" if isinstance(seats, Players) else getattr(totals, "name", "")
    return (name, opening[1].rstrip(), opening[2] or "") if name in ("players", "result") else None


def _is_an_item(text: str, whole: str, people: People) -> bool:
    """It must read as the end of the whole list, and mean nothing by itself."""
    alone = parse_line(0, text, people).content
    is_a_seat = isinstance(alone, Header) and numbers_a_seat(alone.name)
    is_read = isinstance(parse_line(0, whole, people).content, Players | Setting)
    return is_read and (is_a_seat or isinstance(alone, Unread | Unreadable))


def gathered(lines: Sequence[Text], start: int, people: People, *, heads: bool) -> tuple[str, int]:
    """The line at `start` with the items of any list that it opens, and the index after them."""
    text, end = lines[start][1], start + 1
    is_a_seat = heads and _is_a_first_seat(text)
    if not (opening := ("players", "players:", "") if is_a_seat else _list_opened_by(text)):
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


def heads_a_game(text: str) -> bool:
    if not may_begin_game(text) or len(text) > limits.LINE_LENGTH:
        return begins_game(text)
    if begins_game(text) or _is_a_first_seat(text):
        return True
    listed = _list_opened_by(text) or ("",)
    return listed[0] == "players" or isinstance(read_line(0, text, NOBODY).content, Players)


def _passages(numbered: Iterator[tuple[int, str]], columns: Mapping[str, str]) -> Iterator[RawGame]:
    """What precedes the first `players:` header, and then the lines from each to the next."""
    lines: list[Text] = []
    length, header, excess = 0, None, None
    # What is left of a game that has gone past a limit is skipped as cheaply as can be.
    wanted = (each for each in numbered if excess is None or may_begin_game(each[1]))
    for line in as_notation(wanted, columns):
        text = line[1]
        if line[2] is not True and heads_a_game(text):
            if excess is None:
                yield RawGame(tuple(lines), header)
            lines, length, header, excess = [], 0, line[0], None
        if excess is None:
            lines.append(line)
            length += len(text)
            if len(text) > limits.LINE_LENGTH:
                excess = Reason("read/line-length", most=limits.LINE_LENGTH)
            elif length > limits.GAME_LENGTH:
                excess = Reason("read/game-length", most=limits.GAME_LENGTH)
            elif len(lines) > limits.GAME_LINES:
                excess = Reason("read/game-lines", most=limits.GAME_LINES)
            if excess:
                yield RawGame(tuple(lines), header, excess)
    if excess is None:
        yield RawGame(tuple(lines), header)


def _holds_play(lines: Sequence[Text], *, unread: bool = False) -> bool:
    written = islice((text for _, text, _ in lines if text.strip()), limits.ODD_LINES)
    read = (read_line(0, text, NOBODY) for text in written)
    return any(x.is_play or (unread and getattr(x.content, "title", "") == "never") for x in read)


def _lead_in(passage: RawGame) -> int:
    """How many lines at its end are the headers, comments and title of the next game."""
    tail: list[Line] = []  # From the next `players:` upwards.
    gaps: list[int] = []
    people, after_play = None, True
    for number, source, row in reversed(passage.lines[-_LONGEST_LEAD_IN:]):
        if row is True or number == passage.header:
            after_play = row is True
            break
        if source.strip() and people is None:
            people = passage.people(passage.seats())
        line = read_line(number, source, people or NOBODY)
        title = line.content.title if isinstance(line.content, Unread) else "apart"
        is_a_ruling = isinstance(line.content, Setting) and not line.sets_up
        if line.is_play or is_a_ruling or title == "never" or (title == "touching" and gaps):
            break
        gaps += [len(tail)] * (line.content is None and not line.comment)
        tail.append(line)
    # An unread line is a title only below a gap.
    touching = range(max(gaps, default=-1) + 1, len(tail))
    del tail[next((at for at in touching if type(tail[at].content) is Unread), len(tail)) :]
    headers = [at for at, x in enumerate(tail) if isinstance(x.content, Header) or x.sets_up]
    if after_play:
        # A free header right under the turns closes that game, if a gap follows it.
        return 1 + max(gaps + [at for at in headers if tail[at].sets_up or not gaps], default=-1)
    # A game without turns keeps all the headers that a gap divides from the next.
    own = min((at for at in headers if not gaps or at > gaps[0]), default=len(tail))
    return 1 + max((at for at in gaps if at < own), default=-1)


def _as_one_game(first: RawGame, second: RawGame) -> RawGame | None:
    """Numbered seats just above or below a `players:` with those seats begin no game."""
    if first.header is None or first.excess or second.excess or len(first.lines) > _LONGEST_LEAD_IN:
        return None
    above = next(text for number, text, _ in first.lines if number == first.header)
    if _is_a_first_seat(above) == (is_below := _is_a_first_seat(second.lines[0][1])):
        return None
    own, other = {*first.seats().pairs}, {*second.seats().pairs}
    if not (own <= other or other <= own) or (own and _holds_play(first.lines)):
        return None
    return RawGame(first.lines + second.lines, first.header if is_below else second.header)


def raw_games(
    source: Source, encoding: str | None = None, columns: Mapping[str, str] | None = None
) -> Iterator[RawGame]:
    """`columns` says what the headings of a table mean, such as `actions` or `ignore`."""
    passages = _passages(lines_of(source, encoding), columns or {})
    current = next(passages)
    for following in passages:
        if whole := _as_one_game(current, following):
            current = whole
            continue
        start = len(current.lines)
        if not current.excess:
            start -= _lead_in(current)
            introduced = any(text.strip() for _, text, _ in current.lines[start:])
            # The top of a file is the top of its first game, unless it is one without a header.
            if current.header is None and not (introduced and _holds_play(current.lines[:start])):
                start = 0
        if start or current.excess:
            yield attrs.evolve(current, lines=current.lines[:start])
        current = attrs.evolve(following, lines=current.lines[start:] + following.lines)
    if not (current.header or current.excess or _holds_play(current.lines, unread=True)):
        raise unreadable("no-game")
    yield current
