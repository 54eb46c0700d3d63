"""The clauses and facts of a record, before anybody asks whether they are legal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Faction,
    Resource,
    Section,
    Space,
    Terrain,
    Unit,
)
from ..model.agenda import Job
from ..model.moves import Verb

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
