"""A replay with only what a spectator may know, for as long as its game runs."""

import attrs

from .. import Chance, State, observe, queries, records
from .scenes import rule_text


def _has_secrets(state: State) -> bool:
    seen = observe(state, None).state
    parts = ((x.players, x.factory_offer, queries.decision(x)) for x in (state, seen))
    return queries.draws(state) is not Chance.UNKNOWN or next(parts) != next(parts)


def for_spectators(replay: records.Replay, lang: str) -> records.Replay:
    verdict = replay.verdict
    if verdict.finished or verdict.state is None:
        return replay
    # Where a record names secrets, its comments may well be about them.
    secretive = _has_secrets(verdict.at or verdict.state)
    game = records.record_for(replay.game, None, remarks=not secretive)
    seen = records.replay(game, lang)
    if not verdict.is_refused:
        return seen
    # The rest of the line at fault may name a card, and so may the reason for the refusal.
    start, end = verdict.span or (0, 0)
    source = verdict.source[:end] if verdict.rule and end else verdict.source
    fault = attrs.evolve(verdict, source=source, unchecked=seen.verdict.unchecked)
    if secretive:
        at_fault = [line for line in replay.game.lines if line.number == verdict.line]
        again = records.replay(records.Game((*game.lines, *at_fault)), lang).verdict
        if not again.is_refused or again.rule != verdict.rule:
            why = rule_text(verdict.rule, lang)
            again = attrs.evolve(fault, message=why, allowed=(), move=None, at=None)
        fault = attrs.evolve(again, source=verdict.source[start:end], span=None)
    return attrs.evolve(seen, verdict=attrs.evolve(fault, state=seen.verdict.state))
