"""Everything that is left to chance: what can come up, and how a seed settles it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import attrs

from ..components.names import Tile
from ..model.draft import Draft, answer, edit
from ..model.machine import Phase
from ..model.moves import MOVES, Move, Verb, moves_of
from ..model.state import Job, State, Task
from ..modules.invaders import tokens
from ..rules.cards import combat_cards
from ..rules.pieces import including, without

_Pool = Callable[[State, Task], tuple[Any, ...]]
_CARD = Verb.CARD
_64_BITS = (1 << 64) - 1

#: For each job: its phase, the verb of its outcomes, and its equally likely outcomes.
EVENTS: dict[Job, tuple[Phase, Verb, _Pool]] = {
    Job.DEAL_TILE: (Phase.DEAL, Verb.DEAL_TILE, lambda state, job: tuple(Tile)),
    Job.DEAL_FACTORY: (Phase.DEAL, Verb.DEAL_FACTORY, lambda state, _: state.cards.factory_deck),
    Job.DEAL_OBJECTIVE: (
        Phase.DEAL,
        Verb.DEAL_OBJECTIVE,
        lambda state, _: state.cards.objective_deck,
    ),
    Job.DRAW: (Phase.DRAW, Verb.CARD, combat_cards.random_card_pool),
    Job.STEAL: (Phase.DRAW, Verb.CARD, combat_cards.random_card_pool),
    Job.DISCARD: (Phase.DRAW, Verb.CARD, combat_cards.random_card_pool),
    Job.REVEAL: (Phase.REVEAL, Verb.ENCOUNTER, lambda state, _: state.cards.encounter_deck),
    Job.SPRING: (Phase.SPRING, Verb.SPRUNG, tokens.penalty_pool),
}
_SALT = {job: number for number, job in enumerate(EVENTS)}


def mix(seed: int, salt: int) -> int:
    """64 well-stirred bits (the SplitMix64 function), the same on every Python."""
    bits = (seed * 0xD1342543DE82EF95 + (salt + 1) * 0x9E3779B97F4A7C15) & _64_BITS
    bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _64_BITS
    bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _64_BITS
    return bits ^ bits >> 31


def roll(state: State, job: Task) -> Move | None:
    """The outcome that the seed gives, if there is anything to draw from.

    It depends on the position and not on how that was reached, so equal states stay equal.
    """
    _, verb, pool_of = EVENTS[job.job]
    pool = pool_of(state, job)
    if not pool:
        return None
    moment = state.turn << 32 | len(state.players[job.seat].hand) << 24 | len(state.discards) << 16
    bits = mix(state.table.seed or 0, moment | len(pool) << 8 | job.seat << 4 | _SALT[job.job])
    return MOVES[verb][pool[bits % len(pool)],]


def options(state: State, job: Task) -> tuple[Move, ...]:
    _, verb, pool_of = EVENTS[job.job]
    pool = pool_of(state, job)
    return _outcomes(verb, combat_cards.candidates(state, pool) if verb is _CARD else pool)


@lru_cache(maxsize=256)
def _outcomes(verb: Verb, values: tuple[Any, ...]) -> tuple[Move, ...]:
    return moves_of(verb, values)


def probability(state: State, move: Move) -> float:
    job = state.agenda[0]
    pool = EVENTS[job.job][2](state, job)
    return pool.count(move.args[0]) / len(pool)


def deal_tile(game: Draft, tile: Tile) -> None:
    game.table = attrs.evolve(game.table, bonus=tile)
    answer(game)


def deal_factory_card(game: Draft, card: int) -> None:
    cards = game.cards
    deck, offer = without(cards.factory_deck, card), including(cards.factory_offer, card)
    game.cards = attrs.evolve(cards, factory_deck=deck, factory_offer=offer)
    answer(game)


def deal_objective(game: Draft, card: int) -> None:
    player = edit(game, game.agenda[0].seat)
    player.objectives = including(player.objectives, card)
    game.cards = attrs.evolve(game.cards, objective_deck=without(game.cards.objective_deck, card))
    answer(game)
