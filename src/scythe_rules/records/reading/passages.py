"""Dividing a file into games, one game at a time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import IO

import attrs

from ...errors import Reason
from ...notation import limits
from ...notation.faults import unreadable
from ..syntax import Facts, Header, Line, Setting, Turn, Unreadable
from .decoding import lines_of
from .headers import FORMS
from .labels import account_for, heads_a_game_behind_a_label, read_line
from .lists import with_lists_gathered
from .parse_lines import begins_game, may_begin_game, parse_line
from .tables import Text, as_notation

Source = str | bytes | IO[bytes]
_LONGEST_LEAD_IN = 50


@attrs.frozen
class RawGame:
    """The text of one game. Finding it is cheap, so that the parsing can go to other processes."""

    lines: tuple[Text, ...]
    #: The number of the line that is meant as its `players:` header, if it has one.
    header: int | None = None
    #: The limit that the game went past, at the last of its lines.
    excess: Reason | None = None


def _is_a_header(text: str, labels: bool) -> bool:
    return begins_game(text) or (
        labels and may_begin_game(text) and heads_a_game_behind_a_label(text)
    )


def _passages(source: Source, encoding: str | None, labels: bool) -> Iterator[RawGame]:
    """What precedes the first `players:` header, and then the lines from each to the next."""
    lines: list[Text] = []
    length, header, excess = 0, None, None
    # What is left of a game that has gone past a limit is skipped as cheaply as can be.
    numbered = lines_of(source, encoding)
    wanted = (each for each in numbered if excess is None or may_begin_game(each[1]))
    for line in with_lists_gathered(as_notation(wanted)):
        text = line[1]
        if line[2] is not True and _is_a_header(text, labels):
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


def sets_up(line: Line) -> bool:
    content = line.content
    if isinstance(content, Setting):
        return FORMS[content.name].sets_up
    return isinstance(content, Facts) and content.kind in ("position", "deal")


def is_play(line: Line) -> bool:
    """Whether a line needs a game above it."""
    content = line.content
    if isinstance(content, Unreadable):
        return not content.prose
    return isinstance(content, Turn) or (isinstance(content, Facts) and content.kind == "check")


def _lead_in(passage: RawGame) -> int:
    """How many lines at its end are the headers, comments and title of the next game."""
    tail: list[Line] = []
    after_play = False
    for number, source, _ in reversed(passage.lines[-_LONGEST_LEAD_IN:]):
        if number == passage.header:
            break
        line = read_line(number, source, {})
        after_play = is_play(line) or (isinstance(line.content, Setting) and not sets_up(line))
        if after_play or line.doubt:
            break
        tail.append(line)
    # From the next `players:` upwards.
    gaps = [at for at, line in enumerate(tail) if line.content is None and not line.comment]
    headers = [at for at, x in enumerate(tail) if isinstance(x.content, Header) or sets_up(x)]
    if after_play:
        # A free header right under the turns closes that game, if a gap follows it.
        below = [at for at in headers if sets_up(tail[at]) or not gaps]
        return 1 + max(gaps + below, default=-1)
    # A game without turns keeps all the headers that a gap divides from the next.
    own = min((at for at in headers if not gaps or at > gaps[0]), default=len(tail))
    return 1 + max((at for at in gaps if at < own), default=-1)


def raw_games(
    source: Source, encoding: str | None = None, labels: bool = True
) -> Iterator[RawGame]:
    """Without `labels`, a `players:` behind a label begins no game."""
    passages = _passages(source, encoding, labels)
    current = next(passages)
    for following in passages:
        start = len(current.lines)
        if not current.excess:
            start -= _lead_in(current)
            if current.header is None and not _is_a_game_apart(current.lines, start):
                start = 0
        if start or current.excess:
            yield attrs.evolve(current, lines=current.lines[:start])
        current = attrs.evolve(following, lines=current.lines[start:] + following.lines)
    if current.header is None and not current.excess and not _holds_play(current.lines):
        raise unreadable("no-game")
    yield current


def _is_a_game_apart(opening: tuple[Text, ...], lead_in: int) -> bool:
    """Whether the top of a file is a game that lacks its header, and not the next game's top."""
    introduced = any(source.strip() for _, source, _ in opening[lead_in:])
    return introduced and _holds_play(opening[:lead_in])


def _holds_play(lines: tuple[Text, ...]) -> bool:
    parsed = (parse_line(number, source) for number, source, _ in lines)
    first = islice((line for line in parsed if line.content is not None), limits.ODD_LINES)
    # Only what is notation as it stands, since a header with play in it must still load.
    return any(is_play(line) and is_play(account_for(line, {})) for line in first)
