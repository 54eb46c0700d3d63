"""How one game between bots went."""

import attrs

from ..components.names import Faction, Mat


@attrs.frozen
class Seat:
    """One bot's part in a game.

    Attributes:
        bot: The bot's name.
        faction: The faction that it played.
        mat: Its player mat.
        total: Its score when the game ended or was stopped.
        place: 1 for a winner. A bot that forfeits is last.
    """

    bot: str
    faction: Faction
    mat: Mat
    total: int
    place: int


@attrs.frozen
class Forfeit:
    """A bot's failure, which ended a game.

    Attributes:
        game: The number of the game.
        bot: The bot's name.
        faction: The faction that it played.
        reason: What it raised and where, or the illegal move and the rule.
    """

    game: int
    bot: str
    faction: Faction
    reason: str


@attrs.frozen
class Outcome:
    """One game of a run.

    Attributes:
        number: The game's number, from 1.
        seats: The bots, in turn order.
        turns: The whole turns played, by all players together.
        finished: Whether a sixth star ended it, and not a forfeit or the turn limit.
        forfeit: The failure that ended it, if any.
        record: The text of its record, unless an arena was not asked for records.
        seed: The seed of the whole run.
    """

    number: int
    seats: tuple[Seat, ...]
    turns: int
    finished: bool
    forfeit: Forfeit | None
    record: str | None = attrs.field(repr=False)
    seed: int

    @property
    def rounds(self) -> int:
        """The turns that the first player had."""
        return -(-self.turns // len(self.seats))
