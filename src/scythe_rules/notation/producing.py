"""`produce`: the territories, and how much each makes."""

from __future__ import annotations

from itertools import combinations, permutations

from ..components.mats import MOST_WORKERS
from ..components.names import Space
from ..components.spaces import mask_of, spaces_in
from ..errors import BrokenRule, Reason
from ..model.agenda import Task
from ..model.machine import Phase
from ..model.moves import Verb
from ..rules.production import output, producers, why_not_produce, working_mill
from .attempt import Attempt
from .forms import LEFT_OPEN, Steps
from .words import Place, Words

#: Each with its amount, if that is given.
Territories = tuple[tuple[Place, int | None], ...]
LEFT_OPEN[Verb.PRODUCE] = "open-production"


def read_territories(words: Words) -> Territories | None:
    words.unbracket()
    if words.accept("nothing"):
        return ()
    found: list[tuple[Place, int | None]] = []
    while True:
        gap = words.past_joiners() if found else 0
        gap += words.ahead(gap) == "at"
        if not words.is_place(gap):
            return tuple(found) or None
        words.advance(gap)
        found.append((words.place(), words.number() if words.accept("=") else None))


def produced(steps: Steps) -> Territories:
    # Judged before the action, since one village can use up what another would make.
    player = steps[0][0].players[steps[0][0].active]
    made = ((move, state) for state, move in steps if move.verb is Verb.PRODUCE)
    amounts = {
        x.space: None if x.amount == output(at, player, x.space) else x.amount for x, at in made
    }
    return tuple(sorted(amounts.items()))


def _everywhere(attempt: Attempt, offer: Task) -> list[tuple[Space, int | None]]:
    state, player, able = attempt.state, attempt.player, attempt.sites(Verb.PRODUCE)
    mill = able & working_mill(player)
    others = spaces_in(able & ~mill)
    able = mill | mask_of(attempt.choose([*combinations(others, min(len(others), offer.amount))]))
    villages = spaces_in(able & state.board._villages)
    if sum(output(state, player, each) for each in villages) + len(player.workers) > MOST_WORKERS:
        villages = attempt.choose([*permutations(villages)])
    return [(space, None) for space in (*spaces_in(able & ~state.board._villages), *villages)]


def produce(attempt: Attempt, offer: Task, written: Territories | None) -> None:
    before, player = attempt.state, attempt.player
    able = producers(before, player)
    named = _everywhere(attempt, offer) if written is None else []
    taken = mask_of([space for space, _ in named])
    for place, amount in written or ():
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
