"""Revealing an objective (objective.held, objective.timing, objective.unmet)."""

import attrs

from ...components.cards import UNKNOWN
from ...components.memo import memo
from ...components.names import Star
from ...errors import BrokenRule, Reason
from ...model import told
from ...model.agenda import Job
from ...model.declarations import Action, Objective
from ...model.draft import Draft, edit, fire, task
from ...model.machine import BETWEEN_ACTIONS, Phase
from ...model.moves import Move, Verb, move_of, moves_of
from ...model.ruleset import Ruleset
from ...model.state import Player, State
from ..bribes import RESUME
from ..pieces import including, without
from ..stars import open_places, supply

_STAR = Star.OBJECTIVE


def dealt(player: Player) -> int:
    return 2 + player._traits.extra_objectives


@memo
def _any_of(rules: Ruleset, deck: tuple[int, ...], at_end: bool) -> tuple[Move, ...]:
    return moves_of(Verb.OBJECTIVE, [n for n in deck if at_end or not rules.objectives[n].at_end])


def _has_a_place(state: State, player: Player) -> bool:
    if player._traits.stars_away and supply(state, state.active) < 1:
        return False
    return open_places(state, player, _STAR) > 0


def options(state: State, player: Player, at_end: bool) -> tuple[Move, ...]:
    moves: tuple[Move, ...] = ()
    for card in player.objectives:
        if card:
            objective: Objective = state.rules.objectives[card]
            if (at_end or not objective.at_end) and objective.met(state, player):
                moves += (move_of(Verb.OBJECTIVE, card),)
        elif not moves:
            # Trying every condition at every pause would be slow, so `reveal` checks the one named.
            moves = _any_of(state.rules, state.cards.objective_deck, at_end)
    return moves if moves and _has_a_place(state, player) else ()


def reveal(game: Draft, card: int) -> None:
    seat, cards, objective = game.active, game.cards, game.rules.objectives[card]
    player = edit(game, seat)
    if card in player.objectives:
        kept = without(player.objectives, card)
    else:
        if not objective.met(game, player):
            raise BrokenRule(_unmet(card))
        kept = without(player.objectives, UNKNOWN)
        cards = attrs.evolve(cards, objective_deck=without(cards.objective_deck, card))
    if game.tell:
        game.tell(told.ObjectiveRevealed(player.faction, card))
        for spare in () if player._traits.keeps_objectives else kept:
            game.tell(told.ObjectiveShelved(player.faction, spare or None))
    if not player._traits.keeps_objectives:
        shelved = sorted([*cards.shelved, *[(seat, other) for other in kept]])
        cards, kept = attrs.evolve(cards, shelved=tuple(shelved)), ()
    player.objectives = kept
    game.cards = attrs.evolve(cards, completed=including(cards.completed, (seat, card)))
    later = [task(job, seat) for job in player._traits.after_objective]
    skips = objective.at_end and game.phase is Phase.BOTTOM
    resume = RESUME[Phase.END if skips else game.phase]
    game.agenda = (task(Job.STARS, seat, star=_STAR), *later, resume)
    fire(game, "skip_bottom" if skips else "interrupt")


def _unmet(card: int) -> Reason:
    return Reason("objective.unmet", card=card, condition=Reason(f"objective-{card}"))


def why_not_reveal(state: State, player: Player, card: int) -> Reason | None:
    could_hold = UNKNOWN in player.objectives and card in state.cards.objective_deck
    if card == UNKNOWN or (card not in player.objectives and not could_hold):
        return Reason("objective.held", faction=player.faction, card=card)
    if not _has_a_place(state, player):
        return Reason("star.goal/no-place", faction=player.faction, star=_STAR)
    objective = state.rules.objectives[card]
    if objective.at_end and state.phase is Phase.SECTION:
        return Reason("objective.timing/end", card=card)
    return None if objective.met(state, player) else _unmet(card)


RULES = (Action(Verb.OBJECTIVE, BETWEEN_ACTIONS, reveal, why_not_reveal, "objective.timing"),)
