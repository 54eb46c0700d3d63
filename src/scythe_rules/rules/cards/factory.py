"""Taking a Factory card (factory.take)."""

import attrs

from ...components.cards import UNKNOWN
from ...errors import Reason
from ...model import told
from ...model.declarations import Action, PhaseRule
from ...model.draft import Draft, edit, fire
from ...model.machine import Phase
from ...model.moves import Move, Verb, moves_of
from ...model.state import Player, State
from ..pieces import without


def has_taken_one(state: State, player: Player) -> bool:
    if player.factory_card is not None:
        return True
    return True in [was_there(state, player) for was_there in player._traits.past_factory]


def is_due(state: State, player: Player) -> bool:
    return player.character is state.rules.board._factory and not has_taken_one(state, player)


def _could_be_on_offer(state: State) -> list[int]:
    offer = state.cards.factory_offer
    cards = offer + state.cards.factory_deck if UNKNOWN in offer else offer
    return sorted([card for card in cards if card != UNKNOWN])


def options(state: State, player: Player) -> tuple[Move, ...]:
    return moves_of(Verb.TAKE_FACTORY, _could_be_on_offer(state))


def take(game: Draft, card: int) -> None:
    offer, deck = game.cards.factory_offer, game.cards.factory_deck
    if card in offer:
        offer = without(offer, card)
    else:
        offer, deck = without(offer, UNKNOWN), without(deck, card)
    game.cards = attrs.evolve(game.cards, factory_offer=offer, factory_deck=deck)
    edit(game, game.active).factory_card = card
    if game.tell:
        game.tell(told.FactoryCardTaken(game.on_turn, card))
    fire(game, "take_card")


def why_not_take(state: State, player: Player, card: int) -> Reason | None:
    if card in _could_be_on_offer(state):
        return None
    unknown = UNKNOWN in state.cards.factory_offer
    return Reason("setup.cards/factory" if unknown else "factory.take/offer", card=card)


RULES = (
    PhaseRule(Phase.FACTORY, options, lambda state: Reason("factory.take", faction=state.on_turn)),
    Action(Verb.TAKE_FACTORY, (Phase.FACTORY,), take, why_not_take, "factory.take/none"),
)
