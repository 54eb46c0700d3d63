"""Opening the pickles of the first release, whose classes lay in other files with fewer fields."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

import attrs

from .engine import guessing, views
from .model import agenda, machine, moves, position, state
from .rules import scoring

_MOVED = {
    "state": (state, agenda),
    "moves": (moves,),
    "machine": (machine,),
    "rules.position": (position,),
    "bots.observation": (views, guessing),
}


def _restore(value: Any, stored: dict[str, Any]) -> None:
    """`__setstate__`, by way of the constructor, which fills in whatever has been added since."""
    if "tokens" in stored:
        stored["encounter_tokens"] = stored["tokens"]
    if stored.get("at"):
        stored["mover"] = agenda.Mover(stored["unit"], stored["at"], stored["steps"])
    if stored.get("job") is agenda.Job.OPTION and "card" not in stored:
        stored |= {"card": stored["amount"], "amount": 0}
    known = stored.keys() & attrs.fields_dict(type(value)).keys()
    value.__init__(**{name: stored[name] for name in known})


for _name, _homes in _MOVED.items():
    _former = sys.modules[f"{__package__}.{_name}"] = ModuleType(f"{__package__}.{_name}")
    for _home in _homes:
        vars(_former).update({k: v for k, v in vars(_home).items() if not k.startswith("__")})
for _kind in (
    *(state.State, state.Player, state.Table, agenda.Task, agenda.Movement, agenda.Combat),
    *(position.Position, position.PlayerPosition, scoring.Score),
):
    _kind.__setstate__ = _restore  # type: ignore[union-attr]
