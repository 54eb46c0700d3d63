"""All that version 1 of the JSON can hold, written out so that no class can shift it.

Its names are the enums' own members, and its moves those of a game without modules. Never edit this
file: a value with anything else in it is written as version 2.
"""

from __future__ import annotations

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
KINDS = ("state", "move", "moves", "record", "scores")
#: In a record, the lines that the rules read, besides the players and the turns.
LINES = (
    *("bonus", "factory", "options", "next", "result", "unfinished-turn"),
    *("deal", "position", "check"),
)
