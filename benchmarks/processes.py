"""Whole processes: two workers against one, and the time to import."""

import time
from concurrent.futures import ProcessPoolExecutor

from scythe_rules import bots

from .measure import in_child, ratios, report

GAMES = 160


def _arena(pool, seed):
    bots.arena(["random"] * 4, games=GAMES, seed=seed, max_turns=200, executor=pool)


def _count(steps):
    return sum(step * step for step in range(steps))


def _plain_loop(pool, _):
    list(pool.map(_count, [200_000] * GAMES))


def _speed_up(work, seed):
    seconds = []
    for workers in (1, 2):
        with ProcessPoolExecutor(workers) as pool:
            start = time.perf_counter()
            work(pool, seed)
            seconds.append(time.perf_counter() - start)
    return seconds[0] / seconds[1]


def run_workers(seed, repeats):
    pairs = [(_speed_up(_arena, seed + n), _speed_up(_plain_loop, n)) for n in range(repeats)]
    ours, ceiling = zip(*pairs, strict=True)
    print("Two worker processes, as a ratio to one, by the wall clock")
    report(f"an arena of {GAMES} games", ours, "target 1.8")
    report("a plain Python loop, which shows what the machine allows", ceiling)


def run_import(repeats):
    names = ("sys", "scythe_rules", "chess.pgn")
    samples = [
        [in_child("-c", f"import {name}")[0] for name in names] for _ in range(3 * repeats + 1)
    ]
    # The first round compiles, and `import sys` is Python starting up.
    ours, theirs = ([1000 * (row[column] - row[0]) for row in samples[1:]] for column in (1, 2))
    print("Importing")
    report("chess.pgn, ms", theirs)
    report("scythe_rules, ms", ours)
    report("as a ratio", ratios(ours, theirs), "at most 1")
