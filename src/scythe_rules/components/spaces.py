"""Sets of spaces, as integers. They know nothing of any map."""

from collections.abc import Iterable

from ..support.storage import SpaceSet as SpaceSet
from ..support.storage import size_of
from .memo import memo
from .names import Space

SPACES: tuple[Space, ...] = tuple(Space)


def mask_of(spaces: Iterable[Space]) -> SpaceSet:
    mask: SpaceSet = 0
    for space in spaces:
        mask |= space.bit
    return mask


@memo
def spaces_in(mask: SpaceSet) -> tuple[Space, ...]:
    """The members of a set of spaces, in reading order."""
    found = []
    while mask:
        lowest: SpaceSet = mask & -mask
        found.append(SPACES[size_of(lowest - 1)])
        mask ^= lowest
    return tuple(found)


def after(mask: SpaceSet) -> SpaceSet:
    """All that comes later in reading order than every member of a set."""
    return -1 << mask.bit_length()


def before(space: Space) -> SpaceSet:
    return space.bit - 1
