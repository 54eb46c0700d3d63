"""Positions and records for the tests of pictures, and ways to read a picture back."""

from functools import cache
from random import Random
from xml.etree import ElementTree

import attrs

import scythe_rules as sr

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "</template></script><script>window.owned=1</script><img src=x onerror=owned=1>&lt;$map"

OPENING = """\
players: Nordic Industrial, Rusviet Patriotic
bonus: near-lakes
event: Club night

1. Nordic: produce A4 A5
1. Rusviet: trade oil oil at C6  # saving up
2. Nordic: trade oil oil at A5
2. Rusviet: move character home-D7, worker D7-D6; upgrade move to deploy
3. Nordic: bolster power; upgrade produce to enlist
"""
#: Line 10 sends a worker across a river.
ILLEGAL = OPENING + "3. Rusviet: move worker D6-D7, worker C6-B6\n4. Nordic: gain\n"
#: Two combats far from the losers' bases, in turns 3 and 7. The second brings a sixth star.
FIGHTS = """\
players: Saxony Industrial, Nordic Agricultural
bonus: near-lakes
position Saxony: character F4, mechs E6 C2, abilities speed disarm, power 9
position Saxony: stars combat combat combat combat
position Nordic: character F5, mechs F6, abilities speed, power 0, workers A4 F6
Saxony: trade popularity
Nordic: gain
Saxony: move character F4-F5, mech C2-B4; combat F5 1 vs 0
Nordic: trade popularity
Saxony: bolster power
Nordic: gain
Saxony: move mech E6-F6; combat F6 2 vs 0
"""


def play(state, *moves):
    for move in moves:
        state = sr.apply(state, sr.parse_move(move))
    return state


def two_players():
    return sr.new_game([("nordic", "industrial"), ("rusviet", "patriotic")], seed=1)


def crowded(**togawa):
    """Togawa has all that one player can have on D5, and it is Albion's turn to attack it."""
    facts = {
        "character": "D5",
        "mechs": ["D5", "D5"],
        "abilities": ["ronin", "toka"],
        "workers": ["D5"] * 5,
        "structures": {"mill": "D5"},
        "traps": [
            sr.Trap(sr.Space.D5, sr.Asset.COINS, armed=False, shown=True),
            sr.Trap(sr.Space.F7, sr.Asset.POWER),
        ],
        "hand": [2, 5],
        "objectives": [3, 4],
        "coins": 23,
        "power": 11,
        "popularity": 9,
        "upgrades": [("move", "deploy")],
        "recruits": [("build", "coins")],
        "stars": ["combat", "combat"],
        "section": "trade",
    }
    albion = sr.PlayerPosition(
        character="D4",
        mechs=["D4"],
        abilities=["sword"],
        workers=["D4", "D4"],
        flags=["C3"],
        factory_card=7,
    )
    position = sr.Position(
        players={"togawa": sr.PlayerPosition(**facts | togawa), "albion": albion},
        resources={"D5": sr.Stock(12, 3, 1, 10)},
        bonus="near-lakes",
    )
    return sr.new_game(
        [("albion", "industrial"), ("togawa", "patriotic")], seed=1, position=position
    )


def contested():
    moves = "move", "pick mech at D4", "load worker", "load worker", "step to D5"
    return play(crowded(), *moves, "pick character at D4", "step to D5")


def other_secrets():
    """`crowded()`, but for what only Togawa knows."""
    sprung, hidden = crowded().player("togawa").traps
    traps = [sprung, attrs.evolve(hidden, penalty=sr.Asset.CARDS)]
    return crowded(hand=[3, 4], objectives=[9, 20], traps=traps)


@cache
def random_game(players, turns):
    """The start, the moves, and the state after each move."""
    rng, states, moves = Random(players), [sr.new_game(players, seed=players)], []
    while not states[-1].is_over and states[-1].turn < turns:
        moves.append(rng.choice(sr.sensible_moves(states[-1])))
        states.append(sr.apply(states[-1], moves[-1]))
    return states[0], moves, states[1:]


def titles(svg):
    """The tooltips: one for each space, and one for each mark."""
    return [each.text for each in ElementTree.fromstring(svg).iter(f"{SVG}title")]


def marks(svg, kind):
    return [text.partition(": ")[2] for text in titles(svg) if text.startswith(f"{kind}: ")]


def texts(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).iter(f"{SVG}text")]
