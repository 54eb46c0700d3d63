"""Objectives and scores agree with the naive rules, on generated positions and at each boundary."""

from collections import Counter
from itertools import combinations
from random import Random

import attrs
import pytest

import scythe_rules as sr
from scythe_rules import Stock, parse_move
from scythe_rules.components.spaces import mask_of
from tests.properties.manual import END_OBJECTIVES
from tests.properties.samples import by_phase, duel, play

from . import goals
from .basics import controlled
from .bridge import world_of
from .world import LAND, RESOURCES, touching


def on_offer(state):
    return {move.args[0] for move in sr.legal_moves(state) if move.verb == "objective"}


def expected(state):
    world = world_of(state)
    held = set(world.me.objectives)
    if 0 in held:
        held |= set(state.cards.objective_deck)
    too_early = END_OBJECTIVES if state.phase == "section" else set()
    return goals.objectives_met(world) & held - too_early


@pytest.mark.parametrize("chance", ["explicit", "unknown"])
def test_objectives_in_generated_positions(chance, effort):
    revealed = 0
    for phase in ("section", "bottom", "end"):
        for state in by_phase(chance, effort)[phase][: 400 * effort]:
            assert on_offer(state) == expected(state)
            for card in on_offer(state) & set(state.players[state.active].objectives):
                after = sr.apply(state, parse_move(f"objective {card}"))
                assert {world_of(after)} == goals.reveal(world_of(state), card)
                assert after.is_over or after.phase == ("end" if card in END_OBJECTIVES else phase)
                revealed += 1
    assert revealed > 5


ONE_MECH = {"mechs": ["D2"], "abilities": ["speed"]}
THREE_BUILT = {"structures": {"mill": "B4", "mine": "B5", "armory": "C5"}}
RECRUITS = [("upgrade", "power"), ("build", "coins")]
#: For each card, a Saxon position that only just meets it.
BARELY = {
    1: {"workers": ["A1", "B5"], "structures": {"mill": "D5"}},
    2: {"workers": ["B4", "C2"], "character": "E3", "structures": {"mine": "D1"}},
    3: {"workers": ["A2", "B6", "D1"]},
    4: {"workers": ["A5", "B2", "G1"]},
    5: {"workers": ["D4", "F1"], "power": 3},
    6: {"power": 7, "character": "C5"},
    7: {"factory_card": 1, "workers": ["F1"] * 3, **ONE_MECH},
    8: {"coins": 2, "workers": ["F1"] * 4, "popularity": 7},
    9: {"resources": {"F1": Stock(6, 1, 1, 1), "G1": Stock(1, 1, 1, 1)}},
    10: {"workers": ["A4", "C1", "C3"]},
    11: {"workers": ["A3", "D2", "H1"]},
    12: {"coins": 20},
    13: {"workers": ["D2"] * 3, "character": "D2", "structures": {"mill": "D2"}, **ONE_MECH},
    14: {
        "upgrades": [("move", "deploy")],
        "recruits": RECRUITS[:1],
        "structures": {"mill": "B4"},
        "resources": {"F1": Stock(1, 1), "B4": Stock(0, 0, 1, 1)},
        **ONE_MECH,
    },
    15: {"recruits": RECRUITS},
    16: {"character": "D2", "workers": ["D2", "F1"], "resources": {"D2": Stock(2, 3)}, **ONE_MECH},
    17: {"workers": ["C3", "E4"]},
    18: {"power": 0, "popularity": 13, "workers": ["F1"] * 5},
    19: {"workers": ["C2", "C3", "D2"], "character": "E3", "structures": {"mill": "E4"}},
    20: {"popularity": 7, **THREE_BUILT},
    21: {"resources": {"F1": Stock(0, 5, 1), "G1": Stock(0, 4)}},
    22: {"factory_card": 1},
    23: {"hand": [0] * 8, "stars": ["combat"]},
    24: {"workers": ["C3"] * 5},
    25: {"popularity": 3, "power": 13, "mechs": ["F1", "G1"], "abilities": ["speed", "disarm"]},
    26: {"workers": ["A1", "A2", "A3", "A4", "A5"]},
    27: THREE_BUILT,
}


def barely(card):
    state = duel("saxony", "rusviet", chance="unknown", **BARELY[card])
    if card == 6:
        state = duel(
            "saxony", "rusviet", chance="unknown", theirs={"workers": ["B4", "C6"]}, **BARELY[6]
        )
        return play(state, "move", "pick character at C5", "step to B4", "pass")
    return play(state, "skip trade")


def nudged(state):
    """The states that differ in one thing. The engine does not check them, and need not."""
    me, rival = state.players
    Space = sr.Space
    elsewhere = (Space.SAXONY_BASE, Space.F1, Space.G6, Space.D2, Space.D4)
    edits = [{"factory_card": None if me.factory_card else 1}, {"stars": ()}]
    edits += [{"upgrades": () if me.upgrades else (sr.Box.GAIN,)}]
    for track in ("power", "popularity", "coins"):
        edits += [{track: max(0, getattr(me, track) + step)} for step in (-1, 1)]
    for name, more in (("hand", 0), ("recruits", sr.Bottom.ENLIST)):
        edits += [{name: getattr(me, name)[1:]}, {name: (*getattr(me, name), more)}]
    for name in ("workers", "mechs"):
        units = getattr(me, name)
        edits += [{name: (*units, space)} for space in elsewhere]
        for index in range(len(units)):
            rest = units[:index] + units[index + 1 :]
            edits += [{name: rest}, *({name: (*rest, space)} for space in elsewhere)]
    for name in ("character", *sr.Structure):
        free = [space for space in elsewhere if space not in me.structures.values()]
        sites = elsewhere if name == "character" else (None, *free[1:])
        edits += [{str(name): space} for space in sites]
    for edit in edits:
        yield attrs.evolve(state, players=(attrs.evolve(me, **edit), rival))
    edits = [{"power": rival.power + step} for step in (-1, 1)]
    edits += [{"character": site} for site in me.structures.values() if site not in me.workers]
    for edit in edits:
        yield attrs.evolve(state, players=(me, attrs.evolve(rival, **edit)))
    yield attrs.evolve(state, routed=not state.routed)
    for space, stock in state.resources.items():
        for kind in RESOURCES:
            for step in (-1, 1):
                stocks = list(state.stocks)
                stocks[space.number] = stock._replace(**{kind: max(0, getattr(stock, kind) + step)})
                yield attrs.evolve(state, stocks=tuple(stocks))
    # All on the base, which is no territory.
    home = Space.SAXONY_BASE
    gathered = {
        name: (home,) * getattr(me, name).count(me.character) for name in ("workers", "mechs")
    }
    stocks = list(state.stocks)
    stocks[home.number] = stocks[me.character.number]
    gone = attrs.evolve(me, character=home, **gathered)
    yield attrs.evolve(state, players=(gone, rival), stocks=tuple(stocks))


@pytest.mark.parametrize("card", range(1, 28))
def test_an_objective_at_its_boundary(card):
    state = barely(card)
    after = play(state, f"objective {card}")
    assert "objective" in after.player("saxony").stars
    assert after.phase == ("end" if card in END_OBJECTIVES else "bottom")
    met = Counter()
    for near in nudged(state):
        offered = on_offer(near)
        assert offered == expected(near), world_of(near)
        met[card in offered] += 1
    assert met[True]
    assert met[False]


def assert_same_score(state):
    naive = goals.score(world_of(state))
    assert [{name: getattr(each, name) for name in naive[0]} for each in sr.score(state)] == naive


@pytest.mark.parametrize("chance", ["explicit", "unknown"])
def test_scores_in_generated_positions(chance, effort, record_property):
    seen, scored = Counter(), 0
    for phase in ("over", "end", "battle"):
        for state in by_phase(chance, effort)[phase][: 120 * effort]:
            assert_same_score(state)
            scored += 1
            world = world_of(state)
            seen.update(f"popularity {side.popularity}" for side in world.sides)
            seen["meander"] += any(each.encounter_bonus for each in sr.score(state))
            for seat, side in enumerate(world.sides):
                seen["flag"] += bool(set(side.flags) & controlled(world, seat))
                seen["trap"] += bool(side.armed - controlled(world, seat))
    assert all(seen[f"popularity {edge}"] for edge in (6, 7, 12, 13))
    assert all(seen[rule] for rule in ("meander", "flag", "trap"))
    record_property("count: scores compared with the naive rules", scored)


def test_each_tie_break_decides_some_game():
    """Two nearly equal players, with coins handed out to level their totals."""
    rng, decided_by = Random(0), Counter()

    def player(near, far):
        return {
            "power": rng.choice((3, 3, 3, 4)),
            "popularity": rng.choice((3, 3, 3, 4)),
            "workers": [near, rng.choice((near, far))] + [near] * (rng.random() < 0.1),
            "structures": {"mill": near} if rng.random() < 0.1 else {},
            "stars": ["combat"] * rng.randint(0, 1),
        } | ({"mechs": [near], "abilities": ["speed"]} if rng.random() < 0.1 else {})

    for _ in range(300):
        goods = {space: Stock(rng.choice((1, 1, 1, 2))) for space in ("F1", "C6")}
        state = duel(
            "saxony",
            "rusviet",
            chance="unknown",
            resources=goods,
            theirs=player("C6", "D7"),
            **player("F1", "G1"),
        )
        totals = {each.faction: each.total for each in sr.score(state)}
        level = [attrs.evolve(p, coins=p.coins + 50 - totals[p.faction]) for p in state.players]
        state = attrs.evolve(state, players=tuple(level))
        assert_same_score(state)
        pairs = zip(*goals.standings(world_of(state)), strict=True)
        decided_by[next((n for n, (a, b) in enumerate(pairs) if a != b), "shared")] += 1
    assert set(decided_by) == {2, 3, 4, 5, 6, 7, "shared"}


@pytest.mark.parametrize("tile", sr.Tile.every())
def test_a_bonus_tile(tile, effort):
    rng, land = Random(0), sorted(LAND)
    layouts = [rng.sample(land, rng.randint(0, 4)) for _ in range(200 * effort)]
    for _ in range(150 * effort):
        chain = [rng.choice(land)]
        while len(chain) < 4:
            chain.append(rng.choice(sorted(touching(chain[-1]) & LAND)))
        layouts.append(chain)
    # The highest counts, which random layouts seldom reach.
    layouts += combinations(["B4", "C2", "C5", "E3", "E6", "C3", "D5", "E4", "B2"], 4)
    layouts += [("A1", "A2", "A3", "A4"), ("A1", "B2", "C2", "C1"), ("C1", "D2", "E3", "F3")]
    layouts += [("A5", "B5", "A6", "B6"), ("C2", "D2", "E2", "F1"), ("A2", "A5", "B2", "B6")]
    layouts += [("A1", "C1", "E1", "G1"), ("A3", "A6", "D2", "H1"), ("B2", "B5", "D2", "D6")]
    layouts += [("C5", "C6", "D5", "D7"), ("A1", "A4", "B5", "C1")]
    earned = set()
    for sites in map(set, layouts):
        everybodys = sites | set(rng.sample(land, rng.randint(0, 3)))
        coins, rule = goals.structure_bonus(tile, sites, everybodys), sr.components.tile(tile)
        masks = (mask_of(map(sr.Space, each)) for each in (sites, everybodys))
        count = rule.count(sr.components.BOARD, *masks)
        assert rule.coins[min(count, len(rule.coins) - 1)] == coins, sites
        earned.add(coins)
    assert earned == set(rule.coins)
