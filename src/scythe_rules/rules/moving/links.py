"""Where one step can go (move.adjacent, move.river, move.lake, move.home-base)."""

from ...components.names import Space, Unit
from ...components.spaces import SpaceSet
from ...errors import Reason
from ...model.draft import Draft
from ...model.state import Player, State
from ..control import opponents
from ..pieces import WORKER


def tunnels_of(state: State, player: Player) -> SpaceSet:
    tunnels: SpaceSet = state.rules.board._tunnels
    return tunnels | player.mine.bit if player.mine else tunnels


def network(members: SpaceSet, origin: Space) -> SpaceSet:
    """For spaces that are all linked with each other."""
    return members if members & origin.bit else 0


def free_links(state: State, player: Player, unit: Unit, origin: Space) -> SpaceSet:
    """The spaces linked to `origin` for this unit at no cost, whatever they are or hold."""
    board = state.rules.board
    linked: SpaceSet = board._same_bank[origin.number]
    if origin.bit & board._tunnels or origin is player.mine:
        linked |= tunnels_of(state, player)
    for link in player._traits.worker_links if unit is WORKER else player._traits.links:
        linked |= link(state, player, origin)
    return linked & ~origin.bit


def _links(state: State, player: Player, unit: Unit, origin: Space) -> SpaceSet:
    linked = free_links(state, player, unit, origin)
    for toll in player._traits.toll_links if unit is not WORKER else ():
        linked |= toll.link(state, player, origin) & ~origin.bit
    return linked


def destinations(state: State, player: Player, unit: Unit, origin: Space) -> SpaceSet:
    lakes: SpaceSet = state.rules.board._lakes
    if unit is WORKER:
        # move.worker-blocked, and workers cross lakes only on a mech.
        barred: SpaceSet = lakes | opponents(state, player)
        return 0 if origin.bit & barred else free_links(state, player, unit, origin) & ~barred
    reach = _links(state, player, unit, origin)
    return reach if player._traits.enters_lakes else reach & ~lakes


def pay_toll(game: Draft, unit: Unit, origin: Space, target: Space) -> None:
    """For a legal step, if no free link leads there."""
    player = game.players[game.active]
    if not free_links(game, player, unit, origin) & target.bit:
        for toll in player._traits.toll_links:
            if toll.link(game, player, origin) & target.bit:
                toll.pay(game, target)
                return


def why_not_link(
    state: State, player: Player, unit: Unit, origin: Space, target: Space
) -> Reason | None:
    """What keeps a unit from stepping between two spaces, whatever it carries."""
    board, facts = state.board, {"unit": unit, "origin": origin, "target": target}
    if not _links(state, player, unit, origin) & target.bit:
        if target.bit & board._bases:
            return Reason("move.home-base", **facts)
        if not board._touches[origin.number] & target.bit:
            return Reason("move.adjacent", **facts)
        if board._across_river[origin.number] & target.bit:
            return Reason("move.river", **facts)
    if target.bit & board._lakes and (unit is WORKER or not player._traits.enters_lakes):
        return Reason("move.lake", **facts)
    if unit is WORKER and (target.bit | origin.bit) & opponents(state, player):
        return Reason("move.worker-blocked", **facts)
    return None
