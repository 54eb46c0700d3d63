"""Reading the games of a file: what each line is, and whether it is in its place."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

import attrs

from ...errors import Reason
from ...notation import limits
from ...notation.faults import UnreadableRecord
from ..syntax import Facts, Game, Header, Line, Players, Setting, Turn, Unreadable
from .content import reads_like
from .headers import FORMS
from .labels import People, account_for, as_remark, is_accounted_for, is_declared, is_posted
from .openings import turns_in
from .parse_lines import begins_game, is_note, parse_clean_line, parse_line
from .passages import RawGame, Source, is_play, raw_games, sets_up
from .seats import names_in
from .tables import Row

__all__ = [
    "RawGame",
    "Source",
    "loads",
    "parse_game",
    "raw_games",
    "read",
    "readable",
    "require_text",
]


def _refused(line: Line, reason: Reason) -> Line:
    return attrs.evolve(line, content=Unreadable(reason, turn=isinstance(line.content, Turn)))


def _as_a_doubt(line: Line) -> Line:
    if not isinstance(line.content, Unreadable):
        return line
    return attrs.evolve(line, content=None, doubt=line.content)


class _Reading:
    """One game, read line by line."""

    def __init__(self, raw: RawGame) -> None:
        self.raw = raw
        self.lines: list[Line] = []
        self.turns = self.odd = 0
        #: Whether something was taken for play that could have been stored as a remark.
        self.has_doubts = False
        self._seen: set[object] = set()
        self._is_a_chat: bool | None = None
        header = next((text for number, text, _ in raw.lines if number == raw.header), "")
        self._seats = parse_line(raw.header or 0, header)
        #: The lines that may name people, and the people, once a line has needed them.
        self._naming = [account_for(self._seats, {})]
        self._known: People | None = None
        self._players = Game(tuple(self._naming)).players

    def _people(self) -> People:
        if self._known is None:
            self._known = {name: whose for whose, name in names_in(self._naming).items()}
        return self._known

    @property
    def takes_turns(self) -> bool:
        """Whether a turn that comes next needs only to be counted."""
        return "players" in self._seen and "unfinished-turn" not in self._seen

    def add(self, number: int, source: str, row: Row | None) -> None:
        line = self._seats if number == self.raw.header else parse_line(number, source)
        if not is_accounted_for(line):
            plain, line = line.content, account_for(line, self._people())
            is_read = line.content is not None and type(line.content) is not type(plain)
            self.has_doubts |= is_read or line.doubt is not None
        if row is not None:
            self.has_doubts = True
            line = attrs.evolve(line, ignored=line.ignored + row.ignored)
            if row.play:
                reason = Reason("read/play-in-column", name=row.play)
                line = attrs.evolve(line, doubt=Unreadable(reason, turn=True))
        if line.comment and not (line.doubt or number in line.ignored) and reads_like(line.comment):
            line = attrs.evolve(line, ignored=(*line.ignored, number))
        alone = len(self._players) == 1 and not is_accounted_for(line)
        for each in turns_in(line, self._people()) if alone else [line]:
            each = self._in_its_place(each)
            if each.content is not None or each.comment or each.doubt:
                self.lines.append(each)

    def _in_its_place(self, line: Line) -> Line:
        content, header = line.content, self.raw.header
        if line.number == header and not isinstance(content, Players | Unreadable):
            self.has_doubts |= not begins_game(line.source)
            return line if line.doubt else _refused(line, Reason("read/no-game"))
        above = header is None or line.number < header
        if above and is_play(line):
            self.has_doubts |= not is_declared(line)
            if isinstance(content, Unreadable) and not content.turn:
                return line
            return attrs.evolve(line, content=Unreadable(Reason("read/no-players")))
        if type(content) is Turn:
            self.turns += 1
            late = "unfinished-turn" in self._seen
            return _refused(line, Reason("read/after-unfinished")) if late else line
        if isinstance(content, Setting | Facts | Players):
            self.has_doubts |= above and header is not None
            return self._once_and_in_time(line, content)
        self.odd += bool(content or line.doubt or line.source.strip() not in line.comment)
        if isinstance(content, Header) and is_note(content.name):
            self._naming, self._known = [*self._naming, line], None
        if isinstance(content, Unreadable) and content.prose and (above or self._chatting()):
            return as_remark(line)
        return line

    def _chatting(self) -> bool:
        """Among the messages of a chat there is small talk, with nothing to mark it."""
        if self._is_a_chat is None:
            self._is_a_chat = any(
                is_posted(text.partition("#")[0]) for _, text, _ in self.raw.lines
            )
        return self._is_a_chat

    def _once_and_in_time(self, line: Line, content: Setting | Facts | Players) -> Line:
        if isinstance(content, Facts) and content.unnamed:
            if len(self._players) != 1:
                return _refused(line, Reason("read/whose", name=content.kind))
            content = attrs.evolve(content, faction=self._players[0][0], unnamed=False)
            line = attrs.evolve(line, content=content)
        name = content.kind if isinstance(content, Facts) else getattr(content, "name", "players")
        form, whose = FORMS.get(name), getattr(content, "faction", None)
        key = (name, whose) if whose else name
        late = self.turns and (name == "players" or sets_up(line))
        repeats = form.repeats if form else name in ("check", "position", "correct")
        if late or (key in self._seen and not repeats):
            self.has_doubts |= form is not None and not form.reserved
            return _refused(line, Reason("read/late" if late else "read/twice", name=name))
        self._seen.add(key)
        return line


def parse_game(raw: RawGame) -> Game:
    """A line that cannot be read stays in the game, marked, for the replay to report."""
    if raw.excess:
        number, source, _ = raw.lines[-1]
        return Game((Line(Unreadable(raw.excess), "", number, source[:80]),))
    reading = _Reading(raw)
    lines, takes_turns = reading.lines, False
    for number, source, row in raw.lines:
        turn = parse_clean_line(number, source) if takes_turns and row is True else None
        if turn is None:
            reading.add(number, source, None if row is True else row)
            takes_turns = reading.takes_turns
        else:
            lines.append(turn)
            reading.turns += 1
        if reading.turns > limits.GAME_TURNS:
            return Game((_refused(lines[-1], Reason("read/game-turns", most=limits.GAME_TURNS)),))
        if reading.odd > limits.ODD_LINES:
            excess = Unreadable(Reason("read/odd-lines", most=limits.ODD_LINES))
            return Game((*lines[:-1], Line(excess, "", number, source)))
    # What follows from a doubt is one too: a stored record must open, whatever its verdict.
    return Game(tuple(map(_as_a_doubt, lines) if reading.has_doubts else lines))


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

    A game with remarks that may be play, such as one pasted from a chat, is always handed out, and
    `replay` names any line of it that cannot be read.

    Raises:
        UnreadableRecord: For the first line that cannot be read, or if there is no game.
    """
    require_text(text)
    return readable(raw_games(text, encoding))


def readable(raws: Iterator[RawGame]) -> list[Game]:
    games = [parse_game(raw) for raw in raws]
    for game in games:
        for line in game.lines:
            if isinstance(line.content, Unreadable):
                raise UnreadableRecord(line.content.reason, line.number, line.content.span)
    return games
