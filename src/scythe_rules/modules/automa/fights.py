"""The Automa in a combat, and on territories that change hands. All else is automa.as-usual."""

import attrs

from ...components.board import YIELDS
from ...components.cards import UNKNOWN
from ...components.names import Resource, Space
from ...errors import Reason
from ...model.agenda import Job, Rout, Task
from ...model.base_events import Lost
from ...model.declarations import Action, lot
from ...model.draft import Draft, answer, edit, task
from ...model.events import Event
from ...model.moves import Move, Verb, moves_of
from ...model.parts import part_of
from ...model.state import DISCARDS, Player, State
from ...rules.cards import combat_cards
from ...rules.fighting import combat
from ...rules.fighting.tactics import must_fight
from ...rules.pieces import CHARACTER, MECH, add_resources, change_stock, including, set_fighters
from . import deck
from .cards import CARDS, HARDEST
from .part import OFF_BOARD, Automa, its_seat

PLAY_CARD = Job.add("automa-play")


@attrs.frozen
class AutomaCommitted(Event):
    """The card drawn for a combat, the power that it sets, and how many combat cards follow."""

    card: int
    dial: int
    cards: int


@attrs.frozen
class ResourcesRemoved(Event):
    """Resources that leave the board, because the Automa has taken their territory."""

    what: Resource
    amount: int
    space: Space

    def _facts(self) -> dict[str, object]:
        return {"goods": Reason(f"amount-{self.what}", count=self.amount)}


def commitment(me: Player, card: int) -> tuple[int, int]:
    """automa.combat: its dial, and its number of combat cards."""
    dial = CARDS[card].dial[(me.power >= 8) + (me.power >= 14)]
    return min(dial, me.power), min(CARDS[card].combat_cards, len(me.hand))


def commit(game: Draft, card: int) -> None:
    seat = game.agenda[0].seat
    dial, cards = commitment(game.players[seat], card)
    combat.commit(game, seat, dial, ())
    game.report(AutomaCommitted(game.players[seat].faction, card, dial, cards))
    answer(game, (task(PLAY_CARD, seat),) * cards)


def _hand(state: State, job: Task) -> tuple[int, ...]:
    return state.players[job.seat].hand


def _card_options(state: State, job: Task) -> tuple[Move, ...]:
    """Its value counts, so it cannot stay unnamed."""
    values = combat_cards.candidates(_hand(state, job), UNKNOWN in _hand(state, job))
    return moves_of(Verb.CARD, filter(None, values))


def play_card(game: Draft, card: int) -> None:
    seat = game.agenda[0].seat
    dial, cards = combat.commitment(game, seat)
    combat_cards.transfer(game, seat, DISCARDS, card)
    combat.commit(game, seat, dial, including(cards or (), card))
    answer(game)


def why_not_card(state: State, player: Player, card: int) -> Reason | None:
    job = state.agenda[0]
    if job.job is not PLAY_CARD or any(move.card == card for move in _card_options(state, job)):
        return None
    return Reason("combat.hand", faction=state.players[job.seat].faction, card=card or "?")


def wins(game: Draft, rout: Rout) -> tuple[Task, ...]:
    """automa.wins, automa.attack-worker"""
    for kind, count in zip(Resource, game.stocks[rout.space.number], strict=True):
        if count:
            change_stock(game, rout.space, (kind,), -count)
            game.report(
                ResourcesRemoved(game.players[rout.winner].faction, kind, count, rout.space)
            )
    return ()


def loses(game: Draft, rout: Rout) -> tuple[Task, ...]:
    """automa.loses, automa.ultimaszyna, automa.spoils"""
    me, space = edit(game, rout.loser), rout.space
    if me._fighters & space.bit and me.mat is not HARDEST:
        game.report(Lost(me.faction, CHARACTER if me.character is space else MECH, 1, space))
        mechs = tuple([each for each in me.mechs if each is not space])
        set_fighters(me, OFF_BOARD if me.character is space else me.character, mechs)
    kind, played = YIELDS.get(game.board.terrain(space)), part_of(game, Automa).played
    if rout.winner == game.active and kind and played and (count := CARDS[played[-1]].resources):
        add_resources(game, rout.winner, space, (kind,), count)
    return ()


def _its_side(state: State, job: Task) -> list[int]:
    return [its_seat(state)] if state.combat else []


EVENTS = (AutomaCommitted, ResourcesRemoved)
RULES = (
    deck.drawing(deck.COMBAT_CARD, must_fight).within(seat=_its_side),
    lot(PLAY_CARD, deck.DRAWING, Verb.CARD, _hand, offer=_card_options, duty=must_fight).within(
        seat=_its_side
    ),
    Action(Verb.CARD, (deck.DRAWING,), play_card, why_not_card),
)
