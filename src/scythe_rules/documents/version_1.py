"""All that version 1 of the JSON can hold, written out so that no class or enum can shift it.

Never edit this file: a value with anything else in it is written as version 2.
"""

from __future__ import annotations

from ..model import released as r

#: For each object, its fields in the order in which they are written.
FIELDS = {
    "State": "players phase turn active actor table cards deck discards stocks tokens agenda "
    "movement combat used routed",
    "Player": "faction mat power popularity coins hand objectives character workers mechs "
    "abilities monument mill mine armory upgrades discounts recruits bonuses stars factory_card "
    "section flags traps",
    "Trap": "space penalty armed shown",
    "Table": "options bonus chance seed",
    "Cards": "encounter_deck objective_deck factory_deck factory_offer completed shelved glimpses "
    "ledger",
    "Glimpse": "viewer holder cards",
    "Ledger": "piles transfers",
    "Transfer": "source target cards",
    "Stock": "oil metal wood food",
    "Task": "job seat amount asset space kinds done choices star",
    "Movement": "units_left spent attacks unit at steps cargo",
    "Attack": "unit origin target cargo",
    "Combat": "space defender attack_dial attack_cards defence_dial",
    "Score": "faction place total popularity coins stars for_stars territories for_territories "
    "resources for_resources structure_bonus encounter_bonus",
    "RecordData": "lines",
    "TurnEntry": "kind clauses faction round comment",
    "LineEntry": "kind text",
}
#: For each kind of name, those that it has.
NAMES: dict[str, tuple[str, ...]] = {
    "Ability": (
        *r.MECH_ABILITIES,
        *("swim", "relentless", "maifuku", "coercion", "dominate", "meander", "exalt"),
    ),
    "Asset": r.ASSETS,
    "Bottom": r.BOTTOMS,
    "Box": r.BOXES,
    "Chance": ("seeded", "explicit", "unknown"),
    "Faction": r.FACTIONS,
    "Job": r.JOBS,
    "Mat": r.MATS,
    "Option": r.OPTIONS,
    "Phase": r.PHASES,
    "Resource": r.RESOURCES,
    "Section": r.SECTIONS,
    "Space": r.SPACES,
    "Star": r.STARS,
    "Tile": r.TILES,
    "Unit": r.UNITS,
}
MOVES = r.ACTIONS
KINDS = ("state", "move", "moves", "record", "scores")
#: In a record, the lines that the rules read, besides the players and the turns.
LINES = (
    *("bonus", "factory", "options", "next", "result", "unfinished-turn"),
    *("deal", "position", "check"),
)
