"""The clauses that name a card: an encounter, a Factory card that is taken, an objective."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ..components.names import Option
from ..errors import Reason
from ..model.machine import Phase
from ..model.moves import Verb
from ..rules import gains
from ..rules.cards.encounters import LACKING
from .attempt import Attempt
from .choices import BRACKET, Choice, answered, choices_of, take_gains
from .facts import Doubt
from .faults import unreadable
from .forms import Clause, Stands, Steps
from .nodes import node
from .patterns import CARD, NUMBER, Slot, counted_at, join, or_unknown, pattern
from .words import ASSETS, Words

_OPTION = pattern("option[option]", NUMBER, BRACKET)


def _options(words: Words) -> tuple[tuple[int, tuple[Choice, ...]], ...]:
    """The word comes once for each, or once for all: `options 1 and 2`."""
    found: list[Any] = []
    while (word := words.ahead(words.past_joiners())) == "option" or (found and word.isdigit()):
        words.skip_joiners()
        found.append(_OPTION.read(words))
    return tuple(found) or words.expected("word", {"option": 0}, wanted="option")


def require_another(attempt: Attempt, taken: int) -> None:
    """Before an option, when so many have been taken."""
    if taken and attempt.state.phase is not Phase.ENCOUNTER:
        meanders = attempt.player._traits.extra_options
        attempt.refuse("encounter.option/third" if meanders else "encounter.option/second")


@node
class Encountering(Clause):
    PATTERN = pattern(
        "encounter [cards]", CARD, "[:]", Slot(_options, lambda x: join(*map(_OPTION.write, x)))
    )
    VERBS, STANDS, CHANGES = (Verb.ENCOUNTER,), Stands.AFTER_A_MOVE, Doubt.ALL
    card: int
    options: tuple[tuple[int, tuple[Choice, ...]], ...]

    def _brackets(self, attempt: Attempt) -> Sequence[tuple[int, Sequence[Choice]]]:
        """The choices of each option. One bracket at the end may hold those of both."""
        options, deals = self.options, attempt.state.rules.encounters[self.card].options
        if len(options) != 2 or options[0][1] or not 1 <= options[1][0] <= len(deals):
            return options
        (first, _), (second, choices) = options
        offers = gains.tasks_for(deals[second - 1], 0)
        own = [choice for choice in choices if any(answered(choice, each) for each in offers)]
        return [(first, [choice for choice in choices if choice not in own]), (second, own)]

    def with_choice(self, choice: Choice) -> Clause:
        *earlier, (number, choices) = self.options
        return Encountering(self.card, (*earlier, (number, (*choices, choice))))

    def play(self, attempt: Attempt) -> None:
        state = attempt.state
        is_due = state.phase is Phase.REVEAL and Option.BASE_CARDS not in state.options
        if is_due and self.card in LACKING and self.card not in state.rules.encounters:
            raise unreadable("lacking-card", card=self.card)
        if attempt.state.encounter_card != self.card:
            attempt.do(Verb.ENCOUNTER, self.card)
        for taken, (number, choices) in enumerate(self._brackets(attempt)):
            require_another(attempt, taken)
            attempt.do(Verb.OPTION, number)
            take_gains(attempt, choices, Reason("encounter.benefit/surplus", option=number))
        attempt.leave(Phase.ENCOUNTER)
        attempt.settle()

    @classmethod
    def of_moves(cls, steps: Steps) -> list[Clause]:
        starts = [index for index, (_, move) in enumerate(steps) if move.verb is Verb.OPTION]
        options = [
            (steps[start][1].option, tuple(choices_of(steps[start + 1 : end])))
            for start, end in pairwise((*starts, len(steps)))
        ]
        return [cls(steps[0][1].card, tuple(options))]


@node
class TakingFactory(Clause):
    PATTERN = pattern("take [cards] factory [cards]", or_unknown(CARD))
    VERBS, STANDS, CHANGES = (Verb.TAKE_FACTORY,), Stands.AFTER_A_MOVE, Doubt.ALL
    card: int

    @classmethod
    def begins(cls, words: Words) -> bool:
        return counted_at(words, 1) not in ASSETS or words.ahead(2) == "factory"


@node
class Revealing(Clause):
    PATTERN, VERBS = pattern("objective ()", CARD), (Verb.OBJECTIVE,)
    card: int
