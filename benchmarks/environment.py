"""PettingZoo's usual loop, with an observation and a mask at each step."""

import random
import warnings
from functools import partial

from scythe_rules import pettingzoo

from .measure import rates, ratios, report


def _episode(env, rng):
    env.reset(seed=rng.getrandbits(30))
    steps = 0
    for _ in env.agent_iter():
        observation, _, ended, cut_off, _ = env.last()
        env.step(None if ended or cut_off else rng.choice(observation["action_mask"].nonzero()[0]))
        steps += 1
    return (steps,)


def run(seed, repeats, seconds):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from pettingzoo.classic import chess_v6

        envs = chess_v6.env(), pettingzoo.env(players=4)
    rng = random.Random(seed)
    samples = [
        [rates(partial(_episode, env, rng), seconds)[0] for env in envs] for _ in range(repeats)
    ]
    theirs, ours = zip(*samples, strict=True)
    print("PettingZoo steps a second")
    report("chess_v6", theirs)
    report("four players", ours)
    report("as a ratio", ratios(ours, theirs), "target 15")
