"""Who plays each faction: a person at the keyboard, or a bot. The Automa needs no seat."""

import re
from collections.abc import Sequence
from random import Random

from .. import Faction, State, records
from ..bots import Bot
from ..bots.entrants import maker_of
from ..bots.game import raised
from ..bots.lineups import LEVELS
from ..errors import Reason
from ..matches.notebook import Notebook
from .console import Refusal
from .lineup import Wishes, headers, pairs_for, players_line, record

HEADER, PERSON, USUAL_BOT = "seats", "person", "greedy"
#: Any other name imports a module, which a file from somebody else must not be able to ask for.
_SAFE_IN_A_FILE = re.compile(rf"{PERSON}|random|greedy|mcts(:[0-9]+)?", re.IGNORECASE)

Seats = dict[Faction, str]


def _header(seats: Seats) -> str:
    return ", ".join(f"{faction.title()} {who}" for faction, who in seats.items())


def _recorded(game: records.Game, factions: Sequence[Faction]) -> Seats:
    """What the `seats` header says, if it is one of ours."""
    pairs = [item.split() for item in dict(game.headers).get(HEADER, "").split(",")]
    try:
        seats = {Faction(faction): who for faction, who in pairs}
    except ValueError:
        return {}
    return seats if seats.keys() == set(factions) else {}


def _assign(factions: Sequence[Faction], wishes: Wishes, before: Seats) -> Seats:
    """People take the factions that are named, and then the first ones. What is not given stays."""
    named, people, bots = wishes.factions, wishes.people, wishes.bots
    if absent := [faction for faction in named if faction not in factions]:
        raise Refusal(Reason("play-absent", faction=absent[0], playing=tuple(factions)))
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


def sit_down(resumed: Notebook | None, wishes: Wishes, lang: str) -> tuple[Notebook, Seats]:
    """The game, new or resumed, with a seed for its draws and a header that says who plays."""
    if resumed is None:
        pairs = pairs_for(wishes)
        state = records.set_up(record(players_line(pairs), *headers(wishes)), wishes.seed)
        seats = _assign([faction for faction, mat in pairs if mat not in LEVELS], wishes, {})
        return Notebook.start(state, {HEADER: _header(seats)}, lang), seats
    if not resumed.can_draw:
        resumed = resumed.with_header("draws", f"seed {wishes.seed}")
    if not resumed.can_draw:
        raise Refusal(Reason("play-unknown-cards"))
    players = [each.faction for each in resumed.state.players if each.mat not in LEVELS]
    first = players.index(resumed.state.on_turn) if resumed.state.on_turn in players else 0
    before = _recorded(resumed.game, players)
    seats = _assign(list(before) or players[first:] + players[:first], wishes, before)
    return resumed if resumed.state.is_over else resumed.with_header(HEADER, _header(seats)), seats


def bots_for(seats: Seats, seed: int) -> dict[Faction, Bot]:
    # Text seeds a generator by a one-way hash. With the game's own seed a bot could find the cards.
    bots, seeds = {}, Random(f"bots {seed}")
    for faction, name in seats.items():
        if name != PERSON:
            make = maker_of(name)
            try:
                bots[faction] = make(seeds.getrandbits(32))
            except Exception as error:
                raise Refusal(Reason("play-bot-start", bot=name, how=raised(error))) from None
    return bots


def listed(seats: Seats, state: State) -> tuple[Reason, ...]:
    """Each faction with who plays it, for the screen."""
    person = Reason("play-you" if [*seats.values()].count(PERSON) == 1 else "play-person")
    who = [(faction, person if name == PERSON else name) for faction, name in seats.items()]
    who += [(each.faction, each.mat) for each in state.players if each.mat in LEVELS]
    return tuple(Reason("play-seat", faction=faction, who=name) for faction, name in who)
