"""Power, popularity, coins and the size of a hand (turn.tracks)."""

from ..components.mats import MOST_POPULARITY, MOST_POWER
from ..components.names import Asset
from ..model import told
from ..model.draft import Draft, edit
from ..model.state import Player, State

POWER, POPULARITY, COINS, CARDS = Asset


def held(player: Player, asset: Asset) -> int:
    if asset is COINS:
        return player.coins
    if asset is POWER:
        return player.power
    return player.popularity if asset is POPULARITY else len(player.hand)


def attainable(state: State, player: Player, asset: Asset, amount: int) -> int:
    """How much of a gain there is room for, or cards for."""
    if asset is COINS:
        return amount
    if asset is POWER:
        room: int = MOST_POWER - player.power
    elif asset is POPULARITY:
        room = MOST_POPULARITY - player.popularity
    else:
        room = len(state.deck) + len(state.discards)
    return amount if amount < room else room


def _change(game: Draft, seat: int, asset: Asset, by: int, paid: bool) -> None:
    if not by:
        return
    player = edit(game, seat)
    if asset is COINS:
        player.coins += by
    elif asset is POWER:
        player.power += by
    else:
        player.popularity += by
    if game.tell:
        event = told.Paid if paid else told.Gained if by > 0 else told.Lost
        game.tell(event(player.faction, asset, abs(by)))


def gain(game: Draft, seat: int, asset: Asset, amount: int) -> None:
    _change(game, seat, asset, attainable(game, game.players[seat], asset, amount), False)


def pay(game: Draft, seat: int, asset: Asset, amount: int) -> None:
    _change(game, seat, asset, -amount, True)


def lose(game: Draft, seat: int, asset: Asset, amount: int) -> None:
    player = game.players[seat]
    if asset not in player._traits.immune:
        _change(game, seat, asset, -min(amount, held(player, asset)), False)
