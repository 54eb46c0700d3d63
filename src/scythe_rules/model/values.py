"""What callers give is brought to the one form that the rules, both builds and `key` rely on."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

_T = TypeVar("_T")
#: Every count but a seed. Far above any game's, and what both builds and any JSON reader can hold.
MOST = 10**9


def integer(value: Any, name: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    return operator.index(value)


def whole(value: Any, name: str) -> int:
    if abs(number := integer(value, name)) > MOST:
        raise ValueError(f"{name} is beyond the limit of {MOST:,}")
    return number


def several(values: Iterable[_T], name: str) -> tuple[_T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {type(values).__name__}")
    return tuple(values)


def of_kind(value: object, kind: type[_T], name: str) -> _T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def _truth(value: Any, name: str) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def normalising(kinds: dict[str, Any], *only: str) -> Callable[[type, list[Any]], list[Any]]:
    """A `field_transformer` that converts each field, or those named, to its annotated type.

    `kinds` gives the types by name. A tuple is a collection, and is sorted.
    """

    def converter(kind: str, name: str) -> Callable[[Any], Any]:
        if kind.endswith(" | None"):
            given = converter(kind.removesuffix(" | None"), name)
            return lambda value: None if value is None else given(value)
        if kind.startswith("tuple["):
            each = converter(kind.removeprefix("tuple[").removesuffix(", ...]"), name)
            return lambda values: tuple(sorted(map(each, several(values, name))))
        if kind in ("int", "bool"):
            return partial(whole if kind == "int" else _truth, name=name)
        made = kinds[kind]
        return lambda value: value if type(value) is made else made(value)

    return lambda _, fields: [
        x.evolve(converter=converter(x.type, x.name)) if x.name in only or not only else x
        for x in fields
    ]
