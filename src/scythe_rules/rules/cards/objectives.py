"""What may happen between two actions: an objective (objective.*) or a bribe (turn.bribe)."""

from __future__ import annotations

from functools import lru_cache

import attrs

from ...components.cards import UNKNOWN
from ...components.mats import INNATE
from ...components.names import Ability, Asset, Faction, Option, Star
from ...errors import BrokenRule, Reason
from ...model.draft import Draft, answer, edit, fire, task
from ...model.machine import Phase
from ...model.moves import MOVES, PASS, Move, Verb, moves_of
from ...model.state import Job, Player, State, Task, seat_of
from .. import tracks
from ..pieces import including, without
from .conditions import AT_END, CONDITIONS

_BRIBES = Option.BRIBES
_REVEAL = {number: (move,) for (number,), move in MOVES[Verb.OBJECTIVE].items()}
_RESUME = {
    Phase.SECTION: task(Job.TO_SECTION),
    Phase.BOTTOM: task(Job.TO_BOTTOM),
    Phase.END: task(Job.TO_END),
}


@lru_cache(maxsize=256)
def _any_of(deck: tuple[int, ...], at_end: bool) -> tuple[Move, ...]:
    return moves_of(Verb.OBJECTIVE, [card for card in deck if at_end or card not in AT_END])


def interlude_options(state: State, player: Player, at_end: bool) -> tuple[Move, ...]:
    moves: tuple[Move, ...] = ()
    for card in player.objectives:
        if card == UNKNOWN:
            # Trying every condition at every pause would be slow, so `reveal` checks the one named.
            moves = _any_of(state.cards.objective_deck, at_end)
        elif (at_end or card not in AT_END) and CONDITIONS[card](state, player):
            moves += _REVEAL[card]
    if _BRIBES in state.table.options:
        payers = [other.faction for other in state.players if other is not player and other.coins]
        moves += _bribes(state, player) + moves_of(Verb.INVITE, payers)
    return moves


def reveal(game: Draft, card: int) -> None:
    seat, cards = game.active, game.cards
    player = edit(game, seat)
    if card in player.objectives:
        kept = without(player.objectives, card)
    else:
        if not CONDITIONS[card](game, player):
            raise BrokenRule(unmet(card))
        kept = without(player.objectives, UNKNOWN)
        cards = attrs.evolve(cards, objective_deck=without(cards.objective_deck, card))
    if INNATE[player.faction] is not Ability.DOMINATE:
        shelved = including(cards.shelved, *((seat, other) for other in kept))
        cards, kept = attrs.evolve(cards, shelved=shelved), ()
    player.objectives = kept
    game.cards = attrs.evolve(cards, completed=including(cards.completed, (seat, card)))
    resume = _RESUME[Phase.END if card in AT_END else game.phase]
    game.agenda = (task(Job.STARS, seat, star=Star.OBJECTIVE), resume)
    fire(game, "interrupt")


def unmet(card: int) -> Reason:
    return Reason("objective.unmet", card=card, condition=Reason(f"objective-{card}"))


def _bribes(state: State, giver: Player) -> tuple[Move, ...]:
    takers = [other.faction for other in state.players if other is not giver and giver.coins]
    return moves_of(Verb.BRIBE, takers)


def invite(game: Draft, faction: Faction) -> None:
    """The player on turn cannot spend another's coins, so hands them the decision."""
    game.agenda = (task(Job.BRIBE, seat_of(game, faction)), _RESUME[game.phase])
    fire(game, "interrupt")


def invited_options(state: State, job: Task) -> tuple[Move, ...]:
    return (*_bribes(state, state.players[job.seat]), PASS)


def bribe(game: Draft, faction: Faction) -> None:
    """One coin changes hands."""
    assert game.actor is not None
    tracks.lose(game, game.actor, Asset.COINS, 1)
    tracks.gain(game, seat_of(game, faction), Asset.COINS, 1)
    if game.phase is Phase.BRIBE:
        answer(game, game.agenda[0])
    else:
        game.agenda = (_RESUME[game.phase],)
        fire(game, "interrupt")
