"""One fixed action space, and observations as NumPy arrays. Needs the extra `numpy`."""

# ruff: noqa: E402

from ..support import extras

extras.require("numpy", extra="numpy")

from .action_space import ACTIONS, actions, mask, to_action, to_move
from .arrays import bounds, encode, layout
from .batch import Batch
from .fields import Field
from .grid import cell, channels, planes

__all__ = [
    "ACTIONS",
    "Batch",
    "Field",
    "actions",
    "bounds",
    "cell",
    "channels",
    "encode",
    "layout",
    "mask",
    "planes",
    "to_action",
    "to_move",
]
