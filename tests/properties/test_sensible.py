"""`sensible_moves` drops nothing that is worth having."""

from collections import Counter

import pytest

import scythe_rules as sr
from tests.naive.bridge import world_of

from .samples import by_phase


def routes(state, listed, limit=400):
    """How many ways lead to each state beyond this phase, or None if there are too many."""
    found, stack = Counter(), [state]
    for _ in range(limit):
        now = stack.pop()
        for move in listed(now):
            after = sr.apply(now, move)
            if after.phase == state.phase and move.verb != "step":
                stack.append(after)
            else:
                found[after] += 1
        if not stack:
            return found
    return None


def test_every_load_is_reached_in_exactly_one_way(effort):
    compared = Counter()
    for state in by_phase("explicit", effort)["step"]:
        at = state.movement.mover.at
        kind = "lake" if all(m.verb == "load" for m in sr.legal_moves(state)) else "land"
        if not state.movement.cargo and at in state.resources and compared[kind] < 30 * effort:
            legal = routes(state, sr.legal_moves, 40)
            if legal:
                assert routes(state, sr.sensible_moves) == Counter(set(legal)), world_of(state)
                compared[kind] += 1
    assert compared["lake"]
    assert compared["land"]


def test_no_production_beats_every_sensible_one(effort):
    compared = 0
    for state in by_phase("explicit", effort)["produce"][: 200 * effort]:
        legal = None if state.agenda[0].done else routes(state, sr.legal_moves, 150)
        if legal:
            sensible = [world_of(end) for end in routes(state, sr.sensible_moves)]
            for world in set(map(world_of, legal)) - {world_of(state)}:
                rivals = [other for other in sensible if other.me.units == world.me.units]
                assert any(Counter(other.goods) >= Counter(world.goods) for other in rivals), world
            compared += 1
    assert compared > 30


def places_a_sixth_star(state, move):
    """By the end of the turn, if nothing more is done than must be."""
    after = sr.apply(state, move)
    while after.turn == state.turn and not after.is_over:
        moves = sr.legal_moves(after)
        after = sr.apply(after, next((x for x in moves if x.verb in ("end", "pass")), moves[0]))
    return len(after.players[state.actor].stars) == 6


@pytest.mark.parametrize("phase", ["gain", "choice", "resources"])
def test_a_gain_is_taken_in_full(phase, effort):
    for state in by_phase("explicit", effort)[phase][: 200 * effort]:
        legal = sr.legal_moves(state)

        def beaten(move, legal=legal):
            rivals = [other for other in legal if other.verb == move.verb]
            if move.verb == "take":
                return any(o.args[1] == move.args[1] and o.args > move.args for o in rivals)
            if move.verb == "collect":
                return any(len(other.args) > len(move.args) for other in rivals)
            return move.verb == "pass" and len(legal) > 1

        sensible, full = [*sr.sensible_moves(state)], [x for x in legal if not beaten(x)]
        if sensible != full:
            assert sensible == [*legal]
            assert any(places_a_sixth_star(state, move) for move in full), world_of(state)
