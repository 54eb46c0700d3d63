"""What a move of the base game can cause. `scythe_rules.events` gives these."""

from collections import Counter
from typing import Any

import attrs

from ..components.cards import in_words
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Ending,
    Faction,
    Resource,
    Section,
    Space,
    Star,
    Structure,
    Tile,
    Unit,
)
from ..errors import Reason
from .events import Event


@attrs.frozen
class SectionPicked(Event):
    """The turn's section, and whether its top action is taken."""

    section: Section
    top: bool


@attrs.frozen
class BottomTaken(Event):
    """A mat's bottom action. Its payment and gains follow."""

    action: Bottom


@attrs.frozen
class TurnEnded(Event):
    """The end of a turn that did not end the game."""


@attrs.frozen
class _Change(Event):
    what: Asset | Resource | Unit
    amount: int
    space: Space | None = None

    def _facts(self) -> dict[str, Any]:
        return {"goods": Reason(f"amount-{self.what}", count=self.amount)}

    def _variant(self) -> str | None:
        at_home = self.space and self.space.endswith("-base")
        return "/character" if self.what is Unit.CHARACTER else "/home" if at_home else None


@attrs.frozen
class Gained(_Change):
    """An `amount` of `what`: power, popularity or coins; or resources or units, on `space`."""


@attrs.frozen
class Paid(_Change):
    """A cost, a bribe or a dial. Its fields are those of `Gained`."""


@attrs.frozen
class Lost(_Change):
    """A forced loss. Its fields are those of `Gained`."""


@attrs.frozen
class CardsShuffled(Event):
    """The discards become the deck, since `faction` is to draw from an empty one."""


@attrs.frozen
class CardDrawn(Event):
    """A combat card. Its value is None for the others, and where it is unknown."""

    card: int | None
    _SECRET = "card"


@attrs.frozen
class CardDiscarded(Event):
    """A combat card that was played, paid or lost. Its value is None where it is unknown."""

    card: int | None
    _SHOWS = True


@attrs.frozen
class CardStolen(Event):
    """A combat card taken from `victim`. Only the two of them see its value."""

    victim: Faction
    card: int | None
    _SECRET = "card"


@attrs.frozen
class HandSeen(Event):
    """A look at the combat cards of `holder`. Only the two of them know the values."""

    holder: Faction
    cards: tuple[int, ...] | None
    _SECRET, _SHOWS = "cards", True


@attrs.frozen
class Moved(Event):
    """A step, an airlift, a retreat to a lake or a unit's return, with all that went along."""

    unit: Unit
    origin: Space
    target: Space
    cargo: tuple[Unit | Resource, ...] = ()

    def _facts(self) -> dict[str, Any]:
        return {"cargo": in_words(Counter(self.cargo).items())}


@attrs.frozen
class SentHome(Event):
    """Units driven from `origin` to their base, `target`."""

    units: tuple[Unit, ...]
    origin: Space
    target: Space

    def _facts(self) -> dict[str, Any]:
        return {"units": in_words(Counter(self.units).items())}


@attrs.frozen
class Upgraded(Event):
    """A cube moved from a top box to a bottom action."""

    box: Box
    action: Bottom


@attrs.frozen
class Deployed(Event):
    """A mech put on the board."""

    ability: Ability
    space: Space


@attrs.frozen
class Built(Event):
    """A structure put on the board."""

    structure: Structure
    space: Space


@attrs.frozen
class Enlisted(Event):
    """A recruit. Its one-time bonus follows as a gain."""

    action: Bottom
    bonus: Asset


@attrs.frozen
class CombatBegan(Event):
    """`faction` attacks `defender`."""

    defender: Faction
    space: Space


@attrs.frozen
class AbilityUsed(Event):
    """An ability that acts before a combat. What it does follows."""

    ability: Ability


@attrs.frozen
class Committed(Event):
    """One side of a combat is ready. What it has committed shows in `CombatWon`."""


@attrs.frozen
class CombatWon(Event):
    """`faction` has beaten `loser`. Each side's sum is its dial and its cards."""

    loser: Faction
    space: Space
    attacker: Faction
    winner_sum: int
    loser_sum: int
    _SHOWS = True


@attrs.frozen
class EncounterBegan(Event):
    """An encounter token has left the board."""

    space: Space


@attrs.frozen
class EncounterDrawn(Event):
    """The encounter card."""

    card: int


@attrs.frozen
class OptionChosen(Event):
    """An option of an encounter card. Its cost and gains follow."""

    card: int
    option: int


@attrs.frozen
class FactoryCardDealt(Event):
    """One more card on offer at the Factory, face down. `faction` is to start."""


@attrs.frozen
class FactoryCardDrawn(Event):
    """A Factory card from the deck and not from the offer: some factions start with them."""

    card: int


@attrs.frozen
class FactoryCardTaken(Event):
    """A Factory card from the offer. It is None where a solo opponent takes it unseen."""

    card: int | None
    _SHOWS = True


@attrs.frozen
class ObjectiveDrawn(Event):
    """An objective card, which only its holder sees."""

    card: int | None
    _SECRET = "card"


@attrs.frozen
class ObjectiveRevealed(Event):
    """A completed objective."""

    card: int
    _SHOWS = True


@attrs.frozen
class ObjectiveShelved(Event):
    """An objective put away face down, since another was completed. Only its holder sees it."""

    card: int | None
    _SECRET = "card"


@attrs.frozen
class TileDealt(Event):
    """The structure bonus tile. `faction` is to start."""

    tile: Tile

    def _facts(self) -> dict[str, Any]:
        return {"counted": Reason(f"about-{self.tile}")}


@attrs.frozen
class StarPlaced(Event):
    """A star, which is the player's `count`th."""

    star: Star
    count: int


@attrs.frozen
class GameEnded(Event):
    """The end. `faction` placed the sixth star, resigned, or else was on turn."""

    ending: Ending

    def _facts(self) -> dict[str, Any]:
        return {"why": Reason(f"ending-{self.ending}", faction=self.faction)}
