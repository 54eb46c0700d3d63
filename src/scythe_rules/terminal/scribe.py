"""Writing down a game on a real table, and playing the Automa's part in it."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from .. import Faction, Match, NotLegal, Stage, legal_moves, observe, queries, records
from ..errors import Reason, ScytheError
from ..render.verdicts import verdict_text
from .console import Console, wrapped
from .history import History, Moment
from .menus import worth_offering
from .saving import RecordFile
from .session import Session

_LOG_LINES = 12
_ASKED = (Stage.COMBAT, Stage.ENCOUNTER, Stage.FACTORY)
_SAID = {"header": "play-header", "check": "play-holds", "result": "play-holds", "?": "play-passed"}


class Scribe(Session):
    """Each line is judged with the whole record before it."""

    UNDOES_ANY_LINE = True
    RULINGS = ("adjust", "ended")

    def __init__(self, history: History, file: RecordFile, console: Console, rng: Random) -> None:
        super().__init__(history, file, console)
        self._rng = rng
        self._automa = (automa := queries.automa(self.state)) and automa.faction
        self._seen = self.state
        #: The turn that was just refused, which may be let stand.
        self._refused = ""

    def go_on(self) -> None:
        state = self.state
        if not state.is_over and (self.history.now.is_in_a_turn or state.to_act is None):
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

    def obeyed(self, typed: str) -> bool:
        """Here a question mark is no cry for help: it passes the turn."""
        refused, self._refused = self._refused, ""
        if typed != "?" or self.history.now.is_in_a_turn or self.state.is_over:
            return super().obeyed(typed)
        self._enter(f"{self.state.on_turn.title()}: ?" + f"  # {refused}" * bool(refused))
        return True

    def obey(self, command: str, name: str = "", coins: str = "") -> None:
        if command == "help":
            self.console.say(Reason("play-record-help").text(self.lang))
        elif command == "log":
            self.console.say(*self.history.now.lines[-_LOG_LINES:])
        super().obey(command, name, coins)

    def _begun(self, typed: str) -> bool:
        """Play a line that stops where a combat, a card or the Automa has its say."""
        with suppress(ScytheError):
            match, now = Match(self.state), self.history.now
            moves, state = match.push_turn(typed), match.state
            if moves and state.turn == now.state.turn and (self._automa or state.stage in _ASKED):
                now = now.add(typed[typed.index("#") :]) if "#" in typed else now
                self.history.moments.append(Moment(now.play(*moves)))
                return True
        return False

    def _enter(self, typed: str) -> None:
        say, before = self.console.say, self.history.now
        if self._automa and self._begun(typed):
            return
        try:
            kind, after = before.kind_of(typed), before.add(typed)
        except NotLegal as fault:
            if not self._begun(typed):
                self._refuse(typed, fault)
            return
        except ScytheError as error:
            say(Reason("play-not-recorded", why=error.reason))
            return
        self.history.moments.append(Moment(after))
        if kind in ("turn", "?"):
            say(f"  {after.lines[-1]}")
        if kind != "turn":
            name = typed.partition(":")[0].strip()
            say(Reason(_SAID.get(kind, "play-noted"), name=name, faction=before.state.on_turn))

    def _refuse(self, typed: str, fault: NotLegal) -> None:
        say, now, verdict = self.console.say, self.history.now, fault.verdict
        if verdict.rule is None and verdict.allowed:
            self._pick(typed, verdict)
            return
        slip = records.repair(fault.game, self.lang)
        # Only the end of the record can be added to.
        slip = slip if slip and slip.line == verdict.line else None
        say(verdict_text(str(self.file.path), verdict, self.lang, repair=slip))
        is_a_turn = now.kind_of(typed) == "turn" and not self.state.is_over
        self._refused = typed if verdict.rule and is_a_turn else ""
        say(Reason("play-let-stand" if self._refused else "play-type-again"))

    def _pick(self, typed: str, verdict: records.Verdict) -> None:
        """Of several legal readings."""
        readings = {str(n): text for n, text in enumerate(verdict.allowed, 1) if text != "..."}
        self.console.say(Reason("play-which" if "..." not in verdict.allowed else "play-which-of"))
        self.console.say(*(wrapped(text, f"{key:>4}  ") for key, text in readings.items()))
        while (answer := self.read(Reason("play-answer-prompt")) or "").isdigit():
            if answer in readings:
                answer = readings[answer] + "".join(typed.partition("#")[1:])
                break
            self.console.say(Reason("play-keys", keys=tuple(readings)))
        if answer:
            self._enter(answer)

    def undo(self) -> None:
        lines = self.history.now.lines
        super().undo()
        if self.history.now.lines != lines:
            self.console.say(f"  {_difference(lines, self.history.now.lines)}")


def _difference(longer: Sequence[str], shorter: Sequence[str]) -> str:
    return next((a for a, b in zip(longer, shorter, strict=False) if a != b), longer[-1])
