"""Errors. They carry data, and the sentence is made from it in the reader's language."""

from typing import TYPE_CHECKING, Any

from .languages import Reason as Reason

if TYPE_CHECKING:
    from .model.moves import Move


class ScytheError(ValueError):
    """The base of this library's own errors. `str(error)` is the English sentence."""

    def __init__(self, reason: Reason, *details: object) -> None:
        super().__init__(reason, *details)
        self.reason = reason

    @property
    def message(self) -> str:
        """What is wrong, as an English sentence."""
        return self.reason.text()

    def message_in(self, lang: str) -> str:
        """The sentence in the language with this code, such as `"fr"`."""
        return self.reason.text(lang)

    def __str__(self) -> str:
        return self.message


class BrokenRule(ScytheError):
    """Something that a rule of the game forbids."""

    @property
    def rule(self) -> str:
        """The id of the rule, as listed in the manual."""
        return self.reason.rule

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]"


class IllegalMove(BrokenRule):
    """A move that the rules do not allow in this state.

    Attributes:
        move: The move that was refused.
    """

    def __init__(self, reason: Reason, move: Any) -> None:
        super().__init__(reason, move)
        self.move: Move = move


class IllegalSetup(BrokenRule):
    """Players, a position or a state that no game can have."""
