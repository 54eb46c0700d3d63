"""Cards, abilities and actions in a player's words. The numbers come from the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ..components.cards import Amounts, Deal
from ..components.mats import RECRUIT_BONUS
from ..components.names import Ability, Bottom, Box, Faction, Section, Space, Structure
from ..errors import Reason
from ..model.state import Player, State
from ..printed import (
    AT_END,
    BASES,
    FACTIONS,
    FACTORY_CARDS,
    MATS,
    TERRAIN,
    TUNNELS,
    box_amount,
    top_cost,
)
from ..render import words
from ..render.pieces import units_of
from ..rules.bottom_actions import bottom_cost

_NOUNS = {
    "coins": "coin",
    "cards": "combat card",
    "workers": "worker",
    "worker": "worker",
    "mech": "mech",
    "different_resources": "different resource",
}
_GAINS = {
    "character": "the character",
    "upgrade": "an upgrade",
    "deploy": "a mech",
    "build": "a structure",
    "enlist": "a recruit",
    "any_resources": "any {resources}",
    "produce": "production on {count} territories",
    "worker_with_mech": "a worker beside one of your mechs",
    "look_at_one_opponents_cards": "a look at one opponent's combat cards",
    "airlift": "an airlift from there to a free territory next to it",
}
_ABILITIES = {
    Ability.RIVERWALK: "character and mechs cross rivers onto {terrains}",
    Ability.SPEED: "character and mechs take one more step",
    Ability.SEAWORTHY: "character and mechs use lakes, and may retreat to one",
    Ability.ARTILLERY: "before combat, you may pay 1 power for the opponent to lose 2",
    Ability.TOWNSHIP: "your villages and the Factory are linked for character and mechs",
    Ability.PEOPLES_ARMY: "one more card in a combat where you have a worker",
    Ability.TOKA: "once a turn, the character or a mech crosses a river",
    Ability.SUITON: "character and mechs use lakes, with one more combat card there",
    Ability.RONIN: "before a combat where you have just one unit, gain 2 power",
    Ability.SHINOBI: "character and mechs jump to any Trap, and may arm it again",
    Ability.WAYFARE: "character and mechs jump to your base or an unused one "
    "(with six or seven players, to an empty farm instead)",
    Ability.SCOUT: "before combat, take a random card from the opponent",
    Ability.UNDERPASS: "tunnels and your mountains are linked for character and mechs",
    Ability.DISARM: "before combat on a tunnel or your Mine, the opponent loses 2 power",
    Ability.SUBMERGE: "character and mechs use lakes, and all lakes are linked",
    Ability.CAMARADERIE: "winning a combat against workers costs no popularity",
    Ability.BURROW: "character and mechs cross rivers to or from a tunnel or your Mine",
    Ability.SWORD: "before you attack, the defender loses 2 power",
    Ability.SHIELD: "before you defend, gain 2 power",
    Ability.RALLY: "character and mechs jump to any of your workers or Flags",
    Ability.SWIM: "your workers cross rivers",
    Ability.RELENTLESS: "you may pick the same section of your mat again",
    Ability.MAIFUKU: "your character may lay a Trap where it ends a move",
    Ability.COERCION: "once a turn, a combat card pays for any one resource",
    Ability.DOMINATE: "no limit on stars from combats and objectives",
    Ability.MEANDER: "you may take two options of an encounter",
    Ability.EXALT: "your character may place a Flag where it ends a move",
}
STRUCTURES = {
    Structure.MONUMENT: "1 popularity whenever you Bolster",
    Structure.MILL: "its territory produces too whenever you Produce",
    Structure.MINE: "a tunnel for your units alone",
    Structure.ARMORY: "1 power whenever you Trade",
}


def joined(items: Iterable[str], word: str = "and") -> str:
    *first, last = list(items) or ["nothing"]
    return f"{', '.join(first)} {word} {last}" if first else last


def amount(name: str, count: int) -> str:
    if name in _GAINS:
        return _GAINS[name].format(count=count, resources=words.several(count, "resource"))
    return words.several(count, _NOUNS[name]) if name in _NOUNS else f"{count} {name}"


def amounts(pairs: Amounts, word: str = "and") -> str:
    return joined((amount(*pair) for pair in pairs), word)


def counted(items: Iterable[str]) -> str:
    return amounts(tuple(Counter(items).items()))


def values(cards: Iterable[int]) -> str:
    return " ".join(str(card or "?") for card in cards) or "none"


def deal(offer: Deal) -> str:
    gain = amounts(offer.gain, "or" if offer.one_of else "and")
    return f"pay {amounts(offer.pay)} for {gain}" if offer.pay else f"gain {gain}"


def objective(card: int) -> str:
    return Reason(f"objective-{card}").text() + ", at the end of your turn" * (card in AT_END)


def ability(faction: Faction, name: Ability) -> str:
    onto = sorted({f"{terrain}s" for terrain in FACTIONS[faction].riverwalk})
    return f"{words.title(name)}: {_ABILITIES[name].format(terrains=joined(onto))}"


def box(player: Player, name: Box, more: int = 0) -> str:
    count = box_amount(player, name) + more
    if name is Box.MOVE:
        return f"move up to {count} units"
    if name is Box.PRODUCE:
        return f"produce on {count} territories"
    return amount("coins" if name is Box.GAIN else name, count)


def top_action(player: Player, section: Section) -> str:
    if section is Section.MOVE:
        return box(player, Box.MOVE)
    if section is Section.FACTORY:
        assert player.factory_card
        return deal(FACTORY_CARDS[player.factory_card])
    cost = top_cost(player, section)
    if section is Section.PRODUCE:
        gain = box(player, Box.PRODUCE) + " and at the Mill" * bool(player.mill)
        return f"pay {amounts(cost)} to {gain}" if cost else gain
    if section is Section.BOLSTER:
        gain = f"{box(player, Box.POWER)} or {box(player, Box.CARDS)}"
        gain += ", plus 1 popularity" * bool(player.monument)
    else:
        gain = f"any 2 resources or {box(player, Box.POPULARITY)}"
        gain += ", plus 1 power" * bool(player.armory)
    return f"pay {amounts(cost)} for {gain}"


def bottom_action(player: Player, action: Bottom) -> str:
    column = MATS[player.mat].by_bottom[action]
    left = {
        Bottom.UPGRADE: len(Box) - len(player.upgrades),
        Bottom.DEPLOY: len(FACTIONS[player.faction].mechs) - len(player.mechs),
        Bottom.BUILD: len(Structure) - len(player.structures),
        Bottom.ENLIST: len(Bottom) - len(player.recruits),
    }
    gains = Counter({str(action): min(1, left[action]), "coins": column.coins})
    gains[RECRUIT_BONUS[action]] += action in player.recruits
    gain = amounts(tuple((+gains).items()))
    return f"pay {bottom_cost(player, column)} {column.resource} for {gain}"


def after_top(player: Player, section: Section) -> str:
    if section is Section.FACTORY:
        return "move one unit, with one more step"
    action = MATS[player.mat].by_section[section].bottom
    return f"{words.title(action)}: {bottom_action(player, action)}"


def place(name: Space) -> str:
    return f"the {words.place(name)}" if name.bit & BASES else str(name)


def site(state: State, space: Space) -> str:
    """A space with what is on it, as all can see."""
    if space.bit & BASES:
        return place(space)
    notes = [str(TERRAIN[space]) + ", tunnel" * bool(space.bit & TUNNELS)]
    notes += ["encounter"] * (space in state.encounters)
    for player in state.players:
        units = {unit: sites.count(space) for unit, sites in units_of(player).items()}
        pieces = [unit if n == 1 else f"{n} {unit}s" for unit, n in units.items() if n]
        pieces += [words.title(kind) for kind, at in player.structures.items() if at is space]
        pieces += ["Flag"] * (space in player.flags)
        pieces += [words.trap_name(trap) for trap in player.traps if trap.space is space]
        notes += [f"{words.title(player.faction)} {', '.join(pieces)}"] if pieces else []
    notes += filter(None, [words.amounts(state.stocks[space.number])])
    return f"{space} ({'; '.join(notes)})"
