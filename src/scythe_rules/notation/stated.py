"""An encounter by what it cost and gave: `encounter 55 (pay 1 popularity, 3 wood)`."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from ..components.cards import COSTS, GAINS, Amounts, Deal
from ..components.names import Asset
from ..errors import Reason
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import Verb, move_of
from ..rules.cards.encounters import prints
from .attempt import Attempt
from .cards import require_another
from .choices import (
    Choice,
    Forgoing,
    Goods,
    Plain,
    Producing,
    Taking,
    choices_of,
    read_choice,
    take_gains,
)
from .facts import Doubt
from .faults import unreadable
from .forms import Clause, Stands, Steps
from .moving import load_of
from .nodes import node
from .patterns import CARD, Slot, join, or_unknown, pattern, read_counted
from .payments import Payment, pay
from .words import ASSETS, RESOURCES, Words

_ANY = "any_resources"
_COSTS: dict[str, str] = {**ASSETS, **RESOURCES, "resources": _ANY}
#: What a card calls the gains that have another name in a record.
_NAMES: dict[str, str] = {Job.WORKER: "workers", Job.LOOK: "look_at_one_opponents_cards"}
_AFTER_A_COST = (",", ";", ":", "-", "for", "to", "then", "gain", "take")


@node
class _Option:
    cost: Amounts
    gains: tuple[Choice, ...]
    payment: Payment | None

    @classmethod
    def parse(cls, words: Words) -> _Option:
        cost, gains, shares = Counter[str](), list[Choice](), []
        words.require("(")
        while not words.accept(")"):
            if words.accept("paying"):
                count, name = read_counted(words, _COSTS, "asset")
                count = words.maybe_number() if count is None else count  # $2
                cost[name if name in ASSETS else _ANY] += count or 1
                shares += [(count or 1, RESOURCES[name], None)] if name in RESOURCES else []
                if words.word not in (*_AFTER_A_COST, ")") and words.ahead() != "paying":
                    words.expected("word", wanted=",")  # Is "and 4 food" paid, or gained?
            elif words.word.isdigit() and words.ahead() == "worker":
                gains += [Plain(Job.WORKER, (None,))] * (words.number() - 1)
            else:
                gains += read_choice(words)
            while words.skip_joiners() or words.accept_any(*_AFTER_A_COST):
                pass
        named = Payment((*shares,)) if shares else None
        payment = (None if words.word == "(" else Payment.parse(words)) or named
        option = cls((*cost.items(),), (*gains,), payment)
        for amounts, most in ((option.cost, COSTS), (option.deal.gain, GAINS)):
            if not all(0 < count <= most.get(name, 0) for name, count in amounts):
                words.refuse(Reason("read/stated"))
        return option

    def __str__(self) -> str:
        cost = (f"pay {count} {name.removeprefix('any_')}" for name, count in self.cost)
        return join(f"({', '.join((*cost, *map(str, self.gains)))})", self.payment)

    @property
    def deal(self) -> Deal:
        """A gain that is left out, as in `no build`, was offered too."""
        gain = Counter[str]()
        for each in self.gains:
            if isinstance(each, Goods):
                gain.update({str(kind): count for kind, count in each.kinds})
            elif isinstance(each, Taking):
                gain[str(each.asset)] += each.amount or 1
            elif isinstance(each, Producing):
                gain["produce"] += len(each.territories or (None,))
            elif not isinstance(each, Forgoing):
                job = each.gain if isinstance(each, Plain) else each.job
                gain[_NAMES.get(job, str(job))] += 1
            elif each.what:
                gain[_NAMES.get(each.what, str(each.what))] += 1
        return Deal(tuple((str(name), count) for name, count in self.cost), (*gain.items(),))

    @classmethod
    def of_moves(cls, deal: Deal, steps: Steps) -> _Option:
        goods = [kind for _, move in steps if move.verb is Verb.COLLECT for kind in move.resources]
        gains: list[Choice] = [Taking(Asset(x), count) for x, count in deal.gain if x in ASSETS]
        gains += [Goods(load_of(goods))] if goods else []
        gains += [x for x in choices_of(steps) if not isinstance(x, Goods | Forgoing)]
        gains += [Plain(Job.WORKER, (None,)) for _, move in steps if move.verb is Verb.PLACE]
        taken, jobs = dict(cls((), (*gains,), None).deal.gain), {y: x for x, y in _NAMES.items()}
        for name, count in deal.gain:
            if name not in (*ASSETS, *RESOURCES, _ANY, "produce"):
                gains += [Forgoing(Job(jobs.get(name, name)))] * (count - taken.get(name, 0))
        return cls(deal.pay, (*gains,), Payment.of_moves(steps))


def _options(words: Words) -> tuple[_Option, ...]:
    found: list[_Option] = []
    while not found or words.ahead(words.past_joiners()) in ("(", "option"):
        words.skip_joiners()
        if words.accept("option"):
            words.maybe_number()
        found.append(_Option.parse(words))
    return tuple(found)


@node
class Stating(Clause):
    PATTERN = pattern(
        "encounter [cards]", or_unknown(CARD), "[:]", Slot(_options, lambda x: join(*x))
    )
    VERBS, STANDS, CHANGES = (Verb.STATED,), Stands.AFTER_A_MOVE, Doubt.ALL
    card: int
    options: tuple[_Option, ...]

    @classmethod
    def begins(cls, words: Words) -> bool:
        at = 1 + (words.ahead() == "cards")
        card, following = words.ahead(at), words.ahead(at + 1)
        # After `option 2`, brackets without a cost hold only what that option leaves open.
        has_a_cost = [words.ahead(at + 3), words.ahead(at + 4)] == ["(", "paying"]
        return card == "?" or following == "(" or has_a_cost

    def play(self, attempt: Attempt) -> None:
        known = attempt.state.rules.encounters.get(self.card)
        if known and attempt.state.encounter_card != self.card:
            attempt.do(Verb.ENCOUNTER, self.card)
        for taken, option in enumerate(self.options):
            require_another(attempt, taken)
            if known:
                fitting = [n for n, x in enumerate(known.options, 1) if prints(x, option.deal)]
                if not fitting:
                    raise unreadable("unprinted", card=self.card)
                attempt.do(Verb.OPTION, attempt.choose(fitting))
            else:
                attempt.play(move_of(Verb.STATED, self.card, option.deal))
            pay(attempt, option.payment)
            # A fixed amount is taken unasked, as far as there is room for it.
            fixed = Taking if known else Taking | Goods
            for place in (x.place for x in option.gains if isinstance(x, Goods) and x.place):
                if attempt.locate(place, (here := attempt.player.character).bit) is not here:
                    attempt.refuse("encounter.benefit", space=here)
            choices = [each for each in option.gains if not isinstance(each, fixed)]
            take_gains(attempt, choices, Reason("encounter.benefit/surplus", option=taken + 1))
        attempt.leave(Phase.ENCOUNTER)
        attempt.settle()

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        starts = [index for index, (_, move) in enumerate(steps) if move.verb is Verb.STATED]
        spans = pairwise((*starts, len(steps)))
        options = [_Option.of_moves(steps[a][1].deal, steps[a + 1 : b]) for a, b in spans]
        return [cls(steps[0][1].card, tuple(options))]
