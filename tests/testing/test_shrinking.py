"""A fault that is planted in the rules is found, and shrinks to a handful of pieces and moves."""

from random import Random

import pytest
from hypothesis import Phase, find, settings

import scythe_rules as sr
from scythe_rules.model.declarations import Action
from scythe_rules.model.draft import edit
from scythe_rules.model.module import Module
from scythe_rules.model.ruleset import MODULES
from scythe_rules.rules.moving import steps
from scythe_rules.testing import games


def step_with_the_structure(game, target):
    for structure, site in game.players[game.active].structures.items():
        if site is game.movement.mover.at:
            setattr(edit(game, game.active), structure, target)
    steps.step(game, target)


@pytest.fixture
def careless(monkeypatch):
    """A module in which a unit takes a structure along, even to where another stands."""
    rule = Action(sr.Verb.STEP, (sr.Phase.STEP,), step_with_the_structure)
    monkeypatch.setitem(MODULES.known, "careless", Module("careless", rules=(rule,)))
    return "careless"


def two_on_a_territory(game):
    sites = [x for player in game.states()[-1].players for x in player.structures.values()]
    return len(set(sites)) < len(sites)


def pieces(game):
    start = game.setup.new_game()
    own = sum(1 + len(x.workers) + len(x.mechs) + len(x.structures) for x in start.players)
    return own + sum(map(sum, start.resources.values()))


def test_a_second_structure_on_a_territory_shrinks_to_a_handful_of_pieces_and_moves(careless):
    drawn, met = games(modules=[careless], players=1, chance="seeded", max_moves=10), []

    def fails(game):
        met.extend([game] * two_on_a_territory(game))
        return game in met[-1:]

    # A shrinker can stall, and where it does depends on its version. It gets three tries.
    for seed in range(3):
        met.clear()
        search = settings(max_examples=5000, phases=[Phase.generate, Phase.shrink])
        least = find(drawn, fails, random=Random(seed), settings=search)
        # The least of all has a character, two workers and two structures, and takes three moves.
        if pieces(least) <= 7 < pieces(met[0]) and len(least.moves) <= 5:
            return
    pytest.fail(f"shrunk only to {least}")
