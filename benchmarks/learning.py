"""What a learner asks for: a view, its array and its mask at each step, singly and in a batch."""

import random
import time
from functools import partial

import numpy as np

import scythe_rules as sr
from scythe_rules import encoding

from .measure import rates, ratios, report
from .playouts import ROUNDS, python_chess

BATCH = 256


def _one_game(rng):
    state, steps = sr.new_game(2, seed=rng.getrandbits(48)), 0
    while not state.is_over and state.turn < ROUNDS * 2:
        seen = sr.observe(state, state.to_act)
        encoding.encode(seen)
        encoding.mask(seen.legal_moves)
        state = sr.apply(state, rng.choice(seen.legal_moves))
        steps += 1
    return (steps,)


def _batch(batch, rng, seconds):
    """Games stepped a second. Choosing is the learner's work, so the clock stops for it."""
    steps, spent = 0, 0.0
    while spent < seconds:
        actions = np.array(
            [rng.choice(moves).number for moves in map(sr.legal_moves, batch.states)]
        )
        start = time.process_time()
        batch.step(actions)
        spent += time.process_time() - start
        steps += BATCH
    return steps / spent


def _key_against_apply(rng):
    """For the state that a move has just made, as a search asks for it."""
    state, applying, keying = sr.new_game(4, seed=rng.getrandbits(48)), 0, 0
    while (moves := sr.sensible_moves(state)) and state.turn < ROUNDS * 4:
        move, start = rng.choice(moves), time.perf_counter_ns()
        state = sr.apply(state, move)
        made = time.perf_counter_ns()
        sr.key(state)
        applying, keying = applying + made - start, keying + time.perf_counter_ns() - made
    return keying / applying


def run(seed, repeats, seconds):
    rng, batch = random.Random(seed), encoding.Batch(BATCH, players=2, seed=seed)
    samples = [
        (
            rates(partial(python_chess, rng), seconds)[0],
            rates(partial(_one_game, rng), seconds)[0],
            _batch(batch, rng, seconds),
        )
        for _ in range(repeats)
    ]
    theirs, singly, together = zip(*samples, strict=True)
    print("A learner's steps a second with two players, as a ratio to python-chess")
    report("observe, encode, mask and apply", ratios(singly, theirs), "target 1.5")
    report(f"Batch.step on {BATCH} games, for each game", ratios(together, theirs), "target 4")
    print("The time of key")
    report("as a ratio to apply", [_key_against_apply(rng) for _ in range(repeats)], "at most 2")
