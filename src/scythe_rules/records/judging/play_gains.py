"""Turning what a clause pays and takes into decisions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations, permutations
from typing import Any

from ...components.cards import UNKNOWN
from ...components.mats import MOST_WORKERS
from ...components.names import Resource, Space, Terrain
from ...components.spaces import SpaceSet, mask_of, spaces_in
from ...errors import BrokenRule, Reason
from ...model.agenda import Job, Task
from ...model.machine import Phase
from ...model.moves import PASS, Move, Verb, move_of
from ...notation import syntax as s
from ...notation.faults import UnreadableRecord
from ...rules import production
from ..reading.plain_choices import PLAIN
from .attempt import Attempt
from .play_moves import check_values, load

_JOB_OF: dict[type, Job] = {
    s.Goods: Job.RESOURCES,
    s.Taking: Job.GAIN,
    s.Producing: Job.PRODUCE,
    s.NewWorker: Job.WORKER,
    s.Airlifting: Job.AIRLIFT,
}
_GAIN_JOBS = frozenset({*_JOB_OF.values(), *(form.job for form in PLAIN.values()), Job.CHOICE})
_GAIN, _PAYING, _PRODUCING = Job.GAIN, Phase.PAY, Phase.PRODUCE
_EVERYTHING = s.Forgoing(None)


def pay(attempt: Attempt, payment: s.Payment | None) -> None:
    if payment:
        _pay_as_written(attempt, payment)
    last = -1
    while attempt.state.phase is _PAYING:
        # One order of paying is enough to try: territories by name, and then a card.
        ways = [m for m in attempt.offered(Verb.PAY) if _rank(m) > last]
        ways += attempt.offered(Verb.PAY_CARD)[:1]
        if not ways:
            attempt.refuse("turn.cost/unpaid")
        move = attempt.choose(ways)
        if move.verb is Verb.PAY and len(attempt.state.agenda[0].kinds) == 1:
            last = _rank(move)
        attempt.play(move)


def _rank(move: Move) -> int:
    return int(move.args[2].number)


def _pay_as_written(attempt: Attempt, payment: s.Payment) -> None:
    if attempt.state.phase is not _PAYING:
        attempt.refuse("turn.cost/nothing")
    job = attempt.state.agenda[0]
    counts = [share.count for share in payment.shares]
    named = sum(filter(None, counts)) + len(payment.cards)
    if named > (job.amount or 1) or (counts and None not in counts and named < job.amount):
        attempt.refuse("turn.cost/named", price=job.amount or 1, count=named)
    check_values(payment.cards)
    for card in payment.cards:
        only = attempt.offered(Verb.PAY_CARD)[:1] if card == UNKNOWN else []
        attempt.play(only[0] if only else move_of(Verb.PAY_CARD, card))
    for share in _merged(payment.shares):
        _pay_share(attempt, share)
    if counts and attempt.state.phase is _PAYING:
        attempt.refuse("turn.cost/unpaid")


def _merged(shares: Sequence[s.Share]) -> Sequence[s.Share]:
    """A territory pays its share at once, so `1 C6 1 C6` is `2 C6`."""
    if len(shares) == 1:
        return shares
    counts: dict[tuple[Resource | None, s.Place | None], int] = {}
    for share in shares:
        if share.count is not None:
            counts[share.kind, share.place] = counts.get((share.kind, share.place), 0) + share.count
    counted = [s.Share(count, *source) for source, count in counts.items()]
    return [*counted, *[share for share in shares if share.count is None]]


def _pay_share(attempt: Attempt, share: s.Share) -> None:
    left, kinds = share.count, attempt.state.agenda[0].kinds if attempt.state.agenda else ()
    if left and len(kinds) == 1 and type(share.place) is Space and attempt.state.phase is _PAYING:
        attempt.do(Verb.PAY, left, share.kind or kinds[0], share.place)
        return
    while left is None or left > 0:
        if attempt.state.phase is not _PAYING:
            attempt.refuse("turn.cost/too-much", count=0)
        job = attempt.state.agenda[0]
        where = -1 if share.place is None else _members(attempt, share.place)
        ways = [
            move
            for move in attempt.offered(Verb.PAY)
            if move.args[2].bit & where
            and share.kind in (None, move.args[1])
            and (left is None or move.args[0] <= left)
        ]
        if not ways:
            kind = share.kind or (job.kinds or tuple(Resource))[0]
            space = attempt.locate(share.place, 0, attempt.player._units)
            ways = [move_of(Verb.PAY, left or 1, kind, space)]
        move = attempt.choose(ways)
        attempt.play(move)
        left = (left or 0) - move.args[0]


def _members(attempt: Attempt, place: s.Place) -> SpaceSet:
    if isinstance(place, Terrain) and place is not s.HOME_BASE:
        return attempt.state.board.of(place)
    return attempt.locate(place).bit


def answers(choice: s.Choice, offer: Task) -> bool:
    """Whether a written choice is about this gain."""
    if offer.choices:
        return True in [answers(choice, each) for each in offer.choices]
    if type(choice) is s.Plain:
        return PLAIN[choice.verb].job is offer.job
    if type(choice) is s.Forgoing:
        return choice.what in (None, offer.asset, *offer.kinds) or choice.what is offer.job
    if type(choice) is s.Taking:
        return choice.asset is offer.asset
    if type(choice) is s.Goods:
        return offer.job is Job.RESOURCES and not dict(choice.kinds).keys().isdisjoint(offer.kinds)
    return _JOB_OF[type(choice)] is offer.job


def take_gains(attempt: Attempt, choices: Sequence[s.Choice], surplus: Reason) -> None:
    """Settle every gain that is due. A choice that no gain asks for is refused with `surplus`."""
    left = [*choices]
    while agenda := attempt.state.agenda:
        offer = agenda[0]
        if offer.job is _GAIN and (not left or offer.seat != attempt.state.active):
            attempt.take(offer)
        elif offer.job in _GAIN_JOBS:
            _take_gain(attempt, offer, left)
        elif offer.job is Job.DRAW:
            attempt.draw()
        else:
            break
    if left.count(_EVERYTHING) < len(left):
        raise BrokenRule(surplus)
    attempt.settle()


def _take_gain(attempt: Attempt, offer: Task, left: list[s.Choice]) -> None:
    found = [each for each in left if answers(each, offer)]
    if not found:
        _unwritten(attempt, offer)
        return
    taken = [choice for choice in found if type(choice) is not s.Forgoing]
    if len(taken) < len(found):
        left[:] = [
            each for each in left if each not in found or each in taken or each == _EVERYTHING
        ]
    if not taken:
        attempt.play(PASS)
        return
    choice = taken[0]
    left.remove(choice)
    if offer.choices:
        offer = offer.choices[[answers(choice, each) for each in offer.choices].index(True)]
    left += _TAKE[type(choice)](attempt, offer, choice) or ()


def _airlift(attempt: Attempt, offer: Task, choice: s.Airlifting) -> None:
    load(attempt, choice.cargo)
    around = attempt.state.board.around(attempt.player.character.bit)
    sites = mask_of(move.args[0] for move in attempt.offered(Verb.STEP))
    attempt.do(Verb.STEP, attempt.locate(choice.place, sites, around))


def _site(attempt: Attempt, offer: Task, place: s.Place | None, verb: Verb) -> Space:
    if type(place) is Space:
        return place
    legal = mask_of([move.args[-1] for move in attempt.offered(verb)])
    workers = attempt.player._workers
    return attempt.locate(
        place,
        legal,
        offer.space.bit if offer.space else workers & attempt.state.board._territories,
        workers,
    )


def _unwritten(attempt: Attempt, offer: Task) -> None:
    """A gain that the record does not mention is taken in full, if that leaves no choice."""
    moves = [move for move in attempt.state._moves if move is not PASS]
    if offer.job is Job.GAIN:
        attempt.take(offer)
    elif offer.job is Job.PRODUCE:
        _produce(attempt, offer, None)
    elif not moves:
        attempt.play(PASS)
    elif offer.job is Job.RESOURCES and len(offer.kinds) == 1:
        attempt.play(moves[-1])
    elif offer.job is Job.WORKER or (len(moves) == 1 and offer.job is not Job.AIRLIFT):
        attempt.play(attempt.choose(moves))
    else:
        what = Reason(f"phase-{attempt.state.phase}")
        raise UnreadableRecord(Reason("read/open-choice", what=what))


def _collect(attempt: Attempt, offer: Task, goods: s.Goods) -> list[s.Choice]:
    """Take those of the goods that this gain offers, and return the rest."""
    counts = dict(goods.kinds)
    kinds = [kind for kind in offer.kinds for _ in range(min(counts.pop(kind, 0), 99))]
    if offer.space and attempt.locate(goods.place, offer.space.bit) is not offer.space:
        attempt.refuse("encounter.benefit", space=offer.space)
    attempt.play(move_of(Verb.COLLECT, *kinds) if kinds else PASS)
    if kinds and not offer.space:
        attempt.do(Verb.PLACE, _site(attempt, offer, goods.place, Verb.PLACE))
    return [s.Goods(tuple(counts.items()), goods.place)] if counts else []


def _everywhere(attempt: Attempt, offer: Task) -> list[tuple[Space, int | None]]:
    able = mask_of(move.args[1] for move in attempt.offered(Verb.PRODUCE))
    mill = able & production.working_mill(attempt.player)
    others = spaces_in(able & ~mill)
    chosen = attempt.choose(list(combinations(others, min(len(others), offer.amount))))
    able = mask_of(chosen) | mill
    villages = spaces_in(able & attempt.state.board._villages)
    player = attempt.player
    if (
        sum(production.output(attempt.state, player, each) for each in villages)
        + len(player.workers)
        > MOST_WORKERS
    ):
        villages = attempt.choose(list(permutations(villages)))
    return [
        (space, None) for space in (*spaces_in(able & ~attempt.state.board._villages), *villages)
    ]


def _is_in_full(entry: tuple[Space, int | None]) -> bool:
    return entry[1] is None


def _produce(
    attempt: Attempt, offer: Task, written: Sequence[tuple[s.Place, int | None]] | None
) -> None:
    before, player = attempt.state, attempt.player
    producers = production.producers(before, player)
    named = _everywhere(attempt, offer) if written is None else []
    taken = mask_of([space for space, _ in named])
    for place, amount in written or ():
        space = attempt.locate(place, producers & ~taken, producers)
        if space.bit & taken:
            attempt.refuse("produce.count/twice", space=space)
        if not space.bit & producers:
            reason = production.why_not_produce(before, player, 1, space)
            assert reason
            raise BrokenRule(reason)
        named.append((space, amount))
        taken |= space.bit
    # A territory that makes nothing needs no decision, and still is one of the two or three.
    if (taken & ~production.working_mill(player)).bit_count() > offer.amount:
        attempt.refuse("produce.count")
    for space, amount in sorted(named, key=_is_in_full):
        most = production.output(attempt.state, attempt.player, space)
        if amount and attempt.state.phase is not _PRODUCING:
            raise BrokenRule(Reason("produce.amount", space=space, count=most))
        if amount or (most and amount is None):
            attempt.do(Verb.PRODUCE, amount or most, space)
            attempt.settle()  # A Trap, under a Mill's new worker.
    if attempt.state.phase is _PRODUCING:
        attempt.play(PASS)


def _plain(attempt: Attempt, offer: Task, choice: s.Plain) -> None:
    if PLAIN[choice.verb].placed:
        attempt.do(choice.verb, *choice.details, _site(attempt, offer, choice.place, choice.verb))
    else:
        attempt.do(choice.verb, *choice.details)


def _new_worker(attempt: Attempt, offer: Task, choice: s.NewWorker) -> None:
    attempt.do(Verb.PLACE, _site(attempt, offer, choice.place, Verb.PLACE))


#: How each kind of choice is played. One may hand back a part that is for a later gain.
_TAKE: dict[type, Callable[[Attempt, Task, Any], Sequence[s.Choice] | None]] = {
    s.Taking: lambda attempt, offer, choice: attempt.take(offer, choice.amount),
    s.Goods: _collect,
    s.Producing: lambda attempt, offer, choice: _produce(attempt, offer, choice.territories),
    s.Plain: _plain,
    s.NewWorker: _new_worker,
    s.Airlifting: _airlift,
}
