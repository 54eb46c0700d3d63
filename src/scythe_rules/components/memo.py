"""A bounded cache for functions of one argument, quicker than `lru_cache`: a hit is one lookup."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Maker = TypeVar("_Maker", bound=Callable[..., Any])
MOST_ENTRIES = 4096


class _Memo(dict[_Key, _Value]):
    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self.function = function

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= MOST_ENTRIES:
            self.clear()
        value = self[key] = self.function(key)
        return value


def memo(function: Callable[[_Key], _Value]) -> Callable[[_Key], _Value]:
    return _Memo(function).__getitem__


def shared(kind: _Maker) -> _Maker:
    """A frozen class, as a function that gives the same value for the same arguments."""
    return cast("_Maker", lru_cache(maxsize=MOST_ENTRIES)(kind))
