"""The combat deck, and the encounter and Factory cards."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from ..errors import Reason
from ..languages import language
from . import data

#: Stands for a face-down card that has not shown. No real card has this value or number.
UNKNOWN = 0

#: Names and counts, such as `(("coins", 2), ("food", 4))`.
Amounts = tuple[tuple[str, int], ...]

#: What an encounter that a game states may cost and give, and at most how much of each.
COSTS = {"coins": 99, "power": 16, "popularity": 18, "cards": 1, "any_resources": 4}
GAINS = {
    **dict.fromkeys(("coins", "power", "popularity", "cards", "oil", "metal", "wood", "food"), 20),
    **dict.fromkeys(("any_resources", "workers", "upgrade", "deploy", "build", "enlist"), 4),
    "produce": 3,
    "look_at_one_opponents_cards": 1,
    "airlift": 1,
}


def stated(amounts: Mapping[str, int], most: Mapping[str, int]) -> Amounts:
    for name, count in amounts.items():
        if type(count) is not int or not 0 < count <= most.get(name, 0):
            known = ", ".join(f"{limit} {each}" for each, limit in most.items())
            raise ValueError(f"an encounter cannot have {count!r} {name!r} here; at most: {known}")
    return tuple((str(name), count) for name, count in amounts.items())


def in_words(amounts: Iterable[tuple[str, int]]) -> tuple[Reason, ...]:
    return tuple(Reason(f"amount-{name}", count=count) for name, count in amounts)


@attrs.frozen(cache_hash=True)
class Deal:
    """An encounter option, or the top action of a Factory card.

    Attributes:
        pay: The cost, as pairs of a name and a count.
        gain: The gains, likewise.
        one_of: Whether the player takes just one of the gains.
    """

    pay: Amounts
    gain: Amounts
    one_of: bool = False

    def text(self, lang: str = "en") -> str:
        """What it costs and gives."""
        key = "about-deal" + "-free" * (not self.pay) + "-one-of" * self.one_of
        return language(lang).say(key, pay=in_words(self.pay), gain=in_words(self.gain))


@attrs.frozen
class Encounter:
    """An encounter card.

    Attributes:
        number: Which one.
        options: Its three options. Moves and records count them from 1.
        promo: Whether the option `base-cards` leaves it out.
    """

    number: int
    options: tuple[Deal, ...]
    promo: bool = False

    def text(self, lang: str = "en") -> str:
        """Its options."""
        return " ".join(f"({n}) {deal.text(lang)}" for n, deal in enumerate(self.options, 1))


@attrs.frozen
class FactoryCard:
    """A Factory card.

    Attributes:
        number: Which one.
        top: Its top action. The bottom action of every card is a move.
        promo: Whether the option `base-cards` leaves it out.
    """

    number: int
    top: Deal
    promo: bool = False

    def text(self, lang: str = "en") -> str:
        """Its two actions."""
        return language(lang).say("about-factory-card", top=self.top.text(lang))


def _deal(facts: Any) -> Deal:
    gains = facts.get("gain_one_of") or [facts["gain"]]
    gain = tuple(pair for group in gains for pair in group.items())
    return Deal(tuple(facts["pay"].items()), gain, "gain_one_of" in facts)


def is_promo(deck: str, number: int) -> bool:
    return number >= int(_CARDS["promos"][deck].split("-")[0])


_CARDS = data.load("cards")
COMBAT_DECK: dict[int, int] = {int(value): n for value, n in _CARDS["combat_deck"].items()}
ENCOUNTER_CARDS = tuple(
    Encounter(int(n), tuple(map(_deal, options)), is_promo("encounters", int(n)))
    for n, options in _CARDS["encounters"].items()
)
FACTORY_CARDS = tuple(
    FactoryCard(int(n), _deal(facts), is_promo("factory", int(n)))
    for n, facts in _CARDS["factory"].items()
)
