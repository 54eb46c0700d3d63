"""People at one keyboard, and bots, taking their decisions in turn."""

from collections.abc import Mapping

from .. import Faction, Phase, legal_moves, queries, score
from ..bots import Bot
from ..bots.game import MOST_DECISIONS, Foul, decide, tell
from ..bots.lineups import LEVELS
from ..errors import Reason
from ..matches.notebook import Notebook
from ..render import board_text
from . import panels
from .console import WIDTH, Console, Refusal
from .saving import RecordFile
from .session import Quit, Session


class Sitting(Session):
    COMMANDS = (*Session.COMMANDS[:-2], "all", "rules", *Session.COMMANDS[-2:])

    def __init__(
        self, start: Notebook, bots: Mapping[Faction, Bot], file: RecordFile, console: Console
    ) -> None:
        super().__init__(start, file, console)
        self.bots, with_mats = bots, (x.faction for x in self.state.players if x.mat not in LEVELS)
        people = [faction for faction in with_mats if faction not in bots]
        self._shared = len(people) > 1
        self.viewer = None if self._shared else people[0]
        #: The turn for which the screen has the whole picture.
        self._pictured: int | None = None
        self._greeted: set[Faction] = set()
        self._everything = False
        self._unasked = 0

    def go_on(self) -> None:
        state, offered = self.state, legal_moves if self._everything else queries.choices
        if (faction := state.to_act) is None:
            self._finish()
        elif faction in self.bots:
            self._let_decide(faction)
        elif (moves := offered(state))[1:]:
            self._unasked = 0
            if self.viewer is faction or self._hand_over(faction):
                self._show(faction)
                self.ask(moves, Reason("play-prompt", faction=faction))
        else:
            self.reach(self.now.play(*moves), chosen=False)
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
        self.reach(self.now.play(move), chosen=False)

    def run(self) -> None:
        try:
            super().run()
        finally:
            self._hide()

    def save(self) -> None:
        lines = self.now.lines
        if self.state.is_over and self.moments[1:] and not self.now.has("result"):
            totals = ", ".join(f"{each.faction.title()} {each.total}" for each in score(self.state))
            lines.append(f"result: {totals}")
        self.file.save(lines or self.file.lines)

    def earlier(self, start: Notebook) -> Notebook | None:
        """Menus go back only over a ruling or a part of a turn, and only while the seed draws."""
        found = start.without_last(any_line=False)
        return found if found and found.can_draw else None

    def _show(self, faction: Faction) -> None:
        state = self.state
        begins = self._pictured != state.turn and state.phase in (Phase.SECTION, Phase.DIAL)
        if self._pictured is not None and not begins:
            self.tell()
            return
        # A choice that is part of the setup is followed by the same turn's picture.
        self._pictured = -1 if state.phase in ("rivals", "slots") else state.turn
        title = Reason("play-round", round=state.round, faction=faction).text(self.lang)
        self.say("", f" {title} ".center(WIDTH, "="), board_text(state, lang=self.lang), "")
        self.tell(Reason("play-since"))
        self.show_mat(faction)
        if faction not in self._greeted:
            self._greeted.add(faction)
            self.say(*panels.bonus(state, self.lang), "", Reason("play-greeting"))

    def _hide(self) -> None:
        if self._shared and self.viewer:
            self.viewer = self._pictured = None
            self.console.clear()

    def _hand_over(self, faction: Faction) -> bool:
        """False if a command is typed instead."""
        self._hide()
        self.tell(Reason("play-all-saw"))
        self.say(Reason("play-hand-over", faction=faction))
        typed = self.read(Reason("play-press-enter", faction=faction))
        if typed == "":
            self.viewer = faction
            self.console.clear()
        return typed == ""

    def obey(self, command: str, name: str = "", coins: str = "") -> None:
        turn = self.state.turn
        match command:
            case "all":
                self._everything = not self._everything
                self.say(Reason("play-everything" if self._everything else "play-sensible"))
            case "rules":
                self.say(Reason("play-rules"))
            case "log":
                since = turn - len(self.state.players)
                moves = (each for x in self.moments[1:] for each in x.notebook.moves)
                recent = (each for each in moves if each[0].turn >= since)
                self.say("\n".join(self.news(recent)) or Reason("play-no-news"))
            case "help":
                self.say(Reason("play-help"))
        super().obey(command, name, coins)
        if self.state.turn != turn:
            self._pictured = None

    def _finish(self) -> None:
        """Returns only if the end is taken back or adjusted."""
        self._hide()
        self.say("", board_text(self.state, lang=self.lang), "")
        self.tell(Reason("play-last-moves"))
        self.tell_the_end()
        now, self._pictured = self.now, None
        while self.now is now:
            if self.read(Reason("play-leave")) is not None:
                raise Quit
