"""A strict `cattrs` converter between the library's values and plain JSON data."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from ...components.board import SPACES, mask_of, spaces_in
from ...components.names import Faction, Name, Resource, Space, Unit
from ...errors import Reason, ScytheError
from ...model.moves import Move, parse_move
from ...model.state import NO_STOCK, State, Stock
from ...rules.ranking import Score
from ..faults import unreadable
from ..reading.vocabulary import quoted

CONVERTER = cattrs.Converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})
#: The fields of a state that JSON holds in a friendlier shape than memory does.
RESHAPED: dict[str, Any] = {"stocks": dict[Space, Stock], "tokens": tuple[Space, ...]}

_MUST_BE = {
    int: "json-int",
    bool: "json-bool",
    str: "json-str",
    list: "json-list",
    dict: "json-dict",
}

attrs.resolve_types(State, localns={"Move": Move})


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
    members: list[Name] = [each for names in get_args(wanted) or [wanted] for each in names]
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


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _configure() -> None:
    for kind in (int, bool, str):
        CONVERTER.register_structure_hook(kind, _exactly(kind))
    tuples = CONVERTER.get_structure_hook(tuple[int, ...], cache_result=False)
    CONVERTER.register_structure_hook_func(_is_tuple, _guarded(list, tuples))
    CONVERTER.register_structure_hook_factory(
        attrs.has, lambda kind: _guarded(dict, make_dict_structure_fn(kind, CONVERTER))
    )
    for names in Name.__subclasses__():
        CONVERTER.register_structure_hook(names, _name)
        CONVERTER.register_unstructure_hook(names, str)
    CONVERTER.register_structure_hook(Unit | Resource, _name)
    CONVERTER.register_structure_hook(
        Faction | str,
        _guarded(str, lambda text, _: Faction(text) if text in tuple(Faction) else text),
    )
    CONVERTER.register_structure_hook_func(lambda kind: kind is Move, _move)
    CONVERTER.register_unstructure_hook_func(lambda kind: kind is Move, str)
    shapes: dict[str, Any] = {
        "stocks": override(struct_hook=_stocks, unstruct_hook=_plain_stocks),
        "tokens": override(
            struct_hook=lambda value, _: mask_of(CONVERTER.structure(value, RESHAPED["tokens"])),
            unstruct_hook=lambda mask: [str(space) for space in spaces_in(mask)],
        ),
    }
    hook = _guarded(dict, make_dict_structure_fn(State, CONVERTER, **shapes))
    CONVERTER.register_structure_hook_func(lambda kind: kind is State, hook)
    CONVERTER.register_unstructure_hook(State, make_dict_unstructure_fn(State, CONVERTER, **shapes))
    later: dict[str, Any] = dict.fromkeys(
        ("influence", "bid", "adjustment", "resigned"), override(omit_if_default=True)
    )
    later["tie_break"] = override(omit=True)
    CONVERTER.register_unstructure_hook(Score, make_dict_unstructure_fn(Score, CONVERTER, **later))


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
        raise unreadable("json-field", path=quoted(path, 120), problem=problems[0]) from None
