"""`encounter`: a card's options, each by its number or by what it cost and gave."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ..components.cards import COSTS, GAINS, UNKNOWN, Amounts, Deal
from ..components.names import Asset, Option
from ..errors import Reason
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import Verb, move_of
from ..rules.cards.encounters import LACKING, prints
from ..rules.gains import tasks_for
from .choices import (
    BRACKET,
    Choice,
    Forgoing,
    Goods,
    Plain,
    Taking,
    choices_of,
    read_choice,
    take_gains,
)
from .faults import unreadable
from .forms import Attempt, Clause, Stands, Steps, node
from .moving import load_of
from .patterns import join, tally
from .payments import Payment, pay
from .words import ASSETS, RESOURCES, Words

_ANY = "any_resources"
_COSTS: dict[str, str] = {**ASSETS, **RESOURCES, "resources": _ANY}
#: What a card calls the gains that have another name in a record.
_NAMES: dict[str, str] = {Job.WORKER: "workers", Job.LOOK: "look_at_one_opponents_cards"}
_AFTER_A_COST = (",", ";", ":", "-", "for", "to", "then", "gain", "take")


@node
class Printed:
    """`option 2 (build mill)`."""

    number: int
    choices: tuple[Choice, ...]

    def __str__(self) -> str:
        return join("option", self.number, BRACKET.write(self.choices))

    def play(self, attempt: Attempt, card: int) -> None:
        attempt.do(Verb.OPTION, self.number)
        take_gains(attempt, self.choices, Reason("encounter.benefit/surplus", option=self.number))

    @classmethod
    def of_moves(cls, steps: Steps) -> Printed:
        return cls(steps[0][1].option, tuple(choices_of(steps[1:])))


@node
class Stated:
    """`(pay 1 popularity, 3 wood)`."""

    cost: Amounts
    gains: tuple[Choice, ...]
    payment: Payment | None

    @classmethod
    def parse(cls, words: Words) -> Stated:
        costs, gains = list[tuple[int | None, str]](), list[Choice]()
        if not words.accept("("):
            words.refuse(Reason("read/unstated"))
        while not words.accept(")"):
            if words.accept("paying"):
                costs.append(words.counted(_COSTS, "asset"))
                if words.word not in (*_AFTER_A_COST, ")") and words.ahead() != "paying":
                    words.expected("word", wanted=",")  # Is "and 4 food" paid, or gained?
            elif words.word.isdigit() and words.ahead() == "worker":
                gains += [Plain(Job.WORKER, (None,))] * (words.number() - 1)
            elif not words.accept_any("+", "gain", "take"):
                gains += read_choice(words)
            while words.skip_joiners() or words.accept_any(*_AFTER_A_COST):
                pass
        shares = tuple((n or 1, RESOURCES[name], None) for n, name in costs if name in RESOURCES)
        payment = None if words.word == "(" else Payment.parse(words)
        cost = tally((n, str(name) if name in ASSETS else _ANY) for n, name in costs)
        option = cls(cost, (*gains,), payment or (Payment(shares) if shares else None))
        for amounts, most in ((cost, COSTS), (option.deal.gain, GAINS)):
            if not all(0 < count <= most.get(name, 0) for name, count in amounts):
                words.refuse(Reason("read/stated"))
        return option

    def __str__(self) -> str:
        cost = (f"pay {count} {name.removeprefix('any_')}" for name, count in self.cost)
        return join(f"({', '.join((*cost, *map(str, self.gains)))})", self.payment)

    @property
    def deal(self) -> Deal:
        """A gain that is left out, as in `no build`, was offered too."""
        gains = (gain for choice in self.gains for gain in choice.gains())
        return Deal(self.cost, tally((n, _NAMES.get(what, str(what))) for what, n in gains if what))

    @classmethod
    def of_moves(cls, steps: Steps) -> Stated:
        deal, steps = steps[0][1].deal, steps[1:]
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

    def play(self, attempt: Attempt, card: int) -> None:
        if known := attempt.state.rules.encounters.get(card):
            fitting = [n for n, option in enumerate(known.options, 1) if prints(option, self.deal)]
            if not fitting:
                raise unreadable("unprinted", card=card)
            attempt.do(Verb.OPTION, attempt.choose(fitting))
        else:
            attempt.play(move_of(Verb.STATED, card, self.deal))
        pay(attempt, self.payment)
        for place in (x.place for x in self.gains if isinstance(x, Goods) and x.place):
            if attempt.locate(place, (here := attempt.player.character).bit) is not here:
                attempt.refuse("encounter.benefit", space=here)
        # A fixed amount is taken unasked, as far as there is room for it.
        choices = [x for x in self.gains if not isinstance(x, Taking if known else Taking | Goods)]
        take_gains(attempt, choices, Reason("turn.benefit/none"))


def _is_an_option(words: Words) -> bool:
    words.accept("take")
    return words.word in ("option", "(")


def _is_another_option(words: Words) -> bool:
    """The word comes once for each, or once for all: `options 1 and 2`."""
    return words.word.isdigit() or _is_an_option(words)


def _option(words: Words, card: int) -> Printed | Stated:
    words.accept("option")
    number = None if words.word == "(" else words.number()
    # After a card's `option 2`, brackets without a cost hold only what that option leaves open.
    if number is None or not card or (words.word, words.ahead()) == ("(", "paying"):
        return Stated.parse(words)
    return Printed(number, BRACKET.read(words))


@node
class Encountering(Clause):
    WORDS = ("encounter",)
    VERBS, STANDS = (Verb.ENCOUNTER, Verb.STATED), Stands.AFTER_A_MOVE
    card: int
    options: tuple[Printed | Stated, ...]

    @classmethod
    def parse(cls, words: Words) -> Clause:
        words.advance()
        words.accept("cards")
        card = UNKNOWN if words.accept("?") or words.word == "(" else words.card()
        words.accept(":")
        if words.goes_on(_is_an_option):
            return cls(card, words.series(lambda at: _option(at, card), _is_another_option))
        if not card:
            words.refuse(Reason("read/unstated"))
        if card not in LACKING or words.word:
            words.expected("word", {"option": 0}, wanted="option")
        return cls(card, ())

    def __str__(self) -> str:
        return join("encounter", self.card or "?", *self.options)

    def with_choice(self, choice: Choice) -> Clause:
        *earlier, last = self.options
        last = Printed(last.number, (*last.choices, choice)) if type(last) is Printed else last
        return Encountering(self.card, (*earlier, last))

    def _shared_out(self, printed: Sequence[Deal]) -> Sequence[Printed | Stated]:
        """One bracket at the end may hold the choices of both options."""
        match self.options:
            case Printed(first, ()), Printed(second, choices) if 1 <= second <= len(printed):
                offers = tasks_for(printed[second - 1], 0)
                own = tuple(x for x in choices if any(map(x.answer, offers)))
                return Printed(first, (*(x for x in choices if x not in own),)), Printed(
                    second, own
                )
        return self.options

    def play(self, attempt: Attempt) -> None:
        state, known = attempt.state, attempt.state.rules.encounters.get(self.card)
        if known or {*map(type, self.options)} != {Stated}:
            is_due = state.phase is Phase.REVEAL and Option.BASE_CARDS not in state.options
            if is_due and self.card in LACKING and not known:
                raise unreadable("lacking-card", card=self.card)
            if state.encounter_card != self.card:
                attempt.do(Verb.ENCOUNTER, self.card)
        for taken, option in enumerate(self._shared_out(known.options if known else ())):
            if taken and attempt.state.phase is not Phase.ENCOUNTER:
                meanders = attempt.player._traits.extra_options
                attempt.refuse("encounter.option/third" if meanders else "encounter.option/second")
            option.play(attempt, self.card)
        attempt.leave(Phase.ENCOUNTER)
        attempt.settle()

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        kind = Stated if steps[0][1].verb is Verb.STATED else Printed
        starts = [n for n, (_, move) in enumerate(steps) if move.verb in (Verb.OPTION, Verb.STATED)]
        options = tuple(kind.of_moves(steps[a:b]) for a, b in pairwise((*starts, len(steps))))
        return [cls(steps[0][1].card, options)]
