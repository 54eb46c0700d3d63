"""The player mats and faction mats, and the numbers printed on all of them."""

from __future__ import annotations

import attrs

from . import data
from .board import OF_TERRAIN
from .names import Ability, Asset, Bottom, Box, Faction, Mat, Resource, Section, Terrain

MOST_POWER = 16
MOST_POPULARITY = 18
MOST_WORKERS = 8
MOST_STARS = 6
MOST_DIAL = 7
MOST_TOKENS = 4
#: From this many players, Wayfare and Meander change.
CROWDED = 6

#: What a top box gives before its upgrade, which adds one.
BOX_AMOUNT: dict[Box, int] = {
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
ONE_TIME_BONUS = 2
TRAP_PENALTY: dict[Asset, int] = {
    Asset.POPULARITY: 2,
    Asset.POWER: 3,
    Asset.COINS: 4,
    Asset.CARDS: 2,
}
BANNED_PAIRS = ((Faction.RUSVIET, Mat.INDUSTRIAL), (Faction.CRIMEA, Mat.PATRIOTIC))


@attrs.frozen
class Column:
    """One section of a player mat."""

    section: Section
    bottom: Bottom
    resource: Resource
    cost: int
    slots: int
    coins: int


@attrs.frozen
class PlayerMat:
    number: str
    popularity: int
    coins: int
    by_section: dict[Section, Column]
    by_bottom: dict[Bottom, Column]


@attrs.frozen
class FactionMat:
    power: int
    cards: int
    ability: Ability
    mechs: tuple[Ability, ...]
    #: The territories that Riverwalk crosses onto.
    riverwalk: int


def _player_mat(name: str) -> PlayerMat:
    facts = _MATS["player_mats"][name]
    columns = [
        Column(
            Section(column["top"]),
            Bottom(column["bottom"]),
            PAID_IN[Bottom(column["bottom"])],
            column["cost"],
            column["upgrade_slots"],
            column["coins"],
        )
        for column in facts["sections"]
    ]
    return PlayerMat(
        facts["number"],
        facts["popularity"],
        facts["coins"],
        {column.section: column for column in columns},
        {column.bottom: column for column in columns},
    )


def _faction_mat(name: str) -> FactionMat:
    facts = _MATS["factions"][name]
    return FactionMat(
        facts["power"],
        facts["combat_cards"],
        Ability(facts["ability"]),
        tuple(map(Ability, facts["mechs"])),
        sum(OF_TERRAIN[Terrain(terrain)] for terrain in facts["riverwalk_onto"]),
    )


_MATS = data.load("mats")
MATS: dict[Mat, PlayerMat] = {mat: _player_mat(mat) for mat in Mat}
FACTIONS: dict[Faction, FactionMat] = {faction: _faction_mat(faction) for faction in Faction}
INNATE: dict[Faction, Ability] = {faction: mat.ability for faction, mat in FACTIONS.items()}
