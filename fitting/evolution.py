"""Prices by an evolution strategy: nudge them at random, play, and go the way that did better."""

from fnmatch import fnmatch

import numpy as np

import scythe_rules as sr
from scythe_rules import bots
from scythe_rules.bots.prices import GUESSES, Table

from .games import deal, deciders, played

#: The prices that move together, and the factor of one nudge. One alone would be lost in luck.
GROUPS = {
    ("star",): 1.35,
    ("star *",): 1.7,
    ("near upgrades", "near mechs", "near structures", "near recruits"): 1.2,
    ("near workers",): 1.4,
    ("near objective", "region"): 1.25,
    ("near combat",): 1.6,
    ("upgrade*", "cheaper *"): 1.5,
    ("deploy*",): 1.35,
    ("build*",): 1.7,
    ("enlist*",): 1.35,
    ("power", "first power"): 1.6,
    ("popularity", "first popularity", "band"): 1.35,
    ("card", "coercion"): 1.6,
    ("worker",): 1.4,
    ("territory", "eviction"): 1.5,
    ("encounter", "factory card"): 1.4,
    ("ready",): 1.3,
    ("harvest", "second harvest"): 1.5,
    ("* exposed",): 2.2,
    ("defeat",): 1.7,
    ("impatience",): 1.8,
}
#: A number of players, or a level of the Automa.
TABLES = [2, 2, 2, 3, "automa", "automa", "automa", "automaszyna", "automaszyna", "automaszyna"]
GENERATIONS, PAIRS, BUDGET = 4, 100, 5
#: Nudges a generation, for each coin that one gains.
RATE = 0.22
#: In coins: a round among players, and the most that a lead counts.
ROUND, MOST_LEAD = 2, 30


def nudged(nudges):
    prices = {}
    for name, pair in GUESSES.items():
        groups = zip(GROUPS.items(), nudges, strict=True)
        factors = [size**n for (names, size), n in groups if any(fnmatch(name, x) for x in names)]
        prices[name] = (np.prod(factors) * np.array(pair)).round(3).tolist()
    return prices


def rewards(state, nudges):
    """For each player of a game in which `mcts` plays by nudged prices."""
    players = [bots.MCTSBot(budget=BUDGET) for _ in nudges]
    for player, own in zip(players, nudges, strict=True):
        player._table = Table(nudged(own))
    *_, last = played(state, players)
    totals = {each.faction: each.total for each in sr.score(last)}
    leads = [
        totals[faction] - np.mean([x for other, x in totals.items() if other is not faction])
        for faction in deciders(last)
    ]
    haste = 0 if sr.queries.automa(last) else ROUND * last.round
    return np.clip(leads, -MOST_LEAD, MOST_LEAD) - haste


def evolved(rng):
    """Each deal is played twice, with opposite nudges, so that its luck cancels out."""
    centre = np.zeros(len(GROUPS))
    for generation in range(1, GENERATIONS + 1):
        slopes = []
        while len(slopes) < PAIRS:
            state = deal(rng, rng.choice(TABLES))
            nudges = np.array([rng.choices((-1, 1), k=len(GROUPS)) for _ in deciders(state)])
            gains = rewards(state, centre + nudges) - rewards(state, centre - nudges)
            slopes += [*(gains[:, None] / 2 * nudges)]
        centre += RATE * np.mean(slopes, 0)
        print(f"generation {generation}: {centre.round(1)}", flush=True)
    return nudged(centre)
