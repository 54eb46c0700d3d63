"""The combat deck, and the encounter, Factory and objective cards by number."""

from __future__ import annotations

from typing import Any

import attrs

from . import data
from .names import Option

#: Stands for a face-down card that has not shown. No real card has this value or number.
UNKNOWN = 0

Amounts = tuple[tuple[str, int], ...]


@attrs.frozen
class Deal:
    """An encounter option, or the top action of a Factory card."""

    pay: Amounts
    gain: Amounts
    #: Whether the player takes just one of the gains.
    one_of: bool


def _deal(facts: Any) -> Deal:
    gains = facts.get("gain_one_of") or [facts["gain"]]
    gain = tuple(pair for group in gains for pair in group.items())
    return Deal(tuple(facts["pay"].items()), gain, "gain_one_of" in facts)


_CARDS = data.load("cards")
COMBAT_DECK: dict[int, int] = {int(value): n for value, n in _CARDS["combat_deck"].items()}
ENCOUNTER_CARDS: dict[int, tuple[Deal, ...]] = {
    int(number): tuple(map(_deal, options)) for number, options in _CARDS["encounters"].items()
}
FACTORY_CARDS: dict[int, Deal] = {int(n): _deal(facts) for n, facts in _CARDS["factory"].items()}


def cards_in_play(deck: str, options: tuple[Option, ...] = ()) -> tuple[int, ...]:
    """The numbers of the `encounters`, `factory` or `objectives` cards that a game uses."""
    last = _CARDS["base_game" if Option.BASE_CARDS in options else "promos"][deck].split("-")[1]
    return tuple(range(1, int(last) + 1))
