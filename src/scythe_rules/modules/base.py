"""The base game."""

from ..components.board import BOARD
from ..components.cards import ENCOUNTER_CARDS, FACTORY_CARDS
from ..components.mats import printed_faction, printed_mat
from ..components.names import Faction, Mat
from ..model.module import Module
from ..rules import (
    bottom_actions,
    bribes,
    development,
    ending,
    gains,
    payment,
    production,
    stars,
    tiles,
    top_actions,
    turn,
)
from ..rules.cards import airlift, combat_cards, conditions, deal, encounters, factory, objectives
from ..rules.fighting import combat, tactics
from ..rules.moving import steps
from . import factions

_FACTIONS = (Faction.NORDIC, Faction.RUSVIET, Faction.CRIMEA, Faction.SAXONY, Faction.POLANIA)
_MATS = (Mat.INDUSTRIAL, Mat.ENGINEERING, Mat.PATRIOTIC, Mat.MECHANICAL, Mat.AGRICULTURAL)
_FILES = (
    *(turn, top_actions, bottom_actions, payment, gains, production, development, bribes),
    *(steps, combat, tactics, factions),
    *(deal, combat_cards, encounters, airlift, factory, objectives, stars, ending),
)

BASE = Module(
    "base",
    board=BOARD,
    factions=tuple(map(printed_faction, _FACTIONS)),
    mats=tuple(map(printed_mat, _MATS)),
    abilities=factions.ABILITIES,
    encounters=ENCOUNTER_CARDS,
    factory_cards=FACTORY_CARDS,
    objectives=conditions.OBJECTIVES,
    tiles=tiles.TILES,
    goals=stars.GOALS,
    track=stars.TRACK,
    rules=tuple(rule for file in _FILES for rule in file.RULES),
)
