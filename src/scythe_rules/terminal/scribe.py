"""Writing down a game on a real table, and playing the Automa's part in it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random

import attrs

from .. import Faction, Match, Move, legal_moves, observe, queries
from ..errors import Reason, ScytheError
from ..notation.vocabulary import tidy
from ..records import Game
from ..records import syntax as s
from ..records.reading.parse_lines import begins_game, parse_line
from ..records.writer import write_line
from ..render.verdicts import verdict_text
from .console import Console, Refusal
from .history import History, moment_of
from .menus import worth_offering
from .reopening import NotLegal, game_in, is_play, keyword, played
from .saving import RecordFile
from .session import Session

#: Facts about the deal that are often written down late. They go above the first turn.
_BELATED = ("bonus", "factory", "deal")
_LOG_LINES = 12


class Scribe(Session):
    """Each line is judged with the whole record before it."""

    UNDOES_ANY_LINE = True

    def __init__(self, history: History, file: RecordFile, console: Console, rng: Random) -> None:
        super().__init__(history, file, console)
        self._rng = rng
        self._automa = (automa := queries.automa(self.state)) and automa.faction
        self._seen = self.state

    def go_on(self) -> None:
        state, now = self.state, self.history.now
        if not state.is_over and (now.steps or state.to_act is None):
            self._settle()
            return
        self.tell()
        if state.is_over and state != self._seen:
            self.tell_the_end()
        self._seen = state
        on_turn = Reason("play-turn-prompt", round=state.round, faction=state.on_turn)
        if typed := self.read(Reason("play-over-prompt") if state.is_over else on_turn):
            self._enter(typed)

    def _settle(self) -> None:
        """Ask for the rest of a turn that has begun, or for the Automa's, a decision at a time."""
        state = self.state
        if state.to_act:
            moves = worth_offering(observe(state, state.to_act), everything=False)
        else:
            # What stays face down on the table stays unnamed.
            moves = [x for x in legal_moves(state) if not any(x.args)] or legal_moves(state)
        from_its_deck = moves[0].verb == "automa-card"
        if not moves[1:] and not from_its_deck:
            self.history.play(*moves, chosen=False)
            return
        self.tell()
        prompt = Reason(
            "play-turn-prompt", round=state.round, faction=state.to_act or state.on_turn
        )
        self.ask(moves, prompt, self._rng.choice(moves) if from_its_deck else None)

    def own_faction(self) -> Faction:
        people = [each.faction for each in self.state.players if each.faction is not self._automa]
        return people[0] if self._automa else self.state.on_turn

    def obey(self, command: str, name: str = "", coins: str = "") -> None:
        if command == "help":
            self.console.say(Reason("play-record-help").text(self.lang))
        elif command == "log":
            self.console.say(*self.history.now.lines[-_LOG_LINES:])
        super().obey(command, name, coins)

    def _begun(self, typed: str) -> tuple[Move, ...]:
        """The moves of a line that stops where the Automa or a card has its say."""
        if self._automa:
            with suppress(ScytheError):
                match = Match(self.state)
                moves = match.push_turn(typed)
                return moves if match.state.turn == self.state.turn else ()
        return ()

    def _enter(self, typed: str) -> None:
        say, before = self.console.say, self.history.now
        if moves := self._begun(typed):
            self.history.play(*moves)
            return
        try:
            after = moment_of(self._with(typed), self.lang)
        except NotLegal as fault:
            say(
                verdict_text(str(self.file.path), fault.verdict, self.lang),
                Reason("play-type-again"),
            )
            return
        except ScytheError as error:
            say(Reason("play-not-recorded", why=error.reason))
            return
        written = _difference(after.written, before.written)
        line, is_turn = parse_line(0, tidy(written)), after.state.turn > before.state.turn
        self.history.moments.append(after if is_turn else attrs.evolve(after, moves=()))
        if is_turn:
            say(f"  {written}")
        elif isinstance(line.content, s.Header):
            say(Reason("play-header", name=line.content.name))
        else:
            say(Reason("play-holds" if keyword(line) in ("check", "result") else "play-noted"))

    def _with(self, typed: str) -> list[str]:
        """The record with one more line, which is in clean notation if it is a turn."""
        state, lines = self.state, self.history.now.lines
        if begins_game(tidy(typed)):
            raise Refusal(Reason("play-has-players"))
        alone = parse_line(0, tidy(typed))
        if alone.content is None and not alone.comment:
            raise Refusal(Reason("play-no-action"))
        if keyword(alone) == "unfinished-turn":
            raise Refusal(Reason("play-whole-turn"))
        if keyword(alone) in _BELATED:
            turns = (x for x in game_in(lines).lines if is_play(x))
            place = next((line.number - 1 for line in turns), len(lines))
            return [*lines[:place], typed, *lines[place:]]
        *earlier, line = game_in([*lines, typed]).lines
        if isinstance(line.content, s.Unread) and line.number > len(lines):
            raise Refusal(line.content.reason or Reason("read/ignored"))
        several = earlier[-1].number == line.number if earlier else False
        if several or not isinstance(line.content, s.Turn) or line.number <= len(lines):
            return [*lines, typed]
        faction = line.content.faction or state.on_turn
        turn = attrs.evolve(line.content, round=str(state.round), faction=faction)
        whole = played(Game((*earlier, attrs.evolve(line, content=turn))), self.lang)
        return [*lines, write_line(whole.game.lines[-1])]

    def undo(self) -> None:
        lines = self.history.now.lines
        super().undo()
        if self.history.now.lines != lines:
            self.console.say(f"  {_difference(lines, self.history.now.lines)}")


def _difference(longer: Sequence[str], shorter: Sequence[str]) -> str:
    return next((a for a, b in zip(longer, shorter, strict=False) if a != b), longer[-1])
