"""Writing down a game on a real table. Each line is judged with the whole record before it."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from ..model.state import State
from ..records import Game, UnreadableRecord, replay
from ..records import syntax as s
from ..records.reading.parse_lines import begins_game, parse_line
from ..records.reading.vocabulary import tidy
from ..records.writer import write_line
from ..render.changes import changes
from ..render.scores import score_table
from ..render.text import board_text
from ..render.verdicts import verdict_text
from ..render.words import title
from ..rules.scoring import score
from . import panels
from .console import QUIT, Console, command_list, wrapped
from .reopening import NotLegal, Refusal, game_in, last_state, round_of, setting
from .saving import RecordFile

COMMANDS = {
    "undo": "take back the last line",
    "board": "the board, and every player's pieces and tracks",
    "mat": "the mat of the player on turn; 'mat saxony' for another",
    "score": "the score if the game ended now",
    "log": "the last lines of the record",
    "help": "this text",
    "quit": "stop; the file is saved after every line",
}
_HELP = """Type a whole turn on one line, with ; between its parts. The faction is optional.
  produce A4 A5; deploy speed at A4
  trade oil oil at C6; upgrade move to deploy
  bolster power; enlist build for coins
  move character home-D7, mech B5-C5 with 2 workers; combat C5 5+3 vs 2+4
  move character D7-D6; encounter 12 option 2 (build mill)
  gain; objective 14
Other lines:
  bonus: near-lakes
  check Nordic: coins 4, power 5
  # a comment
Commands:"""
_WHO_PLAYS = "Who plays? For example: Nordic Industrial, Rusviet Patriotic"
#: Facts about the deal that are often written down late. They go above the first turn.
_BELATED = ("bonus", "factory", "deal")
_LOG_LINES = 12


class Scribe:
    def __init__(self, lines: Sequence[str], file: RecordFile, console: Console) -> None:
        self.file, self.console = file, console
        self.lines = list(lines)
        self.state: State | None = None
        #: The record as it was before each line of this sitting.
        self._earlier: list[list[str]] = []
        if lines:
            game = game_in(lines)
            self.state = last_state(game)
            if setting(game, "unfinished-turn"):
                raise Refusal('the record stops within a turn; delete its "unfinished-turn" line')

    def run(self) -> None:
        try:
            if self.state is None:
                self.console.say(_WHO_PLAYS)
            while True:
                self.file.save(self.lines)
                typed = self.console.ask(self._prompt())
                if typed.lower() in QUIT:
                    return
                if typed and not self._obey(typed.lower()):
                    self._enter(typed)
        finally:
            self.file.save(self.lines)

    def _prompt(self) -> str:
        if self.state is None:
            return "players: "
        if self.state.is_over:
            return "game over> "
        return f"{round_of(self.state)}. {title(self.state.on_turn)}> "

    def _obey(self, typed: str) -> bool:
        state, say = self.state, self.console.say
        match typed.split():
            case ["help" | "?"]:
                say(_HELP, command_list(COMMANDS))
            case ["undo"]:
                self._undo()
            case ["board" | "map"]:
                say(board_text(state))
            case ["log"]:
                say(*self.lines[-_LOG_LINES:])
            case ["score" | "mat"] | ["mat", _] if state is None:
                say(_WHO_PLAYS)
            case ["score"] if state:
                say(score_table(score(state)))
            case ["mat", *name] if state and len(name) < 2:
                say(panels.mat_of(state, name[0] if name else state.on_turn))
            case _:
                return False
        return True

    def _enter(self, typed: str) -> None:
        try:
            lines = self._with(typed)
            state = last_state(game_in(lines))
        except NotLegal as fault:
            self.console.say(verdict_text(str(self.file.path), fault.verdict))
            self.console.say("Not recorded: type the line again, or help.")
        except (Refusal, UnreadableRecord) as refusal:
            self.console.say(wrapped(f"Not recorded: {refusal}."))
        else:
            before = self.state
            self._earlier.append(self.lines)
            self.lines, self.state = lines, state
            self._confirm(_difference(lines, self._earlier[-1]), before, state)

    def _with(self, typed: str) -> list[str]:
        """The record with one more line, which is in clean notation if it is a turn."""
        if self.state is None:
            game = game_in([typed if begins_game(tidy(typed)) else f"players: {typed}"])
            return list(map(write_line, game.lines))
        if begins_game(tidy(typed)):
            raise Refusal("this game has its players; a new game needs a new file")
        alone = parse_line(0, tidy(typed))
        if alone.content is None and not alone.comment:
            raise Refusal("there is no action in this line")
        name = _keyword(alone)
        if name == "unfinished-turn":
            raise Refusal("a line is a whole turn")
        if name in _BELATED:
            played = (x for x in game_in(self.lines).lines if _is_play(x))
            place = next((line.number - 1 for line in played), len(self.lines))
            return [*self.lines[:place], typed, *self.lines[place:]]
        *earlier, line = game_in([*self.lines, typed]).lines
        if not isinstance(line.content, s.Turn) or line.number <= len(self.lines):
            return [*self.lines, typed]
        faction = line.content.faction or self.state.on_turn
        turn = attrs.evolve(line.content, round=str(round_of(self.state)), faction=faction)
        played_through = replay(Game((*earlier, attrs.evolve(line, content=turn))))
        if played_through.verdict.verdict != "legal":
            raise NotLegal(played_through.verdict)
        return [*self.lines, write_line(played_through.game.lines[-1])]

    def _confirm(self, written: str, before: State | None, after: State) -> None:
        say, line = self.console.say, parse_line(0, tidy(written))
        if before is None:
            order = ", ".join(title(player.faction) for player in after.players)
            say(f"Turn order: {order}.", "Type the first turn, or a header like bonus: near-lakes")
        elif after.turn > before.turn:
            say(f"  {written}")
            for who, phrases in changes(before, after).items():
                say(wrapped(", ".join(phrases), f"    {title(who) if who else 'Board'}: ", 6))
            if after.is_over:
                say("A sixth star ends the game.", score_table(score(after)))
        elif isinstance(line.content, s.Header):
            say(f'  Kept as the header "{line.content.name}". It is no turn.')
        else:
            say("  That holds." if _keyword(line) in ("check", "result") else "  Noted.")

    def _undo(self) -> None:
        lines = self._earlier.pop() if self._earlier else self._without_last_turn()
        if lines is None:
            self.console.say("There is nothing to take back.")
            return
        try:
            state = last_state(game_in(lines)) if lines else None
        except NotLegal as fault:
            # A row of a spreadsheet can be several lines, of which only the first would go.
            self.console.say(wrapped(f"Not taken back, since then {fault.verdict.message}."))
            return
        self.console.say(f"Taken back: {_difference(self.lines, lines)}")
        self.lines, self.state = lines, state

    def _without_last_turn(self) -> list[str] | None:
        """Of a resumed record, turns and checks can be taken back. Comments and headers stay."""
        found = reversed(game_in(self.lines).lines) if self.lines else ()
        last = next(filter(_is_play, found), None)
        if last is None:
            return None
        comments = [last.comment] if last.comment else []
        return [*self.lines[: last.number - 1], *comments, *self.lines[last.number :]]


def _keyword(line: s.Line) -> str:
    if isinstance(line.content, s.Facts):
        return line.content.kind
    return line.content.name if isinstance(line.content, s.Setting) else ""


def _is_play(line: s.Line) -> bool:
    return isinstance(line.content, s.Turn) or _keyword(line) in ("check", "result")


def _difference(longer: Sequence[str], shorter: Sequence[str]) -> str:
    return next((a for a, b in zip(longer, shorter, strict=False) if a != b), longer[-1])
