"""The rules of the board game Scythe. Unofficial.

The public API is what `__all__` lists, here and in the modules that the manual's API reference
names. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import components, modules  # noqa: F401
from .components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Chance,
    Ending,
    Faction,
    Mat,
    Option,
    Resource,
    Section,
    Space,
    Star,
    Structure,
    Terrain,
    Tile,
    Unit,
)
from .engine.corrections import correct
from .engine.guessing import determinize
from .engine.invariants import check_invariants
from .engine.key import key
from .engine.phases import phase_machine, triggers
from .engine.play import apply, apply_unchecked, chance_outcomes, events, legal_moves
from .engine.playout import playout
from .engine.revealing import reveals
from .engine.rulings import Ruling, adjust, call_time, pass_turn, resign
from .engine.search import distinct_moves
from .engine.sensible import sensible_moves
from .engine.setup import new_game
from .engine.views import Observation, observe
from .errors import IllegalMove, IllegalSetup, ScytheError
from .model import declared as _declared
from .model.events import Event
from .model.machine import Phase, Stage
from .model.moves import Move, Verb, parse_move, stated_encounter
from .model.position import PlayerPosition, Position
from .model.state import Player, State, Stock, Trap
from .rules.ranking import Ranking as _Ranking
from .rules.ranking import Score
from .rules.scoring import score

if TYPE_CHECKING:
    from . import bots, event_types, queries, records, render
    from .matches.match import Match
    from .records.turns import Turn, turns

__version__ = "0.2.0"
__all__ = [
    "Ability",
    "Asset",
    "Bottom",
    "Box",
    "Chance",
    "Ending",
    "Event",
    "Faction",
    "IllegalMove",
    "IllegalSetup",
    "Mat",
    "Match",
    "Move",
    "Observation",
    "Option",
    "Phase",
    "Player",
    "PlayerPosition",
    "Position",
    "Resource",
    "Ruling",
    "Score",
    "ScytheError",
    "Section",
    "Space",
    "Stage",
    "Star",
    "State",
    "Stock",
    "Structure",
    "Terrain",
    "Tile",
    "Trap",
    "Turn",
    "Unit",
    "Verb",
    "adjust",
    "apply",
    "apply_unchecked",
    "bots",
    "call_time",
    "chance_outcomes",
    "check_invariants",
    "components",
    "correct",
    "determinize",
    "distinct_moves",
    "event_types",
    "events",
    "key",
    "legal_moves",
    "new_game",
    "observe",
    "parse_move",
    "pass_turn",
    "phase_machine",
    "playout",
    "queries",
    "records",
    "render",
    "resign",
    "reveals",
    "score",
    "sensible_moves",
    "stated_encounter",
    "triggers",
    "turns",
]

# Loaded on first use, so that a program which only plays does not wait for them.
_SUBPACKAGES = ("bots", "event_types", "queries", "records", "render")
_HOMES = {
    "Match": "matches.match",
    **dict.fromkeys(("Turn", "turns"), "records.turns"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _SUBPACKAGES:
            return import_module(f".{name}", __name__)
        if name in _HOMES:
            home = import_module(f".{_HOMES[name]}", __name__)
            return globals().setdefault(name, getattr(home, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

    # What the lower layers offer but do not know: the modules' components, and the pictures.
    for _name in set(components.__all__) - set(vars(components)):
        setattr(components, _name, getattr(_declared, _name))
    State.__str__ = lambda state: __getattr__("render").board_text(state)
    State._repr_svg_ = lambda state: __getattr__("render").board_svg(state)
    _Ranking.__str__ = lambda scores: import_module(".render.scores", __name__).score_table(scores)
