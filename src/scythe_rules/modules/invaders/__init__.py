"""Invaders from Afar: two factions with their tokens, and two player mats. It is on by default."""

from ...components.mats import printed_faction, printed_mat
from ...components.names import Faction, Mat
from ...model.agenda import Job
from ...model.module import Module
from ...model.traits import Traits
from . import albion, togawa, tokens, traps

INVADERS = Module(
    "invaders",
    factions=(printed_faction(Faction.TOGAWA), printed_faction(Faction.ALBION)),
    mats=(printed_mat(Mat.MILITANT), printed_mat(Mat.INNOVATIVE)),
    abilities=(*togawa.ABILITIES, *albion.ABILITIES),
    traits=Traits(after_encounter=(Job.TOKEN,)),
    rules=(*tokens.RULES, *traps.RULES),
    kinds=(tokens.FlagPlaced, tokens.TrapPlaced, traps.TrapSprung, traps.TrapArmed),
    invariants=(tokens.are_in_place,),
    guess=traps.guess,
)
WITHOUT = Module("no-invaders", replaces=("invaders",), invariants=(tokens.are_in_place,))
