"""Dividing a file into games, one game at a time."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import islice, starmap
from pathlib import Path
from typing import IO

import attrs

from ...errors import Reason
from .. import limits
from ..faults import UnreadableRecord, unreadable
from ..syntax import Facts, Game, Header, Line, Players, Setting, Turn, Unreadable
from .decoding import lines_of
from .parse_lines import begins_game, is_prose, may_begin_game, parse_line
from .tables import as_notation

Source = str | bytes | IO[bytes]
#: The numbered lines from one `players:` header to the next.
Passage = tuple[tuple[int, str], ...]


@attrs.frozen
class RawGame:
    """The text of one game. Finding it is cheap, so that the parsing can go to other processes."""

    lines: Passage
    #: The limit that the game went past, at the last of its lines.
    excess: Reason | None = None


def _passages(source: Source, encoding: str | None) -> Iterator[RawGame]:
    """What precedes the first `players:` header, and then each game."""
    lines: list[tuple[int, str]] = []
    length, excess = 0, None
    # What is left of a game that has gone past a limit is skipped as cheaply as can be.
    numbered = lines_of(source, encoding)
    wanted = (each for each in numbered if excess is None or may_begin_game(each[1]))
    for number, line in as_notation(wanted):
        if begins_game(line):
            if excess is None:
                yield RawGame(tuple(lines))
            lines, length, excess = [], 0, None
        if excess is None:
            lines.append((number, line))
            length += len(line)
            if len(line) > limits.LINE_LENGTH:
                excess = Reason("read/line-length", most=limits.LINE_LENGTH)
            elif length > limits.GAME_LENGTH:
                excess = Reason("read/game-length", most=limits.GAME_LENGTH)
            elif len(lines) > limits.GAME_LINES:
                excess = Reason("read/game-lines", most=limits.GAME_LINES)
            if excess:
                yield RawGame(tuple(lines), excess)
    if excess is None:
        yield RawGame(tuple(lines))


def _lead_in(lines: Passage) -> int:
    """Where the comments and title that introduce the next game begin, after a gap."""
    start = len(lines)
    for index in range(len(lines) - 1, max(len(lines) - 50, 0), -1):
        line = parse_line(*lines[index])
        if line.content is None and not line.comment:
            start = index
        elif line.content is not None and not is_prose(line):
            break
    return start


def raw_games(source: Source, encoding: str | None = None) -> Iterator[RawGame]:
    passages = _passages(source, encoding)
    current = next(passages)
    opening = True
    for following in passages:
        if current.excess:
            start = len(current.lines)
        else:
            start = _lead_in(current.lines)
            if opening and not _is_a_game_apart(current.lines, start):
                start = 0
        if start or current.excess:
            yield RawGame(current.lines[:start], current.excess)
        current = RawGame(current.lines[start:] + following.lines, following.excess)
        opening = False
    if opening and not current.excess and not _holds_play(current.lines):
        raise unreadable("no-game")
    yield current


def _is_a_game_apart(opening: Passage, lead_in: int) -> bool:
    """Whether the top of a file is a game that lacks its header, and not the next game's top."""
    introduced = any(source.strip() for _, source in opening[lead_in:])
    return introduced and _holds_play(opening[:lead_in])


def _holds_play(lines: Passage) -> bool:
    parsed = (line for line in starmap(parse_line, lines) if line.content is not None)
    return any(map(_is_play, islice(parsed, limits.ODD_LINES)))


def _is_play(line: Line) -> bool:
    """Whether a line above the first `players:` belongs to a game that lacks that header."""
    content = line.content
    if isinstance(content, Unreadable):
        return not is_prose(line)
    return isinstance(content, Turn) or (isinstance(content, Facts) and content.kind == "check")


def _refused(line: Line, reason: Reason) -> Line:
    return attrs.evolve(line, content=Unreadable(reason, turn=isinstance(line.content, Turn)))


def parse_game(raw: RawGame) -> Game:
    """A line that cannot be read stays in the game, marked, for the replay to report."""
    if raw.excess:
        number, source = raw.lines[-1]
        return Game((Line(Unreadable(raw.excess), "", number, source[:80]),))
    lines: list[Line] = []
    seen: set[object] = set()
    turns = odd = 0
    header = next((number for number, source in raw.lines if begins_game(source)), None)
    for number, source in raw.lines:
        line = parse_line(number, source)
        content = line.content
        if type(content) is Header or type(content) is Unreadable:
            odd += 1
            if odd > limits.ODD_LINES:
                return Game(
                    (*lines, _refused(line, Reason("read/odd-lines", most=limits.ODD_LINES)))
                )
        above = header is None or number < header
        if above and is_prose(line):
            line = Line(None, f"# {source.strip()}", number, source)
        elif number == header and not isinstance(content, Players | Unreadable):
            line = _refused(line, Reason("read/no-game"))
        elif above and _is_play(line):
            if not isinstance(content, Unreadable) or content.turn:
                line = attrs.evolve(line, content=Unreadable(Reason("read/no-players")))
        elif type(content) is Turn and "unfinished-turn" in seen:
            line = _refused(line, Reason("read/after-unfinished"))
        elif type(content) is Turn:
            turns += 1
            if turns > limits.GAME_TURNS:
                return Game((_refused(line, Reason("read/game-turns", most=limits.GAME_TURNS)),))
        elif isinstance(content, Setting | Facts | Players):
            if isinstance(content, Facts) and content.unnamed:
                line = _of_the_only_player(line, content, lines)
            if isinstance(line.content, Setting | Facts | Players):
                line = _in_its_place(line, line.content, seen, after_turns=turns > 0)
        if line.content is not None or line.comment:
            lines.append(line)
    return Game(tuple(lines))


def _of_the_only_player(line: Line, facts: Facts, above: list[Line]) -> Line:
    pairs = next((each.content.pairs for each in above if isinstance(each.content, Players)), ())
    if len(pairs) != 1:
        return _refused(line, Reason("read/whose", name=facts.kind))
    return attrs.evolve(line, content=attrs.evolve(facts, faction=pairs[0][0], unnamed=False))


def _in_its_place(
    line: Line, content: Setting | Facts | Players, seen: set[object], *, after_turns: bool
) -> Line:
    name = content.kind if isinstance(content, Facts) else getattr(content, "name", "players")
    if after_turns and name not in ("check", "result", "unfinished-turn"):
        return _refused(line, Reason("read/late", name=name))
    key = (name, content.faction) if isinstance(content, Facts) else name
    if key in seen and name not in ("check", "position"):
        return _refused(line, Reason("read/twice", name=name))
    seen.add(key)
    return line


def read(path: str | os.PathLike[str], *, encoding: str | None = None) -> Iterator[Game]:
    """The games of a file in any usual encoding, or in the one named, one at a time.

    A game with a line that cannot be read is handed out too, and `replay` names that line.

    Raises:
        UnreadableRecord: If the file is not text, or holds no game.
    """
    with Path(path).open("rb") as stream:
        yield from map(parse_game, raw_games(stream, encoding))


def require_text(text: object) -> None:
    if not isinstance(text, str | bytes):
        hint = ": use records.read for a file" if isinstance(text, os.PathLike) else ""
        raise TypeError(f"expected the text of a record, not {type(text).__name__}{hint}")


def loads(text: str | bytes, *, encoding: str | None = None) -> list[Game]:
    """The games in a text. They are read, not judged. `encoding` is that of bytes.

    Raises:
        UnreadableRecord: For the first line that cannot be read, or if there is no game.
    """
    require_text(text)
    games = [parse_game(raw) for raw in raw_games(text, encoding)]
    for game in games:
        for line in game.lines:
            if isinstance(line.content, Unreadable):
                raise UnreadableRecord(line.content.reason, line.number, line.content.span)
    return games
