"""What abilities and modules change for a player, as plain data. The rules read this alone.

A trait is a number or a flag where it can be, and a function where it must be. Traits add up, so
an ability works for whoever holds it, in any combination.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import attrs

from ..components.names import Ability, Asset, Space, Star, Unit
from ..components.spaces import SpaceSet
from ..errors import Reason
from ..languages import language
from ..support.storage import TraitsFields
from .agenda import Job, Rout, Task
from .moves import Move

if TYPE_CHECKING:
    from .draft import Draft
    from .state import Player, State

#: The spaces that one step from a space can also reach.
Link = Callable[["State", "Player", Space], SpaceSet]
Tasks = tuple[Task, ...]
Moves = tuple[Move, ...]


@attrs.frozen(eq=False)
class TollLink:
    """A link that uses something up. Any other way to the same space spares it."""

    link: Link
    #: Called with the space reached.
    pay: Callable[[Draft, Space], None]


@attrs.frozen(eq=False)
class Snare:
    """A player's tokens that end the move of an opponent's unit, and do something to it."""

    spaces: Callable[[State, Player], SpaceSet]
    #: Called with the seat of the victim. Returns what remains to do.
    spring: Callable[[Draft, int, Space], Tasks]
    #: Whether an airlift or a retreat may not end there.
    bars_landing: bool = False


@attrs.frozen(eq=False)
class Tactic:
    """What an ability does just before a combat. Each function gets the holder's seat."""

    ability: Ability
    applies: Callable[[State, int], object]
    act: Callable[[Draft, int], None]
    #: For one that the holder is asked about: whether declining it is a sensible move, and whether
    #: using it is. None for one that acts by itself.
    sensible: Callable[[State, int], tuple[bool, bool]] | None = None


@attrs.frozen(eq=False)
class CardRule:
    """Replaces combat.cards: what a player may commit, and why not some other cards."""

    plays: Callable[[Player], Moves]
    refuse: Callable[[Player, tuple[int, ...]], Reason | None]


@attrs.frozen(eq=False)
class Doubt:
    """A Doubtful rule, and the refusals that may rest on it.

    Attributes:
        keys: The keys of such refusals.
        claims: The first words of the facts of a `check` line that it bears on (record.check).
        applies: Called with the player concerned and the refusal's facts, to narrow both down.
    """

    rule: str
    keys: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    applies: Callable[[State, Player, dict[str, Any]], object] = lambda *_: True


@attrs.define
class Holdings:
    """What a player's score is counted from. Traits change it in place."""

    #: The territories that count as controlled.
    held: SpaceSet
    further_territories: int = 0
    scores_resources: bool = True
    encounter_bonus: int = 0
    influence: int = 0


@attrs.frozen(eq=False, kw_only=True)
class Traits(TraitsFields):
    # Moving
    extra_steps: int = 0
    enters_lakes: bool = False
    visits_bases: bool = False
    links: tuple[Link, ...] = ()
    toll_links: tuple[TollLink, ...] = ()
    worker_links: tuple[Link, ...] = ()
    snares: tuple[Snare, ...] = ()
    #: Where the player's tokens lie. A territory takes one token of any kind.
    marks: tuple[Callable[[State, Player], SpaceSet], ...] = ()
    #: What follows when a fighter of the player on turn has come to rest.
    on_rest: tuple[Callable[[State, Unit, Space], Tasks], ...] = ()

    # Combat
    tactics: tuple[Tactic, ...] = ()
    extra_cards: tuple[Callable[[State, Player, Space], int], ...] = ()
    card_rules: tuple[CardRule, ...] = ()
    spares_popularity: bool = False
    #: What comes before the loser's units go home, and before the winner's star.
    on_defeat: tuple[Callable[[Draft, Rout], Tasks], ...] = ()
    on_victory: tuple[Callable[[Draft, Rout], Tasks], ...] = ()

    # The turn
    repeats_section: bool = False
    #: Changes the sections on offer.
    sections: tuple[Callable[[State, Player, Moves], Moves], ...] = ()
    #: Whether the player has been to the Factory, although they hold no card from it.
    past_factory: tuple[Callable[[State, Player], bool], ...] = ()
    #: The abilities by which a combat card pays for a resource, each once a turn.
    card_pays: tuple[Ability, ...] = ()
    #: Whether the faction mat may have other abilities than the printed ones.
    any_slots: bool = False
    extra_options: int = 0
    #: What the player never loses.
    immune: tuple[Asset, ...] = ()
    #: Jobs that go on the agenda at these moments.
    after_move: tuple[Job, ...] = ()
    after_encounter: tuple[Job, ...] = ()
    after_objective: tuple[Job, ...] = ()
    #: For a player who decides nothing: the jobs that play its turn, and its side of a combat.
    plays_turn: tuple[Job, ...] = ()
    commits: tuple[Job, ...] = ()

    # Stars and the score
    extra_objectives: int = 0
    keeps_objectives: bool = False
    #: How many stars of a kind the player can place, whatever the track says.
    star_limits: tuple[tuple[Star, int], ...] = ()
    #: How many of the stars of a seat are neither placed nor in its supply.
    stars_away: tuple[Callable[[State, int], int], ...] = ()
    scores: tuple[Callable[[State, Player, Holdings], None], ...] = ()

    doubts: tuple[Doubt, ...] = ()


def combined(several: Iterable[Traits]) -> Traits:
    total: dict[str, Any] = {field.name: field.default for field in attrs.fields(Traits)}
    for traits in several:
        for name, so_far in total.items():
            if more := getattr(traits, name):
                total[name] = more if more is True else so_far + more
    return Traits(**total)


@attrs.frozen
class AbilityRule:
    """An ability.

    Attributes:
        name: Which one.
        rule: The id of its rule in the manual.
    """

    name: Ability
    rule: str
    traits: Traits = attrs.field(repr=False)

    def text(self, lang: str = "en") -> str:
        """What it does."""
        return language(lang).say(f"about-{self.name}")


def ability(rule: str, **traits: Any) -> AbilityRule:
    """The ability whose name ends the id of its rule, as in `"nordic.swim"`."""
    return AbilityRule(Ability.add(rule.partition(".")[2]), rule, Traits(**traits))
