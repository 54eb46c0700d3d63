"""Questions about a state. Any name may be given as its text, and any state may be a view's."""

# ruff: noqa: F403, F405

from ..model.declarations import Decision
from ..modules.automa.foresight import AutomaDraw, AutomaPlan, AutomaStatus
from ..modules.automa.jumps import Jump
from ..modules.fenris.influence import InfluenceChoice
from ..modules.rivals import RivalsChoice
from ..modules.vesna import AbilityChoice
from .decisions import *
from .menus import choices
from .pieces import *
from .position import *

__all__ = [
    "AbilityChoice",
    "AutomaDraw",
    "AutomaPlan",
    "AutomaStatus",
    "BottomChoice",
    "Combat",
    "CombatChoice",
    "Decision",
    "Draw",
    "Encounter",
    "FactoryChoice",
    "Gain",
    "GameOver",
    "InfluenceChoice",
    "Jump",
    "Offer",
    "Payment",
    "Progress",
    "RivalsChoice",
    "SectionChoice",
    "Step",
    "Token",
    "UnitChoice",
    "abilities",
    "automa",
    "barred_section",
    "boxes",
    "card_limit",
    "choices",
    "controller",
    "costs",
    "decision",
    "draws",
    "factory_cards",
    "goals",
    "influence",
    "influence_held",
    "objective_met",
    "past_factory",
    "production",
    "reach",
    "rivals",
    "routes",
    "slots",
    "spendable",
    "star_progress",
    "step_limit",
    "steps",
    "stock",
    "stops",
    "structure_bonus",
    "territories",
    "trap_cost",
]
