"""Who plays each faction: a person at the keyboard, or a bot. The Automa needs no seat."""

import re
from collections.abc import Mapping, Sequence

from .. import Faction
from ..errors import Reason
from .console import Refusal
from .lineup import Wishes, require_playing

HEADER, PERSON, USUAL_BOT = "seats", "person", "greedy"
#: Any other name imports a module, which a file from somebody else must not be able to ask for.
_SAFE_IN_A_FILE = re.compile(rf"{PERSON}|random|greedy|mcts(:[0-9]+)?", re.IGNORECASE)

Seats = dict[Faction, str]


def header(seats: Seats) -> str:
    return ", ".join(f"{faction.title()} {who}" for faction, who in seats.items())


def recorded(headers: Mapping[str, str], factions: Sequence[Faction]) -> Seats:
    """What the `seats` header says, if it is one of ours."""
    pairs = [item.split() for item in headers.get(HEADER, "").split(",")]
    try:
        seats = {Faction(faction): who for faction, who in pairs}
    except ValueError:
        return {}
    return seats if seats.keys() == set(factions) else {}


def assign(factions: Sequence[Faction], wishes: Wishes, before: Seats) -> Seats:
    """People take the factions that are named, and then the first ones. What is not given stays."""
    named, people, bots = wishes.factions, wishes.people, wishes.bots
    for faction in named:
        require_playing(faction, factions)
    if people and people > len(factions):
        raise Refusal(Reason("play-too-many-people", people=people, size=len(factions)))
    usual = [faction for faction, who in before.items() if who == PERSON]
    wanted = max(people or 0, len(named)) or len(usual) or 1
    humans = list(dict.fromkeys([*named, *usual, *factions]))[:wanted]
    others = [faction for faction in factions if faction not in humans]
    if bots and (not others or len(bots) not in (1, len(others))):
        raise Refusal(Reason("play-bots-and-seats", bots=len(bots), seats=len(others)))
    seats = dict.fromkeys(factions, PERSON)
    for index, faction in enumerate(others):
        kept = before.get(faction, PERSON)
        if bots:
            seats[faction] = bots[index % len(bots)]
        elif _SAFE_IN_A_FILE.fullmatch(kept):
            seats[faction] = USUAL_BOT if kept == PERSON else kept
        else:
            raise Refusal(Reason("play-name-the-bots", faction=faction, bot=kept[:80]))
    return seats
