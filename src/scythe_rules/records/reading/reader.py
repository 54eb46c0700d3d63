"""Reading the games of a file: what each line is, and whether it is in its place."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import attrs

from ...components.names import Faction
from ...errors import Reason
from ...notation import limits
from ...notation.entries import FORMS, Setting
from ...notation.faults import UnreadableRecord
from ...notation.vocabulary import fold
from ...notation.words import FACTIONS
from ..faults import refusal_of
from ..syntax import Content, Facts, Game, Header, Line, Players, Turn, Unread, Unreadable
from .frames import read_line
from .openings import turns_in
from .parse_lines import FORFEIT, numbers_a_seat, split, turn_of
from .passages import RawGame, gathered, named_by, raw_games
from .people import NOBODY
from .seats import seat_in

__all__ = ["RawGame", "loads", "parse_game", "raw_games", "read", "require_text"]


class _Reading:
    """One game, read in one pass. A line's syntax gives its kind, and its place may refuse it."""

    def __init__(self, raw: RawGame) -> None:
        self.raw, self._seats = raw, raw.seats()
        self.playing = tuple(faction for faction, _ in self._seats.pairs)
        self.people = raw.people(self._seats)
        self.lines: list[Line] = []
        self.turns = self.odd = 0
        self._seen: set[object] = set()
        #: What lines above give to turns that do not say: their sender, and their round.
        self._speaker: Faction | None = None
        self._rounds: list[str] = []

    def add_clean(self, number: int, source: str) -> bool:
        """The short way for a turn as `dumps` writes it, unless anything is amiss."""
        label, name = source[: (colon := source.index(":"))].split(". ")
        takes_turns = "players" in self._seen and "unfinished-turn" not in self._seen
        if takes_turns and (faction := FACTIONS.get(name.lower())) in self.playing:
            with suppress(UnreadableRecord):
                turn = turn_of(label, faction, source, colon + 1)
                self.lines.append(Line(turn, "", number, source))
                self.turns += 1
                return True
        return False

    def add(self, number: int, source: str, columns: tuple[str, ...] | None) -> None:
        line = read_line(number, source, NOBODY if number == self.raw.header else self.people)
        several = len(self.playing) == 1 and isinstance(line.content, Unread | Unreadable | Turn)
        above = self.raw.header is None or number < self.raw.header
        for each in turns_in(line, self.people) if several else [line]:
            content, comment = self._in_its_place(each, above), each.comment
            is_a_title = content is None and each.content is not None
            if is_a_title or (content is None and self._is_a_round(each, above)):
                comment = f"# {each.source.strip()}"
            if content or comment:
                self.lines.append(
                    attrs.evolve(each, content=content, comment=comment, columns=columns)
                )

    def _in_its_place(self, line: Line, above: bool) -> Content:
        content, header = line.content, self.raw.header
        if line.number == header and not isinstance(content, Players | Unreadable):
            reason = getattr(content, "reason", None) or Reason("read/no-game")
            return Unreadable(reason, turn=isinstance(content, Turn))
        is_lost = header is None and getattr(content, "title", "") == "never"
        if is_lost or (above and line.is_play and getattr(content, "turn", True)):
            return Unreadable(Reason("read/no-players"))
        if type(content) is Turn:
            return self._turn(content)
        if isinstance(content, Setting | Facts | Players):
            return self._once_and_in_time(content, line.sets_up or type(content) is Players)
        self.odd += content is not None
        content = self._about_people(content) if isinstance(content, Header) else content
        if isinstance(content, Unread) and above and content.title != "never":
            return content.header
        if (
            isinstance(content, Unread)
            and content.turn
            and content.reason
            and len(self.playing) == 1
        ):
            return Unreadable(content.reason, content.span, turn=True)
        return content

    def _about_people(self, header: Header) -> Header | Unread:
        """A header that names people, or who forfeits, must fit the seats."""
        if fold(header.name) == FORFEIT:
            loser = self.people.first_in(header.text)
            if loser in self.playing:
                return attrs.evolve(header, loser=loser)
            return Unread(Reason("read/forfeit"), title="never", header=header)
        names = named_by(header, self._seats)
        if names is not None and names.items() <= self.people.names.items():
            return attrs.evolve(header, names=(*names.items(),))
        is_a_title = numbers_a_seat(header.name) and not seat_in(header.text)
        return Unread(Reason("read/names"), title="apart" if is_a_title else "never", header=header)

    def _turn(self, turn: Turn) -> Content:
        self.turns += 1
        if "unfinished-turn" in self._seen:
            return Unreadable(Reason("read/after-unfinished"), turn=True)
        label = self._rounds.pop() if self._rounds else ""
        return attrs.evolve(turn, round=turn.round or label, faction=turn.faction or self._speaker)

    def _is_a_round(self, line: Line, above: bool) -> bool:
        """A line without content may be a round's number, or the frame of the messages below."""
        if line.comment == f"# {line.source.strip()}":
            self._speaker = line.speaker
            return False
        if label := split(line.source.partition("#")[0])[0]:
            self._rounds = [] if above else [label] * len(self.playing)
        return bool(label)

    def _once_and_in_time(self, content: Setting | Facts | Players, comes_first: bool) -> Content:
        if isinstance(content, Facts) and content.unnamed:
            if len(self.playing) != 1:
                return Unreadable(Reason("read/whose", name=content.kind))
            content = attrs.evolve(content, faction=self.playing[0], unnamed=False)
        name = content.kind if isinstance(content, Facts) else getattr(content, "name", "players")
        form, whose = FORMS.get(name), getattr(content, "faction", None)
        key, is_late = (name, whose) if whose else name, comes_first and self.turns
        repeats = form.repeats if form else name != "deal" and isinstance(content, Facts)
        if is_late or (key in self._seen and not repeats):
            return Unreadable(Reason("read/late" if is_late else "read/twice", name=name))
        self._seen.add(key)
        return content


def parse_game(raw: RawGame) -> Game:
    """A line that cannot be read stays in the game, marked, for the replay to report."""
    if raw.excess:
        number, source, _ = raw.lines[-1]
        return Game((Line(Unreadable(raw.excess), "", number, source[:80]),))
    reading, index = _Reading(raw), 0
    lines = reading.lines
    while index < len(raw.lines):
        number, source, row = raw.lines[index]
        if row is True and reading.add_clean(number, source):
            index += 1
        else:
            text, index = gathered(raw.lines, index, reading.people, heads=number == raw.header)
            reading.add(number, text, () if text != source else None if row is True else row)
        if reading.turns > limits.GAME_TURNS:
            excess = Unreadable(Reason("read/game-turns", most=limits.GAME_TURNS))
            return Game((Line(excess, "", number, source),))
        if reading.odd > limits.ODD_LINES:
            excess = Unreadable(Reason("read/odd-lines", most=limits.ODD_LINES))
            return Game((*lines[:-1], Line(excess, "", number, source)))
    return Game(tuple(lines))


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


def loads(
    text: str | bytes, *, encoding: str | None = None, columns: Mapping[str, str] | None = None
) -> list[Game]:
    """The games in a text. They are read, not judged. The options are those of `validate`.

    A game with more than plain notation in it, such as a chat, a table or an unread line, is always
    handed out, and `replay` names any line of it that cannot be read.

    Raises:
        UnreadableRecord: For the first line that cannot be read, or if there is no game.
    """
    require_text(text)
    games = [parse_game(raw) for raw in raw_games(text, encoding, columns)]
    for refusal in filter(None, map(refusal_of, games)):
        raise refusal
    return games
