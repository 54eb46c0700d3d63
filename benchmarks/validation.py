"""Validating records: against reading PGN, and from a small file to a large one."""

import io
import random
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import chess
import chess.pgn

from scythe_rules import bots, records

from .measure import in_child, ratios, report

#: About 1,500 turns of each kind.
GAMES = {"random": 5, "greedy": 18}
PGN_GAMES, PGN_PLIES = 100, 80


def _pgn(rng):
    board = chess.Board()
    while (moves := list(board.legal_moves)) and board.ply() < PGN_PLIES:
        board.push(rng.choice(moves))
    return f"{chess.pgn.Game.from_board(board)}\n\n", board.ply()


def _pgn_moves_a_second(rng):
    games = [_pgn(rng) for _ in range(PGN_GAMES)]
    stream = io.StringIO("".join(text for text, _ in games))
    start = time.process_time()
    while chess.pgn.read_game(stream):
        pass
    return sum(plies for _, plies in games) / (time.process_time() - start)


def _turns_a_second(rng, bot, count):
    """On whole games of four bots, which no earlier repeat has seen."""
    games = list(bots.selfplay([bot] * 4, games=count, seed=rng.getrandbits(32)))
    text = "\n".join(game.record for game in games)
    start = time.process_time()
    verdicts = records.validate(text)
    elapsed = time.process_time() - start
    if [each.verdict for each in verdicts] != ["legal"] * count:
        raise AssertionError("a game of the bots was refused")
    return sum(game.turns for game in games) / elapsed


def run(seed, repeats):
    rng = random.Random(seed)
    records.validate("players: Nordic Industrial\ngain")  # Loads the word lists.
    theirs, ours = [], {bot: [] for bot in GAMES}
    for _ in range(repeats):
        theirs.append(_pgn_moves_a_second(rng))
        for bot, count in GAMES.items():
            ours[bot].append(_turns_a_second(rng, bot, count))
    print("Validating records")
    report("python-chess, PGN moves a second", theirs)
    for bot, speeds in ours.items():
        report(f"games of {bot} bots, whole turns a second", speeds)
        report("as a ratio", ratios(speeds, theirs), "target 0.2" * (bot == "greedy"))


def run_streaming(seed, games):
    openings = bots.selfplay(["random"] * 2, games=games // 10, seed=seed, max_turns=20)
    texts = [game.record + "\n" for game in openings]
    print("scythe-rules validate --json on one file of games of 20 turns")
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (games // 10, games):
            path = Path(folder, f"{count}.scythe")
            with path.open("w", encoding="utf-8") as stream:
                stream.writelines(islice(cycle(texts), count))
            costs.append(in_child("-m", "scythe_rules", "validate", "--json", str(path)))
            report(f"{count:,} games: seconds", [costs[-1][0]])
            report(f"{count:,} games: peak MB", [costs[-1][1]])
    for label, ratio in zip(("time", "memory"), ratios(costs[1], costs[0]), strict=True):
        report(f"ten times the games: {label}, as a ratio", [ratio])
