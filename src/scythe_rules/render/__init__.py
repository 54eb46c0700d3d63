"""Pictures of a game: the board as SVG or as text, and a record as a page to step through."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .board import board_svg
    from .page import replay_html
    from .text import board_text

__all__ = ["board_svg", "board_text", "replay_html"]

# Loaded on first use, so that a command which only prints a score does not wait for them.
_MODULES = {"board_svg": "board", "board_text": "text", "replay_html": "page"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _MODULES:
            return getattr(import_module(f".{_MODULES[name]}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
