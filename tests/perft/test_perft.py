"""Move counts: how many sequences of legal moves each position has, at each depth."""

import json
from collections import Counter
from pathlib import Path

import pytest

import scythe_rules as sr

POSITIONS = json.loads((Path(__file__).parent / "positions.json").read_text("utf-8"))


def start_of(entry):
    given = dict(entry.get("position", {}))
    given["players"] = {
        faction: sr.PlayerPosition(
            **facts | {"traps": [sr.Trap(**t) for t in facts.get("traps", ())]}
        )
        for faction, facts in given.get("players", {}).items()
    }
    given["resources"] = {at: sr.Stock(**stock) for at, stock in given.get("resources", {}).items()}
    state = sr.new_game(**entry["game"], position=sr.Position(**given))
    for text in entry.get("moves", ()):
        state = sr.apply(state, sr.parse_move(text))
    return state


def perft(state, depth, listed):
    """The counts for depths 1 to `depth`. A state that several sequences reach is expanded once."""
    level, counts = Counter([state]), []
    while True:
        counts.append(sum(paths * len(listed(each)) for each, paths in level.items()))
        if len(counts) == depth:
            return counts
        following = Counter()
        for each, paths in level.items():
            for move in listed(each):
                following[sr.apply(each, move)] += paths
        level = following


@pytest.mark.parametrize("kind", ["legal", "sensible"])
@pytest.mark.parametrize("name", POSITIONS)
def test_move_counts(name, kind):
    entry, listed = POSITIONS[name], getattr(sr, f"{kind}_moves")
    assert perft(start_of(entry), len(entry[kind]), listed) == entry[kind]
