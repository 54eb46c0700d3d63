"""What a kept state costs, and whether the caches stay bounded."""

import gc
import random
import resource
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import chess

import scythe_rules as sr

from .measure import megabytes, ratios, report

GAME_TURNS = 100


def _scythe_tree(rng):
    """A game of 100 turns with every child of every state on it, as a search would keep them."""
    state, kept = sr.new_game(4, seed=rng.getrandbits(48)), []
    while not state.is_over and state.turn < GAME_TURNS:
        children = [sr.apply(state, move) for move in sr.sensible_moves(state)]
        kept += children
        state = rng.choice(children)
    return kept


def _chess_tree(rng):
    board, kept = chess.Board(), []
    while (moves := list(board.legal_moves)) and board.ply() < GAME_TURNS:
        children = [board.copy(stack=False) for _ in moves]
        for child, move in zip(children, moves, strict=True):
            child.push(move)
        kept += children
        board = rng.choice(children)
    return kept


def _bytes_each(grow, rng):
    gc.collect()
    tracemalloc.start()
    kept = [state for _ in range(3) for state in grow(rng)]
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / len(kept)


def _peaks(seed, marks):
    rng, peaks = random.Random(seed), []
    for game in range(1, marks[-1] + 1):
        state = sr.new_game(rng.randint(2, 7), seed=rng.getrandbits(48))
        sr.playout(state, rng, max_turns=GAME_TURNS, moves=sr.sensible_moves)
        if game in marks:
            peaks.append(megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
    return peaks


def run(seed, repeats, games):
    rng = random.Random(seed)
    ours = [_bytes_each(_scythe_tree, rng) for _ in range(repeats)]
    theirs = [_bytes_each(_chess_tree, rng) for _ in range(repeats)]
    print("Memory for each state kept in a search tree, with its legal moves")
    report("bytes, four players", ours)
    report("as a ratio to a python-chess board without its history", ratios(ours, theirs))
    marks = [games // 10, games // 2, games]
    with ProcessPoolExecutor(1, mp_context=get_context("forkserver")) as fresh:
        peaks = fresh.submit(_peaks, seed, marks).result()
    print(f"Peak memory of one process that plays games of {GAME_TURNS} turns")
    for mark, peak in zip(marks, peaks, strict=True):
        report(f"MB after {mark:,} games", [peak])
