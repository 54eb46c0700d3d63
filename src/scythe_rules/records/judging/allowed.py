"""Moves in a player's words, and what was allowed where a record went wrong."""

from __future__ import annotations

from ...components.spaces import spaces_in
from ...engine.play import legal_moves
from ...engine.sensible import sensible_moves
from ...languages import language
from ...model.moves import Move, Verb, details_of
from ...rules.moving.links import destinations
from .readings import Fault

_MOST_LISTED = 12


def describe(move: Move, lang: str = "en") -> str:
    """A move in a player's words, for a menu or a message."""
    details = details_of(move).items()
    shown = [value or "?" if name in ("card", "penalty") else value for name, value in details]
    return language(lang).say(f"do-{move.verb}", **dict(zip("abc", shown, strict=False)))


def allowed_instead(fault: Fault, lang: str) -> tuple[str, ...]:
    state, refused = fault.at, fault.move
    if state is None or fault.is_unreadable:
        return ()
    now = state.movement.mover if state.movement else None
    if refused and refused.verb is Verb.STEP and now:
        reach = spaces_in(destinations(state, state.players[state.active], now.unit, now.at))
        if fault.reason.rule != "move.lake-cargo":
            return (language(lang).say("do-step", a=reach),)
    # With unknown cards the list of objectives would be of those that could be held: no help.
    legal = [move for move in legal_moves(state) if move.verb is not Verb.OBJECTIVE]
    sensible = [move for move in sensible_moves(state) if move in legal] or legal
    alike = [move for move in legal if refused and move.verb is refused.verb]
    between_actions = state.actor is not None and not (state.agenda or state.movement)
    moves = sensible if between_actions or not alike else alike
    words = [describe(move, lang) for move in moves[:_MOST_LISTED]]
    return (*words, "...") if len(moves) > _MOST_LISTED else tuple(words)
