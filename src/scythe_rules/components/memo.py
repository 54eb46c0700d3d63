"""A bounded cache for functions of one argument, quicker than `lru_cache`: a hit is one lookup."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
MOST_ENTRIES = 4096


class _Memo(dict[_Key, _Value]):
    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= MOST_ENTRIES:
            self.clear()
        value = self[key] = self._function(key)
        return value


def memo(function: Callable[[_Key], _Value]) -> Callable[[_Key], _Value]:
    return _Memo(function).__getitem__
