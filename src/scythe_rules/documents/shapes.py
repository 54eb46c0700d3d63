"""How values are stored. Most are an object with the fields of their class; here is the rest."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, get_type_hints

import attrs

from ..components.names import Faction, Resource, Space, Unit
from ..components.spaces import SPACES, mask_of, spaces_in
from ..engine.views import NOBODY, Observation
from ..model import agenda, base_events
from ..model import state as model
from ..model.agenda import Attack, Job, Mover, Task
from ..model.declarations import Decision
from ..model.events import Event, kind_of
from ..model.moves import Move
from ..model.parts import Part
from ..model.ruleset import MODULES
from ..model.state import NO_STOCK, State
from ..queries import decisions
from .faults import expect, require

#: The highest whole number that JavaScript cannot have rounded from another.
EXACT = 2**53
_SEED = re.compile("-?[0-9]{1,4000}")


@attrs.frozen
class Field:
    """A field of a class, as a document holds it. That may be another type than memory holds."""

    attribute: attrs.Attribute[Any]
    type: Any
    stored: Callable[[Any], Any] = lambda value: value
    restored: Callable[[Any], Any] = lambda value: value


@attrs.frozen
class Stock:
    oil: int = 0
    metal: int = 0
    wood: int = 0
    food: int = 0


@attrs.frozen
class Movement:
    units_left: int
    spent: tuple[tuple[Unit, Space], ...] = ()
    attacks: tuple[Attack, ...] = ()
    unit: Unit | None = None
    at: Space | None = None
    steps: int = 0
    cargo: tuple[Unit | Resource, ...] = ()


@attrs.frozen
class View:
    faction: Faction | None
    state: State
    legal_moves: tuple[Move, ...]
    sensible_moves: tuple[Move, ...]
    #: False for a view of a game with unknown cards, where even the player's own may go unnamed.
    dealt: bool

    @classmethod
    def of(cls, seen: Observation) -> View:
        dealt = seen.state.table.viewer is not None
        return cls(seen.faction, seen.state, seen.legal_moves, seen.sensible_moves, dealt)

    @property
    def seat(self) -> int:
        return NOBODY if self.faction is None else model.seat_of(self.state, self.faction)


def _stocks(found: dict[Space, Stock]) -> tuple[model.Stock, ...]:
    for space in found:
        expect(space, SPACES, f"[{str(space)!r}]")
    return tuple(model.Stock(*attrs.astuple(found[s])) if s in found else NO_STOCK for s in SPACES)


def _stored_stocks(stocks: tuple[model.Stock, ...]) -> dict[Space, Stock]:
    return {space: Stock(*stock) for space, stock in zip(SPACES, stocks, strict=True) if any(stock)}


def _tokens(spaces: tuple[Space, ...]) -> int:
    for index, space in enumerate(spaces):
        expect(space, SPACES, f"[{index}]")
    return mask_of(spaces)


def _movement(now: Movement | None) -> agenda.Movement | None:
    if now is None:
        return None
    require(bool(now.unit) == bool(now.at), ".unit" if now.at else ".at")
    require(now.unit or not now.steps, ".steps")
    mover = Mover(now.unit, now.at, now.steps) if now.unit and now.at else None
    return agenda.Movement(now.units_left, now.spent, now.attacks, mover, now.cargo)


def _stored_movement(now: agenda.Movement | None) -> Movement | None:
    if now is None:
        return None
    mover = attrs.asdict(now.mover) if now.mover else {}
    return Movement(now.units_left, now.spent, now.attacks, cargo=now.cargo, **mover)


def exchanged(task: Task) -> dict[str, str]:
    """The fields that are stored in each other's place: an encounter's number is its `amount`."""
    return {"amount": "card", "card": "amount"} if task.job is Job.OPTION else {}


def _agenda(tasks: tuple[Task, ...]) -> tuple[Task, ...]:
    return tuple(
        attrs.evolve(task, **{one: getattr(task, other) for one, other in exchanged(task).items()})
        for task in tasks
    )


def _seed(seed: int | str | None) -> int | None:
    require(not isinstance(seed, str) or _SEED.fullmatch(seed), "", "int")
    require(not isinstance(seed, int) or abs(seed) <= EXACT, "", "rounded")
    return None if seed is None else int(seed)


def _stored_seed(seed: int | None) -> int | str | None:
    return str(seed) if seed and abs(seed) > EXACT else seed


def _modules(names: tuple[str, ...]) -> tuple[str, ...]:
    """Checked this early, since a state looks its modules up as it is made."""
    for index, name in enumerate(names):
        expect(name, MODULES, f"[{index}]")
    return tuple(name for name in MODULES if name in names)


def _parts(named: dict[str, Part]) -> tuple[Part, ...]:
    return tuple(named[name] for name in members(Part) if name in named)


#: For a class's field: the type that is stored, how it is stored, and how it is restored.
_SHAPES: dict[tuple[type, str], tuple[Any, ...]] = {
    (State, "stocks"): (dict[Space, Stock], _stored_stocks, _stocks),
    (State, "tokens"): (tuple[Space, ...], spaces_in, _tokens),
    (State, "agenda"): (tuple[Task, ...], _agenda, _agenda),
    (State, "movement"): (Movement | None, _stored_movement, _movement),
    (State, "parts"): (dict[str, Part], lambda x: {kind_of(type(p)): p for p in x}, _parts),
    (model.Table, "modules"): (tuple[str, ...], tuple, _modules),
}
_LATER_SHAPES = {(model.Table, "seed"): (int | str | None, _stored_seed, _seed)}


def stored_name(path: str) -> str:
    return path.replace("encounter_tokens", "tokens")


def json_schema() -> dict[str, Any]:
    """The JSON Schema of the documents. It is `documents/schema.json` in the package."""
    schema: dict[str, Any] = json.loads((files(__package__) / "schema.json").read_text("utf-8"))
    return schema


@cache
def fields_of(kind: type, version: int) -> dict[str, Field]:
    """By their stored names. What a class keeps out of its `repr` is code, and is left out."""
    # Python 3.10 cannot read the bare `ClassVar` of a part's class.
    types = get_type_hints(kind.__init__ if issubclass(kind, Part) else kind)
    shapes = _SHAPES if version == 1 else _SHAPES | _LATER_SHAPES
    own = {stored_name(each.name): each for each in attrs.fields(kind) if each.repr}
    if kind is model.Table:
        del own["viewer"]
    # The schema says what version 1 can hold, so that no class can shift that.
    names = json_schema()["$defs"][kind.__name__]["properties"] if version == 1 else own
    return {x: Field(own[x], *shapes.get((kind, x), [types[own[x].name]])) for x in names}


def members(base: type) -> dict[str, type]:
    """The classes of the events, the decisions or the modules' parts, each by its stored name."""
    kinds = [*vars(base_events).values(), *vars(decisions).values()]
    kinds += [kind for module in MODULES.values() for kind in (*module.kinds, module.part)]
    found = [x for x in kinds if isinstance(x, type) and issubclass(x, base) and x is not Event]
    return {kind_of(each): each for each in found if each.__name__[0] != "_"}


#: The classes whose values are stored with the name of their subclass, as `kind`.
TAGGED = (Event, Decision)
