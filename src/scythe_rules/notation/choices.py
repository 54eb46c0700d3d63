"""What an action or a card leaves to choose among its gains, as it stands in brackets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from ..components.names import Asset, Box, Resource, Section, Space
from ..errors import BrokenRule, Reason
from ..model.agenda import Job, Task
from ..model.moves import PASS, Verb, move_of
from . import patterns as p
from .asides import NamedCards, take
from .faults import UnreadableRecord
from .forms import CLAUSES, LEFT_OPEN, Attempt, Steps, node
from .moving import load, load_of
from .patterns import AT, LOAD, Load, Slot, join, one_of, pattern
from .producing import Territories, produce, produced, read_territories, write_territories
from .words import ASSETS, BOTTOMS, BOXES, JOINERS, RESOURCES, STRUCTURES, Place, Words

#: None stands for every gain.
Gain = Job | Asset | Resource | None
_GOODS: dict[str, Asset | Resource] = {**ASSETS, **RESOURCES}


class Choice:
    __slots__ = ()

    def gains(self) -> Sequence[tuple[Gain, int]]:
        """What it is about, and how many of each."""
        raise NotImplementedError

    def answer(self, offer: Task) -> Task | None:
        """The gain that it is about: this one, or one of those that this is a choice between."""
        for each in offer.choices or (offer,):
            for gain, _ in self.gains():
                if gain is each.job or gain is each.asset or gain in each.kinds or gain is None:
                    return each
        return None

    def take(self, attempt: Attempt, offer: Task) -> Choice | None:
        """Play it, and hand back any part that is for a later gain."""
        raise NotImplementedError


@node
class Goods(Choice):
    kinds: tuple[tuple[Resource, int], ...]
    place: Place | None = None

    def __str__(self) -> str:
        singles = all(count == 1 for _, count in self.kinds)
        goods = join(*dict(self.kinds)) if singles else LOAD.write(self.kinds)
        return join(goods, AT.write(self.place))

    def gains(self) -> Sequence[tuple[Gain, int]]:
        return self.kinds

    def take(self, attempt: Attempt, offer: Task) -> Choice | None:
        counts = dict(self.kinds)
        kinds = [kind for kind in offer.kinds for _ in range(min(counts.pop(kind, 0), 99))]
        if offer.space and attempt.locate(self.place, offer.space.bit) is not offer.space:
            attempt.refuse("encounter.benefit", space=offer.space)
        attempt.play(move_of(Verb.COLLECT, *kinds) if kinds else PASS)
        if kinds and not offer.space:
            attempt.do(Verb.PLACE, _site(attempt, offer, self.place, Verb.PLACE))
        return Goods(tuple(counts.items()), self.place) if counts else None


@node
class Taking(Choice):
    """Power, popularity, coins or cards: so many, or all that is offered."""

    asset: Asset
    amount: int | None = None

    def __str__(self) -> str:
        return join(self.amount, self.asset)

    def gains(self) -> Sequence[tuple[Gain, int]]:
        return [(self.asset, self.amount or 1)]

    def take(self, attempt: Attempt, offer: Task) -> None:
        take(attempt, offer, self.amount)


@node
class Producing(Choice):
    #: None for a bare `produce`.
    territories: Territories | None

    def __str__(self) -> str:
        return join(
            "produce", None if self.territories is None else write_territories(self.territories)
        )

    def gains(self) -> Sequence[tuple[Gain, int]]:
        return [(Job.PRODUCE, len(self.territories or [None]))]

    def take(self, attempt: Attempt, offer: Task) -> None:
        produce(attempt, offer, self.territories)


@node
class Airlifting(Choice):
    cargo: Load
    place: Place

    def __str__(self) -> str:
        return join("airlift", LOAD.write(self.cargo), "to", self.place)

    def gains(self) -> Sequence[tuple[Gain, int]]:
        return [(Job.AIRLIFT, 1)]

    def take(self, attempt: Attempt, offer: Task) -> None:
        load(attempt, self.cargo)
        around = attempt.state.board.around(attempt.player.character.bit)
        attempt.do(Verb.STEP, attempt.locate(self.place, attempt.sites(Verb.STEP), around))


#: For a section's name, the boxes that it may mean. Move is a box's name too.
_BOXES_OF = {Section.BOLSTER: (Box.POWER, Box.CARDS), Section.TRADE: (Box.POPULARITY,)}
_TOP = {**{str(section): section for section in _BOXES_OF}, **BOXES, "coins": Box.GAIN}
LEFT_OPEN[Verb.UPGRADE] = "open-box"


def _box(words: Words) -> Any:
    if words.word in _BOXES_OF and words.ahead(1 + (words.ahead() == "(")) in BOXES:
        words.advance()
        words.unbracket()
    return words.one_of(_TOP, "box")


_STRUCTURE = one_of(STRUCTURES, "structure")
#: The choices that are one move each: what follows the word that names the gain.
_PLAIN = {
    Job.UPGRADE: pattern("[from]", Slot(_box), "to[at|for|-|,|/]", p.BOTTOM),
    Job.DEPLOY: pattern("[mech] [with] ()", p.ABILITY, "[mech]", AT),
    Job.BUILD: pattern("[structure] ()", _STRUCTURE, AT),
    Job.ENLIST: pattern(
        p.BOTTOM, "[enlist] for[to|-|,|/|and|with] [take|gain] () [2] [from]", p.ASSET
    ),
    Job.LOOK: pattern("[at]", p.FACTION),
    Job.WORKER: pattern(AT),
}


@node
class Plain(Choice):
    gain: Job
    #: The move's arguments, but that a territory, which comes last, may be left out.
    details: tuple[Any, ...]

    def __str__(self) -> str:
        return join(self.gain, _PLAIN[self.gain].write(self.details))

    def gains(self) -> Sequence[tuple[Gain, int]]:
        return [(self.gain, 1)]

    def take(self, attempt: Attempt, offer: Task) -> None:
        verb = Verb.PLACE if self.gain is Job.WORKER else Verb(self.gain)
        *details, last = self.details
        placed = self.gain in (Job.DEPLOY, Job.BUILD, Job.WORKER)
        if self.gain is Job.UPGRADE and (boxes := _BOXES_OF.get(details[0])):
            details = [attempt.choose(boxes)]
        attempt.do(verb, *details, _site(attempt, offer, last, verb) if placed else last)


@node
class Forgoing(Choice):
    """A gain left out."""

    what: Gain

    def __str__(self) -> str:
        return f"no {self.what}" if self.what else "nothing"

    def gains(self) -> Sequence[tuple[Gain, int]]:
        return [(self.what, 1)]


_EVERYTHING = Forgoing(None)
_GAINS = frozenset({*_PLAIN, Job.RESOURCES, Job.GAIN, Job.PRODUCE, Job.AIRLIFT, Job.CHOICE})
_FORGONE: dict[str, Gain] = {
    **{str(job): job for job in _GAINS - {Job.GAIN, Job.CHOICE}},
    **_GOODS,
    "mech": Job.DEPLOY,
    "structure": Job.BUILD,
}


def _plain(gain: Job, words: Words) -> Choice:
    if gain is Job.ENLIST and words.word == gain and words.ahead() in ("(", *BOTTOMS):
        words.advance()  # "enlist recruit upgrade"
        words.unbracket()
    return Plain(gain, _PLAIN[gain].read(words))


#: What reads a choice after its first word.
CHOICES: dict[str, Callable[[Words], Choice]] = {
    **{str(gain): partial(_plain, gain) for gain in _PLAIN},
    "produce": lambda words: Producing(read_territories(words)),
    "airlift": lambda x: Airlifting(LOAD.read(x), x.maybe_at() or x.expected("destination")),
    "no": lambda words: Forgoing(words.one_of(_FORGONE, "choice")),
    "nothing": lambda _: _EVERYTHING,
}


def is_goods(words: Words, distance: int = 0) -> bool:
    return words.counted_at(distance) in _GOODS


def read_goods(words: Words, what: str) -> list[Choice]:
    """A run such as `oil oil food at C6` or `2 power`."""
    found = words.series(lambda at: at.counted(_GOODS, what), is_goods)
    takings: list[Choice] = [Taking(kind, n) for n, kind in found if isinstance(kind, Asset)]
    kinds = p.tally((n, kind) for n, kind in found if isinstance(kind, Resource))
    return [Goods(kinds, words.maybe_at()), *takings] if kinds else takings


def read_choice(words: Words) -> list[Choice]:
    if words.ahead() == "worker":
        words.accept("1")
    if is_goods(words):
        return read_goods(words, "choice")
    if words.word in BOTTOMS and words.ahead() == "nothing":
        words.advance(2)
        return [Forgoing(Job(words.ahead(-2)))]
    parse = words.one_of(CHOICES, "choice")
    words.unbracket()
    return [parse(words)]


def _is_a_bare_choice(words: Words) -> bool:
    """Without brackets, the choices go as far as no other clause can begin."""
    begins = words.word in CHOICES or words.counted_at() in ("worker", *_GOODS)
    return begins and not (words.ahead(-1) in JOINERS and words.word in CLAUSES)


def _read_bracket(words: Words) -> tuple[Choice, ...]:
    choices: list[Choice] = []
    opens = words.accept("(")
    words.accept(":")
    while words.goes_on((lambda at: at.word != ")") if opens else _is_a_bare_choice):
        choices += read_choice(words)
    if opens:
        words.skip_joiners()
        words.require(")")
    return tuple(choices)


BRACKET = Slot(_read_bracket, lambda each: f"({', '.join(map(str, each))})" if each else "")


def choices_of(steps: Steps) -> Iterator[Choice]:
    """The choices among these decisions that a record must spell out."""
    for index, (state, move) in enumerate(steps):
        if not state.agenda or (offer := state.agenda[0]).job not in _GAINS:
            continue
        if offer.job is Job.PRODUCE:
            yield from [] if offer.done else [Producing(produced(steps[index:]))]
        elif move is PASS:
            if offer.job is not Job.GAIN and len(state._moves) > 1:
                for each in offer.choices or (offer,):
                    yield Forgoing(each.kinds[0] if len(each.kinds) == 1 else each.job)
        elif move.verb is Verb.COLLECT:
            if len(offer.kinds) != 1 or len(move.resources) < offer.amount:
                place = None if offer.space else steps[index + 1][1].space
                yield Goods(load_of(move.resources), place)
        elif move.verb is Verb.TAKE:
            yield from [Taking(move.asset)] if offer.choices else []
        elif move.verb is Verb.STEP:
            assert state.movement
            yield Airlifting(load_of(state.movement.cargo), move.space)
        elif move.verb is Verb.PLACE:
            yield from [] if offer.space else [Plain(Job.WORKER, move.args)]
        elif move.verb is not Verb.LOAD:
            yield Plain(Job(move.verb), move.args)


def take_gains(attempt: Attempt, choices: Sequence[Choice], surplus: Reason) -> None:
    """Settle every gain that is due. A choice that no gain asks for is refused with `surplus`."""
    left = [*choices]
    while agenda := attempt.state.agenda:
        offer = agenda[0]
        if offer.job is Job.GAIN and (not left or offer.seat != attempt.state.active):
            take(attempt, offer)
        elif offer.job in _GAINS:
            _take_gain(attempt, offer, left)
        elif offer.job is Job.DRAW:
            NamedCards.settle(attempt)
        else:
            break
    if left.count(_EVERYTHING) < len(left):
        raise BrokenRule(surplus)
    attempt.settle()


def _take_gain(attempt: Attempt, offer: Task, left: list[Choice]) -> None:
    found = [(each, gain) for each in left if (gain := each.answer(offer))]
    taken = [(each, gain) for each, gain in found if type(each) is not Forgoing]
    for each, _ in found:
        if type(each) is Forgoing and each.what:
            left.remove(each)
    if taken:
        choice, gain = taken[0]
        left.remove(choice)
        left += filter(None, [choice.take(attempt, gain)])
    elif found:
        attempt.play(PASS)
    else:
        _unwritten(attempt, offer)


def _unwritten(attempt: Attempt, offer: Task) -> None:
    """A gain that the record does not mention is taken in full, if that leaves no choice."""
    moves = [move for move in attempt.state._moves if move is not PASS]
    if offer.job is Job.GAIN:
        take(attempt, offer)
    elif offer.job is Job.PRODUCE:
        produce(attempt, offer, None)
    elif not moves:
        attempt.play(PASS)
    elif offer.job is Job.RESOURCES and len(offer.kinds) == 1:
        attempt.play(moves[-1])
    elif offer.job is Job.WORKER or (len(moves) == 1 and offer.job is not Job.AIRLIFT):
        attempt.play(attempt.choose(moves))
    else:
        what = Reason(f"phase-{attempt.state.phase}")
        raise UnreadableRecord(Reason("read/open-choice", what=what))


def _site(attempt: Attempt, offer: Task, place: Place | None, verb: Verb) -> Space:
    if type(place) is Space:
        return place
    workers = attempt.player._workers
    likely = offer.space.bit if offer.space else workers & attempt.state.board._territories
    return attempt.locate(place, attempt.sites(verb), likely, workers)
