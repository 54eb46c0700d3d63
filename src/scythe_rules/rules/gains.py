"""Taking what an action gives, or less (turn.benefit, trade.place)."""

from ..components.cards import Deal
from ..components.mats import MOST_WORKERS
from ..components.memo import memo
from ..components.names import Asset, Bottom, Resource, Section, Space
from ..components.spaces import SpaceSet, mask_of, spaces_in
from ..errors import Reason
from ..model.agenda import Job, Task
from ..model.declarations import Action, gain, question
from ..model.draft import Draft, answer, task
from ..model.machine import Phase
from ..model.moves import MOVES, Move, Verb, bags, joined, moves_of
from ..model.state import Player, State
from . import tracks
from .bounds import KINDS, ONE_THING, any_seat, earning, here_or_chosen
from .pieces import add_resources, add_workers

ANY_RESOURCE = tuple(Resource)

#: The gains that cards.json can name, besides the assets and the resources.
_JOBS = {
    **{name: Job(name) for name in ("produce", "airlift", *Bottom)},
    "any_resources": Job.RESOURCES,
    "workers": Job.WORKER,
    "worker_with_mech": Job.WORKER,
    "look_at_one_opponents_cards": Job.LOOK,
}


@memo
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


def one_of(state: State, job: Task) -> tuple[Move, ...]:
    moves: tuple[Move, ...] = ()
    for choice in job.choices:
        offer = state.rules.jobs[choice.job.number].offer
        assert offer
        moves = joined(moves, offer(state, choice)) if moves else offer(state, choice)
    return moves


def on_offer(state: State, job: Job, asset: Asset | None = None) -> Task | None:
    """The gain of this kind that is on offer now, alone or as one of a choice."""
    offers = state.agenda[0].choices or state.agenda[:1] if state.agenda else ()
    return next((each for each in offers if each.job is job and each.asset is asset), None)


@memo
def _takes(asset: Asset, most: int) -> tuple[Move, ...]:
    return moves_of(Verb.TAKE, range(1, 6), [asset])[:most]


def asset_options(state: State, job: Task) -> tuple[Move, ...]:
    asset = job.asset
    assert asset
    most = tracks.attainable(state, state.players[job.seat], asset, job.amount)
    return _takes(asset, most)


def take(game: Draft, amount: int, asset: Asset) -> None:
    seat = game.agenda[0].seat
    if asset is tracks.CARDS:
        answer(game, (task(Job.DRAW, seat, amount),))
    else:
        tracks.gain(game, seat, asset, amount)
        answer(game)


def why_not_take(state: State, player: Player, amount: int, asset: Asset) -> Reason | None:
    offer = on_offer(state, Job.GAIN, asset)
    if offer is None:
        return Reason("turn.benefit/none")
    if amount > offer.amount:
        return Reason("turn.benefit", count=offer.amount, what=asset)
    if amount > tracks.attainable(state, player, asset, amount):
        return Reason("turn.draw") if asset is Asset.CARDS else Reason("turn.tracks", what=asset)
    return None


@memo
def _selections(kinds: tuple[Resource, ...], most: int) -> tuple[Move, ...]:
    return tuple(MOVES[Verb.COLLECT][selection] for selection in bags(kinds, range(1, most + 1)))


def _manned(state: State, seat: int) -> SpaceSet:
    return state.players[seat]._workers & state.rules.board._territories


def resource_options(state: State, job: Task) -> tuple[Move, ...]:
    return _selections(job.kinds, job.amount) if job.space or _manned(state, job.seat) else ()


def collect(game: Draft, *kinds: Resource) -> None:
    job = game.agenda[0]
    if job.space:
        add_resources(game, job.seat, job.space, kinds)
        answer(game)
    else:
        answer(game, (task(Job.PLACE, job.seat, kinds=kinds),))


def why_not_collect(state: State, player: Player, *kinds: Resource) -> Reason | None:
    offer = on_offer(state, Job.RESOURCES)
    if offer is None:
        return Reason("turn.benefit/none")
    if len(kinds) > offer.amount or not set(kinds) <= set(offer.kinds):
        key = "trade.gain" if player.section is Section.TRADE else "turn.benefit/resources"
        return Reason(key, count=offer.amount, kinds=offer.kinds)
    if not offer.space and not _manned(state, offer.seat):
        return Reason("trade.place/none", faction=player.faction)
    return None


@memo
def places(mask: SpaceSet) -> tuple[Move, ...]:
    return moves_of(Verb.PLACE, spaces_in(mask))


def place_options(state: State, job: Task) -> tuple[Move, ...]:
    return places(_manned(state, job.seat))


def worker_options(state: State, job: Task) -> tuple[Move, ...]:
    player = state.players[job.seat]
    if len(player.workers) == MOST_WORKERS:
        return ()
    sites = job.space.bit if job.space else mask_of(player.mechs)
    return places(sites & state.rules.board._territories)


def place(game: Draft, space: Space) -> None:
    job = game.agenda[0]
    if job.job is Job.WORKER:
        add_workers(game, job.seat, space, 1)
    else:
        add_resources(game, job.seat, space, job.kinds)
    answer(game)


def why_not_place(state: State, player: Player, space: Space) -> Reason | None:
    job, facts = state.agenda[0], {"faction": player.faction, "space": space}
    if job.job is Job.PLACE:
        return None if _manned(state, job.seat) & space.bit else Reason("trade.place", **facts)
    if len(player.workers) == MOST_WORKERS:
        return Reason("turn.benefit/workers")
    if job.space:
        return None if space is job.space else Reason("encounter.benefit", space=job.space)
    beside_a_mech = space.bit & mask_of(player.mechs) & state.board._territories
    return None if beside_a_mech else Reason("factory.action/mech", **facts)


_GAINING = (Phase.GAIN, Phase.CHOICE, Phase.RESOURCES)
RULES = (
    gain(Job.CHOICE, Phase.CHOICE, one_of).within(earning),
    gain(Job.GAIN, Phase.GAIN, asset_options).within(
        earning, seat=any_seat, amount=range(1, 6), asset=[*Asset]
    ),
    gain(Job.RESOURCES, Phase.RESOURCES, resource_options).within(
        amount=range(1, 6), kinds=KINDS, space=here_or_chosen
    ),
    gain(Job.WORKER, Phase.PLACE, worker_options).within(earning, **ONE_THING),
    question(Job.PLACE, Phase.PLACE, place_options).within(kinds=MOVES[Verb.COLLECT]),
    Action(Verb.TAKE, _GAINING, take, why_not_take, "turn.benefit/none"),
    Action(Verb.COLLECT, _GAINING, collect, why_not_collect, "turn.benefit/none"),
    Action(Verb.PLACE, (Phase.PLACE,), place, why_not_place),
)
