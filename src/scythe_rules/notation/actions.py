"""The top and bottom actions but for Move, `skip`, and the cards that are taken or revealed."""

from itertools import takewhile

import attrs

from ..components.names import Asset, Bottom, Section
from ..errors import BrokenRule, Reason
from ..model.agenda import Job
from ..model.machine import Phase
from ..model.moves import PASS, Verb
from .choices import (
    BRACKET,
    CHOICES,
    Choice,
    Forgoing,
    Taking,
    choices_of,
    is_goods,
    read_goods,
    take_gains,
)
from .faults import unreadable
from .forms import Attempt, Clause, Stands, Steps, Varying, node, steps_from
from .moving import Moving
from .patterns import CARD, SECTION, Slot, join, or_unknown, pattern
from .payments import Payment, pay
from .words import BOTTOMS, JOINERS, RESOURCES, SECTIONS, Words

_NOT_OFFERED = Reason("turn.benefit/none")
_GIVING = {
    "coins": Section.MOVE,
    "power": Section.BOLSTER,
    "cards": Section.BOLSTER,
    **dict.fromkeys(("popularity", *RESOURCES), Section.TRADE),
}
_SURPLUS = {
    Section.MOVE: Reason("gain.coins"),
    Section.BOLSTER: Reason("bolster.gain"),
    Section.TRADE: Reason("trade.gain/kind"),
    Section.PRODUCE: _NOT_OFFERED,
}


def _taken(steps: Steps) -> tuple[Choice, ...]:
    return tuple(each for each in choices_of(steps[1:]) if type(each) is not Forgoing)


@node
class TopAction(Clause):
    """The `move` section here is Gain. No choices means `nothing`."""

    WORDS = ("gain", "bolster", "trade", "produce", "take")
    VERBS, STANDS = (Verb.TOP, Verb.GAIN), Stands.AS_AN_ACTION
    section: Section
    choices: tuple[Choice, ...] = ()
    #: The verb of `take a coin` or `gain 2 coins`, which may also tell what another action gave.
    told: str = attrs.field(default="", eq=False)

    @classmethod
    def parse(cls, words: Words) -> Clause:
        if words.accept("take"):
            return cls(_GIVING[words.counted_at()], tuple(read_goods(words, "asset")), "take")
        section = words.one_of(SECTIONS, "action")
        if section is Section.PRODUCE:
            return cls(section, (CHOICES[section](words),))
        words.unbracket()
        if section is not Section.MOVE and words.ahead(gap := words.word == "1") == "coins":
            words.advance((gap + 1) * (words.ahead(gap + 1) == "for"))  # "trade a coin for 2 oil"
        # `trade oil` is one token, as a record writes it, but these words may well mean two.
        is_bare = words.accept("for") and words.word in RESOURCES
        if is_bare and not is_goods(words, 1 + (words.ahead() in JOINERS)):
            words.refuse(Reason("read/one-or-two", what=RESOURCES[words.word]))
        if words.accept("nothing"):
            return cls(section)
        if section is Section.MOVE and not is_goods(words):
            return cls(section, (Taking(Asset.COINS, words.maybe_number()),))
        told = "gain" if section is Section.MOVE else ""
        return cls(section, tuple(read_goods(words, str(section))), told)

    def __str__(self) -> str:
        text = join(*reversed(self.choices)) or "nothing"
        if self.told == "take":
            return f"take {text}"
        if self.section is Section.MOVE:
            return "gain" if text == "coins" else f"gain {text}"
        return text if self.section is Section.PRODUCE else f"{self.section} {text}"

    def play(self, attempt: Attempt) -> None:
        if self.told and any(move.verb in (Verb.BOTTOM, Verb.OPTION) for move in attempt.moves):
            self._check_as_told(attempt)
            return
        if self.section is Section.MOVE:
            attempt.do(Verb.GAIN)
        else:
            attempt.do(Verb.TOP, self.section)
        if not self.choices:
            attempt.play(PASS)
        elif len(self.choices) > 1 or not self.choices[0].answer(attempt.state.agenda[0]):
            raise BrokenRule(_SURPLUS[self.section])
        take_gains(attempt, self.choices, _SURPLUS[self.section])

    def _check_as_told(self, attempt: Attempt) -> None:
        own = [x for at, x in steps_from(attempt.start, attempt.moves) if at.actor == at.active]
        since = takewhile(lambda move: move.verb not in (Verb.BOTTOM, Verb.OPTION), reversed(own))
        taken = [Taking(move.asset, move.amount) for move in since if move.verb is Verb.TAKE]
        if not {*self.choices} <= {*taken, *(Taking(x.asset) for x in taken if x.amount == 1)}:
            raise unreadable("by-itself")

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        if (move := steps[0][1]).verb is Verb.GAIN:
            return [cls(Section.MOVE, (Taking(Asset.COINS),))]
        if move.section is Section.MOVE:
            return Moving.of_moves(steps)
        if move.section is Section.FACTORY:
            return FactoryAction.of_moves(steps)
        return [cls(move.section, _taken(steps))]


def _number_of_card(words: Words) -> int | None:
    words.accept("cards")
    # No card gives more than 3 of anything, so a higher number before goods is the card's.
    is_count = words.word in ("1", "2", "3") and words.counted_at() in ("worker", *_GIVING)
    return words.card() if words.word.isdigit() and not is_count else None


@Varying
def pick_factory_card(attempt: Attempt, verb: Verb, card: int | None) -> None:
    """Pick that section by `TOP` or `SKIP`. A player may have several cards, and name one."""
    if card and attempt.player.factory_card not in (card, None):
        attempt.refuse("factory.action/other-card", faction=attempt.player.faction, card=card)
    attempt.do(verb, Section.FACTORY)


@node
class FactoryAction(Clause):
    PATTERN = pattern("[paying] factory", Slot(_number_of_card), BRACKET, Slot(Payment.parse))
    WORDS = ("factory", "paying")  # "use the Factory card"
    STANDS, section = Stands.AS_AN_ACTION, Section.FACTORY
    card: int | None
    choices: tuple[Choice, ...]
    payment: Payment | None

    @classmethod
    def begins(cls, words: Words) -> bool:
        return "factory" in (words.word, words.ahead())

    def with_choice(self, choice: Choice) -> Clause:
        return attrs.evolve(self, choices=(*self.choices, choice))

    def play(self, attempt: Attempt) -> None:
        pick_factory_card.of(attempt.player)(attempt, Verb.TOP, self.card)
        pay(attempt, self.payment)
        take_gains(attempt, self.choices, Reason("factory.action"))

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        card = getattr(steps[0][1], "card", None)
        return [cls(card, tuple(choices_of(steps[1:])), Payment.of_moves(steps))]


@node
class Skipping(Clause):
    PATTERN = pattern("skip ()", SECTION)
    VERBS, STANDS = (Verb.SKIP,), Stands.AS_AN_ACTION
    section: Section
    card: int | None = None

    @classmethod
    def parse(cls, words: Words) -> Clause:
        (section,) = cls.PATTERN.read(words)
        return cls(section, _number_of_card(words) if section is Section.FACTORY else None)

    def __str__(self) -> str:
        return join("skip", self.section, self.card)

    def play(self, attempt: Attempt) -> None:
        if self.section is Section.FACTORY:
            pick_factory_card.of(attempt.player)(attempt, Verb.SKIP, self.card)
        else:
            attempt.do(Verb.SKIP, self.section)

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        move = steps[0][1]
        return [cls(move.section) if move.verb is Verb.SKIP else cls(Section.FACTORY, move.card)]


@node
class BottomAction(Clause):
    WORDS, VERBS, STANDS = (*BOTTOMS,), (Verb.BOTTOM,), Stands.AS_AN_ACTION
    action: Bottom
    choice: Choice | None
    payment: Payment | None = None

    @classmethod
    def parse(cls, words: Words) -> Clause:
        action = words.one_of(BOTTOMS, "action")
        words.unbracket()
        choice = None if words.accept("nothing") else CHOICES[action](words)
        return cls(action, choice, Payment.parse(words))

    def __str__(self) -> str:
        return join(self.choice or f"{self.action} nothing", self.payment)

    def play(self, attempt: Attempt) -> None:
        section = attempt.state.rules.mats[attempt.player.mat].columns[self.action.number].section
        if attempt.state.phase is Phase.SECTION:
            attempt.do(Verb.SKIP, section)
        # Where the record offers the whole price, the fault is the card and not a lack of means.
        cards = len(self.payment.cards) if self.payment else 0
        if section is attempt.player.section and cards > len(attempt.player._traits.card_pays):
            attempt.refuse("crimea.coercion")
        attempt.do(Verb.BOTTOM, self.action)
        pay(attempt, self.payment)
        take_gains(attempt, (self.choice or Forgoing(Job(self.action)),), _NOT_OFFERED)

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        return [cls(steps[0][1].action, next(iter(_taken(steps)), None), Payment.of_moves(steps))]


@node
class TakingFactory(Clause):
    PATTERN = pattern("take [cards] factory [cards]", or_unknown(CARD))
    VERBS, STANDS = (Verb.TAKE_FACTORY,), Stands.AFTER_A_MOVE
    card: int

    @classmethod
    def begins(cls, words: Words) -> bool:
        return words.counted_at(1) not in _GIVING or words.ahead(2) == "factory"


@node
class Revealing(Clause):
    PATTERN, VERBS = pattern("objective ()", CARD), (Verb.OBJECTIVE,)
    card: int
