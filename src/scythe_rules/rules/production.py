"""Produce (produce.cost, produce.count, produce.territory, produce.amount)."""

from ..components.board import YIELDS
from ..components.cards import Amounts
from ..components.mats import MOST_WORKERS
from ..components.memo import memo
from ..components.names import Section, Space
from ..components.spaces import SpaceSet, spaces_in
from ..errors import Reason
from ..model.agenda import Job, Task
from ..model.declarations import Action, gain
from ..model.draft import Draft, answer, task
from ..model.machine import Phase
from ..model.moves import Move, Verb, moves_of
from ..model.state import Player, State
from .bounds import earning
from .control import opponents
from .gains import on_offer
from .moving import snares
from .pieces import add_resources, add_workers

#: The cost, by the number of workers in play.
COST: tuple[Amounts, ...] = tuple(
    (("power", 1), ("popularity", 1), ("coins", 1))[: (n >= 4) + (n >= 6) + (n >= 8)]
    for n in range(MOST_WORKERS + 1)
)
_FACTORY_CARD = Section.FACTORY


def working_mill(player: Player) -> SpaceSet:
    """The Mill's territory as a set. On a Factory card the Mill does nothing."""
    return player.mill.bit if player.mill and player.section is not _FACTORY_CARD else 0


def producers(state: State, player: Player) -> SpaceSet:
    mill = working_mill(player)
    if mill:
        mill &= ~opponents(state, player)
    return (player._workers | mill) & state.rules.board._fertile


def output(state: State, player: Player, space: Space) -> int:
    amount: int = player.workers.count(space)
    if space.bit & working_mill(player):
        amount += 1
    if space.bit & state.rules.board._villages:
        return min(amount, MOST_WORKERS - len(player.workers))
    return amount


@memo
def _amounts(space: Space) -> tuple[Move, ...]:
    return moves_of(Verb.PRODUCE, range(1, MOST_WORKERS + 2), [space])


def options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    territories: SpaceSet = ~job.done if job.amount else working_mill(player) & ~job.done
    if not territories:
        return ()
    moves: tuple[Move, ...] = ()
    for space in spaces_in(territories & producers(state, player)):
        moves += _amounts(space)[: output(state, player, space)]
    return moves


def produce(game: Draft, amount: int, space: Space) -> None:
    job, board = game.agenda[0], game.rules.board
    sprung: tuple[Task, ...] = ()
    if space.bit & board._villages:
        add_workers(game, job.seat, space, amount)
        # A Mill can put a worker on an opponent's token.
        sprung = snares.spring(game, job.seat, space)
    else:
        add_resources(game, job.seat, space, (YIELDS[board._terrains[space.number]],), amount)
    left = job.amount if space.bit & working_mill(game.players[job.seat]) else job.amount - 1
    rest = task(Job.PRODUCE, job.seat, left, done=job.done | space.bit)
    answer(game, (*sprung, rest) if options(game, rest) else sprung)


def why_not_produce(state: State, player: Player, amount: int, space: Space) -> Reason | None:
    if not space.bit & state.board._fertile:
        return Reason("produce.territory/barren", space=space)
    if not space.bit & producers(state, player):
        return Reason("produce.territory", faction=player.faction, space=space)
    job = on_offer(state, Job.PRODUCE)
    if job and job.done & space.bit:
        return Reason("produce.count/twice", space=space)
    if job and not job.amount and not space.bit & working_mill(player):
        return Reason("produce.count")
    most = output(state, player, space)
    return Reason("produce.amount", space=space, count=most) if amount > most else None


RULES = (
    gain(Job.PRODUCE, Phase.PRODUCE, options).within(
        earning, amount=range(4), done=lambda state, _: (state.board._fertile, 4)
    ),
    Action(Verb.PRODUCE, (Phase.PRODUCE,), produce, why_not_produce),
)
