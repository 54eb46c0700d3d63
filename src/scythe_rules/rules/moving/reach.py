"""Where a unit's whole move could end, found by making its steps on copies of the state."""

from ...components.names import Space, Unit
from ...components.spaces import spaces_in
from ...model.draft import freeze, thaw
from ...model.state import State
from ..pieces import travel
from .links import destinations, pay_toll
from .steps import stops

Routes = dict[Space, tuple[Space, ...]]


def routes(state: State, seat: int, unit: Unit, origin: Space, steps: int) -> Routes:
    """A shortest way to each space within so many steps, as if it were this seat's turn."""
    player = state.players[seat]
    near = destinations(state, player, unit, origin) if steps else 0
    found: Routes = {target: (target,) for target in spaces_in(near)}
    for target in spaces_in(near & ~stops(state, player, unit)) if steps > 1 else ():
        game = thaw(state)
        game.tell, game.active, game.used = None, seat, state.used if seat == state.active else ()
        pay_toll(game, unit, origin, target)
        travel(game, seat, unit, origin, target, ())
        for end, rest in routes(freeze(game), seat, unit, target, steps - 1).items():
            if end not in found or len(rest) + 1 < len(found[end]):
                found[end] = (target, *rest)
    return found
