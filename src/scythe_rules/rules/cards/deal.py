"""Dealing the bonus tile, the Factory cards and the objectives (setup.start, setup.cards)."""

from collections.abc import Callable
from typing import Any

import attrs

from ...components.names import Tile
from ...errors import Reason
from ...model import told
from ...model.agenda import Job, Task
from ...model.declarations import Action, Pool, Rule, lot
from ...model.draft import Draft, answer, edit
from ...model.machine import Phase
from ...model.moves import Verb
from ...model.state import Player, State
from ..bounds import any_seat, count_of
from ..pieces import including, without
from .objectives import dealt


def deal_tile(game: Draft, tile: Tile) -> None:
    game.table = attrs.evolve(game.table, bonus=tile)
    if game.tell:
        game.tell(told.TileDealt(game.on_turn, tile))
    answer(game)


def deal_factory_card(game: Draft, card: int) -> None:
    cards = game.cards
    deck, offer = without(cards.factory_deck, card), including(cards.factory_offer, card)
    game.cards = attrs.evolve(cards, factory_deck=deck, factory_offer=offer)
    if game.tell:
        game.tell(told.FactoryCardDealt(game.on_turn))
    answer(game)


def deal_objective(game: Draft, card: int) -> None:
    """An unknown card stays in the deck, which holds all that is not known to be elsewhere."""
    player = edit(game, game.agenda[0].seat)
    player.objectives = including(player.objectives, card)
    if card:
        deck = without(game.cards.objective_deck, card)
        game.cards = attrs.evolve(game.cards, objective_deck=deck)
    if game.tell:
        game.tell(told.ObjectiveDrawn(player.faction, card or None))
    answer(game)


def _is_owed(state: State, job: Task, later: tuple[Task, ...]) -> bool:
    player, more = state.players[job.seat], count_of(job.job, job.seat, later)
    if job.job is Job.DEAL_OBJECTIVE:
        return len(player.objectives) + more < dealt(player)
    return job.job is Job.DEAL_FACTORY or not more


def _dealing(job: Job, pool: Pool, play: Callable[..., None]) -> list[Rule]:
    key = "setup.cards/" + job.removeprefix("deal-")

    def why_not(state: State, player: Player, card: Any) -> Reason | None:
        due: Task = state.agenda[0]
        if due.job is not job:
            return Reason("setup.start/dealt")
        return None if card in pool(state, due) else Reason(key, card=card)

    seats = any_seat if job is Job.DEAL_OBJECTIVE else [0]
    return [
        lot(job, Phase.DEAL, Verb(job), pool).within(_is_owed, seat=seats),
        Action(Verb(job), (Phase.DEAL,), play, why_not, "setup.start/dealt"),
    ]


RULES = (
    *_dealing(Job.DEAL_TILE, lambda state, _: tuple(state.rules.tiles), deal_tile),
    *_dealing(Job.DEAL_FACTORY, lambda state, _: state.cards.factory_deck, deal_factory_card),
    *_dealing(Job.DEAL_OBJECTIVE, lambda state, _: state.cards.objective_deck, deal_objective),
)
