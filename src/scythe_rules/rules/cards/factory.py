"""Taking a Factory card, and moving with it (factory.take, factory.move)."""

from __future__ import annotations

import attrs

from ...components.board import FACTORY
from ...components.cards import UNKNOWN
from ...model.draft import Draft, edit, fire
from ...model.moves import Move, Verb, moves_of
from ...model.state import Player, State
from ..moving import steps as movement
from ..pieces import without


def is_due(player: Player) -> bool:
    return player.character is FACTORY and player.factory_card is None


def options(state: State) -> tuple[Move, ...]:
    offer = state.cards.factory_offer
    cards = offer + state.cards.factory_deck if UNKNOWN in offer else offer
    return moves_of(Verb.TAKE_FACTORY, sorted(card for card in cards if card != UNKNOWN))


def take(game: Draft, card: int) -> None:
    offer, deck = game.cards.factory_offer, game.cards.factory_deck
    if card in offer:
        offer = without(offer, card)
    else:
        offer, deck = without(offer, UNKNOWN), without(deck, card)
    game.cards = attrs.evolve(game.cards, factory_offer=offer, factory_deck=deck)
    edit(game, game.active).factory_card = card
    fire(game, "take_card")


def begin_move(game: Draft) -> None:
    movement.begin(game, 1)
