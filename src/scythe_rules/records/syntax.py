"""The lines of a record: what they say, before anybody asks whether that is legal."""

import re
from typing import Literal

import attrs

from ..components.names import Faction, Mat
from ..errors import Reason
from ..notation.entries import FORMS, Fact
from ..notation.entries import Setting as Setting
from ..notation.faults import Span
from ..notation.forms import Clause, node

#: A spreadsheet's formula that failed, in any language: `#N/A`, `#DIV/0!`, `#NAME?`, `#¡REF!`.
SHEET_ERROR = r"#(?:[^\sa-z1-9#!?]{3,12}[!?]|N/[AD]|NV\b)"
#: Text that was not read and is kept as a comment begins so, and stays unread.
NOT_READ = "not read"
_UNREAD_COMMENT = re.compile(rf"(?:^|  ){SHEET_ERROR}|# {NOT_READ}(?::|$)")
#: Where an unread line is a title: anywhere after a gap, only right above `players:`, or nowhere.
Title = Literal["apart", "touching", "never"]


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
    """A remark or a title of the form `name: text`, or a header about people."""

    name: str
    text: str
    names: tuple[tuple[Faction, str], ...] = attrs.field(default=(), eq=False)
    #: Who forfeits, if it says so.
    loser: Faction | None = attrs.field(default=None, eq=False)

    @property
    def key(self) -> str:
        """Its name. That of `note [elo]:` is `elo`."""
        own = re.fullmatch(r"note \[(.+)\]", self.name)
        return own[1] if own else self.name


@node
class Unreadable:
    """A line that begins as notation, and cannot be read."""

    reason: Reason
    span: Span | None = None
    #: Whether the line may have been a turn, which then is missing from the game.
    turn: bool = False


@node
class Unread:
    """A line that is no notation, remark or title. `reason` says what it may be a slip for."""

    reason: Reason | None = None
    span: Span | None = None
    title: Title = "apart"
    #: Whether it begins with an action, as a turn does in a game of one.
    turn: bool = False
    header: Header | None = None


Content = Turn | Facts | Players | Setting | Header | Unread | Unreadable | None


@node
class Line:
    content: Content
    #: From its `#` on.
    comment: str = ""
    number: int = attrs.field(default=0, eq=False)
    source: str = attrs.field(default="", eq=False)
    #: If it was made from a table's row or a list: the columns that were not read.
    columns: tuple[str, ...] | None = attrs.field(default=None, eq=False)
    #: Whether it was read from behind a label, which a remark might have too.
    labelled: bool = attrs.field(default=False, eq=False)
    #: For a chat's frame alone on its line, whose the messages below are.
    speaker: Faction | None = attrs.field(default=None, eq=False)

    @property
    def sets_up(self) -> bool:
        if isinstance(self.content, Setting):
            return FORMS[self.content.name].sets_up
        return isinstance(self.content, Facts) and self.content.kind in ("position", "deal")

    @property
    def is_play(self) -> bool:
        """Whether it needs a game above it."""
        return isinstance(self.content, Turn | Facts | Unreadable) and not self.sets_up

    @property
    def has_unread_comment(self) -> bool:
        is_read = not self.comment or isinstance(self.content, Header)
        return not is_read and _UNREAD_COMMENT.search(self.comment) is not None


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
        named = dict(each for line in self.lines for each in getattr(line.content, "names", ()))
        return {faction: named[faction] for faction, _ in self.players if faction in named}

    @property
    def headers(self) -> tuple[tuple[str, str], ...]:
        """The name and text of each header that the rules do not read, such as `date`."""
        found = (getattr(line.content, "header", line.content) for line in self.lines)
        return tuple((each.key, each.text) for each in found if isinstance(each, Header))

    def __repr__(self) -> str:
        turns = sum(isinstance(line.content, Turn) for line in self.lines)
        return f"<Game of {', '.join(faction for faction, _ in self.players)}: {turns} turns>"
