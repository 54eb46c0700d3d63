"""`paying`: where the resources for an action come from."""

from __future__ import annotations

from ..components.cards import COMBAT_DECK, UNKNOWN
from ..components.names import Resource, Space
from ..errors import BrokenRule, Reason
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import Verb, move_of
from .forms import LEFT_OPEN, Attempt, Steps, node
from .patterns import CARD, join, or_unknown, tally
from .words import FACTIONS, RESOURCES, Place, Words

#: A count, a kind and a place, any of which may be left out.
Share = tuple[int | None, Resource | None, Place | None]
LEFT_OPEN.update(dict.fromkeys((Verb.PAY, Verb.PAY_CARD), "open-payment"))


def _part(words: Words) -> Share | int:
    """A share, or a card's value."""
    if words.word == "1" and words.ahead() == "cards":
        words.advance()
    if words.accept("cards"):
        # In "card 2 G3" the number is a count of resources.
        is_a_value = words.word.isdigit() and not (words.ahead() in RESOURCES or words.is_place(1))
        return or_unknown(CARD).read(words) if is_a_value or words.word == "?" else UNKNOWN
    if words.counted_at() not in RESOURCES:
        count = words.maybe_number()
        words.accept_any("from", "at")
        return count, None, words.place()
    count, kind = words.counted(RESOURCES, "resource")
    return count, kind, words.place() if words.accept("from") else words.maybe_at()


def _is_another_part(words: Words) -> bool:
    if words.word in ("paying", "with") and words.counted_at(1) == "cards":
        words.advance()
    return words.word.isdigit() or words.word in ("cards", *RESOURCES) or words.is_place()


@node
class Payment:
    shares: tuple[Share, ...] = ()
    cards: tuple[int, ...] = ()

    @classmethod
    def parse(cls, words: Words) -> Payment | None:
        gap = int(words.word in (",", "("))
        if words.ahead(gap) not in ("paying", "with") or words.ahead(gap + 1) in FACTIONS:
            return None
        words.unbracket()
        words.accept(",")
        words.advance()
        words.accept("with")
        parts = words.series(_part, _is_another_part)
        shares = tuple(part for part in parts if isinstance(part, tuple))
        return cls(shares, tuple(part for part in parts if isinstance(part, int)))

    def __str__(self) -> str:
        shares = [join(*share) for share in self.shares]
        return join("paying", *shares, *(join("card", card or None) for card in self.cards))

    @classmethod
    def of_moves(cls, steps: Steps) -> Payment | None:
        paid = [(move, state.agenda[0]) for state, move in steps if move.verb is Verb.PAY]
        paid.sort(key=lambda each: (each[0].space, each[0].resource.number))
        shares = tuple(
            (x.amount, None if job.job is Job.PAY and len(job.kinds) < 2 else x.resource, x.space)
            for x, job in paid
        )
        cards = tuple(move.card for _, move in steps if move.verb is Verb.PAY_CARD)
        return cls(shares, cards) if shares or cards else None

    def play(self, attempt: Attempt) -> None:
        if attempt.state.phase is not Phase.PAY:
            attempt.refuse("turn.cost/nothing")
        job, counts = attempt.state.agenda[0], [share[0] for share in self.shares]
        named = sum(filter(None, counts)) + len(self.cards)
        if named > (job.amount or 1) or (counts and None not in counts and named < job.amount):
            attempt.refuse("turn.cost/named", price=job.amount or 1, count=named)
        check_values(self.cards)
        for card in self.cards:
            only = attempt.offered(Verb.PAY_CARD)[:1] if card == UNKNOWN else []
            attempt.play(only[0] if only else move_of(Verb.PAY_CARD, card))
        # A territory pays its share at once, so `1 C6 1 C6` is `2 C6`.
        for source, count in tally((share[0], share[1:]) for share in self.shares if share[0]):
            _pay_share(attempt, count, *source)
        for share in self.shares:
            if share[0] is None:
                _pay_share(attempt, *share)
        if counts and attempt.state.phase is Phase.PAY:
            attempt.refuse("turn.cost/unpaid")


def check_values(cards: tuple[int, ...]) -> None:
    for card in cards:
        if card != UNKNOWN and card not in COMBAT_DECK:
            raise BrokenRule(Reason("setup.cards/value", card=card))


def _pay_share(attempt: Attempt, left: int | None, kind: Resource | None, at: Place | None) -> None:
    kinds = attempt.state.agenda[0].kinds if attempt.state.agenda else ()
    if left and len(kinds) == 1 and type(at) is Space and attempt.state.phase is Phase.PAY:
        attempt.do(Verb.PAY, left, kind or kinds[0], at)
        return
    while left is None or left > 0:
        if attempt.state.phase is not Phase.PAY:
            attempt.refuse("turn.cost/too-much", count=0)
        ways = [x for x in attempt.offered(Verb.PAY) if x.space.bit & attempt.spaces(at)]
        ways = [x for x in ways if kind in (None, x.resource) and x.amount <= (left or x.amount)]
        if not ways:
            space = attempt.locate(at, 0, attempt.player._units)
            ways = [move_of(Verb.PAY, left or 1, kind or (*kinds, *Resource)[0], space)]
        attempt.play(move := attempt.choose(ways))
        left = (left or 0) - move.amount


def pay(attempt: Attempt, payment: Payment | None) -> None:
    """Pay as written, and in any way for what is not."""
    if payment:
        payment.play(attempt)
    last = -1
    while attempt.state.phase is Phase.PAY:
        # One order of paying is enough to try: territories by name, and then a card.
        ways = [move for move in attempt.offered(Verb.PAY) if move.space.number > last]
        ways += attempt.offered(Verb.PAY_CARD)[:1]
        if not ways:
            attempt.refuse("turn.cost/unpaid")
        move = attempt.choose(ways)
        if move.verb is Verb.PAY and len(attempt.state.agenda[0].kinds) == 1:
            last = move.space.number
        attempt.play(move)
