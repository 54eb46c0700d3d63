"""The error for text that cannot be read."""

from ..errors import Reason, ScytheError

Span = tuple[int, int]


class UnreadableRecord(ScytheError):
    """A record, score sheet or JSON document that cannot be read, or can be read in several ways.

    Attributes:
        line: The number of the line at fault, or None if the fault is not in one line.
    """

    def __init__(self, reason: Reason, line: int | None = None, span: Span | None = None) -> None:
        super().__init__(reason, line, span)
        self.line = line
        self.span = span

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


def unreadable(variant: str, /, **facts: object) -> UnreadableRecord:
    return UnreadableRecord(Reason(f"read/{variant}", **facts))
