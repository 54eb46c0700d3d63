"""Short ways to set a game up and to play it by the text of its moves."""

import scythe_rules as sr


def game(chance="unknown", options=(), board=None, **factions):
    """The first faction has the Industrial mat and the turn. Each is given its position's facts."""
    mats = ("industrial", "agricultural", "mechanical")
    players = {name: sr.PlayerPosition(**facts) for name, facts in factions.items()}
    return sr.new_game(
        list(zip(factions, mats, strict=False)),
        seed=1,
        chance=chance,
        options=options,
        position=sr.Position(players=players, **(board or {})),
    )


def dealt(**factions):
    """Players with every card named, so that chance first decides in play."""
    named = {
        faction: {"hand": [], **facts, "objectives": [1 + 2 * seat, 2 + 2 * seat]}
        for seat, (faction, facts) in enumerate(factions.items())
    }
    return game(
        "explicit",
        board={"bonus": "in-a-row", "factory_offer": list(range(1, len(factions) + 2))},
        **named,
    )


def play(state, script):
    """The state after some moves, divided by semicolons."""
    for text in filter(str.strip, script.split(";")):
        state = sr.apply(state, sr.parse_move(text))
    return state


def texts(moves):
    return [str(move) for move in moves]


def stocked(**spaces):
    """The `board` with these resources, each as (oil, metal, wood, food)."""
    return {"resources": {space: sr.Stock(*counts) for space, counts in spaces.items()}}
