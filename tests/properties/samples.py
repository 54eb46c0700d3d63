"""Seeded games from generated positions, shared by the tests that need many states."""

import gc
from collections import defaultdict
from functools import cache
from itertools import count, islice
from random import Random

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, Stock, Trap
from scythe_rules.testing import random_setup, random_walk
from tests.modules import game
from tests.seeds import seeds


def steps(state, rng, length):
    """The (before, move, after) of one game."""
    for move, after in islice(random_walk(state, rng), length):
        yield state, move, after
        state = after


def play(state, *texts):
    for text in texts:
        state = sr.apply(state, sr.parse_move(text))
    return state


def duel(
    faction, rival="albion", *, theirs=None, resources=None, chance="explicit", seed=0, **mine
):
    """A game of two in which `faction`, described by the other keywords, is about to move."""
    players = {faction: PlayerPosition(**mine), rival: PlayerPosition(**theirs or {})}
    position = Position(players=players, resources=resources or {}, to_act=faction)
    seats = [(faction, "militant"), (rival, "mechanical")]
    state = sr.new_game(seats, seed=seed, chance=chance, position=position)
    while state.to_act is None:
        state = sr.apply(state, sr.legal_moves(state)[0])
    return state


def _meeting(card, chance):
    """Polania, with a crowd and some oil, has just drawn this encounter card."""
    crowd = {"workers": ["B2", "B2"], "resources": {"B2": Stock(oil=2)}, "popularity": 5}
    for seed in count():
        state = duel("polania", "saxony", character="A1", chance=chance, seed=seed, **crowd)
        state = play(state, "move", "pick character at A1", "step to B2", "pass")
        if chance != "seeded":
            return play(state, f"encounter {card}")
        if state.encounter_card == card:
            return state
    raise AssertionError


def rarities(chance):
    """States of the phases that even generated positions reach once in thousands of moves."""
    yield play(_meeting(31, chance), "option 3")
    yield play(_meeting(42, chance), "option 2")
    afloat = {"character": "C3", "mechs": ["C3"], "abilities": ["seaworthy"], "workers": ["C3"] * 2}
    state = duel("saxony", "nordic", character="B4", theirs=afloat, chance=chance)
    state = play(state, "move", "pick character at B4", "step to C3", "pass", "fight at C3")
    yield play(state, *["dial 0", "play no cards"] * 2)
    trap = {"traps": [Trap("C3", None if chance == "unknown" else "cards")]}
    state = duel("saxony", "togawa", character="B4", theirs=trap, chance=chance)
    yield play(state, "move", "pick character at B4", "step to C3")


def module_rarities(chance="explicit"):
    """States that are about to enter each phase of a module, and each draw of the Automa's."""
    pairs = [("vesna", "industrial"), ("saxony", "militant")]
    yield sr.new_game(pairs, seed=0, chance=chance, modules=["rivals"])
    fenris = {"character": "C3", "abilities": ["horrify"], "rivals": ["albion"]}
    state = game("rivals", chance=chance, fenris=fenris, nordic={"character": "B4"}, albion={})
    state = play(state, "move", "pick character at C3", "step to B4", "pass", "fight at B4")
    yield play(state, *["dial 0", "play no cards"] * 2)
    togawa = {"mat": "automa", "marker": 4, "mechs": ["D5"], "power": 9}
    state = game(chance=chance, nordic={"character": "C5"}, togawa=togawa, board={"encounters": []})
    state = play(state, "skip trade", "end turn")
    yield state
    for cards in ([14], [17, 2]) if chance != "seeded" else ():
        drawn = play(state, f"automa card {cards[0]}")
        yield (
            play(drawn, "dial 0", "play no cards", f"automa card {cards[1]}")
            if cards[1:]
            else drawn
        )


#: Without modules and with any: how many games, and how many with explicit chance.
GAMES = {(): (150, 500), None: (25, 200)}


def by_phase(chance, effort, modules=()):
    """The states of many short games, for each phase in a shuffled order."""
    return _by_phase(chance, effort, modules)


@cache
def _by_phase(chance, effort, modules):
    found = defaultdict(list)
    for seed in seeds(GAMES[modules][chance == "explicit"] * effort):
        rng = Random(seed)
        stage = ("early", "mid", "late", "late")[seed % 4]
        start = random_setup(rng, stage=stage, chance=chance, modules=modules).new_game()
        for _, _, state in steps(start, rng, 80 if modules == () else 50):
            found[state.phase].append(state)
    for start in rarities(chance) if modules == () else module_rarities(chance):
        for state, _, _ in steps(start, Random(1), 6 if modules == () else 40):
            found[state.phase].append(state)
    for states in found.values():
        Random(0).shuffle(states)
    # They last for the whole run, and the collector would walk through them again and again.
    gc.freeze()
    return dict(found)


def sample(chance, effort, each, modules=()):
    """That many states of each phase, times the effort."""
    phases = by_phase(chance, effort, modules)
    return [state for states in phases.values() for state in states[: each * effort]]
