"""The clauses and facts of a record, before anybody asks whether they are legal."""

from __future__ import annotations

from typing import Any

from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Faction,
    Resource,
    Section,
    Unit,
)
from ..model.agenda import Job
from ..model.moves import Verb
from .nodes import node
from .patterns import Load as Load
from .words import HOME_BASE as HOME_BASE
from .words import Place as Place


@node
class Token:
    """`flag`, `trap` or `arm`."""

    verb: Verb
    penalty: Asset | None = None
    place: Place | None = None


@node
class Leg:
    start: Place | None
    path: tuple[Place, ...]
    cargo: Load = ()


@node
class Journey:
    unit: Unit
    legs: tuple[Leg, ...]
    token: Token | Influencing | None = None


@node
class Moving:
    journeys: tuple[Journey, ...]


@node
class Goods:
    """Resources taken."""

    kinds: tuple[tuple[Resource, int], ...]
    place: Place | None = None


@node
class Taking:
    """Power, popularity, coins or cards taken: so many, or all that is offered."""

    asset: Asset
    amount: int | None = None


@node
class Producing:
    #: Each with its amount, if given. None for a bare `produce`.
    territories: tuple[tuple[Place, int | None], ...] | None


@node
class Plain:
    """One of `plain_choices.PLAIN`, such as an upgrade."""

    verb: Verb
    details: tuple[Any, ...]
    place: Place | None = None


@node
class NewWorker:
    place: Place | None = None


@node
class Airlifting:
    cargo: Load
    place: Place


@node
class Forgoing:
    """A gain left out. None leaves out every gain."""

    what: Job | Asset | Resource | None


Choice = Goods | Taking | Producing | Plain | NewWorker | Airlifting | Forgoing


@node
class Share:
    """Part of a payment."""

    count: int | None
    kind: Resource | None
    place: Place | None


@node
class Payment:
    shares: tuple[Share, ...] = ()
    cards: tuple[int, ...] = ()


@node
class TopAction:
    """Any top action but Move: the `move` section here is Gain. No choices means `nothing`."""

    section: Section
    choices: tuple[Choice, ...] = ()
    payment: Payment | None = None
    #: Here and below, which Factory card. Vesna has several.
    card: int | None = None


@node
class Skipping:
    section: Section
    card: int | None = None


@node
class BottomAction:
    action: Bottom
    choice: Choice | None
    payment: Payment | None = None


@node
class Side:
    #: None where the Automa's card is left to say it.
    dial: int | None
    cards: tuple[int, ...] = ()
    abilities: tuple[Ability, ...] = ()
    stolen: int | None = None
    no_ronin: bool = False
    automa_card: int | None = None


@node
class Fighting:
    place: Place | None
    attack: Side
    defence: Side


@node
class Retreating:
    #: A fighter, its lake and its workers. No fighter means all that can.
    fighters: tuple[tuple[Unit | None, Place, int], ...]


@node
class Encountering:
    card: int
    options: tuple[tuple[int, tuple[Choice, ...]], ...]


@node
class TakingFactory:
    card: int


@node
class Revealing:
    card: int


@node
class Sprung:
    penalty: Asset


@node
class NamedCards:
    """`draws` or `discards`. No faction, here and below, means the one whose turn it is."""

    faction: Faction | None
    job: Job
    cards: tuple[int, ...]


@node
class Declining:
    faction: Faction | None
    asset: Asset
    amount: int | None


@node
class Bribing:
    giver: Faction | None
    taker: Faction
    coins: int


# The clauses of the modules


@node
class AutomaCard:
    card: int


@node
class Influencing:
    #: None stands for the character's territory.
    first: Place | None
    second: Place | None = None


@node
class Horrifying:
    amount: int | None
    victim: Faction | None


@node
class Reclaiming:
    """`star from`."""

    rival: Faction


@node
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
