"""What playing and writing down have in common: the commands, the menus and the news."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import ClassVar

from .. import Faction, Move, NotLegal, State, event_types, events, observe, score
from ..errors import BrokenRule, Reason, ScytheError
from ..languages import codes
from ..notation.vocabulary import fold
from ..render import board_text
from ..render.scores import score_table
from . import panels
from .answers import understand
from .console import Console, Refusal, wrapped
from .history import History, Moment, can_draw
from .menus import menu
from .names import one_of
from .saving import RecordFile

_SHORT = {"u": "undo", "back": "undo", "map": "board", "?": "help", "h": "help"}
_SHORT |= {"q": "quit", "exit": "quit"}
#: What may follow the word of a command.
_DETAILS = {
    "mat": r"([a-z]*)",
    "resign": r"([a-z]*)",
    "adjust": r"(?:([a-z]+)[ :]*([-+]?\d{1,9}))?",
}


class Quit(Exception):
    pass


def command_in(typed: str, commands: Iterable[str]) -> tuple[str, ...]:
    """The command, in any language, and its details. Empty if the line is something else."""
    word, _, rest = fold(typed).partition(" ")
    for name in commands:
        spellings = [fold(Reason(f"word-{name}").text(code)) for code in codes()]
        details = re.fullmatch(_DETAILS.get(name, ""), rest.strip())
        if details and _SHORT.get(word, word) in spellings:
            return name, *filter(None, details.groups())
    return ()


class Session:
    """What is shown of a state comes from `observe`, and what is told of the past from `events`."""

    COMMANDS: ClassVar[tuple[str, ...]] = (
        *("undo", "board", "mat", "score", "log"),
        *("adjust", "time", "resign", "help", "quit"),
    )
    UNDOES_ANY_LINE: ClassVar[bool] = False
    #: The kinds of line that may be typed at any question.
    RULINGS: ClassVar[tuple[str, ...]] = ("adjust", "ended", "correct", "?")

    def __init__(self, history: History, file: RecordFile, console: Console) -> None:
        self.history, self.file, self.console, self.lang = history, file, console, console.lang
        #: Whose secrets the screen may hold.
        self.viewer: Faction | None = None
        #: How many moments each player has been told of. None stands for the whole table.
        self._told: dict[Faction | None, int] = {}

    @property
    def state(self) -> State:
        return self.history.now.state

    def run(self) -> None:
        try:
            with suppress(Quit):
                while True:
                    self.go_on()
        finally:
            self.leave()

    def go_on(self) -> None:
        """Get the game one step further, or back."""
        raise NotImplementedError

    def save(self) -> None:
        self.file.save(self.history.now.lines)

    def leave(self) -> None:
        self.save()

    def read(self, prompt: Reason) -> str | None:
        """A line that is no command, or None once a command has been obeyed."""
        self.save()
        typed = self.console.ask(prompt)
        return None if self.obeyed(typed) else typed

    def ask(self, moves: Sequence[Move], prompt: Reason, on_enter: Move | None = None) -> None:
        """Put a decision to the keyboard. Returns once it is made, or after a command."""
        state = self.state
        asked = [
            menu(observe(state, state.to_act).state if self.viewer else state, moves, self.lang)
        ]
        self.console.say("", asked[-1].text())
        self.save()
        while True:
            typed = self.console.ask(prompt)
            if asked[1:] and command_in(typed, ["undo"]):
                asked.pop()
            elif self.obeyed(typed):
                return
            elif not typed and on_enter:
                self.history.play(on_enter)
                return
            elif typed:
                commands = [Reason(f"word-{name}").text(self.lang) for name in self.COMMANDS]
                try:
                    entry = understand(typed, asked[-1], state, self.lang, commands)
                except ScytheError as error:
                    self.refuse(error)
                    continue
                if entry.further is None:
                    self.history.play(*entry.moves)
                    return
                asked.append(entry.further)
            self.console.say("", asked[-1].text())

    def refuse(self, error: ScytheError) -> None:
        if isinstance(error, BrokenRule):
            self.console.say(Reason("play-not-allowed", why=error.reason, rule=error.rule))
        else:
            own = isinstance(error, Refusal) or error.reason.key == "play-setting-up"
            self.console.say(error.reason if own else Reason("play-not-read", why=error.reason))

    def news(self, moves: Iterable[tuple[State, Move]]) -> list[str]:
        told = (event for each in moves for event in events(*each, self.viewer))
        return panels.news(told, self.state, self.lang)

    def untold(self, whom: Faction | None) -> list[tuple[State, Move]]:
        """The moves since this was last asked for a player, each with the state before it."""
        moments = self.history.moments[self._told.get(whom, 1) :]
        self._told[whom] = len(self.history.moments)
        return [each for moment in moments for each in moment.notebook.moves]

    def tell(self, heading: Reason | None = None) -> None:
        lines = self.news(self.untold(self.viewer))
        if lines:
            self.console.say(*([heading, *lines, ""] if heading else lines))

    def scores(self) -> str:
        verdict = self.history.now.verdict
        return score_table(score(self.state), self.lang, verdict.names if verdict else None)

    def tell_the_end(self) -> None:
        state, scores = self.state, score(self.state)
        assert state.ending
        ender = max(scores, key=lambda each: (each.resigned, each.stars))
        ended = event_types.GameEnded(Faction(ender.faction), state.ending)
        winners = tuple(each.faction for each in scores if each.place == 1)
        outcome = Reason("play-shared-win" if winners[1:] else "play-win", winners=winners)
        self.console.say(ended.text(self.lang), self.scores(), outcome)

    def show_mat(self, faction: Faction) -> None:
        view = observe(self.state, self.viewer).state
        self.console.say(panels.mat(view, faction, self.lang))
        if faction is self.viewer:
            self.console.say(panels.secrets(view, faction, self.lang))

    def undo(self) -> None:
        # The move itself is not named: it may be another person's dial.
        undone = self.history.undo(any_line=self.UNDOES_ANY_LINE)
        self.console.say(Reason("play-undone" if undone else "play-nothing-to-undo"))
        self._told = {who: min(n, len(self.history.moments)) for who, n in self._told.items()}

    def obeyed(self, typed: str) -> bool:
        """False if the line is neither a command nor a ruling in the notation."""
        try:
            if command := command_in(typed, self.COMMANDS):
                self.obey(*command)
            elif ":" in typed and self.history.now.kind_of(typed) in self.RULINGS:
                self._rule(typed)
            else:
                return False
        except NotLegal as fault:
            self.console.say(Reason("play-not-done", why=fault.verdict.message))
        except ScytheError as error:
            self.refuse(error)
        return True

    def _rule(self, line: str) -> None:
        before, after = self.history.now, self.history.now.add(line)
        if can_draw(before) and not (before.state.is_over or can_draw(after)):
            raise Refusal(Reason("play-name-the-cards"))
        self.history.moments.append(Moment(after))
        self.console.say(Reason("play-ruled", line=line))

    def own_faction(self) -> Faction:
        """Whom a command that names nobody is about."""
        return self.viewer or self.state.on_turn

    def obey(self, command: str, name: str = "", coins: str = "") -> None:
        state, say, lang = self.state, self.console.say, self.lang
        faction = one_of(name, (x.faction for x in state.players)) if name else self.own_faction()
        match command:
            case "quit":
                raise Quit
            case "undo":
                self.undo()
            case "board":
                say(board_text(state, lang=lang))
            case "mat":
                self.show_mat(faction)
            case "score":
                say(self.scores(), *panels.bonus(state, lang))
            case "time":
                self._rule("ended: time")
            case "resign":
                self._rule(f"ended: {faction.title()} resigns")
            case "adjust" if coins:
                self._rule(f"adjust {faction.title()}: {int(coins):+}")
            case "adjust":
                say(Reason("play-adjust-how"))
            case "help":
                for each in self.COMMANDS:
                    word = Reason(f"word-{each}").text(lang)
                    say(wrapped(Reason(f"help-{each}").text(lang), f"  {word:9}"))
