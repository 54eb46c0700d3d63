"""The game as immutable values.

Tuples that stand for a collection are sorted, so that states which are the same are equal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import attrs

from ..components.board import Board
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Chance,
    Ending,
    Faction,
    Mat,
    Option,
    Section,
    Space,
    Star,
    Structure,
    Tile,
)
from ..components.spaces import SPACES, SpaceSet, mask_of, spaces_in
from ..support.storage import CardsFields, PlayerFields, StateFields, TableFields, by_constructor
from .agenda import Combat, Movement, Task
from .machine import Phase, Stage
from .parts import Part
from .ruleset import ruleset_of
from .stages import node_of
from .values import normalising

_Key = TypeVar("_Key", bound=str)
_Value = TypeVar("_Value")

if TYPE_CHECKING:

    class ByName(dict[_Key, _Value]):
        """Tells a type checker that a name's text finds it too."""

        def __getitem__(self, key: str) -> _Value: ...
        def get(self, key: str, default: Any = None) -> _Value | Any: ...

else:
    ByName = dict

#: A faction or its text. None, which `State.to_act` may be, is refused when the program runs.
Who = Faction | str | None


class Stock(NamedTuple):
    """The resource tokens on one space."""

    oil: int = 0
    metal: int = 0
    wood: int = 0
    food: int = 0


NO_STOCK = Stock()


@attrs.frozen(order=True, field_transformer=normalising(globals()))
class Trap:
    """One of Togawa's Traps on the board.

    Attributes:
        space: Where it lies.
        penalty: What it costs the unit that springs it, or None while that is unknown.
        armed: Whether it would spring.
        shown: Whether it has ever been face up, so that everybody knows its penalty.
    """

    space: Space
    penalty: Asset | None = attrs.field(order=False)
    armed: bool = True
    shown: bool = False


@attrs.frozen(field_transformer=normalising(globals()))
class Player(PlayerFields):
    """One player's pieces, tracks and cards. A card that is unknown has the value 0.

    Attributes:
        faction: The faction played.
        mat: The player mat, or a solo opponent's level.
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
        slots: The abilities on the faction mat, if they are not the printed ones.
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
    slots: tuple[Ability, ...] = ()

    __reduce__ = by_constructor

    def __attrs_post_init__(self) -> None:
        workers, fighters = mask_of(self.workers), mask_of((self.character, *self.mechs))
        object.__setattr__(self, "_workers", workers)
        object.__setattr__(self, "_fighters", fighters)
        object.__setattr__(self, "_units", workers | fighters)
        object.__setattr__(self, "_built", mask_of(self.structures.values()))
        object.__setattr__(self, "_armed", mask_of(t.space for t in self.traps if t.armed))
        object.__setattr__(self, "_key", 0)
        # The state that takes this player in knows the rules, and so the traits.
        object.__setattr__(self, "_traits", None)

    @property
    def structures(self) -> ByName[Structure, Space]:
        """The structures built, and where they stand."""
        sites = (self.monument, self.mill, self.mine, self.armory)
        return ByName((kind, site) for kind, site in zip(_STRUCTURES, sites, strict=True) if site)


_STRUCTURES = tuple(Structure)


@attrs.frozen(cache_hash=True)
class Table(TableFields):
    """What is agreed before the first turn, and what is ruled from outside the game."""

    options: tuple[Option, ...]
    bonus: Tile | None
    chance: Chance
    seed: int | None
    #: Those that are on, besides the default ones.
    modules: tuple[str, ...] = ()
    #: For each faction that has no base of its own, the one that it took.
    bases: tuple[tuple[Faction, Space], ...] = ()
    #: The goals, where they are drawn.
    goals: tuple[Star, ...] = ()
    bids: tuple[tuple[Faction, int], ...] = ()
    adjustments: tuple[tuple[Faction, int], ...] = ()
    #: None while the game runs, and after a sixth star, which the state shows by itself.
    ending: Ending | None = None
    resigned: Faction | None = None
    #: In a view of a game with known cards, the seat that knows its own. It is never stored.
    viewer: int | None = attrs.field(default=None, eq=False)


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


@attrs.frozen(cache_hash=True)
class Cards(CardsFields):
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


@attrs.frozen(repr=False, field_transformer=normalising(globals(), "phase", "turn", "discards"))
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
    encounter_tokens: SpaceSet
    #: What must be settled, in order, before the turn goes on.
    agenda: tuple[Task, ...] = ()
    movement: Movement | None = None
    combat: Combat | None = None
    #: In this turn: the once-a-turn abilities used, and whether a worker was forced to retreat.
    used: tuple[Ability, ...] = ()
    routed: bool = False
    #: What the modules keep track of.
    parts: tuple[Part, ...] = ()

    __reduce__ = by_constructor

    def __attrs_post_init__(self) -> None:
        rules = ruleset_of(self.table.modules, self.table.bases, self.table.goals)
        players = []
        for player in self.players:
            traits = rules.traits_of(player)
            if player._traits is not traits:
                player = player if player._traits is None else attrs.evolve(player)
                object.__setattr__(player, "_traits", traits)
            players.append(player)
        fresh = {"players": tuple(players), "rules": rules, "_moves": (), "tell": None}
        for name, value in fresh.items():
            object.__setattr__(self, name, value)
        object.__setattr__(self, "_node", node_of(self))

    @property
    def stage(self) -> Stage:
        """The part of the turn that the phase belongs to."""
        return self._node.stage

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
        """Whether the game has ended."""
        return self.phase is _OVER

    @property
    def ending(self) -> Ending | None:
        """Why the game has ended, or None while it runs."""
        return self.table.ending or (Ending.SIXTH_STAR if self.phase is _OVER else None)

    @property
    def round(self) -> int:
        """The number of the round that is being played, from 1."""
        return self.turn // len(self.players) + 1

    @property
    def board(self) -> Board:
        """The map."""
        return self.rules.board

    @property
    def modules(self) -> tuple[str, ...]:
        """The modules that are on, besides the default ones."""
        return self.table.modules

    @property
    def bids(self) -> ByName[Faction, int]:
        """What each player bid for their faction and mat, where that is not 0."""
        return ByName(self.table.bids)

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
        return spaces_in(self.encounter_tokens)

    @property
    def encounter_card(self) -> int | None:
        """The number of the encounter card whose option is being chosen."""
        return (self.agenda[0].card or None) if self.phase is Phase.ENCOUNTER else None

    @property
    def resources(self) -> ByName[Space, Stock]:
        """The resources on each space that has any."""
        return ByName(each for each in zip(SPACES, self.stocks, strict=True) if any(each[1]))

    def player(self, faction: Who) -> Player:
        """The player of a faction."""
        return self.players[seat_of(self, faction)]

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __repr__(self) -> str:
        who = self.to_act or ("nobody" if self.is_over else "chance")
        size = len(self.players)
        return f"<State of {size}: {self.turn} turns played, {self.phase}, {who} to act>"


_OVER = Phase.OVER


def by_chance(state: State) -> bool:
    """Whether chance decides now."""
    return state.actor is None and state.phase is not _OVER


def seat_of(state: State, faction: Who) -> int:
    """The index of a faction in `state.players`."""
    wanted = faction if type(faction) is Faction else Faction(faction)  # type: ignore[arg-type]
    for seat, player in enumerate(state.players):
        if player.faction is wanted:
            return seat
    playing = ", ".join(player.faction for player in state.players)
    raise ValueError(f"{wanted} is not in this game: the players are {playing}")


def seat_if_playing(state: State, faction: Faction) -> int | None:
    return next((seat for seat, each in enumerate(state.players) if each.faction is faction), None)


def require_state(state: object) -> None:
    if not isinstance(state, State):
        raise TypeError(f"expected a State from new_game or apply, not {type(state).__name__}")
