"""Checking a state that comes from outside, beyond what its types can say."""

from __future__ import annotations

from random import Random
from typing import Any

import attrs

from ...components.cards import UNKNOWN
from ...components.names import Chance
from ...engine.invariants import check_invariants
from ...engine.play import apply, legal_moves
from ...engine.playout import playout
from ...engine.seating import check_pairs, in_turn_order
from ...errors import Reason, ScytheError
from ...model.machine import Phase
from ...model.state import State
from ...rules.cards.piles import all_piles
from ..faults import UnreadableRecord, unreadable

_BETWEEN_ACTIONS = (Phase.SECTION, Phase.BOTTOM, Phase.END, Phase.OVER)


def _wrong(field: str, problem: str) -> UnreadableRecord:
    return unreadable("json-field", path=f"$.data{field}", problem=Reason(f"json-{problem}"))


def _in_order(value: Any, *fields: str) -> Any:
    """A program that edits a state should not have to know that collections are kept sorted."""
    return attrs.evolve(value, **{name: tuple(sorted(getattr(value, name))) for name in fields})


def _sorted_state(state: State) -> State:
    players = tuple(
        attrs.evolve(
            _in_order(
                player,
                *("hand", "objectives", "workers", "mechs", "abilities", "upgrades"),
                *("discounts", "recruits", "bonuses", "stars", "flags"),
            ),
            traps=tuple(sorted(player.traps, key=lambda trap: trap.space)),
        )
        for player in state.players
    )
    decks = ("encounter_deck", "objective_deck", "factory_deck", "factory_offer")
    cards, table = _in_order(state.cards, *decks), _in_order(state.table, "options")
    result: State = _in_order(state, "deck", "discards")
    return attrs.evolve(result, players=players, cards=cards, table=table)


def _check_frame(state: State) -> None:
    pairs = tuple((player.faction, player.mat) for player in state.players)
    check_pairs(state.rules, pairs, state.options)
    if in_turn_order(state.rules, pairs) != pairs:
        raise _wrong(".players", "order")
    seats = range(len(pairs))
    if state.active not in seats:
        raise _wrong(".active", "seat")
    staged = state.phase in state.rules.stages
    asked = state.rules.jobs[state.agenda[0].job.number] if state.agenda else None
    in_automas_turn = state.combat and state.players[state.active % len(pairs)]._traits.plays_turn
    if (
        (asked.phase is not state.phase and not (staged and in_automas_turn))
        if asked
        else not staged
    ):
        raise _wrong(".agenda", "turn")
    for index, task in enumerate(state.agenda):
        if task.seat not in seats:
            raise _wrong(f".agenda[{index}].seat", "seat")
    if state.phase in _BETWEEN_ACTIONS and (state.movement or state.combat):
        raise _wrong(".phase", "turn")
    deciders = [state.active if staged else state.agenda[0].seat]
    deciders += [state.combat.defender] if state.combat and staged else []
    nobody = state.is_over or bool(asked and asked.pool and not staged)
    if state.actor not in ([None] if nobody else deciders) or not set(deciders) <= set(seats):
        raise _wrong(".actor", "seat")
    if (state.table.seed is None) == (state.table.chance is Chance.SEEDED):
        raise _wrong(".table.seed", "seed")
    hidden = (*all_piles(state), state.factory_offer, *(each.objectives for each in state.players))
    blank = any(trap.penalty is None for player in state.players for trap in player.traps)
    if state.table.chance is not Chance.UNKNOWN and (blank or any(UNKNOWN in x for x in hidden)):
        raise _wrong(".table.chance", "unknown")


def sound_state(loaded: State) -> State:
    state = _sorted_state(loaded)
    _check_frame(state)
    try:
        check_invariants(state)
        # The turn in progress has too many parts to list their rules. It must play to its end.
        for move in legal_moves(state):
            check_invariants(playout(apply(state, move), Random(0), max_turns=1), state)
    except ScytheError:
        raise
    except (AssertionError, AttributeError, LookupError, StopIteration, TypeError, ValueError):
        raise _wrong("", "turn") from None
    return state
