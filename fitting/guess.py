"""Where learning starts: a guess at what some inputs are worth, in coins."""

from scythe_rules.bots.inputs import ladder


def _each(names, worth):
    return dict.fromkeys(names, worth)


GUESS = {"always": 0.0, "effort": -0.5, "coin": 0.8, "star": 3.0, "card": 4.0, "token": 1.5}
GUESS |= _each(ladder("workers", 5, 5), 2.0) | _each(ladder("power", 7, 7), 0.3)
GUESS |= _each(ladder("popularity", 13, 13), 1.1) | _each(ladder("cards", 3, 3), 0.5)
GUESS |= _each(ladder("encounter", 5, 5), 0.6) | _each(ladder("factory", 5, 5), 0.3)
GUESS |= _each(ladder("carried", 3, 3), 0.2) | _each(ladder("prey", 5, 5), 0.15)
GUESS |= _each(ladder("strength", 12, 12, 2), 0.4) | _each(ladder("edge True", 8, 8, 2), 0.4)
GUESS |= _each(ladder("village yield", 3, 3), 0.8) | _each(ladder("due", 3, 3), 0.4)
GUESS |= _each(["has riverwalk", "has speed", "has burrow", "has toka", "has move"], 1.2)
GUESS |= {"cannot produce": -1.5, "yield out of reach": -0.4, "star ready": 0.3}
GUESS |= {"coins 1": 2.0, "coins 2": 1.0, "power 1": 1.2, "enough True": 1.0, "enough False": 0.5}
for action, terrain, piece in [
    ("upgrade", "tundra", 2.0),
    ("deploy", "mountain", 4.5),
    ("build", "forest", 2.5),
    ("enlist", "farm", 4.5),
]:
    GUESS |= _each(ladder(f"{action} left", 6 if action == "upgrade" else 4, 6), -piece) | {
        f"{action} useful": 0.2 + piece / 10
    }
    GUESS |= _each(ladder(f"{terrain} yield", 4, 4), 0.4 + piece / 10) | {f"{action} ready 1": 0.8}
for stage, share in enumerate([0.05, 0.15, 0.4, 0.7, 1.0]):
    GUESS |= {f"territory at {stage}": 2 * share, f"pair at {stage}": 0.7 * share}
    GUESS |= {f"territory at {stage}, band": share, f"star at {stage}, band": 0.8}
