"""The forms in which a rule is declared. A module lists them, and a ruleset tabulates them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, Any
from zlib import crc32

import attrs

from ..components.board import Board
from ..components.names import Ending, Faction, Star, Tile
from ..components.spaces import SpaceSet
from ..errors import Reason
from ..languages import language
from ..support.storage import GoalFields, JobRuleFields, ObjectiveFields
from .agenda import Job, Task
from .machine import Phase
from .moves import PASS, Move, Verb

if TYPE_CHECKING:
    from .draft import Draft
    from .state import Player, State

Offer = Callable[["State", Task], tuple[Move, ...]]
Pool = Callable[["State", Task], tuple[Any, ...]]
#: Says what must be done before anything else, if anything must.
Duty = Callable[["State"], Reason | None]
Invariant = Callable[["State"], Iterator[Reason]]
#: The values that one field of a task may have. For `done`, the bits and how many of them.
Bound = Collection[Any] | Callable[["State", Task], Collection[Any]]
#: Whether a task has what it needs of the state, and of the tasks that follow it.
Due = Callable[["State", Task, tuple[Task, ...]], object]


@attrs.frozen(eq=False)
class JobRule(JobRuleFields):
    """How one kind of task is settled. `question`, `lot`, `chore` and `resumption` make these."""

    job: Job
    phase: Phase | None = None
    offer: Offer | None = None
    #: Added to whatever is on offer.
    decline: tuple[Move, ...] = ()
    duty: Duty | None = None
    pool: Pool | None = None
    verb: Verb | None = None
    salt: int = 0
    run: Callable[[Draft, Task], None] | None = None
    trigger: str = ""
    bounds: dict[str, Bound] | None = None
    due: Due | None = None

    def within(self, due: Due | None = None, **bounds: Bound) -> JobRule:
        """What its tasks may hold in JSON. Other fields are unset, and `seat` is that on turn."""
        return attrs.evolve(self, bounds=bounds, due=due)


def question(job: Job, phase: Phase, offer: Offer, duty: Duty | None = None) -> JobRule:
    """The task's seat decides. A task with no moves to offer is dropped."""
    return JobRule(job, phase, offer, duty=duty, trigger=f"ask_{phase}")


def gain(job: Job, phase: Phase, offer: Offer) -> JobRule:
    """A question that may always be declined (turn.benefit)."""
    return attrs.evolve(question(job, phase, offer), decline=(PASS,))


def lot(
    job: Job,
    phase: Phase,
    verb: Verb,
    pool: Pool,
    *,
    offer: Offer | None = None,
    duty: Duty | None = None,
) -> JobRule:
    """Chance picks one of the equally likely values of a pool, as the argument of a move.

    `offer` is for a draw that may stay unnamed.
    """
    # It keeps this job's draws apart from others', and fixes what a seed deals.
    salt = job.number if job in [*Job] else crc32(job.encode()) >> 1
    return JobRule(job, phase, offer, (), duty, pool, verb, salt, trigger=f"ask_{phase}")


def chore(job: Job, run: Callable[[Draft, Task], None]) -> JobRule:
    """Happens by itself. Its task has left the agenda by then."""
    return JobRule(job, run=run)


def resumption(job: Job, trigger: str) -> JobRule:
    """Ends an agenda: the player on turn goes on where the trigger leads."""
    return JobRule(job, trigger=trigger).within(seat=[0])


@attrs.frozen(eq=False)
class PhaseRule:
    """A phase that offers moves by itself, and not for a task, to the player who decides."""

    phase: Phase
    offer: Callable[[State, Player], tuple[Move, ...]]
    duty: Duty | None = None


@attrs.frozen(eq=False)
class Action:
    """One kind of move in some phases: how it is played, and why one that is not on offer is not.

    Attributes:
        phases: With none, every phase that asks a question.
        play: Called with the draft and the move's arguments. It may take the move to be legal.
        refuse: Called with the state, the deciding player and the arguments. It tests each cause
            that it names, and returns None if it finds none.
        elsewhere: The key of the refusal when no move of this kind is on offer.
    """

    verb: Verb
    phases: tuple[Phase, ...]
    play: Callable[..., None]
    refuse: Callable[..., Reason | None] | None = None
    elsewhere: str | None = None


Rule = JobRule | PhaseRule | Action


@attrs.resolve_types
@attrs.frozen
class Decision:
    """What is being decided. Most phases have a subclass that says more.

    Attributes:
        phase: The phase.
        faction: Who decides. None for chance, and after the end.
    """

    phase: Phase
    faction: Faction | None


@attrs.frozen(eq=False)
class Goal(GoalFields):
    """A star that a count earns.

    Attributes:
        lasting: Whether the count never falls, so that the star always shows in it.
        shifting: Whether it can change with no star due yet, as when units move.
        last: Whether it is looked at only as the player's turn ends.
    """

    star: Star
    need: int
    count: Callable[[State, Player], int]
    lasting: bool = False
    shifting: bool = False
    last: bool = False


@attrs.frozen(eq=False)
class Track:
    """The places for stars. Each takes one star of each player, for any one of its goals.

    Attributes:
        drawn: How many of the places a game draws, or 0 to use them all.
    """

    places: tuple[tuple[Star, ...], ...]
    drawn: int = 0


@attrs.frozen(eq=False)
class EndingRule:
    """A further way for a game to end, which is looked at after each turn."""

    ending: Ending
    reached: Callable[[State], bool]


@attrs.frozen
class TileRule:
    """A structure bonus tile.

    Attributes:
        name: Which one.
        coins: What it pays for each count from 0. A higher count earns the last.
    """

    name: Tile
    coins: tuple[int, ...]
    #: Called with the player's structures, and with everybody's.
    count: Callable[[Board, SpaceSet, SpaceSet], int] = attrs.field(repr=False)

    def text(self, lang: str = "en") -> str:
        """What it counts, and pays."""
        counted = Reason(f"about-{self.name}")
        return language(lang).say("about-tile", counted=counted, coins=self.coins[1:])


@attrs.frozen
class Objective(ObjectiveFields):
    """An objective card.

    Attributes:
        number: Which one.
        at_end: Whether it is revealed last in a turn.
        promo: Whether the option `base-cards` leaves it out.
    """

    number: int
    at_end: bool
    promo: bool
    #: Called with the state and the player.
    met: Callable[..., object] = attrs.field(repr=False)

    def text(self, lang: str = "en") -> str:
        """Its condition."""
        key = "about-objective-at-end" if self.at_end else "about-objective"
        return language(lang).say(key, condition=Reason(f"objective-{self.number}"))
