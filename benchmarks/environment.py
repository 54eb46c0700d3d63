"""The environments' usual loops, with an observation and a mask at each step."""

import random
import warnings
from functools import partial

from scythe_rules import pettingzoo
from scythe_rules.gymnasium import ScytheEnv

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
    report("as a ratio", ratios(ours, theirs), "target 40")


def _learner(env, rng):
    _, info = env.reset(seed=rng.getrandbits(30))
    steps = 0
    while "place" not in info:
        *_, info = env.step(rng.choice(env.action_masks().nonzero()[0]))
        steps += 1
    return (steps,)


def run_gymnasium(seed, repeats, seconds):
    rng = random.Random(seed)
    envs = [ScytheEnv(bot, sensible=True, max_turns=60) for bot in ("random", "greedy")]
    samples = [
        [rates(partial(_learner, env, rng), seconds)[0] for env in envs] for _ in range(repeats)
    ]
    easy, hard = zip(*samples, strict=True)
    print("Gymnasium steps a second")
    report("against random", easy)
    report("against greedy", hard)
    report("as a ratio", ratios(hard, easy), "target 0.22")
