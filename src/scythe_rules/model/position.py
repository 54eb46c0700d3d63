"""A position as a caller describes it. `new_game` checks it and makes it a state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from .state import Stock, Trap


@attrs.frozen(kw_only=True)
class PlayerPosition:
    """How one player differs from the normal setup. Names may be enums or their text.

    A space is a territory, `"home"`, or a base such as `"togawa-base"`. A card of value 0 is dealt
    by chance, or stays unknown in a game with unknown cards.

    Attributes:
        hand: The whole hand, by value.
        objectives: The numbers of the objectives held.
        workers: One space for each worker. Likewise `mechs`, with one of `abilities` for each.
        structures: The space of each structure that is built.
        upgrades: Pairs of a top box and the bottom action that its cube went to.
        recruits: Pairs of a bottom action and the one-time bonus taken. Nothing is paid out.
        stars: The stars placed. Those that the other facts imply are added.
        section: The section of the player's previous turn.
    """

    power: int | None = None
    popularity: int | None = None
    coins: int | None = None
    hand: Iterable[int] | None = None
    objectives: Iterable[int] | None = None
    character: str = "home"
    workers: Iterable[str] | None = None
    mechs: Iterable[str] = ()
    abilities: Iterable[str] = ()
    structures: Mapping[str, str] = attrs.field(factory=dict)
    upgrades: Iterable[tuple[str, str]] = ()
    recruits: Iterable[tuple[str, str]] = ()
    stars: Iterable[str] = ()
    factory_card: int | None = None
    section: str | None = None
    flags: Iterable[str] = ()
    traps: Iterable[Trap] = ()


@attrs.frozen(kw_only=True)
class Position:
    """How a game differs from the normal setup, at the start of somebody's turn.

    Attributes:
        players: A `PlayerPosition` for each faction that differs.
        resources: The `Stock` on each space that has resources.
        encounters: The territories that still have their token; by default all. A token under
            a character is removed.
        bonus: The structure bonus tile; by default it is dealt.
        factory_offer: The Factory cards on offer; by default they are dealt.
        to_act: Whose turn it is; by default that of the lowest mat number.
    """

    players: Mapping[str, PlayerPosition] = attrs.field(factory=dict)
    resources: Mapping[str, Stock] = attrs.field(factory=dict)
    encounters: Iterable[str] | None = None
    bonus: str | None = None
    factory_offer: Iterable[int] | None = None
    to_act: str | None = None
