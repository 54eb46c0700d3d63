"""Where each fact of an observation lies in its encoding. Trained models rely on this order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod
from types import SimpleNamespace
from typing import Any

import attrs

from ..components.cards import COMBAT_DECK, UNKNOWN, cards_in_play
from ..components.mats import (
    INNATE,
    MOST_DIAL,
    MOST_POPULARITY,
    MOST_POWER,
    MOST_STARS,
    MOST_WORKERS,
)
from ..components.names import (
    Ability,
    Asset,
    Bottom,
    Box,
    Faction,
    Mat,
    Option,
    Resource,
    Section,
    Space,
    Star,
    Structure,
    Tile,
    Unit,
)
from ..model.machine import Phase
from ..model.state import Job

#: Counts that the rules do not bound stop here.
MOST = 255


@attrs.frozen
class Field:
    """One named part of an encoding.

    Attributes:
        start: Its first index.
        axes: For each dimension, what its entries stand for. Empty for a single number.
        most: The highest value of an entry.
    """

    start: int
    axes: tuple[tuple[Any, ...], ...]
    most: int

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return tuple(map(len, self.axes))

    @property
    def stop(self) -> int:
        """The index after its last."""
        return self.start + prod(self.shape)

    def read(self, array: Any) -> Any:
        """This part of an encoding, or of a batch of them, in its own shape."""
        return array[..., self.start : self.stop].reshape(array.shape[:-1] + self.shape)


def _fields(start: int, /, **rows: tuple[Any, ...]) -> dict[str, Field]:
    """Lay out rows of (most, *axes) one after another."""
    fields = {}
    for name, (most, *axes) in rows.items():
        fields[name] = Field(start, tuple(map(tuple, axes)), most)
        start = fields[name].stop
    return fields


def end_of(fields: dict[str, Field]) -> int:
    return max(field.stop for field in fields.values())


_SEATS = range(len(Faction))
_VALUES = (UNKNOWN, *COMBAT_DECK)
_CARDS = sum(COMBAT_DECK.values())
_ENCOUNTERS, _FACTORY, _OBJECTIVES = map(cards_in_play, ("encounters", "factory", "objectives"))

#: The decision at hand, which is different at every step.
DECISION = _fields(
    0,
    phase=(1, Phase),
    round=(MOST,),
    seat=(1, _SEATS),
    on_turn=(1, _SEATS),
    to_act=(1, _SEATS),
    deck=(_CARDS,),
    used=(1, (Ability.TOKA, Ability.COERCION)),
    routed=(1,),
    job=(1, Job),
    job_amount=(MOST,),
    job_space=(1, Space),
    job_resources=(MOST, Resource),
    job_done=(1, Space),
    job_assets=(MOST, Asset),
    job_choices=(MOST, Job),
    pending=(MOST, Job),
    encounter_card=(1, _ENCOUNTERS),
    option_taken=(1, (1, 2, 3)),
    units_left=(3,),
    moved=(3, Unit, Space),
    attacks_from=(3, Space),
    attacks_on=(3, Space),
    mover=(1, Unit),
    mover_at=(1, Space),
    steps=(3,),
    cargo=(MOST, (*Unit, *Resource)),
    combat_at=(1, Space),
    defender=(1, _SEATS),
    dial=(1, range(MOST_DIAL + 1)),
    committed=(_CARDS, COMBAT_DECK),
)
RESOURCES = _fields(end_of(DECISION), resources=(MOST, Space, Resource))
DISCARDS = _fields(end_of(RESOURCES), discards=(_CARDS, _VALUES))
#: What changes only a few times in a game.
TABLE = _fields(
    end_of(DISCARDS),
    options=(1, Option),
    bonus=(1, Tile),
    encounters=(1, Space),
    encounter_deck=(1, _ENCOUNTERS),
    factory_offer=(1, _FACTORY),
    objectives=(1, _OBJECTIVES),
    shelved=(1, _OBJECTIVES),
    completed=(1, _OBJECTIVES),
)
TOKENS = _fields(
    end_of(TABLE),
    flags=(1, Space),
    traps=(1, ("placed", "armed", "shown", *Asset), Space),
)
#: One player, counted from the start of that player's part.
PLAYER = _fields(
    0,
    faction=(1, Faction),
    mat=(1, Mat),
    power=(MOST_POWER,),
    popularity=(MOST_POPULARITY,),
    coins=(MOST,),
    hand=(_CARDS, _VALUES),
    objectives_held=(2,),
    character=(1, Space),
    workers=(MOST_WORKERS, Space),
    mechs=(4, Space),
    structures=(1, Structure, Space),
    abilities=(1, [ability for ability in Ability if ability not in INNATE.values()]),
    upgrades=(1, Box),
    discounts=(3, Bottom),
    recruits=(1, Bottom),
    bonuses=(1, Asset),
    stars=(MOST_STARS, Star),
    factory_card=(1, _FACTORY),
    section=(1, Section),
)
SHARED = DECISION | RESOURCES | DISCARDS | TABLE | TOKENS
SHARED_SIZE, PLAYER_SIZE = end_of(SHARED), end_of(PLAYER)


def fields_for(players: int) -> dict[str, Field]:
    fields = dict(SHARED)
    for place in range(players):
        offset = SHARED_SIZE + place * PLAYER_SIZE
        for name, field in PLAYER.items():
            fields[f"player{place}.{name}"] = attrs.evolve(field, start=offset + field.start)
    return fields


@cache
def entry_names(players: int) -> tuple[str, ...]:
    """A name for each entry, such as `resources[C3 oil]`."""
    return tuple(
        f"{name}[{' '.join(map(str, labels))}]" if labels else name
        for name, field in fields_for(players).items()
        for labels in product(*field.axes)
    )


def _indices(start: int, axes: Sequence[tuple[Any, ...]]) -> Any:
    if not axes:
        return start
    stride = prod(map(len, axes[1:]))
    return {label: _indices(start + n * stride, axes[1:]) for n, label in enumerate(axes[0])}


#: `AT.round` is an index, and so are `AT.phase[phase]` and `AT.moved[unit][space]`.
AT = SimpleNamespace(
    **{name: _indices(field.start, field.axes) for name, field in (SHARED | PLAYER).items()}
)
