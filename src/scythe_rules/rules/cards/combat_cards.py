"""Drawing, discarding and stealing combat cards (turn.draw, combat.hand)."""

from functools import partial

import attrs

from ...components.cards import COMBAT_DECK, UNKNOWN
from ...components.names import Chance
from ...errors import Reason
from ...model import told
from ...model.agenda import Job, Task
from ...model.declarations import Action, lot
from ...model.draft import Draft, answer, task
from ...model.events import Event
from ...model.machine import Phase
from ...model.moves import Move, Verb, moves_of
from ...model.state import DECK, DISCARDS, Glimpse, Player, State
from ..bounds import any_seat, sides
from ..pieces import including, without
from . import unknown_cards
from .piles import lacking, pile, set_pile

_UNKNOWN_CARDS, _DRAW = Chance.UNKNOWN, Job.DRAW


def transfer(game: Draft, source: int, target: int, card: int) -> None:
    if game.table.chance is _UNKNOWN_CARDS:
        if card == UNKNOWN:
            card = unknown_cards.blur(game, source)
        elif card not in pile(game, source):
            unknown_cards.show(game, source, (card,))
        unknown_cards.note(game, source, target, (card,))
    set_pile(game, source, without(pile(game, source), card))
    set_pile(game, target, including(pile(game, target), card))
    if source != DECK and (game.cards.glimpses or target != DISCARDS):
        _update_glimpses(game, source, target, card)
    if game.tell:
        game.tell(_event(game, source, target, card or None))


def _event(state: State, source: int, target: int, card: int | None) -> Event:
    if target == DISCARDS:
        return told.CardDiscarded(state.players[source].faction, card)
    if source == DECK:
        return told.CardDrawn(state.players[target].faction, card)
    return told.CardStolen(state.players[target].faction, state.players[source].faction, card)


def _update_glimpses(game: Draft, holder: int, target: int, card: int) -> None:
    """Everybody sees a discard. Only the thief and the victim see a stolen card."""
    known = {(g.viewer, g.holder): g.cards for g in game.cards.glimpses}
    for viewer, whose in known:
        if whose == holder:
            seen = card != UNKNOWN and target in (DISCARDS, viewer)
            known[viewer, whose] = lacking((card,), known[viewer, whose]) if seen else ()
    if target != DISCARDS and card != UNKNOWN:
        known[holder, target] = including(known.get((holder, target), ()), card)
    _set_glimpses(game, known)


def look(game: Draft, viewer: int, holder: int) -> None:
    known = {(g.viewer, g.holder): g.cards for g in game.cards.glimpses}
    known[viewer, holder] = tuple(card for card in game.players[holder].hand if card != UNKNOWN)
    _set_glimpses(game, known)
    if game.tell:
        looked_at = game.players[holder]
        game.tell(told.HandSeen(game.players[viewer].faction, looked_at.faction, looked_at.hand))


def _set_glimpses(game: Draft, known: dict[tuple[int, int], tuple[int, ...]]) -> None:
    glimpses = tuple(Glimpse(*seats, cards) for seats, cards in sorted(known.items()) if cards)
    game.cards = attrs.evolve(game.cards, glimpses=glimpses)


def route(state: State, job: Task) -> tuple[int, int]:
    """The pile that a random card leaves, and the pile that it joins."""
    if job.job is _DRAW:
        return DECK, job.seat
    if job.job is Job.DISCARD:
        return job.seat, DISCARDS
    assert state.combat
    return state.active + state.combat.defender - job.seat, job.seat


def random_card_pool(state: State, job: Task) -> tuple[int, ...]:
    source, _ = route(state, job)
    return state.deck or state.discards if source == DECK else pile(state, source)


def may_go_unnamed(state: State, seat: int) -> bool:
    """Whether what this seat holds face down may be played without being named."""
    return state.table.chance is _UNKNOWN_CARDS and state.table.viewer != seat


def candidates(cards: tuple[int, ...], unnamed: bool) -> tuple[int, ...]:
    """The values that one of these cards might be named by, or `UNKNOWN` for leaving it unnamed."""
    if not cards or not unnamed:
        return tuple(sorted(set(cards)))
    if UNKNOWN in cards:
        return (UNKNOWN, *COMBAT_DECK)
    return cards[:1] if cards[0] == cards[-1] else (UNKNOWN, *sorted(set(cards)))


def random_card_options(state: State, job: Task) -> tuple[Move, ...]:
    unnamed = state.table.chance is Chance.UNKNOWN
    return moves_of(Verb.CARD, candidates(random_card_pool(state, job), unnamed))


def take_random_card(game: Draft, card: int) -> None:
    job = game.agenda[0]
    source, target = route(game, job)
    if source == DECK and not game.deck:
        unknown_cards.note(game, DISCARDS, DECK, ())
        game.deck, game.discards = game.discards, ()
        if game.tell:
            game.tell(told.CardsShuffled(game.players[target].faction))
    transfer(game, source, target, card)
    answer(game, (task(job.job, job.seat, job.amount - 1),) if job.amount > 1 else ())


def why_not_card(state: State, player: Player, card: int) -> Reason | None:
    job = state.agenda[0]
    if any(move.card == card for move in random_card_options(state, job)):
        return None
    source, _ = route(state, job)
    if source == DECK:
        return Reason("setup.cards/deck", card=card or "?")
    return Reason("combat.hand", faction=state.players[source].faction, card=card or "?")


_taking = partial(
    lot, phase=Phase.DRAW, verb=Verb.CARD, pool=random_card_pool, offer=random_card_options
)
RULES = (
    _taking(Job.DRAW).within(seat=any_seat, amount=range(1, sum(COMBAT_DECK.values()) + 1)),
    _taking(Job.STEAL).within(seat=sides, amount=[1]),
    _taking(Job.DISCARD).within(seat=any_seat, amount=range(1, 3)),
    Action(Verb.CARD, (Phase.DRAW,), take_random_card, why_not_card, "turn.draw/none"),
)
