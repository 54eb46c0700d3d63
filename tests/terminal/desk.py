"""A console that tests type at, and games to sit down to."""

from contextlib import suppress

import scythe_rules as sr
from scythe_rules.matches.notebook import Notebook
from scythe_rules.terminal.console import CLEAR, Console
from scythe_rules.terminal.saving import RecordFile
from scythe_rules.terminal.sitting import Sitting

PAIRS = [("nordic", "industrial"), ("rusviet", "patriotic")]


class Desk(Console):
    def __init__(self, answers=(), lang="en"):
        super().__init__(lang)
        self.answers, self.output = iter(answers), []

    def write(self, text):
        self.output.append(text)

    def clear(self):
        self.output.append(CLEAR)

    def ask(self, prompt):
        answer = next(self.answers, None)
        self.output.append(f"{prompt.text(self.lang)}{answer or ''}")
        if answer is None:
            raise EOFError
        return answer

    @property
    def text(self):
        return "\n".join(self.output)

    @property
    def words(self):
        return " ".join(self.text.split())

    @property
    def screens(self):
        return self.text.split(CLEAR)


class Scripted:
    """A bot that plays the first of these moves that is legal, or else the first sensible one."""

    def __init__(self, *texts):
        self.moves = [sr.parse_move(text) for text in texts]

    def choose(self, view):
        return next((m for m in self.moves if m in view.legal_moves), view.sensible_moves[0])


def position(pairs=PAIRS, seed=1, resources=None, **players):
    given = {sr.Faction(name): sr.PlayerPosition(**facts) for name, facts in players.items()}
    spot = sr.Position(players=given, resources=resources or {}, bonus="near-lakes")
    return sr.new_game(pairs, seed=seed, position=spot)


def begun(state):
    return Notebook.open(sr.records.dumps(sr.records.from_moves(state, ())).splitlines())


def sit(folder, state, answers, lang="en", **bots):
    """Play until the answers run out. Returns the sitting and its desk."""
    desk = Desk(answers, lang)
    path = folder / f"{len(list(folder.iterdir()))}.scythe"
    seated = {sr.Faction(name): bot for name, bot in bots.items()}
    sitting = Sitting(begun(state), seated, RecordFile(path, desk), desk)
    with suppress(EOFError):
        sitting.run()
    return sitting, desk
