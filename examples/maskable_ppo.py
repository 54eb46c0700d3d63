"""Train sb3-contrib's MaskablePPO against `random`, and count its wins beside random play's.

Usage: python maskable_ppo.py STEPS GAMES
"""

import sys

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from scythe_rules.gymnasium import ScytheEnv


def make():
    return ScytheEnv("random", reward="lead", sensible=True, skip_forced=True)


def report(name, choose, games):
    """Play deals that training has not seen. A game that is cut off is not won."""
    env, wins, cut_off = make(), 0, 0
    env.action_space.seed(0)
    for seed in range(1000, 1000 + games):
        observation, _ = env.reset(seed=seed)
        over = truncated = False
        while not (over or truncated):
            observation, _, over, truncated, info = env.step(choose(env, observation))
        wins += over and info["place"] == 1
        cut_off += truncated
    print(f"{name}: {wins} wins in {games} games, {cut_off} cut off")


def at_random(env, observation):
    return env.action_space.sample(env.action_masks())


def trained(env, observation):
    return model.predict(observation, action_masks=env.action_masks())[0]


steps, games = map(int, sys.argv[1:])
torch.set_num_threads(1)
# The rewards are in coins, and PPO's defaults suit rewards of about 1.
envs = VecNormalize(make_vec_env(make, n_envs=16, seed=0), norm_obs=False)
model = MaskablePPO("MlpPolicy", envs, n_steps=256, batch_size=256, n_epochs=4, seed=0, verbose=1)
model.learn(steps)
report("MaskablePPO", trained, games)
report("random play", at_random, games)
