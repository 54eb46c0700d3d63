"""Every module that a game can name. Those that are off by default are loaded on first use."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .module import Module


class _Modules(Mapping[str, "Module"]):
    """By name, in the order in which they combine: our own, and then those of other packages."""

    def __init__(self) -> None:
        self.known: dict[str, Module] = {}
        #: Those that are on unless another replaces them, and those from other packages.
        self.defaults: list[str] = []
        self.outside: list[str] = []
        #: Whether the records have made their tables, which a further module would not be in.
        self.closed = False
        #: Registers the rest of our own. `modules/` sets it.
        self.load: Callable[[], None] = lambda: None

    def __getitem__(self, name: str) -> Module:
        if name not in self.defaults:
            self.load()
        return self.known[name]

    def __iter__(self) -> Iterator[str]:
        yield from self.defaults
        self.load()
        yield from [*self.known][len(self.defaults) :]

    def __len__(self) -> int:
        self.load()
        return len(self.known)


MODULES = _Modules()
