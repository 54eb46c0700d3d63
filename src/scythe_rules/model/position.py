"""A position as a caller describes it. `new_game` checks it and makes it a state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from ..components.names import Faction, Space, Structure
from .machine import Phase
from .state import State, Stock, Trap, require_state
from .values import of_kind


class Unsaid:
    """Marks a default, which `correct` tells from the same value given on purpose."""


class _Nothing(Unsaid, tuple[Any, ...]): ...


class _Home(Unsaid, str): ...


class Whole(dict[Any, Any]):
    """A mapping that leaves nothing out, so that `correct` does not merge it with what is there."""


_NONE, _HOME = _Nothing(), _Home("home")
_IS_MAPPING: Any = attrs.validators.instance_of(Mapping)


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
        completed: The objectives revealed. Likewise those `shelved`, face down.
        slots: The four abilities on the faction mat: a house rule, or Vesna's choice.
        base: For Fenris or Vesna, the faction whose base they take. By default it is dealt.
        facts: What a module keeps track of, such as `{"rivals": ["nordic"]}`.
    """

    power: int | None = None
    popularity: int | None = None
    coins: int | None = None
    hand: Iterable[int] | None = None
    objectives: Iterable[int] | None = None
    character: str = _HOME
    workers: Iterable[str] | None = None
    mechs: Iterable[str] = _NONE
    abilities: Iterable[str] = _NONE
    structures: Mapping[str, str] | Mapping[Structure, Space] = attrs.field(
        factory=dict, validator=_IS_MAPPING
    )
    upgrades: Iterable[tuple[str, str]] = _NONE
    recruits: Iterable[tuple[str, str]] = _NONE
    stars: Iterable[str] = _NONE
    factory_card: int | None = None
    section: str | None = None
    flags: Iterable[str] = _NONE
    traps: Iterable[Trap] = _NONE
    completed: Iterable[int] = _NONE
    shelved: Iterable[int] = _NONE
    slots: Iterable[str] | None = None
    base: str | None = None
    facts: Mapping[str, Any] = attrs.field(factory=dict, validator=_IS_MAPPING)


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
        discards: The values of the discarded combat cards.
        encounter_deck: The encounter cards that can still be drawn; by default all.
        turn: The number of whole turns played.
        goals: The ten Triumph tiles; by default they are dealt.
        factory_deck: The Factory cards that have not left the box; by default all the others.
    """

    players: Mapping[str, PlayerPosition] | Mapping[Faction, PlayerPosition] = attrs.field(
        factory=dict, validator=_IS_MAPPING
    )
    resources: Mapping[str, Stock] | Mapping[Space, Stock] = attrs.field(
        factory=dict, validator=_IS_MAPPING
    )
    encounters: Iterable[str] | None = None
    bonus: str | None = None
    factory_offer: Iterable[int] | None = None
    to_act: str | None = None
    discards: Iterable[int] = _NONE
    encounter_deck: Iterable[int] | None = None
    turn: int = 0
    goals: Iterable[str] | None = None
    factory_deck: Iterable[int] | None = None

    @classmethod
    def from_state(cls, state: State) -> Position:
        """The position of a state, to change with `attrs.evolve` and hand to `new_game`.

        The players, options, modules, bids and seed are no part of it, nor is what a player has
        seen of another's hand.

        Raises:
            ValueError: If the state is in the middle of a turn.
        """
        if not is_between_turns(state):
            raise ValueError(f"a position lies between two turns, not in the phase {state.phase}")
        players = {each.faction: _of_player(state, n) for n, each in enumerate(state.players)}
        return cls(
            players=players,
            resources=Whole(state.resources),
            encounters=state.encounters,
            bonus=state.bonus,
            factory_offer=state.factory_offer,
            to_act=state.on_turn,
            discards=state.discards,
            encounter_deck=state.cards.encounter_deck,
            turn=state.turn,
            goals=state.table.goals or None,
            factory_deck=state.cards.factory_deck,
        )


def players_of(position: Position) -> dict[Faction, PlayerPosition]:
    given = position.players.items()
    return {Faction(name): of_kind(each, PlayerPosition, "each player") for name, each in given}


def is_between_turns(state: State) -> bool:
    require_state(state)
    # The turn of a player who decides nothing is an agenda, which is whole until it begins.
    opening = state.players[state.active]._traits.plays_turn
    waits = bool(opening) and tuple(each.job for each in state.agenda[:-1]) == opening
    return state.phase is Phase.SECTION or waits or state.is_over


def _of_player(state: State, seat: int) -> PlayerPosition:
    player, cards = state.players[seat], state.cards
    base = dict(state.table.bases).get(player.faction)
    same = attrs.fields_dict(PlayerPosition).keys() & attrs.fields_dict(type(player)).keys()
    fields: dict[str, Any] = {name: getattr(player, name) for name in same} | {
        "structures": Whole(player.structures),
        "upgrades": tuple(zip(player.upgrades, player.discounts, strict=True)),
        "recruits": tuple(zip(player.recruits, player.bonuses, strict=True)),
        "completed": tuple(card for owner, card in cards.completed if owner == seat),
        "shelved": tuple(card for owner, card in cards.shelved if owner == seat),
        "slots": player.slots or None,
        "base": base and Faction(base.removesuffix("-base")),
        "facts": Whole(x for part in state.parts for x in part.facts(state, seat).items()),
    }
    return PlayerPosition(**fields)
