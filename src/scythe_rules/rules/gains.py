"""Taking what an action gives, or less (turn.benefit, trade.place)."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import combinations_with_replacement

from ..components.board import TERRITORIES, SpaceSet, mask_of, spaces_in
from ..components.cards import Deal
from ..components.mats import MOST_WORKERS
from ..components.memo import memo
from ..components.names import Asset, Resource, Space
from ..model.draft import Draft, answer, edit, task
from ..model.moves import MOVES, Move, Verb, moves_of
from ..model.state import Job, State, Task
from . import tracks
from .pieces import add_resources, including, set_workers

ANY_RESOURCE = tuple(Resource)
_PLACE_AT = {move.args[0]: move for move in MOVES[Verb.PLACE].values()}
_TAKE = {asset: moves_of(Verb.TAKE, range(1, 6), [asset]) for asset in Asset}

#: The gains that cards.json can name, besides the assets and the resources.
_JOBS = {
    "any_resources": Job.RESOURCES,
    "workers": Job.WORKER,
    "worker_with_mech": Job.WORKER,
    "produce": Job.PRODUCE,
    "upgrade": Job.UPGRADE,
    "deploy": Job.DEPLOY,
    "build": Job.BUILD,
    "enlist": Job.ENLIST,
    "look_at_one_opponents_cards": Job.LOOK,
    "airlift": Job.AIRLIFT,
}


@lru_cache(maxsize=1024)
def tasks_for(deal: Deal, seat: int, space: Space | None = None) -> tuple[Task, ...]:
    """The gains of a card. They arrive on `space`, or else where the player chooses."""
    tasks = []
    for name, amount in deal.gain:
        if name in _JOBS:
            kinds = ANY_RESOURCE if _JOBS[name] is Job.RESOURCES else ()
            tasks.append(Task(_JOBS[name], seat, amount, space=space, kinds=kinds))
        elif name in ANY_RESOURCE:
            tasks.append(Task(Job.RESOURCES, seat, amount, space=space, kinds=(Resource(name),)))
        else:
            tasks.append(Task(Job.GAIN, seat, amount, Asset(name)))
    return (Task(Job.CHOICE, seat, choices=tuple(tasks)),) if deal.one_of else tuple(tasks)


def asset_options(state: State, job: Task) -> tuple[Move, ...]:
    assert job.asset
    most = tracks.attainable(state, state.players[job.seat], job.asset, job.amount)
    return _TAKE[job.asset][:most]


def take(game: Draft, amount: int, asset: Asset) -> None:
    seat = game.agenda[0].seat
    if asset is tracks.CARDS:
        answer(game, task(Job.DRAW, seat, amount))
    else:
        tracks.gain(game, seat, asset, amount)
        answer(game)


@cache
def _selections(kinds: tuple[Resource, ...], most: int) -> tuple[Move, ...]:
    return tuple(
        MOVES[Verb.COLLECT][selection]
        for size in range(1, most + 1)
        for selection in combinations_with_replacement(kinds, size)
    )


def resource_options(state: State, job: Task) -> tuple[Move, ...]:
    if job.space or state.players[job.seat]._workers & TERRITORIES:
        return _selections(job.kinds, job.amount)
    return ()


def collect(game: Draft, *kinds: Resource) -> None:
    job = game.agenda[0]
    if job.space:
        add_resources(game, job.space, kinds)
        answer(game)
    else:
        answer(game, task(Job.PLACE, job.seat, kinds=kinds))


@memo
def _places(mask: SpaceSet) -> tuple[Move, ...]:
    return tuple([_PLACE_AT[space] for space in spaces_in(mask & TERRITORIES)])


def place_options(state: State, job: Task) -> tuple[Move, ...]:
    return _places(state.players[job.seat]._workers)


def worker_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    if len(player.workers) == MOST_WORKERS:
        return ()
    return _places(job.space.bit if job.space else mask_of(player.mechs))


def add_workers(game: Draft, seat: int, space: Space, count: int) -> None:
    player = edit(game, seat)
    set_workers(player, including(player.workers, *[space] * count))


def place(game: Draft, space: Space) -> None:
    job = game.agenda[0]
    if job.job is Job.WORKER:
        add_workers(game, job.seat, space, 1)
    else:
        add_resources(game, space, job.kinds)
    answer(game)
