"""The player mats and faction mats, and the numbers printed on all of them."""

import attrs

from ..languages import language
from ..support.storage import ColumnFields, Fixed, PlayerMatFields
from . import data
from .names import Ability, Asset, Bottom, Box, Faction, Mat, Resource, Section, Terrain

MOST_POWER = 16
MOST_POPULARITY = 18
MOST_WORKERS = 8
MOST_MECHS = 4
MOST_STARS = 6
MOST_DIAL = 7
MOST_PLAYERS = 7
#: From this many players, some abilities change.
CROWDED = 6

#: What a top box gives before its upgrade, which adds one.
BOX_AMOUNT: Fixed[Box, int] = {
    Box.MOVE: 2,
    Box.GAIN: 1,
    Box.POWER: 2,
    Box.CARDS: 1,
    Box.POPULARITY: 1,
    Box.PRODUCE: 2,
}
PAID_IN: dict[Bottom, Resource] = {
    Bottom.UPGRADE: Resource.OIL,
    Bottom.DEPLOY: Resource.METAL,
    Bottom.BUILD: Resource.WOOD,
    Bottom.ENLIST: Resource.FOOD,
}
RECRUIT_BONUS: dict[Bottom, Asset] = {
    Bottom.UPGRADE: Asset.POWER,
    Bottom.DEPLOY: Asset.COINS,
    Bottom.BUILD: Asset.POPULARITY,
    Bottom.ENLIST: Asset.CARDS,
}
BANNED_PAIRS = ((Faction.RUSVIET, Mat.INDUSTRIAL), (Faction.CRIMEA, Mat.PATRIOTIC))


@attrs.frozen
class Column(ColumnFields):
    """One section of a player mat.

    Attributes:
        section: Its top action.
        bottom: Its bottom action.
        resource: What the bottom action is paid in.
        cost: How many, before any upgrade.
        slots: How many upgrades can lower that.
        coins: What the bottom action pays.
    """

    section: Section
    bottom: Bottom
    resource: Resource
    cost: int
    slots: int
    coins: int


@attrs.frozen
class PlayerMat(PlayerMatFields):
    """A player mat.

    Attributes:
        name: Which one.
        number: The lowest starts.
        popularity: At the start. Likewise `coins`.
        columns: Its sections from left to right, which is the order of the bottom actions.
    """

    name: Mat
    number: str
    popularity: int
    coins: int
    columns: tuple[Column, ...]

    def column(self, action: Section | Bottom | str) -> Column:
        """The section that has this top action or this bottom action."""
        for column in self.columns:
            if action in (column.section, column.bottom):
                return column
        raise ValueError(f"the mat {self.name} has no action {str(action)!r}")

    def text(self, lang: str = "en") -> str:
        """What it starts with, and what its bottom actions cost and pay."""
        say = language(lang).say
        columns = [say("about-column", **attrs.asdict(each)) for each in self.columns]
        return " ".join([say("about-mat", **attrs.asdict(self, recurse=False)), *columns])


@attrs.frozen
class FactionMat:
    """A faction mat.

    Attributes:
        name: Which one.
        power: At the start. Likewise `cards`, the number of combat cards.
        ability: The ability that it has from the start.
        mechs: The abilities of its mechs.
        riverwalk: The terrains that its Riverwalk crosses onto.
        bonuses: How much of each asset its one-time recruit bonus gives.
    """

    name: Faction
    power: int
    cards: int
    ability: Ability
    mechs: tuple[Ability, ...]
    riverwalk: tuple[Terrain, ...] = ()
    bonuses: tuple[tuple[Asset, int], ...] = tuple((asset, 2) for asset in Asset)

    def text(self, lang: str = "en") -> str:
        """What it starts with, and its abilities."""
        say, facts = language(lang).say, attrs.asdict(self, recurse=False)
        crossing = [say("about-riverwalk-onto", **facts)] if self.riverwalk else []
        return " ".join([say("about-faction", **facts), *crossing])


_MATS = data.load("mats")


def printed_mat(name: Mat) -> PlayerMat:
    facts = _MATS["player_mats"][name]
    columns = (
        Column(
            Section(x["top"]), action, PAID_IN[action], x["cost"], x["upgrade_slots"], x["coins"]
        )
        for x in facts["sections"]
        for action in [Bottom(x["bottom"])]
    )
    return PlayerMat(name, facts["number"], facts["popularity"], facts["coins"], tuple(columns))


def printed_faction(name: Faction) -> FactionMat:
    facts = _MATS["factions"][name]
    return FactionMat(
        name,
        facts["power"],
        facts["combat_cards"],
        Ability(facts["ability"]),
        tuple(map(Ability, facts["mechs"])),
        tuple(map(Terrain, facts["riverwalk_onto"])),
    )
