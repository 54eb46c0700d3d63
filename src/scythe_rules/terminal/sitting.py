"""People at one keyboard, and bots, taking their decisions in turn."""

from __future__ import annotations

from collections.abc import Mapping

from ..bots.baselines import Bot
from ..bots.game import MOST_DECISIONS, Foul, decide
from ..components.names import Faction
from ..engine.views import Observation, observe
from ..model.machine import Phase
from ..model.state import State
from ..render.scores import score_table
from ..render.words import title
from ..rules.scoring import score
from . import panels
from .answers import Unclear, understand
from .console import QUIT, Console, command_list, wrapped
from .history import History
from .menus import menu, worth_offering
from .news import news
from .phrases import joined
from .reopening import Refusal, round_of
from .saving import RecordFile

COMMANDS = {
    "undo": "take back the last choice, and all that followed it",
    "board": "the board, and every player's pieces and tracks",
    "mat": "your mat and your cards; 'mat saxony' for another player's mat",
    "score": "the score if the game ended now",
    "log": "what happened in the last round",
    "all": "offer every legal move, the pointless ones and bribes too; again to stop",
    "rules": "the game in a few lines",
    "help": "this list",
    "quit": "save and stop",
}
_HELP = "Type the number of a choice, or words from it such as B5 or oil wood. Also:"
_RULES = (
    "Each turn, pick a section of your mat other than your last one. Take its top action and "
    "then, if you can pay, its bottom action. Resources lie on the board, and you can spend "
    "those on the territories that you control.",
    "Workers produce what their terrain gives: mountain metal, farm food, forest wood, tundra "
    "oil, village workers. Rivers and lakes need an ability, and most come with a mech. Tunnels "
    "are all linked. Your character finds encounters (*), and a fifth section at the Factory.",
    "Stars are for 6 upgrades, 4 mechs, 4 structures, 4 recruits, 8 workers, an objective, "
    "18 popularity, 16 power, and two won combats. A sixth star ends the game at once.",
    "The most coins win. Stars, territories and resources add coins at the end, and more of "
    "them from 7 and from 13 popularity.",
)


class _Quit(Exception):
    pass


class Sitting:
    """What is shown of a state comes from `observe`, and what is told of the past from `news`."""

    def __init__(
        self, history: History, bots: Mapping[Faction, Bot], file: RecordFile, console: Console
    ) -> None:
        self.history, self.bots, self.file, self.console = history, bots, file, console
        self.people = [each.faction for each in history.state.players if each.faction not in bots]
        self._shared = len(self.people) > 1
        #: Whose secrets the screen may hold, and the turn for which it has the whole picture.
        self._viewer = None if self._shared else self.people[0]
        self._pictured: int | None = None
        #: How many decisions each person has been told of. None stands for the whole table.
        self._told: dict[Faction | None, int] = {}
        self._greeted: set[Faction] = set()
        self._everything = False

    @property
    def state(self) -> State:
        return self.history.state

    def run(self) -> None:
        try:
            self._play()
        except _Quit:
            pass
        finally:
            self._save()
            self._hide()

    def _play(self) -> None:
        unasked = 0
        while True:
            state = self.state
            if state.to_act is None:
                self._finish()
            elif self._is_asked(state):
                unasked = 0
                self._save()
                self._ask(observe(state, state.to_act))
            else:
                unasked += 1
                if unasked > MOST_DECISIONS:
                    raise Refusal(f"the bot for {title(state.on_turn)} does not end its turn")
                self._decide_unasked(state, state.to_act)
            if self.state.turn != state.turn:
                self._save()

    def _save(self) -> None:
        self.file.save(self.history.lines())

    def _is_asked(self, state: State) -> bool:
        if state.to_act is None or state.to_act in self.bots:
            return False
        return len(worth_offering(observe(state, state.to_act), everything=self._everything)) > 1

    def _decide_unasked(self, state: State, faction: Faction) -> None:
        if faction not in self.bots:
            (move,) = worth_offering(observe(state, faction), everything=self._everything)
        else:
            try:
                move, _ = decide(self.bots[faction], state, faction)
            except Foul as foul:
                raise Refusal(f"the bot for {title(faction)} {foul}") from None
        self.history.play(move)

    def _ask(self, view: Observation) -> None:
        """Returns once a move is played or taken back, or the menu has to be made again."""
        assert view.faction
        if self._viewer is not view.faction and not self._hand_over(view.faction):
            return
        self._show(view)
        current = first = menu(view, worth_offering(view, everything=self._everything))
        self.console.say("", current.text())
        if view.faction not in self._greeted:
            self._greeted.add(view.faction)
            self.console.say("Type a number. At any time: help, rules, board, undo, quit.")
        while True:
            typed = self._line(f"{title(view.faction)}> ")
            word = typed.lower()
            if word in ("undo", "u", "back"):
                if current is first and self._undo():
                    return
                current = first
            elif word == "all":
                self._everything = not self._everything
                if self._everything:
                    self.console.say("Every legal move is on offer, until you type all again.")
                return
            elif typed and not self._inform(word, view):
                try:
                    entry = understand(typed, current, view, COMMANDS)
                except Unclear as unclear:
                    self.console.say(wrapped(str(unclear)))
                    continue
                if entry.further is None:
                    for index, move in enumerate(entry.moves):
                        self.history.play(move, joined=index > 0)
                    return
                current = entry.further
            self.console.say("", current.text())

    def _line(self, prompt: str) -> str:
        typed = self.console.ask(prompt)
        if typed.lower() in QUIT:
            raise _Quit
        return typed

    def _show(self, view: Observation) -> None:
        state, say = view.state, self.console.say
        afresh = self._pictured is None or (
            self._pictured != state.turn and state.phase in (Phase.SECTION, Phase.DIAL)
        )
        if not afresh:
            self._tell(view.faction)
            return
        self._pictured = state.turn
        assert view.faction
        say("", f" Round {round_of(state)}: {title(view.faction)} ".center(80, "="), str(state), "")
        self._tell(view.faction, "Since your last choice:")
        say(panels.mat(state, state.player(view.faction)), panels.secrets(view))

    def _tell(self, viewer: Faction | None, heading: str = "") -> None:
        lines = news(self.history.steps(self._told.get(viewer, 0)), viewer)
        self._told[viewer] = len(self.history.decisions)
        if lines:
            self.console.say(*([heading, *lines, ""] if heading else lines))

    def _hide(self) -> None:
        if self._shared and self._viewer:
            self._viewer = self._pictured = None
            self.console.clear()

    def _hand_over(self, faction: Faction) -> bool:
        """False if the last choice is taken back instead."""
        self._hide()
        self._tell(None, "What everybody saw:")
        self.console.say(f"Hand the keyboard to {title(faction)}, and look away.")
        while word := self._line(f"{title(faction)}, press Enter: ").lower():
            if word != "undo":
                self.console.say("Press Enter alone to go on, or type undo or quit.")
            elif self._undo():
                return False
        self._viewer = faction
        self.console.clear()
        return True

    def _undo(self) -> bool:
        history, turn = self.history, self.state.turn
        if history.undo(self._is_asked) is None:
            self.console.say("There is nothing to take back since this sitting began.")
            return False
        # The move itself is not named: it may be another person's dial.
        self.console.say("Taken back.")
        self._told = {who: min(told, len(history.decisions)) for who, told in self._told.items()}
        if history.state.turn != turn:
            self._pictured = None
        return True

    def _inform(self, typed: str, view: Observation) -> bool:
        """Answer a command that changes nothing. False if it is none."""
        state, say = view.state, self.console.say
        match typed.split():
            case ["board" | "map"]:
                say(str(state))
            case ["mat"]:
                say(panels.mat(state, state.player(view.faction)), panels.secrets(view))
            case ["mat", name]:
                say(panels.mat_of(state, name))
            case ["score"]:
                say(score_table(score(state)))
            case ["log"]:
                since = state.turn - len(state.players)
                steps = (step for step in self.history.steps() if step[0].turn >= since)
                say(*news(steps, view.faction) or ["Nothing has happened in this sitting."])
            case ["rules"]:
                say("\n\n".join(map(wrapped, _RULES)))
            case ["help" | "?" | "h"]:
                say(_HELP, command_list(COMMANDS))
            case _:
                return False
        return True

    def _finish(self) -> None:
        """Returns only if the last choice is taken back."""
        self._hide()
        state, scores = self.state, score(self.state)
        self.console.say("", str(state), "")
        self._tell(self._viewer, "The last moves:")
        winners = [title(Faction(each.faction)) for each in scores if each.place == 1]
        verb = "wins" if len(winners) == 1 else "share the win"
        self.console.say(score_table(scores), f"{joined(winners)} {verb}.")
        self._pictured = None
        if not self.history.decisions:
            raise _Quit
        if self._line("Press Enter to leave, or type undo: ").lower() != "undo" or not self._undo():
            raise _Quit
