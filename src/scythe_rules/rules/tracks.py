"""Power, popularity, coins and the size of a hand (turn.tracks)."""

from __future__ import annotations

from ..components.mats import MOST_POPULARITY, MOST_POWER
from ..components.names import Asset
from ..model.draft import Draft, edit
from ..model.state import Player, State

POWER, POPULARITY, COINS, CARDS = Asset


def attainable(state: State, player: Player, asset: Asset, amount: int) -> int:
    """How much of a gain there is room for, or cards for."""
    if asset is COINS:
        return amount
    if asset is POWER:
        room = MOST_POWER - player.power
    elif asset is POPULARITY:
        room = MOST_POPULARITY - player.popularity
    else:
        room = len(state.deck) + len(state.discards)
    return amount if amount < room else room


def gain(game: Draft, seat: int, asset: Asset, amount: int) -> None:
    player = edit(game, seat)
    if asset is COINS:
        player.coins += amount
    elif asset is POWER:
        player.power += attainable(game, player, asset, amount)
    else:
        player.popularity += attainable(game, player, asset, amount)


def lose(game: Draft, seat: int, asset: Asset, amount: int) -> None:
    player = edit(game, seat)
    if asset is COINS:
        player.coins = player.coins - amount if player.coins > amount else 0
    elif asset is POWER:
        player.power = player.power - amount if player.power > amount else 0
    else:
        player.popularity = player.popularity - amount if player.popularity > amount else 0
