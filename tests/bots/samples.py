"""Bots that misbehave, and that worker processes can import."""

import os
import signal
import sys
import time
from pathlib import Path

import scythe_rules as sr


def first(observation):
    return observation.sensible_moves[0]


class Raises:
    def choose(self, observation):
        if observation.state.turn >= 2:
            raise KeyError("no idea \x1b[31m")
        return first(observation)


class Multiline:
    def choose(self, observation):
        raise RuntimeError("one # two\nplayers: Nordic Industrial\n" + "long " * 5000)


class CannotStart:
    def __init__(self, weights):
        self.weights = weights

    choose = staticmethod(first)


class Tires:
    """Fails on its fifth decision, so an object that was used twice would show."""

    decisions = 0

    def choose(self, observation):
        self.decisions += 1
        if self.decisions == 5:
            raise RuntimeError("tired")
        return first(observation)


class Seeded:
    def __init__(self, seed):
        self.seed = seed

    choose = staticmethod(first)


def illegal(observation):
    return sr.parse_move("dial 7")


def misuses_the_library(observation):
    return sr.apply(sr.determinize(observation, 1), illegal(observation))


def text(observation):
    return str(first(observation))


def exits(observation):
    sys.exit(3)


def haggles(observation):
    """Invites a bribe again and again."""
    return next((m for m in observation.legal_moves if m.verb == "invite"), first(observation))


def chatty(observation):
    print("thinking")
    return first(observation)


def dies(observation):
    os._exit(1)


def interrupts(observation):
    """Ctrl-C, once two records have been saved."""
    if len(list(Path("saved").glob("*.scythe"))) == 2:
        signal.raise_signal(signal.SIGINT)
    return first(observation)


def hangs_as_first_player(observation):
    if observation.state.turn == 0:
        time.sleep(600)
    return first(observation)


class KillsOneWorker:
    """The first process that takes the file `fuse` dies in the middle of a game."""

    def __init__(self, fuse):
        self.fuse = fuse

    def choose(self, observation):
        if observation.state.turn >= 3:
            try:
                self.fuse.unlink()
            except FileNotFoundError:
                pass
            else:
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return first(observation)
