"""Loads the notation of every module. Only the records import this."""

# The order is that in which the headers and facts are written.
# ruff: noqa: F401, I001
from . import optional
from ..notation import facts, headers, turns
from .invaders import notation as _invaders
from .star_tracks import notation as _star_tracks
from .fenris import notation as _fenris
from .slots import notation as _slots
from .vesna import notation as _vesna
from .rivals import notation as _rivals
from .automa import notation as _automa
from ..notation.words import fill_tables

fill_tables()
