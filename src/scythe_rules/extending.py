"""All that a module from another package needs. docs/extending.md has the recipes."""

from .components import BOARD, Board, Column, Deal, Encounter, FactionMat, FactoryCard, PlayerMat
from .components.names import Ability, Asset, Ending, Faction, Mat, Space, Star, Terrain, Tile
from .components.spaces import mask_of, spaces_in
from .errors import Reason
from .model.agenda import Job, Rout, Task
from .model.declarations import (
    Action,
    Decision,
    EndingRule,
    Goal,
    Objective,
    TileRule,
    Track,
    chore,
    lot,
    question,
)
from .model.draft import Draft, answer, edit, keep
from .model.events import Event
from .model.machine import Phase, Stage, new_phase
from .model.module import Module
from .model.moves import PASS, Verb, family, moves_of, new_verb
from .model.parts import Part, part_of
from .model.ruleset import register
from .model.traits import AbilityRule, CardRule, Doubt, Holdings, Snare, Tactic, TollLink, Traits
from .notation import facts, headers, turns  # noqa: F401 (their forms come first)
from .notation.entries import FactForm, HeaderForm, declare_facts, declare_headers
from .notation.forms import Clause, Note, node
from .notation.patterns import ASSET, FACTION, NUMBER, SPACE, Slot, pattern
from .rules.bounds import any_seat, other_seats
from .rules.control import controlled, occupied, opponents
from .rules.moving.links import network
from .rules.stars import TRACK
from .rules.tracks import gain, lose, pay

# fmt: off
__all__ = [  # noqa: RUF022
    "Module", "register",
    # Names and components
    "Ability", "Asset", "Ending", "Faction", "Mat", "Space", "Star", "Terrain", "Tile",
    "BOARD", "Board", "Column", "Deal", "Encounter", "FactionMat", "FactoryCard", "PlayerMat",
    "TRACK", "EndingRule", "Goal", "Objective", "TileRule", "Track",
    # Abilities
    "AbilityRule", "CardRule", "Doubt", "Holdings", "Rout", "Snare", "Tactic", "TollLink", "Traits",
    "controlled", "mask_of", "network", "occupied", "opponents", "spaces_in",
    # Decisions
    "Job", "Task", "any_seat", "chore", "lot", "other_seats", "question",
    "Decision", "Phase", "Stage", "new_phase",
    "PASS", "Action", "Reason", "Verb", "family", "moves_of", "new_verb",
    # Playing them
    "Draft", "Event", "Part", "answer", "edit", "gain", "keep", "lose", "part_of", "pay",
    # Records
    "Clause", "FactForm", "HeaderForm", "Note", "declare_facts", "declare_headers", "node",
    "ASSET", "FACTION", "NUMBER", "SPACE", "Slot", "pattern",
]
# fmt: on
