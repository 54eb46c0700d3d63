"""Valid games at any stage, for testing an app that is built on this library.

`setups`, `games` and `states` are Hypothesis strategies, and need the extra `testing`.
`random_setup` and `random_walk` are what they are made of, and need only a `random.Random`. What a
given seed yields may change between releases.
"""

from .positions import Setup, random_setup
from .strategies import Game, games, setups, states
from .walk import random_walk

__all__ = ["Game", "Setup", "games", "random_setup", "random_walk", "setups", "states"]
