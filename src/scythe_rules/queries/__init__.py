"""Questions about a state. Any name may be given as its text, and any state may be a view's."""

from __future__ import annotations

from ..model.declarations import Decision
from ..modules.automa.foresight import AutomaDraw, AutomaPlan, AutomaStatus
from ..modules.automa.jumps import Jump
from ..modules.fenris.influence import InfluenceChoice
from ..modules.rivals import RivalsChoice
from ..modules.vesna import AbilityChoice
from .chance import draws
from .decisions import (
    BottomChoice,
    Combat,
    CombatChoice,
    Draw,
    Encounter,
    FactoryChoice,
    Gain,
    GameOver,
    Offer,
    Payment,
    SectionChoice,
    Step,
    Token,
    UnitChoice,
    decision,
)
from .factory import past_factory
from .pieces import automa, factory_cards, influence, influence_held, rivals
from .position import (
    Progress,
    abilities,
    barred_section,
    boxes,
    card_limit,
    controller,
    costs,
    goals,
    objective_met,
    production,
    reach,
    routes,
    slots,
    spendable,
    star_progress,
    step_limit,
    steps,
    stops,
    structure_bonus,
    territories,
)
from .traps import trap_cost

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
    "stops",
    "structure_bonus",
    "territories",
    "trap_cost",
]
