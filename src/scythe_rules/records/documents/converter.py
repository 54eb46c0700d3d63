"""A strict `cattrs` converter between the library's values and plain JSON data."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from ...components.names import Faction, Name, Resource, Space, Unit
from ...components.spaces import SPACES, mask_of, spaces_in
from ...errors import Reason, ScytheError
from ...model.agenda import Attack, Combat, Job, Movement, Mover, Task
from ...model.moves import Move, parse_move
from ...model.parts import Part
from ...model.ruleset import MODULES
from ...model.state import NO_STOCK, Player, State, Stock, Table
from ...rules.ranking import Score
from ..faults import unreadable
from ..reading.vocabulary import quoted

CONVERTER = cattrs.Converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})
#: The fields of a state that JSON holds in a friendlier shape than memory does.
RESHAPED: dict[str, Any] = {"stocks": dict[Space, Stock], "encounter_tokens": tuple[Space, ...]}
RENAMED = {"encounter_tokens": "tokens"}
#: The fields that version 1 lacks. Each is written only where it holds something.
LATER: dict[type, tuple[str, ...]] = {
    State: ("parts",),
    Player: ("slots",),
    Table: ("modules", "bases", "goals", "bids", "adjustments", "ending", "resigned"),
    Task: ("card", "rival"),
    Combat: ("defence_cards",),
    Score: ("influence", "bid", "adjustment", "resigned"),
}
NEVER_STORED: dict[type, tuple[str, ...]] = {Table: ("viewer",), Score: ("tie_break",)}

_MUST_BE = {
    int: "json-int",
    bool: "json-bool",
    str: "json-str",
    list: "json-list",
    dict: "json-dict",
}


def _wrong(key: str, **facts: object) -> ScytheError:
    return ScytheError(Reason(f"json-{key}", **facts))


def _exactly(kind: type) -> Callable[[Any, Any], Any]:
    """Left to itself, cattrs would take "3" or 3.7 for 3, and any text for a list."""

    def check(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise ScytheError(Reason(_MUST_BE[kind]))
        return value

    return check


def _guarded(kind: type, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    check = _exactly(kind)
    return lambda value, wanted: hook(check(value, wanted), wanted)


def _name(value: Any, wanted: Any) -> Name:
    members: list[Name] = [x for names in get_args(wanted) or [wanted] for x in names.every()]
    if value not in members:
        raise _wrong("one-of", values=tuple(map(str, members)))
    return members[members.index(value)]


def _move(value: Any, _: Any) -> Move:
    try:
        return parse_move(_exactly(str)(value, str))
    except ValueError:
        raise _wrong("move") from None


@attrs.frozen
class _Counted:
    oil: int = 0
    metal: int = 0
    wood: int = 0
    food: int = 0


def _stocks(value: Any, _: Any) -> tuple[Stock, ...]:
    found = CONVERTER.structure(_exactly(dict)(value, dict), dict[Space, _Counted])
    return tuple(Stock(*attrs.astuple(found[s])) if s in found else NO_STOCK for s in SPACES)


def _plain_stocks(stocks: tuple[Stock, ...]) -> dict[str, Any]:
    return {str(s): stock._asdict() for s, stock in zip(SPACES, stocks, strict=True) if any(stock)}


@attrs.frozen
class StoredMovement:
    units_left: int
    spent: tuple[tuple[Unit, Space], ...] = ()
    attacks: tuple[Attack, ...] = ()
    unit: Unit | None = None
    at: Space | None = None
    steps: int = 0
    cargo: tuple[Unit | Resource, ...] = ()


def _movement(value: Any, _: Any) -> Movement:
    now = CONVERTER.structure(value, StoredMovement)
    mover = Mover(now.unit, now.at, now.steps) if now.unit and now.at else None
    if mover is None and (now.unit or now.at or now.steps):
        raise _wrong("turn")
    return Movement(now.units_left, now.spent, now.attacks, mover, now.cargo)


def _plain_movement(now: Movement) -> Any:
    mover = attrs.asdict(now.mover) if now.mover else {}
    stored = StoredMovement(now.units_left, now.spent, now.attacks, cargo=now.cargo, **mover)
    return CONVERTER.unstructure(stored)


def _with_card(task: Task) -> Task:
    """Version 1 keeps the number of an encounter card in `amount`."""
    is_option = task.job is Job.OPTION
    return attrs.evolve(task, amount=task.card, card=task.amount) if is_option else task


def part_kinds() -> dict[str, type[Part]]:
    return {m.part.__name__.lower(): m.part for m in MODULES.values() if m.part}


def _parts(value: Any, _: Any) -> tuple[Part, ...]:
    kinds = part_kinds()
    for name in _exactly(dict)(value, dict):
        if name not in kinds:
            raise _wrong("extra", name=quoted(name))
    return tuple(CONVERTER.structure(value[n], kind) for n, kind in kinds.items() if n in value)


def _plain_parts(parts: tuple[Part, ...]) -> dict[str, Any]:
    return {type(part).__name__.lower(): CONVERTER.unstructure(part) for part in parts}


def _fields(kind: type, **hooks: Any) -> dict[str, Any]:
    later = dict.fromkeys(LATER.get(kind, ()), override(omit_if_default=True))
    never = dict.fromkeys(NEVER_STORED.get(kind, ()), override(omit=True))
    return later | never | hooks


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _configure() -> None:
    for kind in (int, bool, str):
        CONVERTER.register_structure_hook(kind, _exactly(kind))
    tuples = CONVERTER.get_structure_hook(tuple[int, ...], cache_result=False)
    CONVERTER.register_structure_hook_func(_is_tuple, _guarded(list, tuples))
    CONVERTER.register_structure_hook_factory(
        attrs.has, lambda x: _guarded(dict, make_dict_structure_fn(x, CONVERTER, **_fields(x)))
    )
    CONVERTER.register_unstructure_hook_factory(
        attrs.has, lambda kind: make_dict_unstructure_fn(kind, CONVERTER, **_fields(kind))
    )
    for names in Name.__subclasses__():
        CONVERTER.register_structure_hook(names, _name)
        CONVERTER.register_unstructure_hook(names, str)
    CONVERTER.register_structure_hook(Unit | Resource, _name)
    CONVERTER.register_structure_hook(
        Faction | str,
        _guarded(str, lambda text, _: Faction(text) if text in Faction.every() else text),
    )
    CONVERTER.register_structure_hook_func(lambda kind: kind is Move, _move)
    CONVERTER.register_unstructure_hook_func(lambda kind: kind is Move, str)
    CONVERTER.register_structure_hook_func(lambda kind: kind is Movement, _movement)
    CONVERTER.register_unstructure_hook_func(lambda kind: kind is Movement, _plain_movement)
    shapes = _fields(
        State,
        stocks=override(struct_hook=_stocks, unstruct_hook=_plain_stocks),
        encounter_tokens=override(
            rename=RENAMED["encounter_tokens"],
            struct_hook=lambda value, _: mask_of(CONVERTER.structure(value, tuple[Space, ...])),
            unstruct_hook=lambda mask: [str(space) for space in spaces_in(mask)],
        ),
        agenda=override(
            struct_hook=lambda value, x: tuple(map(_with_card, CONVERTER.structure(value, x))),
            unstruct_hook=lambda agenda: [
                CONVERTER.unstructure(_with_card(each)) for each in agenda
            ],
        ),
        parts=override(omit_if_default=True, struct_hook=_parts, unstruct_hook=_plain_parts),
    )
    hook = _guarded(dict, make_dict_structure_fn(State, CONVERTER, **shapes))
    CONVERTER.register_structure_hook_func(lambda kind: kind is State, hook)
    CONVERTER.register_unstructure_hook(State, make_dict_unstructure_fn(State, CONVERTER, **shapes))


_configure()


def structure(data: Any, wanted: Any) -> Any:
    """Plain data as a value, or an error that names the path of the first wrong field."""
    problems: list[Reason] = []

    def note(error: BaseException, _: Any) -> str:
        if isinstance(error, ScytheError):
            problems.append(error.reason)
        elif isinstance(error, ForbiddenExtraKeysError):
            problems.append(Reason("json-extra", name=quoted(min(map(str, error.extra_fields)))))
        else:
            problems.append(Reason("json-missing" if isinstance(error, KeyError) else "json-shape"))
        return ""

    try:
        return CONVERTER.structure(data, wanted)
    except (cattrs.BaseValidationError, ScytheError) as error:
        first = cattrs.transform_error(error, "$.data", note)[0]
        path = first.removeprefix(" @ ")
        for name, stored in RENAMED.items():
            path = path.replace(f".{name}", f".{stored}")
        raise unreadable("json-field", path=quoted(path, 120), problem=problems[0]) from None
