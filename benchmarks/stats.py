"""`scythe-rules stats`: its cost beside `validate`, and from a small event to a large one."""

import random
import tempfile
from itertools import cycle, islice
from pathlib import Path

from scythe_rules import Faction, Mat, bots

from .measure import in_child, ratios, report

#: Playing a game costs more than judging it, so the records repeat after this many.
DIFFERENT_GAMES = 1000
PEOPLE = [f"Player{number}" for number in range(40)]
HEADINGS = "game,player,faction,mat,coins,popularity,stars,territories,resources,bonus,units\n"


def _folder(path, texts, count):
    path.mkdir()
    for number, text in enumerate(islice(cycle(texts), count)):
        (path / f"game-{number}.scythe").write_text(text, "utf-8")
    return path


def _sheet(path, rng, count):
    with path.open("w", encoding="utf-8") as stream:
        stream.write(HEADINGS)
        for game in range(count):
            for seat in zip(*(rng.sample([*x], 4) for x in (PEOPLE, Faction, Mat)), strict=True):
                counts = [rng.randint(1, most) for most in (50, 18, 5, 10, 12)]
                print(game, *seat, *counts, 0, rng.randint(2, 16), sep=",", file=stream)
    return path


def _cost(command, path):
    """On trust, since the records repeat."""
    return in_child("-m", "scythe_rules", command, "--json", "--trust", str(path))


def run(seed, games):
    rng, counts = random.Random(seed), (games // 10, games)
    played = bots.selfplay(["greedy"] * 2, games=min(counts[0], DIFFERENT_GAMES), seed=seed)
    texts = [game.record for game in played if game.finished]
    with tempfile.TemporaryDirectory() as top:
        folders = [_folder(Path(top, str(count)), texts, count) for count in counts]
        sheets = [_sheet(Path(top, f"{count}.csv"), rng, count) for count in counts]
        for kind, paths in (("a folder of whole games of two", folders), ("a sheet", sheets)):
            print(f"scythe-rules stats --json on {kind}")
            costs = [_cost("stats", path) for path in paths]
            for count, (seconds, peak) in zip(counts, costs, strict=True):
                report(f"{count:,} games: seconds", [seconds])
                report(f"{count:,} games: peak MB", [peak])
            for label, ratio in zip(("time", "memory"), ratios(costs[1], costs[0]), strict=True):
                report(f"ten times the games: {label}, as a ratio", [ratio])
            if paths is folders:
                report(
                    "time, as a ratio to validate", [costs[0][0] / _cost("validate", paths[0])[0]]
                )
