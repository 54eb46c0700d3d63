"""The turn in progress: what is still to be settled, the Move, and the combat.

All of it is private. Tuples that stand for a collection are sorted, so that like states are equal.
"""

from __future__ import annotations

import attrs

from ..components.names import Asset, Name, Resource, Space, Star, Unit
from ..components.spaces import SpaceSet
from ..support.storage import MovementFields, MoverFields, TaskFields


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


#: Jobs that no game without modules leaves on the agenda.
TO_NEXT_TURN, LAST_STARS = Job.add("to-next-turn"), Job.add("last-stars")


@attrs.frozen
class Task(TaskFields):
    """One item of the agenda. Each job reads only the fields that it needs."""

    job: Job
    seat: int = 0
    amount: int = 0
    asset: Asset | None = None
    #: Where it happens. For a gain, None leaves the place to the player.
    space: Space | None = None
    #: The resources that may be taken or paid, or those waiting for a place.
    kinds: tuple[Resource, ...] = ()
    #: A set of bits: the territories that have produced or paid, or the options taken.
    done: SpaceSet = 0
    #: The gains that a choice is between.
    choices: tuple[Task, ...] = ()
    #: A star that has been earned by a deed rather than by a count.
    star: Star | None = None
    #: The number of the card that is being played out.
    card: int = 0
    #: The seat at the other end of it.
    rival: int = 0


Cargo = tuple[Unit | Resource, ...]


@attrs.frozen(order=True)
class Attack:
    """A step that ended at an opponent's fighter. It is undone if the game ends first."""

    unit: Unit
    origin: Space
    target: Space
    cargo: Cargo


@attrs.frozen
class Mover(MoverFields):
    """The unit that is moving, where it stands, and its steps so far."""

    unit: Unit
    at: Space
    steps: int = 0


@attrs.frozen
class Movement(MovementFields):
    """A Move action, from its first unit until all that it led to is settled."""

    units_left: int
    #: The units that have had their move, by where they stand.
    spent: tuple[tuple[Unit, Space], ...] = ()
    attacks: tuple[Attack, ...] = ()
    mover: Mover | None = None
    #: The load for the next step, or for an airlift.
    cargo: Cargo = ()


@attrs.frozen
class Combat:
    """The combat being fought. Committed cards stay in their hand until both sides reveal."""

    space: Space
    defender: int
    attack_dial: int | None = None
    attack_cards: tuple[int, ...] | None = None
    defence_dial: int | None = None
    defence_cards: tuple[int, ...] | None = None


@attrs.frozen
class Rout:
    """One player's units being driven off a territory, after a combat or for want of a fighter."""

    winner: int
    loser: int
    space: Space
    units: int
    fought: bool
