"""The events of the base game, loaded once somebody listens: their classes are slow to make."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .base_events import *  # noqa: F403
else:

    def __getattr__(name):
        if name.startswith("_"):
            raise AttributeError(name)
        from . import base_events

        return globals().setdefault(name, getattr(base_events, name))
