"""`produce`: the territories, and how much each makes."""

from itertools import combinations, permutations, product

from ..components.board import YIELDS
from ..components.mats import MOST_WORKERS
from ..components.names import Resource, Space, Terrain, Unit
from ..components.spaces import SpaceSet, mask_of, spaces_in
from ..errors import BrokenRule, Reason
from ..model.agenda import Task
from ..model.machine import Phase
from ..model.moves import Verb
from ..rules.production import output, producers, why_not_produce, working_mill
from .forms import LEFT_OPEN, Attempt, Steps
from .patterns import join, spelt
from .words import Place, Words

#: Where, how much and what. Either the place or the goods are given.
Produced = tuple[Place | None, int | None, Resource | Unit | None]
Territories = tuple[Produced, ...]
_GROUND: dict[Resource | Unit, Terrain] = {Unit.WORKER: Terrain.VILLAGE}
_GROUND.update({kind: terrain for terrain, kind in YIELDS.items()})
_GOODS = {str(kind): kind for kind in _GROUND}
LEFT_OPEN[Verb.PRODUCE] = "open-production"


def read_territories(words: Words) -> Territories | None:
    """Such as `C6 D7=1`, `2 oil and a worker`, `2 oil at C6` or `C6 (2 oil)`."""
    words.unbracket()
    if words.accept("nothing"):
        return ()
    words.accept("from")  # "production de 2 bois"
    return words.series(_entry, _is_an_entry) if _is_an_entry(words) else None


def _is_an_entry(words: Words) -> bool:
    return words.counted_at() in _GOODS or words.is_place(words.word == "at")


def _entry(words: Words) -> Produced:
    if words.counted_at() in _GOODS:
        count, kind = _goods(words)
        return words.maybe_at(), count, kind
    words.accept("at")
    place = words.place()
    if words.counted_at(words.word in ("(", ":", "for", "=")) not in _GOODS:
        return place, words.number() if words.accept("=") else None, None
    words.unbracket()
    words.accept_any("for", "=")
    return place, *_goods(words)


def _goods(words: Words) -> tuple[int | None, Resource | Unit]:
    """Without a number, all that is made. `oil oil` is two."""
    kind = words.maybe(_GOODS)
    count, kind = (None, kind) if kind else words.counted(_GOODS, "resource")
    while words.accept(kind):
        count = (count or 1) + 1
    return count, kind


def write_territories(territories: Territories) -> str:
    entries = [
        join(place, n, kind) if kind else spelt(place) + f"={n}" * (n is not None)
        for place, n, kind in territories
    ]
    return (", " if any(each[2] for each in territories) else " ").join(entries) or "nothing"


def produced(steps: Steps) -> Territories:
    # Judged before the action, since one village can use up what another would make.
    player, found = steps[0][0].players[steps[0][0].active], list[Produced]()
    for state, move in steps:
        if move.verb is Verb.PRODUCE:
            is_all = move.amount == output(state, player, move.space)
            found.append((move.space, None if is_all else move.amount, None))
    return tuple(sorted(found))


def _everywhere(attempt: Attempt, offer: Task) -> list[tuple[Space, int | None]]:
    state, player, able = attempt.state, attempt.player, attempt.sites(Verb.PRODUCE)
    mill = able & working_mill(player)
    others = spaces_in(able & ~mill)
    able = mill | mask_of(attempt.choose([*combinations(others, min(len(others), offer.amount))]))
    villages = spaces_in(able & state.board._villages)
    if sum(output(state, player, each) for each in villages) + len(player.workers) > MOST_WORKERS:
        villages = attempt.choose([*permutations(villages)])
    return [(space, None) for space in (*spaces_in(able & ~state.board._villages), *villages)]


def _sources(
    attempt: Attempt, able: SpaceSet, count: int | None, kind: Resource | Unit
) -> list[tuple[Space, int | None]]:
    """Those of these territories that gave the goods. They make all they can, if that fits."""
    spaces = spaces_in(able & attempt.state.board.of(_GROUND[kind]))
    most = [output(attempt.state, attempt.player, space) for space in spaces]
    every = product(*(range(n + 1) for n in most))
    ways = [way for way in every if (any(way) if count is None else sum(way) == count)]
    if not ways:
        made = Reason(f"amount-{kind}", count=sum(most))
        attempt.refuse("produce.amount/goods", faction=attempt.player.faction, most=made)
    in_full = [way for way in ways if all(n in (0, top) for n, top in zip(way, most, strict=True))]
    shares = zip(spaces, attempt.choose(in_full or ways), strict=True)
    return [(space, share) for space, share in shares if share]


def produce(attempt: Attempt, offer: Task, written: Territories | None) -> None:
    before, player = attempt.state, attempt.player
    able = producers(before, player)
    named = _everywhere(attempt, offer) if written is None else []
    taken = mask_of([space for space, _ in named])
    for place, amount, kind in written or ():
        if kind:
            named += _sources(attempt, able & ~taken & attempt.spaces(place), amount, kind)
            taken = mask_of([space for space, _ in named])
            continue
        space = attempt.locate(place, able & ~taken, able)
        if space.bit & taken:
            attempt.refuse("produce.count/twice", space=space)
        if not space.bit & able and (reason := why_not_produce(before, player, 1, space)):
            raise BrokenRule(reason)
        named.append((space, amount))
        taken |= space.bit
    # A territory that makes nothing needs no decision, and still is one of the two or three.
    if (taken & ~working_mill(player)).bit_count() > offer.amount:
        attempt.refuse("produce.count")
    for space, amount in sorted(named, key=lambda entry: entry[1] is None):
        most = output(attempt.state, attempt.player, space)
        if amount and attempt.state.phase is not Phase.PRODUCE:
            raise BrokenRule(Reason("produce.amount", space=space, count=most))
        if amount or (most and amount is None):
            attempt.do(Verb.PRODUCE, amount or most, space)
            attempt.settle()  # A Trap, under a Mill's new worker.
    attempt.leave(Phase.PRODUCE)
