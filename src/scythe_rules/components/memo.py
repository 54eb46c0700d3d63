"""The bounded cache of the rules. The compiled build puts a quicker one in front of it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Maker = TypeVar("_Maker", bound=Callable[..., Any])


def memo(maker: _Maker) -> _Maker:
    """A pure function or a frozen class, giving the same value for the same arguments."""
    return cast("_Maker", lru_cache(maxsize=4096)(maker))
