"""Who stands where, and who controls what (control.territory)."""

from ..components.memo import memo
from ..components.names import Space
from ..components.spaces import SpaceSet, spaces_in
from ..model.state import Player, State, Stock

stock_of = memo(Stock)


def home_of(state: State, player: Player) -> Space:
    return state.rules.board._homes[player.faction]


def opponents(state: State, player: Player) -> SpaceSet:
    """The spaces that hold a unit of somebody else."""
    mask: SpaceSet = 0
    for other in state.players:
        if other is not player:
            mask |= other._units
    return mask


def occupied(state: State) -> SpaceSet:
    return state.players[0]._units | opponents(state, state.players[0])


def controlled(state: State, player: Player) -> SpaceSet:
    others = opponents(state, player)
    if player is state.players[state.active]:
        # Only the player on turn can be an attacker, who controls nothing contested.
        return (player._units | player._built) & ~others & state.rules.board._territories
    return (player._units | (player._built & ~others)) & state.rules.board._territories


def contested(state: State) -> SpaceSet:
    """The territories where a combat is pending."""
    attacker = state.players[state.active]
    return attacker._fighters & opponents(state, attacker)


def occupant(state: State, space: Space) -> int:
    """The seat, other than the one on turn, that has a unit on this space."""
    return next(
        seat
        for seat, player in enumerate(state.players)
        if seat != state.active and player._units & space.bit
    )


def built_on(state: State) -> SpaceSet:
    mask: SpaceSet = 0
    for player in state.players:
        mask |= player._built
    return mask


def stock_on(state: State, mask: SpaceSet) -> Stock:
    """The resources on a set of spaces, added up."""
    oil = metal = wood = food = 0
    for space in spaces_in(mask):
        stock = state.stocks[space.number]
        oil, metal, wood, food = oil + stock[0], metal + stock[1], wood + stock[2], food + stock[3]
    return stock_of(oil, metal, wood, food)
