"""Produce (produce.cost, produce.count, produce.territory, produce.amount)."""

from __future__ import annotations

from functools import lru_cache

from ..components.board import FERTILE, TERRAIN, VILLAGES, YIELDS, SpaceSet, spaces_in
from ..components.cards import Amounts
from ..components.mats import MOST_WORKERS
from ..components.names import Section, Space
from ..model.draft import Draft, answer
from ..model.moves import Move, Verb, moves_of
from ..model.state import Job, Player, State, Task
from ..modules.invaders import tokens
from .control import armed_against, opponents
from .gains import add_workers
from .pieces import add_resources

#: The cost, by the number of workers in play.
COST: tuple[Amounts, ...] = tuple(
    tuple(
        (name, 1) for name, start in (("power", 4), ("popularity", 6), ("coins", 8)) if n >= start
    )
    for n in range(MOST_WORKERS + 1)
)
_PRODUCE = {s: moves_of(Verb.PRODUCE, range(1, MOST_WORKERS + 2), [s]) for s in spaces_in(FERTILE)}
_FACTORY_CARD = Section.FACTORY


def working_mill(player: Player) -> SpaceSet:
    """The Mill's territory as a set. On a Factory card the Mill does nothing."""
    return player.mill.bit if player.mill and player.section is not _FACTORY_CARD else 0


def producers(state: State, player: Player) -> SpaceSet:
    mill = working_mill(player)
    if mill:
        mill &= ~opponents(state, player)
    return (player._workers | mill) & FERTILE


def output(player: Player, space: Space) -> int:
    amount = player.workers.count(space)
    if space is player.mill and working_mill(player):
        amount += 1
    return min(amount, MOST_WORKERS - len(player.workers)) if space.bit & VILLAGES else amount


def options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    territories = ~job.done if job.amount else working_mill(player) & ~job.done
    if not territories:
        return ()
    moves: tuple[Move, ...] = ()
    for space in spaces_in(territories & producers(state, player)):
        moves += _PRODUCE[space][: output(player, space)]
    return moves


@lru_cache(maxsize=1024)
def _rest(seat: int, territories: int, done: int) -> Task:
    return Task(Job.PRODUCE, seat, territories, done=done)


def produce(game: Draft, amount: int, space: Space) -> None:
    job = game.agenda[0]
    sprung: tuple[Task, ...] = ()
    if space.bit & VILLAGES:
        add_workers(game, job.seat, space, amount)
        # togawa.trap: a Mill can put a worker on a Trap.
        if space.bit & armed_against(game, game.players[job.seat]):
            sprung = tokens.spring(game, space)
    else:
        add_resources(game, space, (YIELDS[TERRAIN[space]],), amount)
    left = job.amount if space.bit & working_mill(game.players[job.seat]) else job.amount - 1
    rest = _rest(job.seat, left, job.done | space.bit)
    if options(game, rest):
        answer(game, *sprung, rest)
    else:
        answer(game, *sprung)
