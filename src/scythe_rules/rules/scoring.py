"""End scoring (score.total, score.bonus)."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..components import board
from ..components.board import COORDINATES, FACTORY, HOME, OF_TERRAIN, TOUCHES, mask_of, spaces_in
from ..components.mats import CROWDED, INNATE
from ..components.names import Ability, Terrain, Tile
from ..engine.play import require_state
from ..model.state import Player, State
from .control import built_on, controlled, stock_on
from .ranking import Score, rank, standing, tally


def _touching(kind: int) -> Callable[[int], int]:
    def count(built: int) -> int:
        near = 0
        for space in spaces_in(built):
            near |= TOUCHES[space]
        return (near & kind).bit_count()

    return count


def _standing_on(kind: int) -> Callable[[int], int]:
    return lambda built: (built & kind).bit_count()


def _longest_row(built: int) -> int:
    sites = {COORDINATES[space] for space in spaces_in(built)}
    longest = 0
    for x, y in sites:
        for across, down in ((2, 0), (1, 1), (-1, 1)):
            length = 1
            while (x + across * length, y + down * length) in sites:
                length += 1
            longest = max(longest, length)
    return longest


_NEAR, _EACH = (0, 2, 4, 4, 6, 6, 9), (0, 2, 4, 6, 9)
#: For each tile: what it counts, and the coins for each count. Higher counts earn the last.
TILES: dict[Tile, tuple[Callable[[int], int], tuple[int, ...]]] = {
    Tile.NEAR_TUNNELS: (_touching(board.TUNNELS), _NEAR),
    Tile.NEAR_LAKES: (_touching(board.LAKES), _NEAR),
    Tile.NEAR_ENCOUNTERS: (_touching(board.ENCOUNTERS), _NEAR),
    Tile.ON_TUNNELS: (_standing_on(board.TUNNELS), (0, 2, 4, 6)),
    Tile.IN_A_ROW: (_longest_row, _EACH),
    Tile.ON_FARMS_AND_TUNDRAS: (
        _standing_on(OF_TERRAIN[Terrain.FARM] | OF_TERRAIN[Terrain.TUNDRA]),
        _EACH,
    ),
}


def structure_bonus(tile: Tile, built: int) -> int:
    count, coins = TILES[tile]
    return coins[min(count(built), len(coins) - 1)]


def _score_of(state: State, player: Player) -> Score:
    held = controlled(state, player)
    held |= player._armed & ~(built_on(state) & ~player._built)  # togawa.trap
    flags = mask_of(player.flags) & held & ~TOUCHES[HOME[player.faction]]  # albion.exalt
    meanders = INNATE[player.faction] is Ability.MEANDER and len(state.players) >= CROWDED
    tile = state.table.bonus
    return tally(
        player.faction,
        popularity=player.popularity,
        coins=player.coins,
        stars=len(player.stars),
        territories=held.bit_count() + (2 if held & FACTORY.bit else 0) + flags.bit_count(),
        resources=sum(stock_on(state, held)),
        structure_bonus=structure_bonus(tile, player._built) if tile else None,
        encounter_bonus=3 * (held & board.ENCOUNTERS).bit_count() if meanders else 0,
    )


def score(state: State) -> Sequence[Score]:
    """Each player's score as it would stand if the game ended now, in ranking order.

    Printing the result gives a table.
    """
    require_state(state)
    scores = [_score_of(state, player) for player in state.players]
    keys = [
        standing(each, len(player.workers + player.mechs) + player._built.bit_count(), player.power)
        for each, player in zip(scores, state.players, strict=True)
    ]
    return rank(scores, keys)
