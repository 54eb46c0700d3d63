"""The numbers and texts of the modules' moves, and the layouts of their arrays, never change."""

import json
from hashlib import sha256
from itertools import product
from pathlib import Path

import pytest

import scythe_rules as sr
from scythe_rules import encoding

from . import fingerprint

PINNED = json.loads((Path(__file__).parent / "modules.json").read_text("utf-8"))


def start(modules, players=2):
    solo = [("polania", "industrial"), ("nordic", "automa")]
    seats = solo if {"automa", "long-reach"} & set(modules) else players
    return sr.new_game(seats, seed=0, chance="unknown", modules=modules)


def of_moves(state):
    """The number of actions, and a digest of all that come after the released ones."""
    numbers = range(encoding.ACTIONS, encoding.actions(state))
    listing = "\n".join(f"{number} {encoding.to_move(number, state)}" for number in numbers)
    return [encoding.actions(state), sha256(listing.encode()).hexdigest()[:16]]


@pytest.mark.parametrize("modules", PINNED)
def test_moves_and_layouts(modules):
    sizes = (2,) if "automa" in modules or "reach" in modules else (1, 2, 5)
    layouts = [fingerprint.of_layout(start(modules.split(), size)) for size in sizes]
    assert [*of_moves(start(modules.split())), *layouts] == PINNED[modules]


def test_no_combination_has_a_move_of_its_own():
    """Its number would depend on which games the process had set up before."""
    optional = ("no-invaders", "slots", "more-tiles", "vesna", "fenris", "rivals")
    for chosen in product(*[([], [name]) for name in optional]):
        modules = [name for each in chosen for name in each]
        assert encoding.actions(start(modules)) == max([3055, *(PINNED[x][0] for x in modules)])
