"""The path by which the manual has named this error."""

from ..notation.faults import UnreadableRecord as UnreadableRecord
