"""Coins that change hands between two actions, or before the first dial (turn.bribe)."""

from ..components.names import Asset, Faction, Option
from ..errors import Reason
from ..model.agenda import Job, Task
from ..model.declarations import Action, question
from ..model.draft import Draft, answer, fire, task
from ..model.machine import Phase
from ..model.moves import PASS, Move, Verb, moves_of
from ..model.state import Player, State, seat_of
from . import tracks
from .bounds import other_seats

_BRIBES = Option.BRIBES
#: The phases that can be interrupted, and the task that leads back to each.
RESUME = {
    Phase.SECTION: task(Job.TO_SECTION),
    Phase.BOTTOM: task(Job.TO_BOTTOM),
    Phase.END: task(Job.TO_END),
    Phase.BATTLE: task(Job.TO_AFTERMATH),
    Phase.DIAL: task(Job.TO_DIAL),
}


def _payments(state: State, giver: Player) -> tuple[Move, ...]:
    takers = [other.faction for other in state.players if other is not giver and giver.coins]
    return moves_of(Verb.BRIBE, takers)


def options(state: State) -> tuple[Move, ...]:
    if _BRIBES not in state.table.options or state.actor != state.active:
        return ()
    player = state.players[state.active]
    payers = [other.faction for other in state.players if other is not player and other.coins]
    return _payments(state, player) + moves_of(Verb.INVITE, payers)


def invite(game: Draft, faction: Faction) -> None:
    """The player on turn cannot spend another's coins, so hands them the decision."""
    game.agenda = (task(Job.BRIBE, seat_of(game, faction)), RESUME[game.phase])
    fire(game, "interrupt")


def invited_options(state: State, job: Task) -> tuple[Move, ...]:
    return (*_payments(state, state.players[job.seat]), PASS)


def bribe(game: Draft, faction: Faction) -> None:
    """One coin changes hands."""
    assert game.actor is not None
    tracks.pay(game, game.actor, Asset.COINS, 1)
    tracks.gain(game, seat_of(game, faction), Asset.COINS, 1)
    if game.phase is Phase.BRIBE:
        answer(game, game.agenda[:1])
    else:
        game.agenda = (RESUME[game.phase],)
        fire(game, "interrupt")


def _why_not(state: State, giver: Faction, taker: Faction) -> Reason | None:
    if Option.BRIBES not in state.options:
        return Reason("turn.bribe")
    if state.phase is Phase.DIAL and state.actor != state.active:
        return Reason("turn.bribe/timing")
    coins = {player.faction: player.coins for player in state.players}
    possible = giver is not taker and taker in coins and coins.get(giver)
    return None if possible else Reason("turn.bribe/coins")


def why_not_bribe(state: State, player: Player, faction: Faction) -> Reason | None:
    return _why_not(state, player.faction, faction)


def why_not_invite(state: State, player: Player, faction: Faction) -> Reason | None:
    return _why_not(state, faction, player.faction)


RULES = (
    question(Job.BRIBE, Phase.BRIBE, invited_options).within(
        seat=lambda state, job: other_seats(state, job) if _BRIBES in state.options else []
    ),
    Action(Verb.BRIBE, (*RESUME, Phase.BRIBE), bribe, why_not_bribe, "turn.bribe/timing"),
    Action(Verb.INVITE, tuple(RESUME), invite, why_not_invite, "turn.bribe/timing"),
)
