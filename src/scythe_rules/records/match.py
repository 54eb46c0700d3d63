"""A game with its history."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from types import MappingProxyType

import attrs

from ..components.names import Chance
from ..engine import rulings
from ..engine.chance import roll
from ..engine.play import apply
from ..errors import IllegalMove, Reason
from ..model.moves import Move, parse_move
from ..model.state import State, Who, by_chance, require_state
from ..notation.faults import UnreadableRecord, unreadable
from . import syntax as s
from .judging.judge import Replay, replay
from .judging.live import moves_for
from .judging.rulings import ruled, rulings_between
from .reading.reader import loads
from .recorder import from_moves, restore_chance, steps_of, with_chance
from .writer import dumps

#: The notation does not say in what order a cargo was loaded, say. This comment does, by number.
_ORDER = re.compile(r"order((?: [0-9]{1,6})+)")


class Match:
    """A game that goes on, and can be taken back and stored. The states in it stay immutable.

    Args:
        state: Where it starts.
    """

    def __init__(self, state: State) -> None:
        require_state(state)
        self._start = state
        #: Each move with the state after it. A ruling has no move.
        self._history: list[tuple[Move | None, State]] = []

    @property
    def start(self) -> State:
        """The state that it started from."""
        return self._start

    @property
    def state(self) -> State:
        """The state now."""
        return self._history[-1][1] if self._history else self._start

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far."""
        return tuple(move for move, _ in self._history if move)

    def push(self, move: Move | str) -> None:
        """Play one move, which may be given as its text.

        Raises:
            IllegalMove: If it is not legal. Nothing changes.
        """
        played = parse_move(move) if isinstance(move, str) else move
        self._history.append((played, apply(self.state, played)))

    def push_turn(self, text: str, *, by: Who = None) -> tuple[Move, ...]:
        """Play a line of the notation, or the texts of moves, and return the moves that it took.

        It is all or nothing. It plays to the end of the turn, or stops where the text does and the
        game waits for something that could not be foreseen: a combat, a card that shows, or
        another player's decision. The next call goes on from there.

        Args:
            text: Such as `"trade oil oil at A4; upgrade move to deploy"`.
            by: If given, the text may decide for this player alone, and may name no draw.

        Raises:
            IllegalMove: If the text breaks a rule, or names a draw that the seed does not give.
                Its `move` is `end turn` where no single move is at fault.
            UnreadableRecord: If the text cannot be read, or has several readings.
        """
        if not isinstance(text, str):
            raise TypeError(f"push_turn takes text, not {type(text).__name__}")
        faction = None if by is None else self.state.player(by).faction
        moves = moves_for(self.state, text, faction)
        self._extend(moves)
        return tuple(moves)

    def _extend(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.push(move)

    def pop(self) -> Move | None:
        """Take back the last move and return it. For a ruling, return None.

        Raises:
            IndexError: If there is nothing to take back.
        """
        if not self._history:
            raise IndexError("no move has been played")
        return self._history.pop()[0]

    def call_time(self) -> None:
        """As the function `call_time`."""
        self._history.append((None, rulings.call_time(self.state)))

    def resign(self, faction: Who) -> None:
        """As the function `resign`."""
        self._history.append((None, rulings.resign(self.state, faction)))

    def adjust(self, faction: Who, coins: int) -> None:
        """As the function `adjust`."""
        self._history.append((None, rulings.adjust(self.state, faction, coins)))

    def _rule_as_in(self, end: State) -> None:
        for ruling in rulings_between(self.state, end):
            self._history.append((None, ruled(self.state, ruling)))

    def record(self, headers: Mapping[str, str] = MappingProxyType({})) -> s.Game:
        """The record of the game so far, as `records.from_moves` makes it."""
        return from_moves(self._start, self.moves, headers, end=self.state)

    def dumps(self) -> str:
        """Text from which `loads` restores the same start, moves and state, secrets included.

        It is a record, unless the notation cannot give the start: then it is lines of JSON.
        """
        with suppress(ValueError):
            text = dumps(self._with_order(self.record()))
            again = Match.loads(text)
            if (again.start, again.moves, again.state) == (self.start, self.moves, self.state):
                return text
        from ..documents import to_json

        return "".join(f"{to_json(each)}\n" for each in (self.start, self.moves, self.state))

    def _with_order(self, game: s.Game) -> s.Game:
        own, lines, done = list(steps_of(self._start, self.moves)), list(game.lines), 0
        places = [n for n, line in enumerate(lines) if isinstance(line.content, s.Turn)]
        for place, turn in zip(places, replay(game).turns, strict=False):
            first = done
            done = next(n for n in range(first, len(own)) if own[n][2].turn > own[n][0].turn) + 1
            if (moves := tuple(step[1] for step in own[first:done])) != turn.moves:
                numbers = " ".join(str(self._start.rules.number_of(move)) for move in moves)
                lines[place] = attrs.evolve(lines[place], comment=f"# order {numbers}")
        return s.Game(tuple(lines))

    @classmethod
    def loads(cls, text: str | bytes) -> Match:
        """The match that `dumps` wrote, or that of any one legal record.

        Raises:
            UnreadableRecord: If the text is neither, with the line at fault.
        """
        if isinstance(text, str | bytes) and text.lstrip()[:1] in ("{", b"{"):
            return cls._from_json(text)
        games = loads(text)
        if len(games) != 1:
            raise unreadable("one-game", count=len(games))
        return cls._from_record(games[0])

    @classmethod
    def _from_json(cls, text: str | bytes) -> Match:
        from ..documents import from_json

        match [from_json(line) for line in text.strip().splitlines()]:
            case [State() as start, tuple() as moves, State() as end]:
                loaded = cls(start)
                loaded._extend(moves)
                loaded._rule_as_in(end)
                if loaded.state == end:
                    return loaded
        raise unreadable("not-a-match")

    @classmethod
    def _from_record(cls, game: s.Game) -> Match:
        played = replay(game)
        verdict = played.verdict
        if verdict.is_refused or played.start is None or verdict.state is None:
            raise UnreadableRecord(Reason("read/not-legal", why=verdict.message), verdict.line)
        loaded = cls(restore_chance(played.start, game))
        state, seed = loaded.start, loaded.start.table.seed
        state = state if seed is None else with_chance(state, Chance.EXPLICIT, seed)
        for number, move in _moves_of(played):
            if seed is None or not by_chance(state):
                loaded.push(move)
            elif move is not roll(state, state.agenda[0]):
                raise UnreadableRecord(Reason("turn.draw/seed", move=str(move)), number)
            state = apply(state, move)
        loaded._rule_as_in(verdict.state)
        return loaded

    def __repr__(self) -> str:
        return f"<Match of {len(self.moves)} moves: {self.state!r}>"


def _moves_of(played: Replay) -> Iterator[tuple[int, Move]]:
    """Every decision and draw, with the number of its line."""
    state = played.start
    for turn in played.turns:
        assert state
        moves = turn.moves
        if order := _ORDER.fullmatch(turn.comment):
            # The clauses count. If somebody has changed them, the comment no longer does.
            with suppress(IllegalMove, IndexError):
                listed = tuple(state.rules.catalogue()[int(number)] for number in order[1].split())
                moves = listed if reduce(apply, listed, state) == turn.state else moves
        yield from ((turn.line, move) for move in moves)
        state = turn.state
    for line in played.game.lines:
        if isinstance(line.content, s.Setting) and line.content.name == "unfinished-turn":
            yield from ((line.number, move) for move in line.content.values)
