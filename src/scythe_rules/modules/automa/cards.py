"""The Automa's 19 cards and four star trackers (automa.level, automa.invaders-cards)."""

from typing import Any

import attrs

from ...components import data
from ...components.names import Asset, Faction, Mat


@attrs.frozen
class Order:
    """One move on a card."""

    rule: str
    only: Faction | None
    min_power: int


@attrs.frozen
class Half:
    """What a card says for one scheme."""

    orders: tuple[Order, ...]
    gain: dict[str, int]
    faction_gain: dict[str, dict[str, int]]
    recruit: Asset | None


@attrs.frozen
class Card:
    halves: tuple[Half, Half]
    advance: bool
    easy_skips: bool
    #: For power from 0, from 8 and from 14.
    dial: tuple[int, ...]
    combat_cards: int
    resources: int


@attrs.frozen
class Tracker:
    water: tuple[int, ...]
    stars: tuple[int, ...]


def _half(facts: Any) -> Half:
    orders = (
        Order(f"automa.{x['move']}", x.get("only") and Faction(x["only"]), x.get("min_power", 0))
        for x in facts["moves"]
    )
    recruit = facts["recruit"] and Asset(facts["recruit"])
    return Half(tuple(orders), facts["gain"], facts.get("faction_gain", {}), recruit)


def _card(facts: Any) -> Card:
    plain = {name: facts[name] for name in ("advance", "easy_skips", "combat_cards", "resources")}
    return Card((_half(facts["I"]), _half(facts["II"])), dial=tuple(facts["dial"]), **plain)


_FACTS = data.load("automa")
START: dict[str, int] = _FACTS["start"]
CARDS = {int(number): _card(facts) for number, facts in _FACTS["cards"].items()}
#: A level stands in place of a player mat.
TRACKERS = {
    Mat.add(level): Tracker(tuple(facts["water"]), tuple(facts["stars"]))
    for level, facts in _FACTS["trackers"].items()
}
EASIEST, *_, HARDEST = TRACKERS
