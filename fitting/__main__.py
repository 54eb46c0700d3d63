"""python -m fitting STEP: `prices`, and then `odds`, write `bots/weights.json`.

The steps `calibration`, `rounds` and `blunders` measure, on games that nothing is fitted to.
"""

import json
import sys
from pathlib import Path
from random import Random

from scythe_rules.bots import prices
from scythe_rules.bots.chances import signs

from .checks import blunders, calibration, rounds
from .evolution import evolved
from .games import judged
from .odds import fit_odds

FILE = Path(prices.__file__).with_name("weights.json")


def store(**parts):
    text = json.dumps(json.loads(FILE.read_text()) | parts)
    FILE.write_text(text.replace(', "', ',\n"') + "\n")


def fit_prices(rng):
    store(prices=evolved(rng))


def fit_chances(rng):
    games = judged(rng, 400, gift=25)
    store(odds=fit_odds([(signs(state), won) for game, won in games for state in game]))


STEPS = {
    "prices": fit_prices,
    "odds": fit_chances,
    "calibration": calibration,
    "rounds": rounds,
    "blunders": blunders,
}
if __name__ == "__main__":
    STEPS[sys.argv[1]](Random(sys.argv[1]))
