"""Traps on the board: springing them, and arming them again (togawa.trap, togawa.shinobi)."""

from operator import attrgetter
from random import Random

import attrs

from ...components.names import Ability, Asset, Space
from ...components.spaces import SpaceSet, mask_of
from ...errors import Reason
from ...model.agenda import Job, Task
from ...model.declarations import Action, lot, question
from ...model.draft import Draft, answer, edit, task
from ...model.events import Event
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, move_of
from ...model.state import Player, State, Trap
from ...model.traits import Holdings, Snare, Traits
from ...rules import tracks
from ...rules.bounds import any_seat
from ...rules.control import built_on

PENALTIES = {Asset.POPULARITY: 2, Asset.POWER: 3, Asset.COINS: 4, Asset.CARDS: 2}


@attrs.frozen
class TrapSprung(Event):
    """A unit of `faction` has disarmed a Trap. Only a stored event may lack the penalty."""

    space: Space
    penalty: Asset | None


@attrs.frozen
class TrapArmed(Event):
    """A Trap that was sprung is armed again."""

    space: Space


def laid(state: State, player: Player) -> SpaceSet:
    return mask_of([trap.space for trap in player.traps]) if player.traps else 0


def _armed(state: State, player: Player) -> SpaceSet:
    return player._armed


def unseen_penalties(player: Player) -> tuple[Asset, ...]:
    known = [trap.penalty for trap in player.traps]
    return tuple([asset for asset in Asset if asset not in known])


def set_trap(game: Draft, seat: int, trap: Trap) -> None:
    player = edit(game, seat)
    others = [other for other in player.traps if other.space is not trap.space]
    player.traps = tuple(sorted([*others, trap], key=attrgetter("space")))
    player._armed = mask_of([each.space for each in player.traps if each.armed])


def _trap_at(state: State, space: Space | None) -> tuple[int, Trap]:
    return next(
        (seat, trap)
        for seat, player in enumerate(state.players)
        for trap in player.traps
        if trap.space is space
    )


def _spring(game: Draft, victim: int, space: Space, named: Asset | None = None) -> tuple[Task, ...]:
    owner, trap = _trap_at(game, space)
    penalty = trap.penalty or named
    set_trap(game, owner, Trap(space, penalty, armed=False, shown=True))
    if penalty is None:
        return (task(Job.SPRING, owner, space=space),)
    game.report(TrapSprung(game.players[victim].faction, space, penalty))
    if penalty is Asset.CARDS:
        return (task(Job.DISCARD, victim, PENALTIES[penalty]),)
    tracks.lose(game, victim, penalty, PENALTIES[penalty])
    return ()


def penalty_pool(state: State, job: Task) -> tuple[Asset, ...]:
    return unseen_penalties(state.players[job.seat])


def name_penalty(game: Draft, penalty: Asset) -> None:
    space = game.agenda[0].space
    assert space
    answer(game, _spring(game, game.active, space, penalty))


def why_not_sprung(state: State, player: Player, penalty: Asset) -> Reason | None:
    possible = penalty in penalty_pool(state, state.agenda[0])
    return None if possible else Reason("togawa.trap", what=penalty)


def can_be_armed(state: State, space: Space) -> bool:
    """Whether the player on turn has Shinobi and a Trap there, armed or not."""
    player = state.players[state.active]
    return Ability.SHINOBI in player.abilities and laid(state, player) & space.bit != 0


def arm_options(state: State, job: Task) -> tuple[Move, ...]:
    assert job.space
    return () if state.players[job.seat]._armed & job.space.bit else (move_of(Verb.ARM), PASS)


def rearm(game: Draft, space: Space | None) -> None:
    seat, trap = _trap_at(game, space)
    set_trap(game, seat, attrs.evolve(trap, armed=True))
    game.report(TrapArmed(game.players[seat].faction, trap.space))


def arm(game: Draft) -> None:
    rearm(game, game.agenda[0].space)
    answer(game)


def _control(state: State, player: Player, has: Holdings) -> None:
    has.held |= player._armed & ~(built_on(state) & ~player._built)


def guess(game: Draft, viewer: int, rng: Random) -> None:
    # The Trap that has just sprung gets its penalty from the chance move that is due.
    due = game.agenda[0].space if game.phase is Phase.SPRING else None
    for seat, player in enumerate(game.players):
        pool = list(unseen_penalties(player))
        for trap in player.traps:
            if not trap.penalty and trap.space is not due:
                penalty = pool.pop(int(rng.random() * len(pool)))
                set_trap(game, seat, attrs.evolve(trap, penalty=penalty))


def _just_sprung(state: State, job: Task) -> list[Space]:
    return [x.space for x in state.players[job.seat].traps if not (x.penalty or x.armed)]


def _manned(state: State, job: Task) -> list[Space]:
    player = state.players[job.seat]
    return [trap.space for trap in player.traps if trap.space.bit & player._fighters]


#: What Traps do once they lie, whoever decides where.
TRAPS = Traits(marks=(laid,), snares=(Snare(_armed, _spring, True),), scores=(_control,))
RULES = (
    lot(Job.SPRING, Phase.SPRING, Verb.SPRUNG, penalty_pool).within(
        seat=any_seat, space=_just_sprung
    ),
    question(Job.ARM, Phase.TOKEN, arm_options).within(space=_manned),
    Action(Verb.SPRUNG, (Phase.SPRING,), name_penalty, why_not_sprung, "togawa.trap/none"),
    Action(Verb.ARM, (Phase.TOKEN,), arm, elsewhere="togawa.shinobi"),
)
