"""Seeded games from generated positions, shared by the tests that need many states."""

from collections import defaultdict
from functools import cache
from itertools import count, islice
from random import Random

import scythe_rules as sr
from scythe_rules import PlayerPosition, Position, Stock, Trap
from scythe_rules.testing import random_setup, random_walk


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


def module_rarities():
    """States that are about to enter each phase of a module."""
    yield sr.new_game([("nordic", "industrial"), ("saxony", "automa")], chance="explicit")
    pairs = [("vesna", "industrial"), ("saxony", "militant")]
    yield sr.new_game(pairs, seed=0, chance="explicit", modules=["rivals"])
    fenris = PlayerPosition(
        character="C3", mechs=["C3"], abilities=["horrify"], facts={"rivals": ["albion"]}
    )
    others = {"nordic": {"character": "B4"}, "albion": {}}
    players = {name: PlayerPosition(**x, facts={"rivals": []}) for name, x in others.items()}
    pairs = [("fenris", "industrial"), ("nordic", "militant"), ("albion", "patriotic")]
    position = Position(players={"fenris": fenris, **players})
    state = sr.new_game(pairs, seed=0, modules=["rivals"], position=position)
    state = play(state, "move", "pick character at C3", "step to B4", "pass", "fight at B4")
    yield play(state, *["dial 0", "play no cards"] * 2)


@cache
def by_phase(chance, effort):
    """The states of many short games, for each phase in a shuffled order."""
    found = defaultdict(list)
    for seed in range((500 if chance == "explicit" else 150) * effort):
        rng = Random(seed)
        stage = ("early", "mid", "late", "late")[seed % 4]
        start = random_setup(rng, stage=stage, chance=chance).new_game()
        for _, _, state in steps(start, rng, 80):
            found[state.phase].append(state)
    for start in rarities(chance):
        for state, _, _ in steps(start, Random(1), 6):
            found[state.phase].append(state)
    for states in found.values():
        Random(0).shuffle(states)
    return dict(found)


def sample(chance, effort, each):
    """That many states of each phase, times the effort."""
    return [s for states in by_phase(chance, effort).values() for s in states[: each * effort]]
