"""The game as immutable values.

Tuples that stand for a collection are sorted, so that states which are the same are equal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import attrs

from ..components.board import SPACES, SpaceSet, mask_of, spaces_in
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Chance,
    Faction,
    Mat,
    Name,
    Option,
    Resource,
    Section,
    Space,
    Star,
    Structure,
    Tile,
    Unit,
)
from ..storage import MovementFields, PlayerFields, StateFields, TableFields, TaskFields
from .machine import Phase

if TYPE_CHECKING:
    from .moves import Move


class Stock(NamedTuple):
    """The resource tokens on one space."""

    oil: int = 0
    metal: int = 0
    wood: int = 0
    food: int = 0


NO_STOCK = Stock()


@attrs.frozen
class Trap:
    """One of Togawa's Traps on the board.

    Attributes:
        space: Where it lies.
        penalty: What it costs the unit that springs it, or None while that is unknown.
        armed: Whether it would spring.
        shown: Whether it has ever been face up, so that everybody knows its penalty.
    """

    space: Space
    penalty: Asset | None
    armed: bool = True
    shown: bool = False


@attrs.frozen
class Player(PlayerFields):
    """One player's pieces, tracks and cards. A card that is unknown has the value 0.

    Attributes:
        faction: The faction played.
        mat: The player mat.
        power: From 0 to 16.
        popularity: From 0 to 18.
        coins: Coins in hand.
        hand: The values of the combat cards held.
        objectives: The numbers of the objective cards held.
        character: Where the character stands.
        workers: One space for each worker in play.
        mechs: One space for each mech in play.
        abilities: The abilities of the deployed mechs.
        monument: Where it stands, or None. Likewise `mill`, `mine` and `armory`.
        upgrades: The top boxes whose cube has gone.
        discounts: A bottom action for each cube that covers part of its cost.
        recruits: The bottom actions whose recruit is enlisted.
        bonuses: The one-time recruit bonuses already taken.
        stars: The stars placed.
        factory_card: The number of the player's Factory card, or None.
        section: The section that the player picked last, or None.
        flags: Where Albion's Flags lie.
        traps: Togawa's Traps on the board.
    """

    faction: Faction
    mat: Mat
    power: int
    popularity: int
    coins: int
    hand: tuple[int, ...]
    objectives: tuple[int, ...]
    character: Space
    workers: tuple[Space, ...]
    mechs: tuple[Space, ...] = ()
    abilities: tuple[Ability, ...] = ()
    monument: Space | None = None
    mill: Space | None = None
    mine: Space | None = None
    armory: Space | None = None
    upgrades: tuple[Box, ...] = ()
    discounts: tuple[Bottom, ...] = ()
    recruits: tuple[Bottom, ...] = ()
    bonuses: tuple[Asset, ...] = ()
    stars: tuple[Star, ...] = ()
    factory_card: int | None = None
    section: Section | None = None
    flags: tuple[Space, ...] = ()
    traps: tuple[Trap, ...] = ()
    # Sets of spaces that follow from the fields above, kept because every decision reads them.
    _workers: SpaceSet = attrs.field(init=False, eq=False, repr=False)
    _fighters: SpaceSet = attrs.field(init=False, eq=False, repr=False)
    _units: SpaceSet = attrs.field(init=False, eq=False, repr=False)
    _built: SpaceSet = attrs.field(init=False, eq=False, repr=False)
    _armed: SpaceSet = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        workers, fighters = mask_of(self.workers), mask_of((self.character, *self.mechs))
        object.__setattr__(self, "_workers", workers)
        object.__setattr__(self, "_fighters", fighters)
        object.__setattr__(self, "_units", workers | fighters)
        object.__setattr__(self, "_built", mask_of(self.structures.values()))
        object.__setattr__(self, "_armed", mask_of(t.space for t in self.traps if t.armed))

    @property
    def structures(self) -> dict[Structure, Space]:
        """The structures built, and where they stand."""
        sites = (self.monument, self.mill, self.mine, self.armory)
        return {kind: site for kind, site in zip(_STRUCTURES, sites, strict=True) if site}


_STRUCTURES = tuple(Structure)


@attrs.frozen
class Table(TableFields):
    """What is fixed before the first turn."""

    options: tuple[Option, ...]
    bonus: Tile | None
    chance: Chance
    seed: int | None


@attrs.frozen
class Transfer:
    """Combat cards going from one pile to another. A pile is a seat, `DECK` or `DISCARDS`."""

    source: int
    target: int
    #: Empty for a reshuffle, which takes the whole pile.
    cards: tuple[int, ...]


DECK = -2
DISCARDS = -1


@attrs.frozen
class Ledger:
    """What limits the unknown combat cards, once counting them is not enough."""

    #: The hands, the deck and the discards when the ledger was opened.
    piles: tuple[tuple[int, ...], ...]
    transfers: tuple[Transfer, ...] = ()


@attrs.frozen
class Glimpse:
    """Cards that one seat knows to be in another's hand."""

    viewer: int
    holder: int
    cards: tuple[int, ...]


@attrs.frozen
class Cards:
    """The cards that seldom move. Each deck holds the numbers not known to be anywhere else."""

    encounter_deck: tuple[int, ...]
    objective_deck: tuple[int, ...]
    factory_deck: tuple[int, ...]
    factory_offer: tuple[int, ...] = ()
    #: Objectives as (seat, number): those completed face up, and those discarded face down.
    completed: tuple[tuple[int, int], ...] = ()
    shelved: tuple[tuple[int, int], ...] = ()
    glimpses: tuple[Glimpse, ...] = ()
    ledger: Ledger | None = None


Cargo = tuple[Unit | Resource, ...]


@attrs.frozen(order=True)
class Attack:
    """A step that ended at an opponent's fighter. It is undone if the game ends first."""

    unit: Unit
    origin: Space
    target: Space
    cargo: Cargo


@attrs.frozen
class Movement(MovementFields):
    """A Move action, from its first unit until all that it led to is settled."""

    units_left: int
    #: The units that have had their move, by where they stand.
    spent: tuple[tuple[Unit, Space], ...] = ()
    attacks: tuple[Attack, ...] = ()
    #: The unit that is moving, where it stands, its steps so far, and its load for the next.
    unit: Unit | None = None
    at: Space | None = None
    steps: int = 0
    cargo: Cargo = ()


@attrs.frozen
class Combat:
    """The combat being fought. Committed cards stay in their hand until both sides reveal."""

    space: Space
    defender: int
    attack_dial: int | None = None
    attack_cards: tuple[int, ...] | None = None
    defence_dial: int | None = None


class Job(Name):
    """The kinds of item on the agenda."""

    # Left to chance
    DEAL_TILE = "deal-tile"
    DEAL_FACTORY = "deal-factory"
    DEAL_OBJECTIVE = "deal-objective"
    DRAW = "draw"
    STEAL = "steal"
    DISCARD = "discard"
    REVEAL = "reveal"
    SPRING = "spring"
    # Costs
    PAY = "pay"
    PAY_DIFFERENT = "pay-different"
    PAY_CARD = "pay-card"
    # Gains
    CHOICE = "choice"
    GAIN = "gain"
    RESOURCES = "resources"
    PLACE = "place"
    WORKER = "worker"
    PRODUCE = "produce"
    UPGRADE = "upgrade"
    DEPLOY = "deploy"
    BUILD = "build"
    ENLIST = "enlist"
    LOOK = "look"
    AIRLIFT = "airlift"
    # Other decisions
    TOKEN = "token"
    ARM = "arm"
    ABILITY = "ability"
    RETREAT = "retreat"
    OPTION = "option"
    BRIBE = "bribe"
    # What happens by itself
    DISPLACE = "displace"
    BEFORE_COMBAT = "before-combat"
    ROUT = "rout"
    STARS = "stars"
    # Where play goes on
    TO_SECTION = "to-section"
    TO_NEXT_UNIT = "to-next-unit"
    TO_DIAL = "to-dial"
    TO_AFTERMATH = "to-aftermath"
    TO_BOTTOM = "to-bottom"
    TO_END = "to-end"
    TO_OVER = "to-over"


@attrs.frozen
class Task(TaskFields):
    """One item of the agenda. Each job reads only the fields that it needs."""

    job: Job
    seat: int = 0
    #: How many, or the number of a card.
    amount: int = 0
    asset: Asset | None = None
    #: Where it happens. For a gain, None leaves the place to the player.
    space: Space | None = None
    #: The resources that may be taken or paid, or those waiting for a place.
    kinds: tuple[Resource, ...] = ()
    #: A set of bits: the territories that have produced or paid, or the options taken.
    done: int = 0
    #: The gains that a choice is between.
    choices: tuple[Task, ...] = ()
    #: A star that has been earned by a deed rather than by a count.
    star: Star | None = None


@attrs.frozen(repr=False)
class State(StateFields):
    """A game at one moment: frozen, hashable and picklable. `new_game` makes the first one.

    Only the attributes listed here, the properties and the methods are public.

    Attributes:
        players: The players in turn order, from the one with the lowest mat number.
        phase: What is being decided.
        turn: The number of whole turns played, by all players together.
        discards: The values of the discarded combat cards.
    """

    players: tuple[Player, ...]
    phase: Phase
    turn: int
    #: Whose turn it is, and who decides now (None for chance and after the end), by seat.
    active: int
    actor: int | None
    table: Table
    cards: Cards
    deck: tuple[int, ...]
    discards: tuple[int, ...]
    #: By `Space.number`.
    stocks: tuple[Stock, ...]
    #: The territories that still have their encounter token.
    tokens: SpaceSet
    #: What must be settled, in order, before the turn goes on.
    agenda: tuple[Task, ...] = ()
    movement: Movement | None = None
    combat: Combat | None = None
    #: In this turn: the once-a-turn abilities used, and whether a worker was forced to retreat.
    used: tuple[Ability, ...] = ()
    routed: bool = False
    _moves: tuple[Move, ...] = attrs.field(init=False, default=(), eq=False)

    @property
    def to_act(self) -> Faction | None:
        """Whose decision it is. None when chance decides, and once the game is over."""
        return None if self.actor is None else self.players[self.actor].faction

    @property
    def on_turn(self) -> Faction:
        """Whose turn it is. Others decide within it, in combats and for their recruits."""
        return self.players[self.active].faction

    @property
    def is_over(self) -> bool:
        """Whether somebody has placed a sixth star."""
        return self.phase is _OVER

    @property
    def options(self) -> tuple[Option, ...]:
        """The options agreed for this game."""
        return self.table.options

    @property
    def bonus(self) -> Tile | None:
        """The structure bonus tile, or None while it is unknown."""
        return self.table.bonus

    @property
    def factory_offer(self) -> tuple[int, ...]:
        """The Factory cards still on offer."""
        return self.cards.factory_offer

    @property
    def encounters(self) -> tuple[Space, ...]:
        """The territories that still have their encounter token."""
        return spaces_in(self.tokens)

    @property
    def encounter_card(self) -> int | None:
        """The number of the encounter card whose option is being chosen."""
        return self.agenda[0].amount if self.phase is Phase.ENCOUNTER else None

    @property
    def resources(self) -> dict[Space, Stock]:
        """The resources on each space that has any."""
        return {s: stock for s, stock in zip(SPACES, self.stocks, strict=True) if any(stock)}

    def player(self, faction: Faction | str) -> Player:
        """The player of a faction."""
        return self.players[seat_of(self, faction)]

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    # The pictures are imported here, on use: the rules themselves know nothing of them.
    def __str__(self) -> str:
        from ..render import board_text

        return board_text(self)

    def _repr_svg_(self) -> str:
        from ..render import board_svg

        return board_svg(self)

    def __repr__(self) -> str:
        who = self.to_act or ("nobody" if self.is_over else "chance")
        size = len(self.players)
        return f"<State of {size}: {self.turn} turns played, {self.phase}, {who} to act>"


_OVER = Phase.OVER


def seat_of(state: State, faction: Faction | str) -> int:
    """The index of a faction in `state.players`."""
    wanted = faction if type(faction) is Faction else Faction(faction)
    for seat, player in enumerate(state.players):
        if player.faction is wanted:
            return seat
    playing = ", ".join(player.faction for player in state.players)
    raise ValueError(f"{wanted} is not in this game: the players are {playing}")
