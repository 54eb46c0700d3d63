"""Writing down a game on a real table, and playing the Automa's part in it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from random import Random

import attrs

from .. import Faction, Match, Stage, queries, records
from ..errors import Reason, ScytheError
from ..matches.notebook import Notebook, NotLegal
from ..render import board_text
from ..render.verdicts import verdict_text
from . import lineup
from .answers import command_in
from .console import Console, why, wrapped
from .saving import RecordFile
from .session import Quit, Session

_LOG_LINES = 12
_ASKED = (Stage.COMBAT, Stage.ENCOUNTER, Stage.FACTORY)
_SAID = {"header": "play-header", "check": "play-holds", "result": "play-holds"}


def _asked(
    console: Console, question: Reason, lines_with: Callable[[str], list[str]], prompt: str
) -> list[str]:
    """The opening lines with an answer, once it is one with which the game can be set up."""
    while True:
        console.say(question)
        typed = console.ask(Reason(prompt))
        if (command := command_in(typed, Session.COMMANDS)) == ("quit",):
            raise Quit
        try:
            if typed and not command:
                return lineup.checked(lines_with(typed))
        except ValueError as error:
            console.say(Reason("play-not-recorded", why=why(error, console.lang)))


def asked_opening(wishes: lineup.Wishes, console: Console) -> Notebook:
    """Asks what the options have not said: who plays, and what was drawn or chosen at setup."""

    def seated(typed: str) -> list[str]:
        return [lineup.seating(typed, wishes), *lineup.headers(wishes)]

    def with_header(typed: str) -> list[str]:
        return [*lines, f"{name} {faction or ''}: {typed}"]

    if wishes.players is None:
        lineup.trial(wishes)
        who = Reason("play-who-solo" if wishes.automa else "play-who")
        lines = _asked(console, who, seated, "play-players-prompt")
    else:
        lines = lineup.checked(seated(wishes.players))
    for name, faction in lineup.left_open(lines):
        question = Reason(f"play-ask-{name}", faction=faction)
        lines = _asked(console, question, with_header, "play-answer-prompt")
    return Notebook.open(lines, console.lang)


class Scribe(Session):
    """Each line is judged with the whole record before it."""

    def __init__(self, start: Notebook, file: RecordFile, console: Console, rng: Random) -> None:
        super().__init__(start, file, console)
        self._rng = rng
        self._automa = (automa := queries.automa(self.state)) and automa.faction
        self._seen = self.state
        #: The turn that was just refused, which may be let stand.
        self._refused = ""

    def run(self) -> None:
        if sys.stdin and sys.stdin.isatty():
            # The arrow keys bring a refused line back. In a sitting they would bring a dial back.
            with suppress(ImportError):
                import readline  # noqa: F401
        if self.state.modules:
            self.say(board_text(self.state, lang=self.lang), "")
        order = tuple(player.faction for player in self.state.players)
        self.say(Reason("play-recording", path=self.file.path, order=order))
        super().run()

    def _prompt(self) -> Reason:
        state = self.state
        key = "play-over-prompt" if state.is_over else "play-turn-prompt"
        return Reason(key, round=state.round, faction=state.to_act or state.on_turn)

    def go_on(self) -> None:
        state = self.state
        if not state.is_over and (self.now.is_in_a_turn or state.to_act is None):
            self._settle()
            return
        self.tell()
        if state.is_over and state != self._seen:
            self.tell_the_end()
        self._seen = state
        if typed := self.read(self._prompt()):
            self._enter(typed)

    def _settle(self) -> None:
        """Ask for the rest of a turn that has begun, or for the Automa's, a decision at a time."""
        moves = queries.choices(self.state)
        from_its_deck = moves[0].verb == "automa-card"
        if moves[1:] or from_its_deck:
            self.tell()
            self.ask(moves, self._prompt(), self._rng.choice(moves) if from_its_deck else None)
        else:
            self.reach(self.now.play(*moves), chosen=False)

    def own_faction(self) -> Faction:
        people = [each.faction for each in self.state.players if each.faction is not self._automa]
        return people[0] if self._automa else self.state.on_turn

    def obeyed(self, typed: str) -> bool:
        """Here a question mark is no cry for help: it passes the turn."""
        refused, self._refused = self._refused, ""
        if typed == "?" and not (self.now.is_in_a_turn or self.state.is_over):
            typed = f"{self.state.on_turn.title()}: ?" + f"  # {refused}" * bool(refused)
        return super().obeyed(typed)

    def obey(self, command: str, name: str = "", coins: str = "") -> None:
        if command == "help":
            self.say(Reason("play-record-help").text(self.lang))
        elif command == "log":
            self.say(*self.now.lines[-_LOG_LINES:])
        super().obey(command, name, coins)

    def _begun(self, typed: str) -> bool:
        """Play a line that stops where a combat, a card or the Automa has its say."""
        with suppress(ScytheError):
            match, now = Match(self.state), self.now
            moves, state = match.push_turn(typed), match.state
            if moves and state.turn == now.state.turn and (self._automa or state.stage in _ASKED):
                now = now.add(typed[typed.index("#") :]) if "#" in typed else now
                self.reach(now.play(*moves))
                return True
        return False

    def _enter(self, typed: str) -> None:
        if self._automa and self._begun(typed):
            return
        try:
            kind, after = self.now.kind_of(typed), self.now.add(typed)
        except NotLegal as fault:
            if not self._begun(typed):
                self._refuse(typed, fault)
            return
        except ScytheError as error:
            self.say(Reason("play-not-recorded", why=error.reason))
            return
        self.reach(after)
        if kind == "turn":
            self.say(f"  {after.lines[-1]}")
        else:
            self.say(Reason(_SAID.get(kind, "play-noted"), name=typed.partition(":")[0].strip()))

    def _refuse(self, typed: str, fault: NotLegal) -> None:
        verdict = fault.verdict
        if verdict.rule is None and verdict.allowed:
            self._pick(typed, verdict)
            return
        slip = records.repair(fault.game, self.lang)
        # Only the end of the record can be added to.
        slip = slip if slip and slip.line == verdict.line else None
        # What went unchecked above has been told already.
        news = tuple(each for each in verdict.unchecked if each.line > len(self.now.lines))
        verdict = attrs.evolve(verdict, unchecked=news)
        self.say(verdict_text(str(self.file.path), verdict, self.lang, repair=slip))
        is_a_turn = self.now.kind_of(typed) == "turn" and not self.state.is_over
        self._refused = typed if is_a_turn and (verdict.rule or verdict.stops_early) else ""
        self.say(Reason("play-let-stand" if self._refused else "play-type-again"))

    def _pick(self, typed: str, verdict: records.Verdict) -> None:
        """Of several legal readings."""
        readings = {str(n): text for n, text in enumerate(verdict.allowed, 1) if text != "..."}
        self.say(Reason("play-which" if "..." not in verdict.allowed else "play-which-of"))
        self.say(*(wrapped(text, f"{key:>4}  ") for key, text in readings.items()))
        while (answer := self.read(Reason("play-answer-prompt")) or "").isdigit():
            if answer in readings:
                answer = readings[answer] + "".join(typed.partition("#")[1:])
                break
            self.say(Reason("play-keys", keys=tuple(readings)))
        if answer:
            self._enter(answer)

    def undo(self) -> None:
        lines = self.now.lines
        super().undo()
        if gone := [old for old, new in zip_longest(lines, self.now.lines) if old and old != new]:
            self.say(f"  {gone[0]}")
