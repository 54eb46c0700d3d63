"""Any four known abilities on any faction mat: a house rule, and the known mech mods."""

from collections.abc import Iterator
from typing import Any

from ...components.cards import COMBAT_DECK
from ...components.mats import MOST_MECHS
from ...components.names import Ability, Unit
from ...errors import Reason
from ...model.module import Module
from ...model.moves import Verb, bags
from ...model.released import MECH_ABILITIES
from ...model.state import Player, State
from ...model.traits import Doubt, Traits
from ..invaders import INVADERS


def _are_four_abilities(state: State) -> Iterator[Reason]:
    """slots.four"""
    known = set(state.rules.mech_abilities())
    for player in state.players:
        if not player.slots:
            continue
        # A mat with blanks is filled one by one, and its own module says by when.
        printed = state.rules.factions[player.faction].mechs
        four = len(printed) <= len(known.intersection(player.slots)) == len(player.slots)
        if player._traits.plays_turn or not four or len(player.slots) > MOST_MECHS:
            yield Reason("slots.four", faction=player.faction)


def _borrows_township(state: State, player: Player, facts: dict[str, Any]) -> bool:
    """The revised Township would link a controlled village to any that is unoccupied."""
    printed = state.rules.factions[player.faction].mechs
    between_villages = not (facts["origin"].bit | facts["target"].bit) & ~state.board._villages
    borrowed = Ability.TOWNSHIP in player.abilities and Ability.TOWNSHIP not in printed
    return borrowed and between_villages and facts["unit"] is not Unit.WORKER


SLOTS = Module(
    "slots",
    # Vesna's tokens and the mech mods bear some of these names, with or without that box.
    abilities=tuple(x for x in INVADERS.abilities if x.name in MECH_ABILITIES),
    # Five fighters, with People's Army and Suiton together.
    moves=((Verb.PLAY, tuple(bags(COMBAT_DECK, [7]))),),
    traits=Traits(
        any_slots=True, doubts=(Doubt("slots.four", ("move.adjacent",), applies=_borrows_township),)
    ),
    invariants=(_are_four_abilities,),
)
