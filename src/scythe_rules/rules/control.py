"""Who stands where, and who controls what (control.territory)."""

from __future__ import annotations

from ..components.board import TERRITORIES, SpaceSet, spaces_in
from ..model.state import Player, State, Stock


def opponents(state: State, player: Player) -> SpaceSet:
    """The spaces that hold a unit of somebody else."""
    mask: SpaceSet = 0
    for other in state.players:
        if other is not player:
            mask |= other._units
    return mask


def controlled(state: State, player: Player) -> SpaceSet:
    others = opponents(state, player)
    if player is state.players[state.active]:
        # Only the player on turn can be an attacker, who controls nothing contested.
        return (player._units | player._built) & ~others & TERRITORIES
    return (player._units | (player._built & ~others)) & TERRITORIES


def contested(state: State) -> SpaceSet:
    """The territories where a combat is pending."""
    attacker = state.players[state.active]
    return attacker._fighters & opponents(state, attacker)


def occupant(state: State, bit: SpaceSet) -> int:
    """The seat, other than the one on turn, that has a unit on this space."""
    return next(
        seat
        for seat, player in enumerate(state.players)
        if seat != state.active and player._units & bit
    )


def built_on(state: State) -> SpaceSet:
    mask: SpaceSet = 0
    for player in state.players:
        mask |= player._built
    return mask


def armed_against(state: State, player: Player) -> SpaceSet:
    """The territories with a Trap that this player's units would spring."""
    mask: SpaceSet = 0
    for other in state.players:
        if other is not player:
            mask |= other._armed
    return mask


def stock_on(state: State, mask: SpaceSet) -> Stock:
    """The resources on a set of spaces, added up."""
    oil = metal = wood = food = 0
    for space in spaces_in(mask):
        stock = state.stocks[space.number]
        oil, metal, wood, food = oil + stock[0], metal + stock[1], wood + stock[2], food + stock[3]
    return Stock(oil, metal, wood, food)
