"""The piles of combat cards: each hand by its seat, then `DECK` and `DISCARDS`."""

from typing import TypeVar

from ...model.draft import Draft, edit
from ...model.state import DECK, DISCARDS, State

_T = TypeVar("_T")


def all_piles(state: State) -> tuple[tuple[int, ...], ...]:
    return (*(player.hand for player in state.players), state.deck, state.discards)


def pile(state: State, place: int) -> tuple[int, ...]:
    if place == DECK:
        return state.deck
    return state.discards if place == DISCARDS else state.players[place].hand


def set_pile(game: Draft, place: int, cards: tuple[int, ...]) -> None:
    if place == DECK:
        game.deck = cards
    elif place == DISCARDS:
        game.discards = cards
    else:
        edit(game, place).hand = cards


def lacking(cards: tuple[_T, ...], wanted: tuple[_T, ...]) -> tuple[_T, ...]:
    """The wanted cards that are not among the cards."""
    if not wanted:
        return ()
    rest = list(wanted)
    for card in cards:
        if card in rest:
            rest.remove(card)
    return tuple(rest)
