"""The syntax tree of a record: what it says, before anybody asks whether that is legal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Faction,
    Mat,
    Resource,
    Section,
    Space,
    Terrain,
    Unit,
)
from ..errors import Reason
from ..model.agenda import Job
from ..model.moves import Verb
from .faults import Span

# The type checker keeps these frozen. To check at run time too makes each thrice as dear to make.
if TYPE_CHECKING:
    from attrs import frozen as _node
else:
    _node = attrs.define(unsafe_hash=True)

#: A terrain stands for whichever territory fits. `Terrain.BASE` is the player's own base.
Place = Space | Terrain
HOME_BASE = Terrain.BASE
Load = tuple[tuple[Unit | Resource, int], ...]


@_node
class Token:
    """`flag`, `trap` or `arm`."""

    verb: Verb
    penalty: Asset | None = None
    place: Place | None = None


@_node
class Leg:
    start: Place | None
    path: tuple[Place, ...]
    cargo: Load = ()


@_node
class Journey:
    unit: Unit
    legs: tuple[Leg, ...]
    token: Token | Influencing | None = None


@_node
class Moving:
    journeys: tuple[Journey, ...]


@_node
class Goods:
    """Resources taken."""

    kinds: tuple[tuple[Resource, int], ...]
    place: Place | None = None


@_node
class Taking:
    """Power, popularity, coins or cards taken: so many, or all that is offered."""

    asset: Asset
    amount: int | None = None


@_node
class Producing:
    #: Each with its amount, if given. None for a bare `produce`.
    territories: tuple[tuple[Place, int | None], ...] | None


@_node
class Plain:
    """One of `plain_choices.PLAIN`, such as an upgrade."""

    verb: Verb
    details: tuple[Any, ...]
    place: Place | None = None


@_node
class NewWorker:
    place: Place | None = None


@_node
class Airlifting:
    cargo: Load
    place: Place


@_node
class Forgoing:
    """A gain left out. None leaves out every gain."""

    what: Job | Asset | Resource | None


Choice = Goods | Taking | Producing | Plain | NewWorker | Airlifting | Forgoing


@_node
class Share:
    """Part of a payment."""

    count: int | None
    kind: Resource | None
    place: Place | None


@_node
class Payment:
    shares: tuple[Share, ...] = ()
    cards: tuple[int, ...] = ()


@_node
class TopAction:
    """Any top action but Move: the `move` section here is Gain. No choices means `nothing`."""

    section: Section
    choices: tuple[Choice, ...] = ()
    payment: Payment | None = None
    #: Here and below, which Factory card. Vesna has several.
    card: int | None = None


@_node
class Skipping:
    section: Section
    card: int | None = None


@_node
class BottomAction:
    action: Bottom
    choice: Choice | None
    payment: Payment | None = None


@_node
class Side:
    #: None where the Automa's card is left to say it.
    dial: int | None
    cards: tuple[int, ...] = ()
    abilities: tuple[Ability, ...] = ()
    stolen: int | None = None
    no_ronin: bool = False
    automa_card: int | None = None


@_node
class Fighting:
    place: Place | None
    attack: Side
    defence: Side


@_node
class Retreating:
    #: A fighter, its lake and its workers. No fighter means all that can.
    fighters: tuple[tuple[Unit | None, Place, int], ...]


@_node
class Encountering:
    card: int
    options: tuple[tuple[int, tuple[Choice, ...]], ...]


@_node
class TakingFactory:
    card: int


@_node
class Revealing:
    card: int


@_node
class Sprung:
    penalty: Asset


@_node
class NamedCards:
    """`draws` or `discards`. No faction, here and below, means the one whose turn it is."""

    faction: Faction | None
    job: Job
    cards: tuple[int, ...]


@_node
class Declining:
    faction: Faction | None
    asset: Asset
    amount: int | None


@_node
class Bribing:
    giver: Faction | None
    taker: Faction
    coins: int


# The clauses of the modules


@_node
class AutomaCard:
    card: int


@_node
class Influencing:
    #: None stands for the character's territory.
    first: Place | None
    second: Place | None = None


@_node
class Horrifying:
    amount: int | None
    victim: Faction | None


@_node
class Reclaiming:
    """`star from`."""

    rival: Faction


@_node
class NamedObjective:
    """`draws objective`."""

    faction: Faction | None
    card: int


ModuleNote = Influencing | Horrifying | Reclaiming | NamedObjective
#: Clauses that add detail to an earlier one.
Note = Retreating | Sprung | NamedCards | Declining | Token | ModuleNote
Clause = (
    AutomaCard
    | Moving
    | TopAction
    | Skipping
    | BottomAction
    | Fighting
    | Encountering
    | TakingFactory
    | Revealing
    | Bribing
    | Note
)


@_node
class Fact:
    """One fact of a `position`, `check` or `deal` line, by its word in the notation."""

    name: str
    values: tuple[Any, ...]


@_node
class Turn:
    round: str
    faction: Faction | None
    clauses: tuple[Clause, ...]
    spans: tuple[Span, ...] = attrs.field(default=(), eq=False)


@_node
class Facts:
    """A `position`, `check` or `deal` line. No faction means the board."""

    kind: str
    faction: Faction | None
    facts: tuple[Fact, ...]
    spans: tuple[Span, ...] = attrs.field(default=(), eq=False)
    #: Set between parsing a line such as `check: coins 4` and finding the game's only player.
    unnamed: bool = False


@_node
class Players:
    pairs: tuple[tuple[Faction, Mat], ...]
    #: The people who are named beside their seats.
    names: tuple[tuple[Faction, str], ...] = ()


@_node
class Setting:
    """A header that the rules read: `bonus`, `factory`, `options`, `next`, `result`..."""

    name: str
    values: tuple[Any, ...]
    faction: Faction | None = None


@_node
class Header:
    name: str
    text: str


@_node
class Unreadable:
    reason: Reason
    span: Span | None = None
    #: Whether the line may have been a turn, which then is missing from the game.
    turn: bool = False
    #: Whether it has no game content, so that in the right place it is a title.
    prose: bool = False


Content = Turn | Facts | Players | Setting | Header | Unreadable | None


@_node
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
