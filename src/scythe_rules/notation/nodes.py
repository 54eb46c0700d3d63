"""The nodes of a record's syntax tree."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["node", "within"]

# The type checker keeps nodes frozen. To check at run time too makes each thrice as dear to make.
if TYPE_CHECKING:
    from attrs import frozen as node
else:
    node = attrs.define(unsafe_hash=True)


def within(value: Any) -> Iterator[Any]:
    """A node or a tuple, and all that is in it at any depth."""
    yield value
    inner = attrs.astuple(value, recurse=False) if attrs.has(type(value)) else value
    for item in inner if isinstance(inner, tuple) else ():
        yield from within(item)
