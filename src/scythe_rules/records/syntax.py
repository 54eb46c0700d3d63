"""The lines of a record: what they say, before anybody asks whether that is legal."""

from __future__ import annotations

import attrs

from ..components.names import (
    Faction,
    Mat,
)
from ..errors import Reason
from ..notation.facts import Fact
from ..notation.faults import Span
from ..notation.forms import Clause
from ..notation.headers import Setting as Setting
from ..notation.nodes import node


@node
class Turn:
    round: str
    faction: Faction | None
    clauses: tuple[Clause, ...]
    spans: tuple[Span, ...] = attrs.field(default=(), eq=False)


@node
class Facts:
    """A `position`, `check` or `deal` line. No faction means the board."""

    kind: str
    faction: Faction | None
    facts: tuple[Fact, ...]
    spans: tuple[Span, ...] = attrs.field(default=(), eq=False)
    #: Set between parsing a line such as `check: coins 4` and finding the game's only player.
    unnamed: bool = False


@node
class Players:
    pairs: tuple[tuple[Faction, Mat], ...]
    #: The people who are named beside their seats.
    names: tuple[tuple[Faction, str], ...] = ()


@node
class Header:
    name: str
    text: str


@node
class Unreadable:
    reason: Reason
    span: Span | None = None
    #: Whether the line may have been a turn, which then is missing from the game.
    turn: bool = False
    #: Whether it has no game content, so that in the right place it is a title.
    prose: bool = False


Content = Turn | Facts | Players | Setting | Header | Unreadable | None


@node
class Line:
    content: Content
    #: From its `#` on.
    comment: str = ""
    number: int = attrs.field(default=0, eq=False)
    source: str = attrs.field(default="", eq=False)
    #: A fault that leaves the record loadable, since the line may be no more than a remark.
    doubt: Unreadable | None = attrs.field(default=None, eq=False)
    #: What of it is passed over: the line, by its number, or cells, by their columns.
    ignored: tuple[int | str, ...] = attrs.field(default=(), eq=False)
    #: Whether it was read from behind a label, which a remark might have too.
    labelled: bool = attrs.field(default=False, eq=False)


@attrs.frozen(repr=False)
class Game:
    """One recorded game, as read and not yet judged. Only its properties are public."""

    lines: tuple[Line, ...]

    @property
    def players(self) -> tuple[tuple[Faction, Mat], ...]:
        """The (faction, mat) pairs, as the record lists them."""
        found = (line.content for line in self.lines if isinstance(line.content, Players))
        return next(found, Players(())).pairs

    @property
    def names(self) -> dict[Faction, str]:
        """Who plays each faction, as far as the seats or a `names:` header say."""
        from .reading.seats import names_in  # It needs this module.

        return names_in(self.lines)

    @property
    def headers(self) -> tuple[tuple[str, str], ...]:
        """The name and text of each header that the rules do not read, such as `date`."""
        found = (line.content for line in self.lines if isinstance(line.content, Header))
        return tuple((header.name, header.text) for header in found)

    def __repr__(self) -> str:
        turns = sum(isinstance(line.content, Turn) for line in self.lines)
        return f"<Game of {', '.join(faction for faction, _ in self.players)}: {turns} turns>"
