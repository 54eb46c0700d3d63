"""People at one keyboard, and bots, taking their decisions in turn."""

from collections.abc import Mapping

from .. import Faction, Phase, observe, queries, score
from ..bots import Bot
from ..bots.game import MOST_DECISIONS, Foul, decide, tell
from ..errors import Reason
from ..render import board_text
from . import panels
from .console import WIDTH, Console, Refusal
from .history import History
from .menus import worth_offering
from .saving import RecordFile
from .session import Quit, Session


class Sitting(Session):
    COMMANDS = (*Session.COMMANDS[:-2], "all", "rules", *Session.COMMANDS[-2:])

    def __init__(
        self, history: History, bots: Mapping[Faction, Bot], file: RecordFile, console: Console
    ) -> None:
        super().__init__(history, file, console)
        automa, self.bots = queries.automa(self.state), bots
        others = [*bots, automa and automa.faction]
        people = [each.faction for each in self.state.players if each.faction not in others]
        self._shared = len(people) > 1
        self.viewer = None if self._shared else people[0]
        #: The turn for which the screen has the whole picture.
        self._pictured: int | None = None
        self._greeted: set[Faction] = set()
        self._everything = False
        self._unasked = 0

    def go_on(self) -> None:
        state = self.state
        if (faction := state.to_act) is None:
            self._finish()
        elif faction in self.bots:
            self._let_decide(faction)
        elif (moves := worth_offering(observe(state, faction), everything=self._everything))[1:]:
            self._unasked = 0
            if self.viewer is faction or self._hand_over(faction):
                self._show(faction)
                self.ask(moves, Reason("play-prompt", faction=faction))
        else:
            self.history.play(*moves, chosen=False)
        if self.state.turn != state.turn:
            self.save()

    def _let_decide(self, faction: Faction) -> None:
        self._unasked += 1
        if self._unasked > MOST_DECISIONS:
            raise Refusal(Reason("play-bot-stalls", faction=self.state.on_turn))
        try:
            for before, made in self.untold(faction):
                tell(self.bots[faction], before, made, faction)
            move, _ = decide(self.bots[faction], self.state, faction)
        except Foul as foul:
            raise Refusal(Reason("play-bot-fails", faction=faction, how=str(foul))) from None
        self.history.play(move, chosen=False)

    def save(self) -> None:
        now = self.history.now
        if self.state.is_over and self.history.moments[1:] and not now.has("result"):
            totals = ", ".join(f"{each.faction.title()} {each.total}" for each in score(self.state))
            self.file.save([*now.lines, f"result: {totals}"])
        elif lines := now.lines:
            self.file.save(lines)

    def leave(self) -> None:
        super().leave()
        self._hide()

    def _show(self, faction: Faction) -> None:
        state, say = self.state, self.console.say
        begins = self._pictured != state.turn and state.phase in (Phase.SECTION, Phase.DIAL)
        if self._pictured is not None and not begins:
            self.tell()
            return
        # A choice that is part of the setup is followed by the same turn's picture.
        self._pictured = -1 if state.phase in ("rivals", "slots") else state.turn
        title = Reason("play-round", round=state.round, faction=faction).text(self.lang)
        say("", f" {title} ".center(WIDTH, "="), board_text(state, lang=self.lang), "")
        self.tell(Reason("play-since"))
        self.show_mat(faction)
        if faction not in self._greeted:
            self._greeted.add(faction)
            say(*panels.bonus(state, self.lang), "", Reason("play-greeting"))

    def _hide(self) -> None:
        if self._shared and self.viewer:
            self.viewer = self._pictured = None
            self.console.clear()

    def _hand_over(self, faction: Faction) -> bool:
        """False if a command is typed instead."""
        self._hide()
        self.tell(Reason("play-all-saw"))
        self.console.say(Reason("play-hand-over", faction=faction))
        typed = self.read(Reason("play-press-enter", faction=faction))
        if typed == "":
            self.viewer = faction
            self.console.clear()
        return typed == ""

    def own_faction(self) -> Faction:
        return self.viewer or self.state.to_act or self.state.on_turn

    def obey(self, command: str, name: str = "", coins: str = "") -> None:
        say, turn = self.console.say, self.state.turn
        match command:
            case "all":
                self._everything = not self._everything
                say(Reason("play-everything" if self._everything else "play-sensible"))
            case "rules":
                say(Reason("play-rules"))
            case "log":
                since = turn - len(self.state.players)
                moves = (each for x in self.history.moments[1:] for each in x.notebook.moves)
                recent = (each for each in moves if each[0].turn >= since)
                say("\n".join(self.news(recent)) or Reason("play-no-news"))
            case "help":
                say(Reason("play-help"))
        super().obey(command, name, coins)
        if self.state.turn != turn:
            self._pictured = None

    def _finish(self) -> None:
        """Returns only if the end is taken back or adjusted."""
        self._hide()
        self.console.say("", board_text(self.state, lang=self.lang), "")
        self.tell(Reason("play-last-moves"))
        self.tell_the_end()
        now, self._pictured = self.history.now, None
        while self.history.now is now:
            if self.read(Reason("play-leave")) is not None:
                raise Quit
