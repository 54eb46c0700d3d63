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


def _compare(title, play, envs, target, seed, repeats, seconds):
    """Two environments by name, and the second's steps as a ratio to the first's."""
    rng = random.Random(seed)
    samples = [
        [rates(partial(play, env, rng), seconds)[0] for env in envs.values()]
        for _ in range(repeats)
    ]
    first, second = zip(*samples, strict=True)
    print(title)
    for name, speeds in zip(envs, (first, second), strict=True):
        report(name, speeds)
    report("as a ratio", ratios(second, first), target)


def run(seed, repeats, seconds):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from pettingzoo.classic import chess_v6

        envs = {"chess_v6": chess_v6.env(), "four players": pettingzoo.env(players=4)}
    _compare("PettingZoo steps a second", _episode, envs, "target 40", seed, repeats, seconds)


def _learner(env, rng):
    _, info = env.reset(seed=rng.getrandbits(30))
    steps = 0
    while "place" not in info:
        *_, info = env.step(rng.choice(env.action_masks().nonzero()[0]))
        steps += 1
    return (steps,)


def run_gymnasium(seed, repeats, seconds):
    bots = ("random", "greedy")
    envs = {f"against {bot}": ScytheEnv(bot, sensible=True, max_turns=60) for bot in bots}
    _compare("Gymnasium steps a second", _learner, envs, "target 0.22", seed, repeats, seconds)
