"""python -m fitting [weights] [odds] [check]: by default, all three."""

import json
import sys
from pathlib import Path
from random import Random

import numpy as np

import scythe_rules as sr
from scythe_rules import bots
from scythe_rules.bots import weights
from scythe_rules.bots.chances import signs

from .games import Learner, careers, deal, judged, played
from .learning import Model, fit_odds

FILE = Path(weights.__file__).with_name("weights.json")
BATCHES, GAMES = 24, 30


def store(**parts):
    FILE.write_text(json.dumps(json.loads(FILE.read_text()) | parts, indent=0) + "\n")
    weights.fitted.cache_clear()


def fit_weights(rng):
    """Games of `greedy` settle the scale. From then on, each batch plays by the weights so far."""
    model = Model()
    for batch in range(BATCHES + 1):
        known = weights.Weights({"odds": {}, "inputs": model.exported()})
        make = (lambda x=known: Learner(x, rng.getrandbits(48))) if batch else bots.GreedyBot
        games = [played(deal(rng), make) for _ in range(GAMES if batch else 3 * GAMES)]
        error = model.learn([x for game in games for x in careers(game)], batch / (batch + 1.5))
        rounds, score = np.mean([(x[-1].round, sr.score(x[-1])[0].total) for x in games], 0)
        print(f"batch {batch}: {rounds:.1f} rounds, {score:.0f} to win, error {error:.2f}")
        store(inputs=model.exported())


def fit_chances(rng):
    games = judged(rng, 200)
    store(odds=fit_odds([(signs(x, weights.fitted()), won) for game, won in games for x in game]))


def check(rng):
    """Each tenth of the predictions on fresh games, with an interval from resampling the games."""
    tenths = []
    for game, won in judged(rng, 200):
        tenths.append(sums := np.zeros((10, 3)))
        for state in game[rng.randrange(2) :: 2]:
            chances = bots.evaluate(sr.observe(state, state.to_act)).values()
            for chance, share in zip(chances, won, strict=True):
                sums[min(9, int(10 * chance))] += 1, chance, share
    tenths = np.array(tenths)
    again = tenths[np.random.default_rng(0).integers(len(tenths), size=(500, len(tenths)))].sum(1)
    ends = np.percentile(again[..., 2] / again[..., 0], [2.5, 97.5], axis=0).T
    for (count, said, won), (low, high) in zip(tenths.sum(0), ends, strict=True):
        print(
            f"{count:5.0f} said {said / count:.0%}, won {won / count:.0%} ({low:.0%} to {high:.0%})"
        )


STEPS = {"weights": fit_weights, "odds": fit_chances, "check": check}
if __name__ == "__main__":
    for name in sys.argv[1:] or STEPS:
        STEPS[name](Random(name))
