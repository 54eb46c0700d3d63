"""What playing and writing down have in common: undo, the commands, the menus and the news."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple

from .. import Faction, Move, State, event_types, events, observe, score
from ..errors import BrokenRule, Reason, ScytheError
from ..matches.notebook import RULINGS, Notebook, NotLegal
from ..render import board_text
from ..render.scores import score_table
from . import panels
from .answers import command_in, require_faction, understand
from .console import Console, Refusal, wrapped
from .menus import menu
from .saving import RecordFile


class Quit(Exception):
    pass


class Moment(NamedTuple):
    notebook: Notebook
    #: Whether somebody at the keyboard brought it about, so that `undo` stops before it.
    chosen: bool


class Session:
    """What is shown of a state comes from `observe`, and what is told of the past from `events`."""

    COMMANDS: ClassVar[tuple[str, ...]] = (
        *("undo", "board", "mat", "score", "log"),
        *("adjust", "time", "resign", "help", "quit"),
    )

    def __init__(self, start: Notebook, file: RecordFile, console: Console) -> None:
        self.file, self.console, self.say, self.lang = file, console, console.say, console.lang
        #: It changes by whole items, so Ctrl-C cannot leave the game half changed.
        self.moments = [Moment(start, chosen=False)]
        #: Whose secrets the screen may hold.
        self.viewer: Faction | None = None
        #: How many moments each player has been told of. None stands for the whole table.
        self._told: dict[Faction | None, int] = {}

    @property
    def now(self) -> Notebook:
        return self.moments[-1].notebook

    @property
    def state(self) -> State:
        return self.now.state

    def reach(self, notebook: Notebook, *, chosen: bool = True) -> None:
        self.moments.append(Moment(notebook, chosen))

    def run(self) -> None:
        try:
            with suppress(Quit):
                while True:
                    self.go_on()
        finally:
            self.save()

    def go_on(self) -> None:
        """Get the game one step further, or back."""
        raise NotImplementedError

    def save(self) -> None:
        self.file.save(self.now.lines)

    def read(self, prompt: Reason) -> str | None:
        """A line that is no command, or None once a command has been obeyed."""
        self.save()
        typed = self.console.ask(prompt)
        return None if self.obeyed(typed) else typed

    def ask(self, moves: Sequence[Move], prompt: Reason, on_enter: Move | None = None) -> None:
        """Put a decision to the keyboard. Returns once it is made, or after a command."""
        view = observe(self.state, self.viewer).state if self.viewer else self.state
        asked = [menu(view, moves, self.lang)]
        self.say("", asked[-1].text())
        self.save()
        while True:
            typed = self.console.ask(prompt)
            if asked[1:] and command_in(typed, ["undo"]):
                asked.pop()
            elif self.obeyed(typed):
                return
            elif typed or on_enter:
                answer = typed or str(on_enter)
                try:
                    entry = understand(answer, asked[-1], self.state, self.lang, self.COMMANDS)
                except ScytheError as error:
                    self.refuse(error)
                    continue
                if entry.further is None:
                    self.reach(self.now.play(*entry.moves))
                    return
                asked.append(entry.further)
            self.say("", asked[-1].text())

    def refuse(self, error: ScytheError) -> None:
        if isinstance(error, BrokenRule):
            self.say(Reason("play-not-allowed", why=error.reason, rule=error.rule))
        else:
            own = isinstance(error, Refusal) or error.reason.key == "play-setting-up"
            self.say(error.reason if own else Reason("play-not-read", why=error.reason))

    def news(self, moves: Iterable[tuple[State, Move]]) -> list[str]:
        told = (event for each in moves for event in events(*each, self.viewer))
        return panels.news(told, self.state, self.lang)

    def untold(self, whom: Faction | None) -> list[tuple[State, Move]]:
        """The moves since this was last asked for a player, each with the state before it."""
        moments = self.moments[self._told.get(whom, 1) :]
        self._told[whom] = len(self.moments)
        return [each for moment in moments for each in moment.notebook.moves]

    def tell(self, heading: Reason | None = None) -> None:
        if lines := self.news(self.untold(self.viewer)):
            self.say(*([heading, *lines, ""] if heading else lines))

    def tell_the_end(self) -> None:
        state, scores = self.state, score(self.state)
        assert state.ending
        ender = max(scores, key=lambda each: (each.resigned, each.stars))
        ended = event_types.GameEnded(Faction(ender.faction), state.ending)
        winners = tuple(each.faction for each in scores if each.place == 1)
        outcome = Reason("play-shared-win" if winners[1:] else "play-win", winners=winners)
        self.say(
            ended.text(self.lang), score_table(scores, self.lang, self.now.game.names), outcome
        )

    def show_mat(self, faction: Faction) -> None:
        view = observe(self.state, self.viewer).state
        self.say(panels.mat(view, faction, self.lang))
        if faction is self.viewer:
            self.say(panels.secrets(view, faction, self.lang))

    def earlier(self, start: Notebook) -> Notebook | None:
        """Where `undo` leads in the record that was resumed."""
        return start.without_last()

    def undo(self) -> None:
        """Take back the last thing that was chosen, and all that followed it."""
        if chosen := [index for index, moment in enumerate(self.moments) if moment.chosen]:
            del self.moments[chosen[-1] :]
        elif earlier := self.earlier(self.moments[0].notebook):
            self.moments = [Moment(earlier, chosen=False)]
        else:
            raise Refusal(Reason("play-nothing-to-undo"))
        # The move itself is not named: it may be another person's dial.
        self.say(Reason("play-undone"))
        self._told = {who: min(count, len(self.moments)) for who, count in self._told.items()}

    def obeyed(self, typed: str) -> bool:
        """False if the line is neither a command nor a ruling in the notation."""
        try:
            if command := command_in(typed, self.COMMANDS):
                self.obey(*command)
            elif ":" in typed and self.now.kind_of(typed) in RULINGS:
                self._rule(typed)
            else:
                return False
        except NotLegal as fault:
            self.say(Reason("play-not-done", why=fault.verdict.message))
        except ScytheError as error:
            self.refuse(error)
        return True

    def _rule(self, line: str) -> None:
        after = self.now.add(line)
        if self.now.can_draw and not (self.state.is_over or after.can_draw):
            raise Refusal(Reason("play-name-the-cards"))
        passed = self.state.on_turn if self.now.kind_of(line) == "?" else None
        self.reach(after)
        self.say(Reason("play-ruled", line=line))
        if passed:
            self.say(Reason("play-passed", faction=passed))

    def own_faction(self) -> Faction:
        """Whom a command that names nobody is about."""
        return self.viewer or self.state.to_act or self.state.on_turn

    def obey(self, command: str, name: str = "", coins: str = "") -> None:
        state, lang = self.state, self.lang
        playing = [player.faction for player in state.players]
        faction = require_faction(name, playing) if name else self.own_faction()
        match command:
            case "quit":
                raise Quit
            case "undo":
                self.undo()
            case "board":
                self.say(board_text(state, lang=lang))
            case "mat":
                self.show_mat(faction)
            case "score":
                self.say(
                    score_table(score(state), lang, self.now.game.names), *panels.bonus(state, lang)
                )
            case "time":
                self._rule("ended: time")
            case "resign":
                self._rule(f"ended: {faction.title()} resigns")
            case "adjust" if coins:
                self._rule(f"adjust {faction.title()}: {int(coins):+}")
            case "adjust":
                self.say(Reason("play-adjust-how"))
            case "help":
                for each in self.COMMANDS:
                    word = Reason(f"word-{each}").text(lang)
                    self.say(wrapped(Reason(f"help-{each}").text(lang), f"  {word:9}"))
