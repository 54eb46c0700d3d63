"""Who plays each faction: a person at the keyboard, or a bot."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..components.names import Faction
from ..records import Game
from ..render.words import title
from .reopening import Refusal

HEADER, PERSON, USUAL_BOT = "seats", "person", "greedy"
#: Any other name imports a module, which a file from somebody else must not be able to ask for.
_SAFE_IN_A_FILE = re.compile(rf"{PERSON}|random|greedy|mcts(:[0-9]+)?", re.IGNORECASE)

Seats = dict[Faction, str]


def header(seats: Seats) -> str:
    return ", ".join(f"{title(faction)} {who}" for faction, who in seats.items())


def recorded(game: Game) -> Seats:
    """What the `seats` header says, if it is one of ours."""
    pairs = [item.split() for item in dict(game.headers).get(HEADER, "").split(",")]
    try:
        seats = {Faction(faction): who for faction, who in pairs}
    except ValueError:
        return {}
    return seats if seats.keys() == dict(game.players).keys() else {}


def assign(
    factions: Sequence[Faction],
    *,
    named: Sequence[Faction],
    people: int | None,
    bots: Sequence[str],
    before: Seats,
) -> Seats:
    """People take the `named` factions and then the first ones. What is not given stays."""
    for faction in named:
        if faction not in factions:
            playing = ", ".join(map(title, factions))
            raise Refusal(f"{title(faction)} is not in this game: the players are {playing}")
    if people and people > len(factions):
        raise Refusal(f"--people {people} is more than the number of players, {len(factions)}")
    usual = [faction for faction, who in before.items() if who == PERSON]
    wanted = max(people or 0, len(named)) or len(usual) or 1
    humans = list(dict.fromkeys([*named, *usual, *factions]))[:wanted]
    others = [faction for faction in factions if faction not in humans]
    if bots and (not others or len(bots) not in (1, len(others))):
        raise Refusal(f"--bots names {len(bots)}, and the seats left for bots are {len(others)}")
    seats = dict.fromkeys(factions, PERSON)
    for index, faction in enumerate(others):
        kept = before.get(faction, PERSON)
        if bots:
            seats[faction] = bots[index % len(bots)]
        elif _SAFE_IN_A_FILE.fullmatch(kept):
            seats[faction] = USUAL_BOT if kept == PERSON else kept
        else:
            raise Refusal(
                f"{title(faction)} was played by {kept[:80]}, and a file cannot ask for code to "
                "be run: name the bots with --bots"
            )
    return seats
