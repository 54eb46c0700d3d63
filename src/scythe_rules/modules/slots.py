"""Any four known abilities on any faction mat: a house rule, and the known mech mods."""

from __future__ import annotations

from collections.abc import Iterator

from ..components.cards import COMBAT_DECK
from ..errors import Reason
from ..model.module import Module
from ..model.moves import Verb, bags
from ..model.released import MECH_ABILITIES
from ..model.state import State
from .invaders import INVADERS


def _are_four_abilities(state: State) -> Iterator[Reason]:
    """slots.four"""
    known = set(state.rules.mech_abilities())
    for player in state.players:
        automatic = player.slots and player._traits.plays_turn
        if automatic or len(known.intersection(player.slots)) < len(player.slots):
            yield Reason("slots.four", faction=player.faction)


SLOTS = Module(
    "slots",
    # Vesna's tokens and the mech mods bear some of these names, with or without that box.
    abilities=tuple(x for x in INVADERS.abilities if x.name in MECH_ABILITIES),
    # Five fighters, with People's Army and Suiton together.
    moves=((Verb.PLAY, tuple(bags(COMBAT_DECK, [7]))),),
    invariants=(_are_four_abilities,),
)
