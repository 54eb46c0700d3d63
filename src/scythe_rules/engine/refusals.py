"""Asking the rules why a move is not on offer. Nothing here decides what is legal."""

from ..errors import Reason
from ..model.machine import Phase
from ..model.moves import Move
from ..model.state import Player, State, by_chance


def still_due(state: State) -> Reason | None:
    """The duty that must be met before anything else, if there is one."""
    rule = state.rules.phase_rules.get(state.phase) or state.rules.jobs[state.agenda[0].job.number]
    if rule.duty:
        return rule.duty(state)
    return Reason("turn.sequence/chance") if by_chance(state) else None


def _out_of_place(state: State, player: Player, move: Move) -> Reason:
    """Each of these is true whatever the cause, so a cause that no rule names is not guessed."""
    if all(other.verb is not move.verb for other in state._moves):
        for action in state.rules.actions.values():
            if action.verb is move.verb and action.elsewhere:
                return Reason(action.elsewhere)
        if state.phase is Phase.SECTION and (state.phase, move.verb) not in state.rules.actions:
            return Reason("turn.section/first", faction=player.faction)
    return Reason("turn.sequence/not-now", move=str(move), phase=Reason(f"phase-{state.phase}"))


def doubted(state: State, player: Player, reason: Reason) -> Reason:
    """The reason, saying so if it may rest on a Doubtful rule. `player` is whom it is about."""
    facts = dict(reason.facts)
    claim = str(facts.get("claim")).split()[0] if reason.rule == "record.check" else None
    near = (x for x in player._traits.doubts if reason.key in x.keys or claim in x.claims)
    rules = tuple(dict.fromkeys(x.rule for x in near if x.applies(state, player, facts)))
    return Reason(reason.key, **facts | {"doubt": rules}) if rules else reason


def why_not(state: State, move: Move) -> Reason:
    player = state.players[state.active if state.actor is None else state.actor]
    action = state.rules.actions.get((state.phase, move.verb))
    reason = action.refuse(state, player, *move.args) if action and action.refuse else None
    return doubted(state, player, reason or still_due(state) or _out_of_place(state, player, move))
