"""Where a unit's whole move could end, found by making its steps on copies of the state."""

from __future__ import annotations

from ...components.names import Space, Unit
from ...components.spaces import SpaceSet, spaces_in
from ...model.draft import freeze, thaw
from ...model.state import State
from ..pieces import travel
from .links import destinations, pay_toll
from .steps import stops


def reach(state: State, seat: int, unit: Unit, origin: Space, steps: int) -> SpaceSet:
    """With so many steps, as if it were this seat's turn."""
    player = state.players[seat]
    found = destinations(state, player, unit, origin) if steps else 0
    for target in spaces_in(found & ~stops(state, player, unit)) if steps > 1 else ():
        game = thaw(state)
        game.tell, game.active, game.used = None, seat, state.used if seat == state.active else ()
        pay_toll(game, unit, origin, target)
        travel(game, seat, unit, origin, target, ())
        found |= reach(freeze(game), seat, unit, target, steps - 1)
    return found
